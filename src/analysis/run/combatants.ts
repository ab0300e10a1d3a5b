/** Measures what each combatant and each ability does in an average run. */

import { combatantName, type Member } from '../../engine/setup/fight-setup.js';
import { AbilityCounter, abilityRow, Counter, combatantRow } from '../../engine/state/counters.js';
import { allSidesOf, sidesOf } from '../../scenario/encounter.js';
import { countersStart } from '../../simulate/tally/sum-layout.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import type { Estimate } from '../../stats/intervals.js';
import { cellRatio, type RowMetric, rowRatio } from '../metrics/ratios.js';
import { estimateRow } from '../metrics/summary.js';
import { maxRoundsSeen } from '../metrics/value-ranges.js';

export interface CombatantRow extends Estimate {
  side: string;
  combatant: string;
  metric: string;
}

export interface AbilityRow extends Estimate {
  side: string;
  member: string;
  ability: string;
  metric: string;
}

const COMBATANT_METRICS: Record<string, RowMetric<Counter>> = {
  damage_dealt: ['mean', Counter.Dealt],
  damage_taken: ['mean', Counter.Taken],
  overkill: ['mean', Counter.Overkill],
  mishap_damage: ['mean', Counter.OtherDamage],
  healing_received: ['mean', Counter.Healed],
  attacks: ['mean', Counter.Attacks],
  hit_rate: ['share', Counter.Hits, Counter.Attacks],
  critical_rate: ['share', Counter.Criticals, Counter.Attacks],
  fumble_rate: ['share', Counter.Fumbles, Counter.Attacks],
  down_rate: ['rate', Counter.WasDown],
  death_rate: ['rate', Counter.Died],
  gave_up_rate: ['rate', Counter.Left],
};

const ABILITY_METRICS = {
  uses: AbilityCounter.Uses,
  damage: AbilityCounter.Damage,
  healing: AbilityCounter.Healing,
  turns_denied: AbilityCounter.TurnsDenied,
  modifiers: AbilityCounter.Modifiers,
  summoned: AbilityCounter.Summoned,
  resisted: AbilityCounter.Resisted,
};

const maxDamageOf = (members: readonly Member[]): number =>
  members.reduce((max, { count, sheet }) => (count > 0 ? Math.max(max, sheet.maxDamage) : max), 1);

/** Returns roughly the most that one rare run adds to each counter, which is used to pad its interval. */
function rareRunSteps(member: Member, foes: readonly Member[], rounds: number): Partial<Record<Counter, number>> {
  const dealt = maxDamageOf([member]);
  return {
    [Counter.Dealt]: dealt,
    [Counter.Overkill]: dealt,
    [Counter.Taken]: maxDamageOf(foes),
    [Counter.OtherDamage]: Math.max(dealt, member.sheet.hp),
    [Counter.Healed]: member.sheet.hp,
    [Counter.Attacks]: rounds,
  };
}

export function combatantRows(tallies: Tallies): CombatantRow[] {
  const { encounter } = tallies;
  const everyone = allSidesOf(encounter).flatMap(({ members }) => members);
  const rounds = maxRoundsSeen(tallies);
  const start = countersStart(encounter);
  return sidesOf(encounter).flatMap(({ name: side, members }) => {
    const foes = everyone.filter((other) => !members.includes(other));
    return members
      .filter(({ summonedAs }) => summonedAs === null || encounter.kind === 'fight')
      .flatMap((member) => Array.from({ length: member.count }, (_, copy) => ({ member, copy })))
      .flatMap(({ member, copy }) => {
        const steps = rareRunSteps(member, foes, rounds);
        return Object.entries(COMBATANT_METRICS).flatMap(([metric, definition]) => {
          const [, numerator] = definition;
          const ratio = rowRatio(tallies, start + combatantRow(member, copy), definition);
          const range = { step: steps[numerator] ?? 1 };
          return estimateRow({ side, combatant: combatantName(member, copy), metric }, { ...ratio, range });
        });
      });
  });
}

function memberAbilityRows(tallies: Tallies, side: string, member: Member): AbilityRow[] {
  const start = countersStart(tallies.encounter);
  return member.sheet.abilities.flatMap(({ name: ability }, index) =>
    Object.entries(ABILITY_METRICS).flatMap(([metric, counter]) => {
      const ratio = cellRatio(tallies, 'mean', [start + abilityRow(member, index) + counter]);
      const step = counter === AbilityCounter.Damage ? member.sheet.maxDamage : 1;
      return estimateRow({ side, member: member.name, ability, metric }, { ...ratio, range: { step } });
    }),
  );
}

/** Returns means per run, summed over a member's combatants. Metrics that are 0 are omitted, except `uses`. */
export const abilityRows = (tallies: Tallies): AbilityRow[] =>
  allSidesOf(tallies.encounter)
    .flatMap(({ name, members }) =>
      members.flatMap((member) => (member.count > 0 ? memberAbilityRows(tallies, name, member) : [])),
    )
    .filter(({ metric, value }) => value > 0 || metric === 'uses');
