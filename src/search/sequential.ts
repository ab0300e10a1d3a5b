/**
 * Sequential sampling: measure a small sample, and keep growing it until a stopping rule is met. Each measurement is
 * called a look. Sample sizes never depend on the clock or on the number of workers, so results are reproducible.
 * Every look is another chance of a false positive, so a rule that promises an error rate must divide it among them.
 */

import type { Estimate } from '../stats/intervals.js';

/** The number of runs at each look. It is read lazily, so a generator can base each size on the results so far. */
export type Schedule = Iterable<number>;

/** Yields `first`, then `factor` times as many at each look, and ends with exactly `max`. */
export function* geometricSchedule(first: number, max: number, factor: number): Schedule {
  for (let runs = first; runs < max; runs *= factor) yield runs;
  yield max;
}

/** Calls `measure` at each look, until `isDecided` or the schedule ends. Returns the last measurement. */
export async function sampleUntil<Result>(
  schedule: Schedule,
  measure: (runs: number) => Promise<Result>,
  isDecided: (result: Result) => boolean,
): Promise<Result> {
  let last: { result: Result } | undefined;
  for (const runs of schedule) {
    last = { result: await measure(runs) };
    if (isDecided(last.result)) break;
  }
  if (last === undefined) throw new RangeError('A schedule needs at least one look.');
  return last.result;
}

/** A rate this near to a threshold may count as on either side of it, since telling which would take very many runs. */
const INDIFFERENCE_MARGIN = 0.03;
/** The margin is at most this fraction of the way from the threshold to 0 or 1. At 5% it is therefore 2 points. */
const MAX_RELATIVE_MARGIN = 0.4;

export const marginAt = (threshold: number): number =>
  Math.min(INDIFFERENCE_MARGIN, MAX_RELATIVE_MARGIN * Math.min(threshold, 1 - threshold));

/**
 * A stopping rule with a margin of indifference. It returns true if the interval reaches less than `margin` across the
 * threshold. A rate far from the threshold is settled by a few runs, and any rate once the interval is that narrow.
 */
export const isSettled = ({ value, low, high }: Estimate, threshold: number, margin = marginAt(threshold)): boolean =>
  value >= threshold ? low > threshold - margin : high < threshold + margin;
