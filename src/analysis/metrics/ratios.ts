/** Expresses each metric as a `Ratio` of two tallied sums, from which `stats` computes its value and interval. */

import { Outcome } from '../../engine/fight.js';
import type { Member } from '../../engine/setup/fight-setup.js';
import { Counter, combatantRow } from '../../engine/state/counters.js';
import type { Encounter } from '../../scenario/encounter.js';
import type { SideMetric } from '../../scenario/metric-names.js';
import { findMetric, type Metric, metricsOf } from '../../scenario/metrics.js';
import { countersStart, SideSum, Sum, sideOffset, winningOutcome } from '../../simulate/tally/sum-layout.js';
import type { Totals } from '../../simulate/tally/tallies.js';
import { type Ratio, totalOf } from '../../stats/block-ratios.js';
import { headcountRange, roundsRange, scoreRange } from './value-ranges.js';

/** Returns one sum of tally cells divided by another. The denominator defaults to the number of fights. */
export function cellRatio(
  totals: Totals,
  kind: Ratio['kind'],
  numerator: readonly number[],
  denominator: readonly number[] = [Sum.Fights],
): Ratio {
  return {
    kind,
    numerator: totals.blocks(...numerator),
    denominator: totals.blocks(...denominator),
    fights: totals.blocks(Sum.Fights),
  };
}

/** Defines a metric by two cells of one row of sums. With no `denominator`, the metric is an average per run. */
export type RowMetric<Cell extends number> = [kind: Ratio['kind'], numerator: Cell, denominator?: Cell];

/** Measures a `RowMetric` in the row that starts at the cell `row`. */
export const rowRatio = (totals: Totals, row: number, [kind, numerator, denominator]: RowMetric<number>): Ratio =>
  cellRatio(totals, kind, [row + numerator], [denominator === undefined ? Sum.Fights : row + denominator]);

export const dividedBy = (ratio: Ratio, divisor: number): Ratio => ({
  ...ratio,
  denominator: ratio.denominator.map((sum) => sum * divisor),
});

/** Returns the tally cells of one counter for every combatant of these members. */
export function counterCells(encounter: Encounter, members: readonly Member[], counter: Counter): number[] {
  const start = countersStart(encounter);
  return members.flatMap((member) =>
    Array.from({ length: member.count }, (_, copy) => start + combatantRow(member, copy) + counter),
  );
}

/** Returns the rate of a yes-or-no counter, averaged over the combatants of these members. */
export function ratePerCombatant(totals: Totals, members: readonly Member[], counter: Counter): Ratio {
  const cells = counterCells(totals.encounter, members, counter);
  return dividedBy(cellRatio(totals, cells.length === 1 ? 'rate' : 'share', cells), cells.length);
}

const SIDE_RATES = {
  any_down_rate: SideSum.AnyDown,
  any_death_rate: SideSum.AnyDeath,
  wipe_rate: SideSum.Wipe,
  death_or_wipe_rate: SideSum.DeathOrWipe,
  risk_rate: SideSum.Risk,
};

export function sideRatio(totals: Totals, side: number, metric: SideMetric): Ratio {
  const offset = sideOffset(side);
  switch (metric) {
    case 'win_rate':
      return cellRatio(totals, 'rate', [Sum.Outcomes + winningOutcome(side)]);
    case 'deaths_mean':
      return { ...cellRatio(totals, 'mean', [offset + SideSum.Deaths]), range: headcountRange(totals.encounter, side) };
    case 'score_mean':
      return { ...cellRatio(totals, 'mean', [Sum.Score]), range: scoreRange(totals.encounter) };
    case 'hp_lost_share':
      return cellRatio(totals, 'share', [offset + SideSum.HpLost], [offset + SideSum.HpAtStart]);
    default:
      return cellRatio(totals, 'rate', [offset + SIDE_RATES[metric]]);
  }
}

export function metricRatio(totals: Totals, metric: Metric): Ratio {
  if (metric.scope === 'side') return sideRatio(totals, metric.side, metric.metric);
  if (metric.scope === 'member')
    return ratePerCombatant(totals, [metric.member], metric.metric === 'down_rate' ? Counter.WasDown : Counter.Died);
  if (metric.metric === 'rounds_mean')
    return { ...cellRatio(totals, 'mean', [Sum.Rounds]), range: roundsRange(totals) };
  return cellRatio(totals, 'rate', [Sum.Outcomes + (metric.metric === 'draw_rate' ? Outcome.Draw : Outcome.Timeout)]);
}

/** Returns undefined if the encounter has no metric with this full name. */
export function ratioNamed(totals: Totals, name: string): Ratio | undefined {
  const metric = findMetric(totals.encounter, name);
  return metric && metricRatio(totals, metric);
}

/** Measures every metric that has a value. One with a denominator of 0 has none, as when an empty side has no HP. */
export const measuredMetrics = (totals: Totals): (Metric & { ratio: Ratio })[] =>
  metricsOf(totals.encounter)
    .map((metric) => ({ ...metric, ratio: metricRatio(totals, metric) }))
    .filter(({ ratio }) => totalOf(ratio.denominator) > 0);
