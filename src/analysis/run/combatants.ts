import { AbilityCount, abilityRow, Count, combatantRow } from '../../engine/ledger.js';
import { combatantName, type Member } from '../../engine/matchup.js';
import { allSidesOf, sidesOf } from '../../scenario/encounter.js';
import { ledgerStart } from '../../simulate/sums.js';
import type { Tallies } from '../../simulate/tallies.js';
import type { Ratio } from '../../stats/blocks.js';
import type { Estimate } from '../../stats/intervals.js';
import { ratio } from '../ratios.js';
import { hardestBlowOf, longestSeen } from '../spans.js';
import { estimate } from '../summary.js';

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

/** A counter for each fight, or for each of another counter. */
const COMBATANT_METRICS: Record<string, [kind: Ratio['kind'], top: Count, bottom?: Count]> = {
  damage_dealt: ['mean', Count.Dealt],
  damage_taken: ['mean', Count.Taken],
  overkill: ['mean', Count.Overkill],
  mishap_damage: ['mean', Count.Mishaps],
  healing_received: ['mean', Count.Healed],
  attacks: ['mean', Count.Attacks],
  hit_rate: ['share', Count.Hits, Count.Attacks],
  critical_rate: ['share', Count.Criticals, Count.Attacks],
  fumble_rate: ['share', Count.Fumbles, Count.Attacks],
  down_rate: ['rate', Count.WasDown],
  death_rate: ['rate', Count.Died],
  gave_up_rate: ['rate', Count.Left],
};

const ABILITY_METRICS = {
  uses: AbilityCount.Uses,
  damage: AbilityCount.Damage,
  healing: AbilityCount.Healing,
  turns_denied: AbilityCount.TurnsDenied,
  modifiers: AbilityCount.Modifiers,
  summoned: AbilityCount.Summoned,
  resisted: AbilityCount.Resisted,
};

/** By counter, about the most that one rare run adds to it. */
function stepsOf(member: Member, foes: readonly Member[], rounds: number): Partial<Record<Count, number>> {
  const [dealt, taken] = [hardestBlowOf([member]), hardestBlowOf(foes)];
  return {
    [Count.Dealt]: dealt,
    [Count.Overkill]: dealt,
    [Count.Taken]: taken,
    [Count.Mishaps]: Math.max(dealt, member.sheet.hp),
    [Count.Healed]: member.sheet.hp,
    [Count.Attacks]: rounds,
  };
}

export function combatantRows(tallies: Tallies): CombatantRow[] {
  const everyone = allSidesOf(tallies.encounter).flatMap(({ members }) => members);
  const rounds = longestSeen(tallies);
  const start = ledgerStart(tallies.encounter);
  return sidesOf(tallies.encounter).flatMap(({ name: side, members }) =>
    members
      .filter(({ summonedAs }) => summonedAs === null || tallies.encounter.kind === 'fight')
      .flatMap((member) => Array.from({ length: member.count }, (_, copy) => ({ member, copy })))
      .flatMap(({ member, copy }) => {
        const row = start + combatantRow(member, copy);
        const foes = everyone.filter((each) => !members.includes(each));
        const steps = stepsOf(member, foes, rounds);
        return Object.entries(COMBATANT_METRICS).flatMap(([metric, [kind, top, bottom]]) => {
          const own = ratio(tallies, kind, [row + top], bottom === undefined ? undefined : [row + bottom]);
          const figure = estimate({ ...own, span: { step: steps[top] ?? 1 } });
          return figure ? [{ side, combatant: combatantName(member, copy), metric, ...figure }] : [];
        });
      }),
  );
}

/** Means for each run, over all of a member's combatants together. Beside `uses`, only what happened is listed. */
export function abilityRows(tallies: Tallies): AbilityRow[] {
  const start = ledgerStart(tallies.encounter);
  return allSidesOf(tallies.encounter).flatMap(({ name: side, members }) =>
    members
      .filter(({ count }) => count > 0)
      .flatMap((member) =>
        member.sheet.abilities.flatMap(({ name: ability }, index) =>
          Object.entries(ABILITY_METRICS).flatMap(([metric, counter]) => {
            const own = ratio(tallies, 'mean', [start + abilityRow(member, index) + counter]);
            const step = counter === AbilityCount.Damage ? member.sheet.hardestBlow : 1;
            const figure = estimate({ ...own, span: { step } });
            return figure && (figure.value > 0 || metric === 'uses')
              ? [{ side, member: member.name, ability, metric, ...figure }]
              : [];
          }),
        ),
      ),
  );
}
