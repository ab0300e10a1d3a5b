/** Turns tallies into the rows of a summary: each metric with its 95% interval, and the percentiles of length. */

import { OUTCOME_COUNT } from '../../engine/fight.js';
import { FIGHT_SUBJECT, ROUND_PERCENTILES } from '../../scenario/metric-names.js';
import { lengthIndex } from '../../simulate/tally/sum-layout.js';
import type { Tallies, Totals } from '../../simulate/tally/tallies.js';
import { type Ratio, totalOf } from '../../stats/block-ratios.js';
import { quantileIndex } from '../../stats/histograms.js';
import { type Estimate, lowerBoundRank } from '../../stats/intervals.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { measuredMetrics, sideRatio } from './ratios.js';
import type { SummaryRow } from './result.js';
import { roundsRange } from './value-ranges.js';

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
  return Float64Array.from({ length: lengths.length / OUTCOME_COUNT }, (_, rounds) =>
    totalOf(lengths.subarray(lengthIndex(rounds, 0), lengthIndex(rounds + 1, 0))),
  );
}

/**
 * Returns the percentiles of fight length. `runs` is infinite for an exact result. Each interval lies between two order
 * statistics, chosen by the binomial distribution. With too few runs for that, it extends to the rules' limit.
 */
export function percentileRows(totals: Totals, runs: number): SummaryRow[] {
  const weights = lengthWeights(totals);
  const { min, max } = roundsRange(totals);
  return Object.entries(ROUND_PERCENTILES).map(([metric, fraction]) => {
    const value = quantileIndex(weights, fraction);
    if (!Number.isFinite(runs)) return { subject: FIGHT_SUBJECT, metric, value, low: value, high: value };
    const rankFromBottom = lowerBoundRank(fraction, runs);
    const rankFromTop = lowerBoundRank(1 - fraction, runs);
    const low = rankFromBottom > 0 ? quantileIndex(weights, rankFromBottom / runs) : min;
    const high = rankFromTop > 0 ? quantileIndex(weights, (runs + 1 - rankFromTop) / runs) : max;
    return { subject: FIGHT_SUBJECT, metric, value, low, high };
  });
}

export const summarise = (tallies: Tallies): SummaryRow[] => [
  ...measuredMetrics(tallies).map(({ subject, metric, ratio }) => ({ subject, metric, ...ratioInterval(ratio) })),
  ...percentileRows(tallies, tallies.runs),
];

/** The party's headline rates, for results that need no full summary. */
export interface PartyRates {
  win_rate: Estimate;
  death_or_wipe_rate: Estimate;
  risk_rate: Estimate;
}

export const partyRatesOf = (tallies: Tallies): PartyRates => ({
  win_rate: ratioInterval(sideRatio(tallies, 0, 'win_rate')),
  death_or_wipe_rate: ratioInterval(sideRatio(tallies, 0, 'death_or_wipe_rate')),
  risk_rate: ratioInterval(sideRatio(tallies, 0, 'risk_rate')),
});

export const findSummaryRow = <Row extends SummaryRow>(
  rows: readonly Row[],
  subject: string,
  metric: string,
): Row | undefined => rows.find((row) => row.subject === subject && row.metric === metric);
