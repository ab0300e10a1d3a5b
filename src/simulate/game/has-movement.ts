import { SeededDice } from '../../dice/seeded.js';
import type { FightSetup } from '../../engine/setup/fight-setup.js';
import { StateLayout } from '../../engine/state/state-layout.js';
import type { Encounter } from '../../scenario/encounter.js';
import { RULES } from '../../systems/all-rules.js';

function fightSetupsOf(encounter: Encounter): FightSetup[] {
  if (encounter.kind === 'fight') return [encounter.setup];
  const { tiers, steps, rules } = encounter;
  return steps.flatMap(({ task }) =>
    task.kind === 'fight' ? [{ ...task, sides: [tiers[0].party, task.foes] as const, rules }] : [],
  );
}

/** Returns true if any fight of the encounter has movement. Only the system knows, so each is built to find out. */
export function hasMovement(encounter: Encounter): boolean {
  const context = { dice: new SeededDice(1), counters: new Float64Array(encounter.counterCount) };
  return fightSetupsOf(encounter).some(
    (setup) =>
      StateLayout.build((layout) => RULES[encounter.system].createFight(setup, layout, context)).battlefield !== null,
  );
}
