import { Outcome } from '../../engine/fight.js';
import { FIGHT_SUBJECT, ROUND_PERCENTILES } from '../../scenario/metric-names.js';
import { metricsOf } from '../../scenario/metrics.js';
import { lengthIndex, maxRunRounds } from '../../simulate/tally/sum-layout.js';
import type { Tallies, Totals } from '../../simulate/tally/tallies.js';
import { type Ratio, totalOf } from '../../stats/block-ratios.js';
import { quantileIndex } from '../../stats/histograms.js';
import { type Estimate, lowerBoundRank } from '../../stats/intervals.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { metricRatio } from './ratios.js';
import type { SummaryRow } from './result.js';

/** Returns a ratio's value and 95% interval, or undefined if it is missing or its denominator is 0. */
export const estimateOf = (ratio: Ratio | undefined): Estimate | undefined =>
  ratio === undefined || totalOf(ratio.denominator) === 0 ? undefined : ratioInterval(ratio);

/** Returns a table row of `labels` and the ratio's estimate, or no row if it has none. */
export function estimateRow<Labels>(labels: Labels, ratio: Ratio): (Labels & Estimate)[] {
  const estimate = estimateOf(ratio);
  return estimate ? [{ ...labels, ...estimate }] : [];
}

/** Returns the number of runs of each length (for an exact result, their probability). Indexed by rounds. */
export function lengthWeights({ lengths }: Totals): Float64Array {
  return Float64Array.from({ length: lengths.length / Outcome.Undecided }, (_, rounds) =>
    totalOf(lengths.subarray(lengthIndex(rounds, 0), lengthIndex(rounds + 1, 0))),
  );
}

/**
 * Returns the percentiles of fight length. `runs` is infinite for an exact result. Each interval lies between two order
 * statistics, chosen by the binomial distribution. With too few runs for that, it extends to the rules' limit.
 */
export function percentileRows(totals: Totals, runs: number): SummaryRow[] {
  const weights = lengthWeights(totals);
  const shortest = totals.encounter.kind === 'fight' ? 1 : 0;
  return Object.entries(ROUND_PERCENTILES).map(([metric, fraction]) => {
    const value = quantileIndex(weights, fraction);
    if (!Number.isFinite(runs)) return { subject: FIGHT_SUBJECT, metric, value, low: value, high: value };
    const [fromBottom, fromTop] = [lowerBoundRank(fraction, runs), lowerBoundRank(1 - fraction, runs)];
    const low = fromBottom > 0 ? quantileIndex(weights, fromBottom / runs) : shortest;
    const high = fromTop > 0 ? quantileIndex(weights, (runs + 1 - fromTop) / runs) : maxRunRounds(totals.encounter);
    return { subject: FIGHT_SUBJECT, metric, value, low, high };
  });
}

export function summarise(tallies: Tallies): SummaryRow[] {
  const rows = metricsOf(tallies.encounter).flatMap((metric) =>
    estimateRow({ subject: metric.subject, metric: metric.metric }, metricRatio(tallies, metric)),
  );
  return [...rows, ...percentileRows(tallies, tallies.runs)];
}

export const findSummaryRow = <Row extends SummaryRow>(
  rows: readonly Row[],
  subject: string,
  metric: string,
): Row | undefined => rows.find((row) => row.subject === subject && row.metric === metric);
