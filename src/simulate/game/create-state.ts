import type { AbilityFight } from '../../abilities/runtime/ability-fight.js';
import type { SheetWithAbilities } from '../../abilities/spec/ability-spec.js';
import { changeableState } from '../../abilities/spec/sheet-queries.js';
import type { FightSetup } from '../../engine/setup/fight-setup.js';
import type { StateLayout } from '../../engine/state/state-layout.js';
import { RULES } from '../../systems/all-rules.js';

export function createState(system: string, setup: FightSetup, layout: StateLayout): AbilityFight['state'] {
  // Every system's reader produces sheets with abilities, which the engine's own types know nothing of.
  const changeable = changeableState(setup as FightSetup<SheetWithAbilities>);
  return RULES[system].createState(setup, { layout, ...changeable });
}
