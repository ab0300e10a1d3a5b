import { Outcome } from '../engine/fight.js';
import { Count, combatantRow } from '../engine/ledger.js';
import type { Member } from '../engine/matchup.js';
import type { Encounter } from '../scenario/encounter.js';
import type { Metric } from '../scenario/metrics.js';
import { ledgerStart, SideSum, Sum, sideSums } from '../simulate/sums.js';
import type { Totals } from '../simulate/tallies.js';
import { type Ratio, ratioValue } from '../stats/blocks.js';
import { headsSpan, roundsSpan, scoreSpan } from './spans.js';

/** Each metric as one sum over another. */

/** The sum of the `top` cells over that of the `bottom` cells, by default the number of fights. */
export function ratio(
  totals: Totals,
  kind: Ratio['kind'],
  top: readonly number[],
  bottom: readonly number[] = [Sum.Fights],
): Ratio {
  return { kind, top: totals.blocks(...top), bottom: totals.blocks(...bottom), fights: totals.blocks(Sum.Fights) };
}

/** The cells of one counter for all of these members' combatants. */
export function counterCells(encounter: Encounter, members: readonly Member[], counter: Count): number[] {
  const start = ledgerStart(encounter);
  return members.flatMap((member) =>
    Array.from({ length: member.count }, (_, copy) => start + combatantRow(member, copy) + counter),
  );
}

/** The chance of something for any one given combatant of these members. */
export function perCombatant(totals: Totals, members: readonly Member[], counter: Count): Ratio {
  const cells = counterCells(totals.encounter, members, counter);
  const all = ratio(totals, cells.length === 1 ? 'rate' : 'share', cells);
  return { ...all, bottom: all.bottom.map((fights) => fights * cells.length) };
}

const SIDE_RATES = {
  any_down_rate: SideSum.AnyDown,
  any_death_rate: SideSum.AnyDeath,
  wipe_rate: SideSum.Wipe,
  death_or_wipe_rate: SideSum.DeathOrWipe,
};

export function ratioOf(totals: Totals, metric: Metric): Ratio {
  if (metric.of === 'member')
    return perCombatant(totals, [metric.member], metric.metric === 'down_rate' ? Count.WasDown : Count.Died);
  if (metric.of === 'fight') {
    if (metric.metric === 'rounds_mean') return { ...ratio(totals, 'mean', [Sum.Rounds]), span: roundsSpan(totals) };
    return ratio(totals, 'rate', [Sum.Outcomes + (metric.metric === 'draw_rate' ? Outcome.Draw : Outcome.Timeout)]);
  }
  const at = sideSums(metric.side);
  switch (metric.metric) {
    case 'win_rate':
      return ratio(totals, 'rate', [Sum.Outcomes + metric.side]);
    case 'deaths_mean':
      return { ...ratio(totals, 'mean', [at + SideSum.Deaths]), span: headsSpan(totals.encounter, metric.side) };
    case 'score_mean':
      return { ...ratio(totals, 'mean', [Sum.Score]), span: scoreSpan(totals.encounter) };
    case 'hp_lost_share':
      return ratio(totals, 'share', [at + SideSum.HpLost], [at + SideSum.HpAtStart]);
    default:
      return ratio(totals, 'rate', [at + SIDE_RATES[metric.metric]]);
  }
}

export const timeoutRateOf = (totals: Totals): number =>
  ratioValue(ratio(totals, 'rate', [Sum.Outcomes + Outcome.Timeout]));

/** The first side's. */
export const winRateOf = (totals: Totals): number =>
  ratioValue(ratio(totals, 'rate', [Sum.Outcomes + Outcome.FirstWins]));
