import { SeededDice } from '../dice/seeded.js';
import type { Matchup } from '../engine/matchup.js';
import { Store } from '../engine/store.js';
import type { Encounter } from '../scenario/encounter.js';
import { RULES } from '../systems/all-rules.js';

function matchupsOf(encounter: Encounter): Matchup[] {
  if (encounter.kind === 'fight') return [encounter.matchup];
  const { tiers, steps, rules } = encounter;
  return steps.flatMap(({ task }) =>
    task.kind === 'fight' ? [{ ...task, sides: [tiers[0].party, task.foes] as const, rules }] : [],
  );
}

/** Whether anyone can move in any of its fights. Only the system knows, so each fight is set up, and not played. */
export function hasMovement(encounter: Encounter): boolean {
  const table = { dice: new SeededDice(1), ledger: new Float64Array(encounter.ledgerSize) };
  return matchupsOf(encounter).some(
    (matchup) => Store.build((store) => RULES[encounter.system].createFight(matchup, store, table)).ground !== null,
  );
}
