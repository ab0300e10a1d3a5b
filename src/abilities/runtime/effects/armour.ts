import type { Effect } from '../ability.js';
import type { AbilityFightView } from '../ability-fight.js';

/** Returns what the target's armour leaves of an effect's damage. Its damage reduction comes after that. */
export const afterArmour = ({ ruleset }: AbilityFightView, effect: Effect, target: number, damage: number): number =>
  effect.ignoresArmour ? damage : ruleset.afterArmour(target, damage, effect.ability.isSpell);
