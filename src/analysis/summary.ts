import { Outcome } from '../engine/fight.js';
import { FIGHT, metricsOf, ROUND_PERCENTILES } from '../scenario/metrics.js';
import type { Case } from '../scenario/scenario.js';
import { lengthCell, longestRun } from '../simulate/sums.js';
import type { Tallies, Totals } from '../simulate/tallies.js';
import { type Ratio, total } from '../stats/blocks.js';
import { intervalOf } from '../stats/estimates.js';
import { quantileIndex } from '../stats/histograms.js';
import { type Estimate, lowRank } from '../stats/intervals.js';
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

/** A ratio with its 95% interval, or nothing where there was nothing to measure. */
export const estimate = (ratio: Ratio): Estimate | undefined =>
  total(ratio.bottom) === 0 ? undefined : intervalOf(ratio);

/** By number of rounds, the weight of the runs that took that many. */
export function lengthWeights({ lengths }: Totals): Float64Array {
  return Float64Array.from({ length: lengths.length / Outcome.Undecided }, (_, rounds) =>
    total(lengths.subarray(lengthCell(rounds, 0), lengthCell(rounds + 1, 0))),
  );
}

/**
 * `runs` is infinite for an exact result. A percentile's interval comes from the ranks that it could have had,
 * and where the runs are too few to bound it, it reaches as far as the rules allow.
 */
export function percentileRows(totals: Totals, runs: number): SummaryRow[] {
  const weights = lengthWeights(totals);
  const shortest = totals.encounter.kind === 'fight' ? 1 : 0;
  return Object.entries(ROUND_PERCENTILES).map(([metric, share]) => {
    const value = quantileIndex(weights, share);
    if (!Number.isFinite(runs)) return { subject: FIGHT, metric, value, low: value, high: value };
    const [fromBottom, fromTop] = [lowRank(share, runs), lowRank(1 - share, runs)];
    const low = fromBottom > 0 ? quantileIndex(weights, fromBottom / runs) : shortest;
    const high = fromTop > 0 ? quantileIndex(weights, (runs + 1 - fromTop) / runs) : longestRun(totals.encounter);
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

export const figureOf = <Row extends SummaryRow>(
  rows: readonly Row[],
  subject: string,
  metric: string,
): Row | undefined => rows.find((row) => row.subject === subject && row.metric === metric);
