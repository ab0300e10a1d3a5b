import { Outcome } from '../engine/fight.js';
import { FIGHT, metricsOf, ROUND_PERCENTILES } from '../scenario/metrics.js';
import type { Case } from '../scenario/scenario.js';
import { lengthCell } from '../simulate/sums.js';
import type { Tallies, Totals } from '../simulate/tallies.js';
import { type Ratio, sampleOf, total } from '../stats/blocks.js';
import { quantileIndex } from '../stats/histograms.js';
import { type Estimate, interval, Z95 } from '../stats/intervals.js';
import { ratioOf } from './ratios.js';

/** What every table's rows begin with. */
export interface Label {
  scenario: string;
  variant: string;
  system: string;
}

export const labelOf = ({ scenario, variant, system }: Case): Label => ({ scenario, variant, system });

export interface SummaryRow extends Estimate {
  subject: string;
  metric: string;
}

/** A ratio with its 95% interval, or nothing where there was nothing to measure. A mean of counts stops at 0. */
export function estimate(ratio: Ratio): Estimate | undefined {
  if (total(ratio.bottom) === 0) return undefined;
  const result = interval(sampleOf(ratio));
  return ratio.top.every((sum) => sum >= 0) ? { ...result, low: Math.max(0, result.low) } : result;
}

/** By number of rounds, the weight of the runs that took that many. */
export function lengthWeights({ lengths }: Totals): Float64Array {
  return Float64Array.from({ length: lengths.length / Outcome.Undecided }, (_, rounds) =>
    total(lengths.subarray(lengthCell(rounds, 0), lengthCell(rounds + 1, 0))),
  );
}

/** `runs` is infinite for an exact result. A percentile's interval comes from the ranks that it could have had. */
export function percentileRows(totals: Totals, runs: number): SummaryRow[] {
  const weights = lengthWeights(totals);
  return Object.entries(ROUND_PERCENTILES).map(([metric, share]) => {
    const slack = Z95 * Math.sqrt((share * (1 - share)) / runs);
    const [low, value, high] = [share - slack, share, share + slack].map((each) => quantileIndex(weights, each));
    return { subject: FIGHT, metric, value, low, high };
  });
}

export function summarise(tallies: Tallies): SummaryRow[] {
  const rows = metricsOf(tallies.encounter).flatMap((metric) => {
    const figure = estimate(ratioOf(tallies, metric));
    return figure ? [{ subject: metric.subject, metric: metric.metric, ...figure }] : [];
  });
  return [...rows, ...percentileRows(tallies, tallies.runs)];
}

export const figureOf = (rows: readonly SummaryRow[], subject: string, metric: string): SummaryRow | undefined =>
  rows.find((row) => row.subject === subject && row.metric === metric);
