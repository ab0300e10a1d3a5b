import { type Dice, formatDice, mostOf } from './notation.js';
import { oddsOfPools, type Pool } from './pool.js';

/** Dice with at most this many ways to fall are rolled with one draw from a table. */
const TABLE_LIMIT = 1296;

/** Dice made ready for play, with their exact distribution. */
export class Roll implements Dice {
  readonly count: number;
  readonly sides: number;
  readonly bonus: number;
  readonly pools: readonly Pool[] | undefined;
  readonly min: number;
  readonly max: number;
  /** The total of each equally likely way to fall; empty when there are too many, and for pools. */
  readonly totals: Int32Array;
  /** The probability of each total, from `min` up. */
  readonly probabilities: Float64Array;
  /** The places in `probabilities` that can come up: an exploding d6 is never 6. */
  readonly possible: readonly number[];
  /** It counts no result as less than 0. */
  readonly mean: number;

  constructor(dice: Dice) {
    const { count, sides, bonus, pools } = dice;
    this.count = count;
    this.sides = sides;
    this.bonus = bonus;
    this.pools = pools;
    const odds = pools && oddsOfPools(pools);
    const least = odds?.findIndex((chance) => chance > 0) ?? count;
    this.min = least + bonus;
    this.max = mostOf(dice);
    this.probabilities = odds?.slice(least) ?? distribution(count, sides);
    this.possible = [...this.probabilities.keys()].filter((at) => this.probabilities[at] > 0);
    const ways = pools ? 0 : sides ** count;
    this.totals = Int32Array.from({ length: ways <= TABLE_LIMIT ? ways : 0 }, (_, way) => {
      let total = this.min;
      for (let rest = way; rest > 0; rest = Math.floor(rest / sides)) total += rest % sides;
      return total;
    });
    this.mean = this.probabilities.reduce((sum, chance, at) => sum + chance * Math.max(0, this.min + at), 0);
  }

  probabilityAtMost(total: number): number {
    let sum = 0;
    for (let value = this.min; value <= Math.min(total, this.max); value++) sum += this.probabilities[value - this.min];
    return sum;
  }
}

function distribution(count: number, sides: number): Float64Array {
  let current = Float64Array.of(1);
  for (let die = 0; die < count; die++) {
    const next = new Float64Array(current.length + sides - 1);
    // Only the rising half is summed: a sliding window would lose the far tail to rounding.
    let window = 0;
    for (let total = 0; total < next.length / 2; total++) {
      if (total < current.length) window += current[total];
      if (total >= sides) window -= current[total - sides];
      next[total] = window / sides;
      next[next.length - 1 - total] = next[total];
    }
    current = next;
  }
  return current;
}

const rolls = new Map<string, Roll>();

/** Equal dice share one `Roll`, since a large distribution is slow to work out. */
export function rollOf(dice: Dice): Roll {
  const key = formatDice(dice);
  const roll = rolls.get(key) ?? new Roll(dice);
  rolls.set(key, roll);
  return roll;
}

export const D6 = rollOf({ count: 1, sides: 6, bonus: 0 });
export const TWO_D6 = rollOf({ count: 2, sides: 6, bonus: 0 });
export const D100 = rollOf({ count: 1, sides: 100, bonus: 0 });
