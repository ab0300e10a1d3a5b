/**
 * The statistical tests behind `check`. A bound passes or fails when the whole interval is on one side of it. A drift
 * fails when its interval lies beyond the tolerance, and passes when it rules out the tolerance plus the detectable
 * move (an equivalence test). Rates use Chernoff intervals, and means use a padded Student's t interval.
 */

import { isFraction } from '../../scenario/metrics.js';
import { chernoffInterval, conservativeMeanInterval } from '../../stats/conservative-intervals.js';
import { differenceOfIntervals, type Estimate, type SampleStats } from '../../stats/intervals.js';

export type CheckVerdict = 'passed' | 'too_close' | 'failed';

type Measurement = SampleStats & { runs: number };

/** The highest probability that a whole check fails when nothing is wrong. */
const FALSE_ALARM_RATE = 0.001;

/** A rate that drifts by `move` beyond its tolerance must not pass. It takes `runs` fights to fail it reliably. */
export interface CheckResolution {
  move: number;
  runs: number;
}
export const SCENARIO_RESOLUTION: CheckResolution = { move: 0.02, runs: 100_000 };
/** A bestiary has dozens of matchups, so each gets fewer runs. */
export const BESTIARY_RESOLUTION: CheckResolution = { move: 0.05, runs: 10_000 };

/** The total runs at each look of the sequential test, as multiples of the runs at the first. */
export const LOOKS = [1, 4, 16];

/** Bonferroni's correction: each end of each interval at each look gets an equal part of the false alarm rate. */
export const riskPerTest = (comparisons: number): number =>
  FALSE_ALARM_RATE / (2 * LOOKS.length * Math.max(1, comparisons));

/** The verdicts other than a pass, worst first. */
export const NOT_PASSED: readonly CheckVerdict[] = ['failed', 'too_close'];

export const worstVerdict = (verdicts: readonly CheckVerdict[]): CheckVerdict =>
  NOT_PASSED.find((verdict) => verdicts.includes(verdict)) ?? 'passed';

const stdDevOf = ({ error = 0, runs }: Measurement): number => error * Math.sqrt(runs);

const isScore = (metric: string): boolean => metric.endsWith('score_mean');

/** Returns an interval that is wide enough for each end to be wrong with a probability of only `risk`. */
function strictInterval(metric: string, measured: Measurement, risk: number, stdDev = stdDevOf(measured)): Estimate {
  const { value, runs, freedom } = measured;
  if (isFraction(metric)) return chernoffInterval(value, runs, risk);
  const interval = conservativeMeanInterval(value, stdDev, runs, risk, freedom);
  // Only a score can be below 0.
  return isScore(metric) ? interval : { ...interval, low: Math.max(0, interval.low) };
}

const EPSILON = 1e-9;

/** A `min` or a `max` from a scenario's `expect`. */
export interface Bound {
  metric: string;
  end: 'min' | 'max';
  limit: number;
}

export function judgeBound({ metric, end, limit }: Bound, now: Measurement, risk: number): CheckVerdict {
  // No sample could prove `max: 0%`, so a bound passes if every run has landed exactly on it.
  const neverVaried = isFraction(metric) ? now.value === 0 || now.value === 1 : stdDevOf(now) < EPSILON;
  if (neverVaried && Math.abs(now.value - limit) < EPSILON) return 'passed';
  const { low, high } = strictInterval(metric, now, risk);
  if (end === 'min' ? high < limit : low > limit) return 'failed';
  const surelyHolds = end === 'min' ? low >= limit : high <= limit;
  return surelyHolds ? 'passed' : 'too_close';
}

/** How far one metric may drift from its baseline. */
export interface DriftLimit {
  metric: string;
  before: Measurement;
  tolerance: number;
  resolution: CheckResolution;
}

/** A mean's relative move is this many times a rate's absolute one: 10% of its size, where a rate has 2 points. */
const MEAN_MOVE_FACTOR = 5;

/** Returns the smallest move beyond the tolerance that a pass must rule out. */
export function detectableMove({ metric, before, resolution }: DriftLimit): number {
  if (isFraction(metric)) return resolution.move;
  // A score may average 0 and still vary widely, so its standard deviation counts as its size.
  const size = Math.max(1, Math.abs(before.value), isScore(metric) ? stdDevOf(before) : 0);
  return MEAN_MOVE_FACTOR * resolution.move * size;
}

export function judgeDrift(limit: DriftLimit, now: Measurement, risk: number): CheckVerdict {
  const { metric, before, tolerance } = limit;
  // If nothing has changed, both samples have one variance, and the smaller estimate may just have missed a rare event.
  const stdDev = Math.max(stdDevOf(before), stdDevOf(now));
  const { low, high } = differenceOfIntervals(
    strictInterval(metric, before, risk, stdDev),
    strictInterval(metric, now, risk, stdDev),
  );
  if (low > tolerance || high < -tolerance) return 'failed';
  const furthest = Math.max(high, -low);
  return furthest < tolerance + detectableMove(limit) ? 'passed' : 'too_close';
}

/** Returns true if the baseline's own interval is so wide that no number of new fights could make this metric pass. */
export function isTooImprecise(limit: DriftLimit, risk: number): boolean {
  const { low, high } = strictInterval(limit.metric, limit.before, risk);
  return (high - low) / 2 >= limit.tolerance + detectableMove(limit);
}
