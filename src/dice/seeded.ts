import { MAX_DICE } from './notation.js';
import type { Pool } from './pool.js';
import type { Roll } from './roll.js';
import type { DiceSource } from './source.js';

/** MurmurHash3's finaliser: one-to-one on 32 bits. */
function scramble(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

/** Working space: the dice of a pool, from the lowest up. */
const SORTED = new Int32Array(MAX_DICE);

/** The sfc32 generator, with a stream of its own for each seed and fight number. */
export class SeededDice implements DiceSource {
  private a = 0;
  private b = 0;
  private c = 0;
  private counter = 0;
  /** The two halves of the seed, scrambled. */
  private readonly low: number;
  private readonly high: number;

  constructor(seed: number) {
    this.low = scramble((seed | 0) ^ 0x243f6a88);
    this.high = scramble((Math.floor(seed / 2 ** 32) | 0) ^ this.low);
  }

  /** Every step can be undone, so no two (seed, fight) pairs share a state. */
  startFight(fight: number): void {
    const { low, high } = this;
    const own = scramble((fight + high) | 0);
    this.a = scramble(low ^ own);
    this.b = scramble((high + this.a) | 0);
    this.c = scramble(own ^ this.b ^ 0x13198a2e);
    this.counter = scramble(this.c ^ 0x03707344);
  }

  /** Scaling 32 bits favours no option by more than 1 in 2^32, far below what 10^9 fights can show. */
  pick(options: number): number {
    const { b, c } = this;
    const word = (((this.a + b) | 0) + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = b ^ (b >>> 9);
    this.b = (c + (c << 3)) | 0;
    this.c = (((c << 21) | (c >>> 11)) + word) | 0;
    // The top half of word x options, in two whole-number steps.
    return (Math.imul(word >>> 16, options) + (Math.imul(word & 0xffff, options) >>> 16)) >>> 16;
  }

  roll(roll: Roll): number {
    const { totals } = roll;
    return totals.length > 1 ? totals[this.pick(totals.length)] : this.rollOneByOne(roll);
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

  private rollPools(pools: readonly Pool[]): number {
    let total = 0;
    for (let pool = 0; pool < pools.length; pool++) {
      const { count, sides, keep, lowest, explosions } = pools[pool];
      for (let die = 0; die < count; die++) {
        let shown = this.pick(sides) + 1;
        for (let rolls = 1; rolls <= explosions && shown === rolls * sides; rolls++) shown += this.pick(sides) + 1;
        let at = die;
        for (; at > 0 && SORTED[at - 1] > shown; at--) SORTED[at] = SORTED[at - 1];
        SORTED[at] = shown;
      }
      for (let die = 0; die < keep; die++) total += SORTED[lowest ? die : count - 1 - die];
    }
    return total;
  }
}
