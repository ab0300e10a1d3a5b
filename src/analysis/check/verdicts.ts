import { isShare } from '../../scenario/metrics.js';
import { sureMean, sureShare } from '../../stats/guaranteed-intervals.js';
import { differenceOfIntervals, type Estimate, type Sample } from '../../stats/intervals.js';

/** Whether a figure keeps to a bound or to its baseline, with noise allowed for. */

export type Verdict = 'passed' | 'too_close' | 'failed';

type Measurement = Sample & { runs: number };

/** The chance that a whole check fails though nothing is amiss. */
const FALSE_ALARMS = 0.001;

/** A rate that moves so far beyond its tolerance must not pass, and it takes so many runs to be sure that it fails. */
export interface Fineness {
  move: number;
  runs: number;
}
export const FINE: Fineness = { move: 0.02, runs: 100_000 };
/** For a bestiary, whose matchups come by the dozen. */
export const COARSE: Fineness = { move: 0.05, runs: 10_000 };

/** The runs at each look, in multiples of those at the first. */
export const LOOKS = [1, 4, 16];

/** Bonferroni's correction: every end of every interval at every look gets an equal part of the risk. */
export const riskOfEach = (comparisons: number): number => FALSE_ALARMS / (2 * LOOKS.length * Math.max(1, comparisons));

export const worstOf = (verdicts: readonly Verdict[]): Verdict =>
  verdicts.includes('failed') ? 'failed' : verdicts.includes('too_close') ? 'too_close' : 'passed';

const spreadOf = ({ error = 0, runs }: Measurement): number => error * Math.sqrt(runs);

const isScore = (metric: string): boolean => metric.endsWith('score_mean');

/** Only a score can be below 0. */
const floored = (metric: string, figure: Estimate): Estimate =>
  isScore(metric) ? figure : { ...figure, low: Math.max(0, figure.low) };

function sureInterval(metric: string, measured: Measurement, risk: number, spread = spreadOf(measured)): Estimate {
  const { value, runs, freedom } = measured;
  if (isShare(metric)) return sureShare(value, runs, risk);
  return floored(metric, sureMean(value, spread, runs, risk, freedom));
}

const ROUNDING = 1e-9;

export function judgeBound(metric: string, now: Measurement, end: 'min' | 'max', bound: number, risk: number): Verdict {
  // No number of runs could prove `max: 0%`, so a bound on which every single run has landed is kept.
  const neverVaried = isShare(metric) ? now.value === 0 || now.value === 1 : spreadOf(now) < ROUNDING;
  if (neverVaried && Math.abs(now.value - bound) < ROUNDING) return 'passed';
  const { low, high } = sureInterval(metric, now, risk);
  if (end === 'min') return high < bound ? 'failed' : low >= bound ? 'passed' : 'too_close';
  return low > bound ? 'failed' : high <= bound ? 'passed' : 'too_close';
}

/** A rate must be known to 2 points, and a mean to a tenth of its size: five times as much. */
const MEAN_MOVE_FACTOR = 5;

/** The smallest move of a metric that a pass must rule out, given the one for rates. */
export function moveToRuleOut(metric: string, before: Measurement, ofRates: number): number {
  if (isShare(metric)) return ofRates;
  // A score may average 0 and still vary widely, so its spread counts as its size.
  const size = Math.max(1, Math.abs(before.value), isScore(metric) ? spreadOf(before) : 0);
  return MEAN_MOVE_FACTOR * ofRates * size;
}

export function judgeDrift(
  metric: string,
  before: Measurement,
  now: Measurement,
  tolerance: number,
  risk: number,
  rateMove = FINE.move,
): Verdict {
  // If nothing has changed the two have one spread, and the smaller estimate may only have missed a rare event.
  const spread = Math.max(spreadOf(before), spreadOf(now));
  const { low, high } = differenceOfIntervals(
    sureInterval(metric, before, risk, spread),
    sureInterval(metric, now, risk, spread),
  );
  if (low > tolerance || high < -tolerance) return 'failed';
  const furthest = Math.max(high, -low);
  return furthest < tolerance + moveToRuleOut(metric, before, rateMove) ? 'passed' : 'too_close';
}

/** Whether a baseline's own interval is so wide that no number of new fights could let this metric pass. */
export function isTooImprecise(
  metric: string,
  before: Measurement,
  tolerance: number,
  risk: number,
  rateMove: number,
): boolean {
  const { low, high } = sureInterval(metric, before, risk);
  return (high - low) / 2 >= tolerance + moveToRuleOut(metric, before, rateMove);
}
