/**
 * Ratio estimators, with standard errors by the method of batch means. Events within a fight are correlated, but fights
 * are independent, so sums are kept per block of fights and the variance is taken between blocks.
 * For R = Σx / Σy, the delta method gives each block the residual r = (x - R·y) / Σy.
 * Over n non-empty blocks, the standard error is √(Σr² · n / (n - 1)).
 */

import type { SampleStats } from './intervals.js';

/** A fight's counts go into the block given by its number modulo this. */
export const BLOCK_COUNT = 256;

/** The range of values that one run can contribute to a mean. */
export interface ValueRange {
  min: number;
  max: number;
  /** The size of one rare event, such as the damage of an attack that seldom hits. */
  step: number;
}

/** A metric that is one sum (`numerator`) divided by another (`denominator`). The arrays are indexed by block. */
export interface Ratio {
  /**
   * Selects the kind of confidence interval.
   * - `rate`: a yes-or-no event, observed once per fight.
   * - `share`: any other fraction from 0 to 1, such as a hit rate.
   * - `tries`: the number of attempts per success.
   * - `mean`: anything else.
   */
  kind: 'rate' | 'share' | 'tries' | 'mean';
  numerator: Float64Array;
  denominator: Float64Array;
  /** The number of fights in each block. */
  fights: Float64Array;
  /** By default `min` is 0 and `step` is 1. `max` is 1 for a rate or a share, and otherwise unlimited. */
  range?: Partial<ValueRange>;
  /** For `tries` only: a further standard error that the blocks do not capture, as a fraction of the value. */
  extraRelativeError?: number;
}

const isFraction = ({ kind }: Ratio): boolean => kind === 'rate' || kind === 'share';

export const rangeOf = (ratio: Ratio): ValueRange => ({
  min: 0,
  max: isFraction(ratio) ? 1 : Number.POSITIVE_INFINITY,
  step: 1,
  ...ratio.range,
});

/** Sums an array. Every metric needs several such sums, and a plain loop is many times faster than `reduce`. */
export function totalOf(blocks: Float64Array): number {
  let sum = 0;
  for (let block = 0; block < blocks.length; block++) sum += blocks[block];
  return sum;
}

export const ratioValue = ({ numerator, denominator }: Ratio): number => totalOf(numerator) / totalOf(denominator);

/** Returns the number of blocks in which the ratio's denominator is not zero. */
export const filledBlocks = ({ denominator }: Ratio): number => denominator.filter((sum) => sum > 0).length;

/** One term of a weighted sum of ratios. */
export type WeightedRatio = readonly [ratio: Ratio, weight: number];

/**
 * Estimates a weighted sum of ratios that were measured on the same fight numbers, such as a difference. The terms'
 * residuals are added within each block before squaring, so noise that the terms share cancels.
 */
export function pairedSum(terms: readonly WeightedRatio[]): SampleStats & { error: number; residuals: Float64Array } {
  const residuals = new Float64Array(BLOCK_COUNT);
  let value = 0;
  for (const [ratio, weight] of terms) {
    const estimate = ratioValue(ratio);
    const denominator = totalOf(ratio.denominator);
    value += weight * estimate;
    for (let block = 0; block < BLOCK_COUNT; block++) {
      residuals[block] += (weight * (ratio.numerator[block] - estimate * ratio.denominator[block])) / denominator;
    }
  }
  const usedBlocks = Math.min(...terms.map(([ratio]) => filledBlocks(ratio)));
  const squares = residuals.reduce((sum, residual) => sum + residual * residual, 0);
  return {
    value,
    error: usedBlocks > 1 ? Math.sqrt((squares * usedBlocks) / (usedBlocks - 1)) : 0,
    freedom: usedBlocks - 1,
    residuals,
  };
}

/** Summarises a ratio. A share gets an effective number of trials, p(1 - p) / error², in place of a standard error. */
export function sampleStatsOf(ratio: Ratio): SampleStats {
  const fights = totalOf(ratio.fights);
  if (ratio.kind === 'rate') return { value: ratioValue(ratio), trials: fights };
  const { value, error, freedom } = pairedSum([[ratio, 1]]);
  if (ratio.kind === 'share') {
    const showsNoVariance = value === 0 || value === 1 || error < 1e-15;
    if (showsNoVariance) return { value, trials: Math.min(fights, totalOf(ratio.denominator)) };
    return { value, trials: (value * (1 - value)) / error ** 2, freedom };
  }
  // A mean that was always 0 shows no variance but could still be positive, so it is treated as a rate of 0.
  const wasAlwaysZero = value === 0 && ratio.numerator.every((sum) => sum === 0);
  return wasAlwaysZero ? { value, trials: fights } : { value, error, freedom };
}
