/**
 * The confidence intervals that reports show. A rate gets a binomial (Wilson) interval. A mean or share gets a
 * Student's t interval from its batch-means standard error. That error is too small when rare events are missing from
 * the sample or under-represented, so each end is padded for a few extreme runs:
 * half-width = √((t · error)² + padding²).
 */

import {
  BLOCK_COUNT,
  filledBlocks,
  pairedSum,
  type Ratio,
  rangeOf,
  ratioValue,
  sampleStatsOf,
  totalOf,
  type ValueRange,
  type WeightedRatio,
} from './block-ratios.js';
import { binomialInterval, type Estimate, type SampleStats, studentT, wilsonInterval, Z95 } from './intervals.js';

/** The extra distance that an interval must cover below and above its value. */
interface Padding {
  down: number;
  up: number;
}

/**
 * Estimates how many runs contributed to the denominator, from the number of non-empty blocks (linear counting). For
 * example, the hit rate of a creature that seldom attacks rests on few runs.
 */
function effectiveRuns(ratio: Ratio): number {
  const linearCount = -BLOCK_COUNT * Math.log(1 - filledBlocks(ratio) / BLOCK_COUNT);
  return Math.min(totalOf(ratio.fights), totalOf(ratio.denominator), linearCount);
}

/**
 * Pads for extreme runs that were never observed. Their rate is the Wilson upper bound for 0 events (about z²/runs).
 * Each differs from `value` by the larger of `step` and |value|, but stays within the range.
 */
function paddingForUnseen({ min, max, step }: ValueRange, value: number, runs: number, z: number): Padding {
  const unseenRate = wilsonInterval(0, runs, z).high;
  const distance = Math.max(step, Math.abs(value));
  return { down: unseenRate * Math.min(distance, value - min), up: unseenRate * Math.min(distance, max - value) };
}

/** Pads for z² more outliers like those observed. When a few blocks dominate the variance, Σr³ / Σr² is their size. */
function paddingForOutliers(residuals: Float64Array, z: number): Padding {
  let squares = 0;
  let down = 0;
  let up = 0;
  for (const residual of residuals) {
    squares += residual * residual;
    if (residual > 0) up += residual * residual * residual;
    else down -= residual * residual * residual;
  }
  return squares > 0 ? { down: (z * z * down) / squares, up: (z * z * up) / squares } : { down: 0, up: 0 };
}

function paddedInterval({ value, error = 0, freedom }: SampleStats, { down, up }: Padding, z: number): Estimate {
  const t = studentT(z, freedom);
  const halfWidth = Number.isFinite(t) ? t * error : Number.POSITIVE_INFINITY;
  return { value, low: value - Math.hypot(halfWidth, down), high: value + Math.hypot(halfWidth, up) };
}

const clampInterval = ({ value, low, high }: Estimate, { min, max }: { min: number; max: number }): Estimate => ({
  value,
  low: Math.min(value, Math.max(min, low)),
  high: Math.max(value, Math.min(max, high)),
});

/** Returns the interval of a weighted sum of ratios measured on the same fight numbers, such as a difference. */
export function weightedSumInterval(terms: readonly WeightedRatio[], z = Z95): Estimate {
  const { residuals, ...sample } = pairedSum(terms);
  const unseen = { down: 0, up: 0 };
  const possible = { min: 0, max: 0 };
  for (const [ratio, weight] of terms) {
    const range = rangeOf(ratio);
    const padding = paddingForUnseen(range, ratioValue(ratio), effectiveRuns(ratio), z);
    // A negative weight swaps the two ends of its term.
    unseen.down += Math.abs(weight) * (weight > 0 ? padding.down : padding.up);
    unseen.up += Math.abs(weight) * (weight > 0 ? padding.up : padding.down);
    possible.min += weight * (weight > 0 ? range.min : range.max);
    possible.max += weight * (weight > 0 ? range.max : range.min);
  }
  const outliers = paddingForOutliers(residuals, z);
  const padding = { down: Math.max(unseen.down, outliers.down), up: Math.max(unseen.up, outliers.up) };
  return clampInterval(paddedInterval(sample, padding, z), possible);
}

/**
 * Returns the interval of attempts per success, by inverting the binomial interval of successes per attempt. With few
 * successes the true value may be far above the estimate, which a symmetric interval would miss.
 */
function triesInterval(ratio: Ratio, z: number): Estimate {
  const value = ratioValue(ratio);
  const { numerator: attempts, denominator: successes } = ratio;
  const successRate = sampleStatsOf({ ...ratio, kind: 'share', numerator: successes, denominator: attempts });
  // With a single block t is infinite, which would turn the binomial interval into NaN.
  const t = Math.min(studentT(z, successRate.freedom), Number.MAX_SAFE_INTEGER);
  const { low, high } = binomialInterval(successRate.value, successRate.trials ?? 0, t);
  const extraMargin = z * (ratio.extraRelativeError ?? 0) * value;
  return {
    value,
    low: Math.max(0, value - Math.hypot(value - 1 / high, extraMargin)),
    high: value + Math.hypot(1 / low - value, extraMargin),
  };
}

export function ratioInterval(ratio: Ratio, z = Z95): Estimate {
  if (ratio.kind === 'rate') return binomialInterval(ratioValue(ratio), totalOf(ratio.fights), z);
  return ratio.kind === 'tries' && ratioValue(ratio) > 1
    ? triesInterval(ratio, z)
    : weightedSumInterval([[ratio, 1]], z);
}

/** Returns the 95% interval of a stored result, such as a baseline's. `ratio` supplies only the kind and range. */
export function storedSampleInterval(ratio: Ratio, sample: SampleStats, runs: number): Estimate {
  const { value, trials } = sample;
  if (ratio.kind === 'rate') return binomialInterval(value, runs);
  const range = rangeOf(ratio);
  const error = trials === undefined ? sample.error : Math.sqrt((value * (1 - value)) / trials);
  // The stored value may lie above today's range, if the scenario has changed since.
  const padding = paddingForUnseen({ ...range, max: Math.max(range.max, value) }, value, runs, Z95);
  const max = value > range.max ? Infinity : range.max;
  return clampInterval(paddedInterval({ ...sample, error }, padding, Z95), { min: range.min, max });
}
