import type { FightSetup } from '../../engine/setup/fight-setup.js';
import { StateLayout } from '../../engine/state/state-layout.js';
import type { Encounter } from '../../scenario/encounter.js';
import { createState } from './create-state.js';

function fightSetupsOf(encounter: Encounter): FightSetup[] {
  if (encounter.kind === 'fight') return [encounter.setup];
  const { stages, steps, rules } = encounter;
  return steps.flatMap(({ task }) =>
    task.kind === 'fight' ? [{ ...task, sides: [stages[0].party, task.foes] as const, rules }] : [],
  );
}

/** Returns true if any fight of the encounter has movement. Only the system knows, so each is built to find out. */
export function hasMovement(encounter: Encounter): boolean {
  return fightSetupsOf(encounter).some(
    (setup) => StateLayout.build((layout) => createState(encounter.system, setup, layout)).battlefield !== null,
  );
}
