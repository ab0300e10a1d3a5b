/**
 * Seeded random dice. The generator is sfc32, from PractRand: 128 bits of state, of which 32 are a counter. Its state
 * is hashed afresh from (seed, fight number) for every fight. So any fight can be replayed alone or on any worker, and
 * two matchups played on the same fight numbers use common random numbers.
 */

import type { DicePool } from './dice-pool.js';
import { MAX_DICE } from './notation.js';
import type { Roll } from './roll.js';
import type { DiceSource } from './source.js';

/** MurmurHash3's 32-bit finaliser, which is a bijection. */
function fmix32(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

/** Maps a random 32-bit word to a whole number from 0 to `range - 1`. */
const multiplyShift = (word: number, range: number): number => Math.floor(((word >>> 0) * range) / 2 ** 32);

/** Scratch space in which a pool's dice are insertion-sorted, lowest first. */
const SORT_BUFFER = new Int32Array(MAX_DICE);

export class SeededDice implements DiceSource {
  /** `a`, `b`, `c` and `counter` are the generator's state, named as in PractRand. */
  private a = 0;
  private b = 0;
  private c = 0;
  private counter = 0;
  /** `seedLow` and `seedHigh` are hashed from the seed's lower and upper 32 bits. */
  private readonly seedLow: number;
  private readonly seedHigh: number;

  constructor(seed: number) {
    this.seedLow = fmix32((seed | 0) ^ 0x243f6a88);
    this.seedHigh = fmix32((Math.floor(seed / 2 ** 32) | 0) ^ this.seedLow);
  }

  /** Switches to one fight's stream. The hashing is invertible, so no two (seed, fight) pairs start in one state. */
  startFight(fight: number): void {
    const { seedLow, seedHigh } = this;
    const fightHash = fmix32((fight + seedHigh) | 0);
    this.a = fmix32(seedLow ^ fightHash);
    this.b = fmix32((seedHigh + this.a) | 0);
    this.c = fmix32(fightHash ^ this.b ^ 0x13198a2e);
    this.counter = fmix32(this.c ^ 0x03707344);
  }

  /**
   * Steps the generator, and maps its output to the range by multiply-shift, without rejection. Each option's
   * probability is off by at most 2^-32, far less than 10^9 fights could detect.
   */
  pick(optionCount: number): number {
    const { b, c } = this;
    const word = (((this.a + b) | 0) + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = b ^ (b >>> 9);
    this.b = (c + (c << 3)) | 0;
    this.c = (((c << 21) | (c >>> 11)) + word) | 0;
    if (optionCount > 0x10000) return multiplyShift(word, optionCount);
    // This is `multiplyShift`, computed in 16-bit halves to stay within 32-bit integers, which is faster.
    return (Math.imul(word >>> 16, optionCount) + (Math.imul(word & 0xffff, optionCount) >>> 16)) >>> 16;
  }

  roll(roll: Roll): number {
    const { totalsTable } = roll;
    return totalsTable.length > 1 ? totalsTable[this.pick(totalsTable.length)] : this.rollOneByOne(roll);
  }

  rollAgainst(roll: Roll): number {
    return this.roll(roll);
  }

  private rollOneByOne(roll: Roll): number {
    if (roll.pools !== undefined) return this.rollPools(roll.pools) + roll.bonus;
    let total = roll.min;
    for (let die = 0; die < roll.count; die++) total += this.pick(roll.sides);
    return total;
  }

  private rollPools(pools: readonly DicePool[]): number {
    let total = 0;
    for (let pool = 0; pool < pools.length; pool++) {
      const { count, sides, keep, lowest, explosions } = pools[pool];
      for (let die = 0; die < count; die++) {
        let result = this.pick(sides) + 1;
        for (let rolls = 1; rolls <= explosions && result === rolls * sides; rolls++) result += this.pick(sides) + 1;
        let slot = die;
        for (; slot > 0 && SORT_BUFFER[slot - 1] > result; slot--) SORT_BUFFER[slot] = SORT_BUFFER[slot - 1];
        SORT_BUFFER[slot] = result;
      }
      for (let die = 0; die < keep; die++) total += SORT_BUFFER[lowest ? die : count - 1 - die];
    }
    return total;
  }
}
