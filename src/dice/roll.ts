import { type DicePool, poolsDistribution } from './dice-pool.js';
import { type Dice, formatDice, maxTotal } from './notation.js';

/** Dice with at most this many outcomes (as many as 4d6) are rolled with a single lookup in `totalsTable`. */
const MAX_TABLE_SIZE = 1296;

/** A dice expression prepared for rolling, with its exact distribution. Use `rollOf` to get a cached one. */
export class Roll implements Dice {
  readonly count: number;
  readonly sides: number;
  readonly bonus: number;
  readonly pools: readonly DicePool[] | undefined;
  readonly min: number;
  readonly max: number;
  /** The total of each equally likely outcome. Empty for pools, and when there are too many outcomes. */
  readonly totalsTable: Int32Array;
  /** The probability of each total, indexed by `total - min`. */
  readonly probabilities: Float64Array;
  /** The indexes in `probabilities` of the totals that can occur. For example, an exploding d6 never totals 6. */
  readonly possibleIndexes: readonly number[];
  /** The mean total, with negative totals counted as 0. */
  readonly mean: number;

  constructor(dice: Dice) {
    const { count, sides, bonus, pools } = dice;
    this.count = count;
    this.sides = sides;
    this.bonus = bonus;
    this.pools = pools;
    const poolProbabilities = pools && poolsDistribution(pools);
    const minDiceTotal = poolProbabilities?.findIndex((p) => p > 0) ?? count;
    this.min = minDiceTotal + bonus;
    this.max = maxTotal(dice);
    this.probabilities = poolProbabilities?.slice(minDiceTotal) ?? sumDistribution(count, sides);
    this.possibleIndexes = [...this.probabilities.keys()].filter((index) => this.probabilities[index] > 0);
    const hasTable = pools === undefined && sides ** count <= MAX_TABLE_SIZE;
    this.totalsTable = hasTable ? totalOfEachOutcome(dice) : new Int32Array(0);
    this.mean = this.probabilities.reduce((sum, p, index) => sum + p * Math.max(0, this.min + index), 0);
  }

  probabilityAtMost(total: number): number {
    let sum = 0;
    for (let value = this.min; value <= Math.min(total, this.max); value++) sum += this.probabilities[value - this.min];
    return sum;
  }
}

/** Lists the total of every outcome of plain dice. Written in base `sides`, an outcome's index has a digit per die. */
function totalOfEachOutcome({ count, sides, bonus }: Dice): Int32Array {
  return Int32Array.from({ length: sides ** count }, (_, outcome) => {
    let total = count + bonus;
    for (let rest = outcome; rest > 0; rest = Math.floor(rest / sides)) total += rest % sides;
    return total;
  });
}

/** Returns the distribution of a sum of identical dice, lowest total first, by repeated sliding-window convolution. */
function sumDistribution(count: number, sides: number): Float64Array {
  let current = Float64Array.of(1);
  for (let die = 0; die < count; die++) {
    const next = new Float64Array(current.length + sides - 1);
    // The first half is computed and then mirrored, because the window's subtractions would lose the tiny upper tail.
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

const rollCache = new Map<string, Roll>();

/** Returns the cached `Roll` for these dice, since a large distribution is slow to compute. */
export function rollOf(dice: Dice): Roll {
  const key = formatDice(dice);
  const roll = rollCache.get(key) ?? new Roll(dice);
  rollCache.set(key, roll);
  return roll;
}

export const D6 = rollOf({ count: 1, sides: 6, bonus: 0 });
export const TWO_D6 = rollOf({ count: 2, sides: 6, bonus: 0 });
export const D100 = rollOf({ count: 1, sides: 100, bonus: 0 });
