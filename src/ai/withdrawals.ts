/** Recognises the abilities by which a combatant stays out of the fight, which a side that has to engage must give up. */

import type { Ability, Effect } from '../abilities/runtime/ability.js';
import type { AbilityFightView } from '../abilities/runtime/ability-fight.js';
import { endsState } from '../abilities/runtime/would-change.js';
import { EffectKind, Trigger } from '../abilities/spec/ability-spec.js';
import type { StateView } from '../engine/fight-view.js';
import { Forbid } from '../engine/state/forbid.js';

const SIDELINING_BITS = Forbid.Attack | Forbid.Melee | Forbid.Others;

const sidelines = (effect: Effect | null): boolean => ((effect?.state?.forbids ?? 0) & SIDELINING_BITS) !== 0;

/** Returns true if it gives its user a state that may keep it from attacking, such as flying or being ethereal. */
export const sidelinesUser = (ability: Ability): boolean => !ability.harms && ability.effectsOnUser.some(sidelines);

/** Returns true if it would end such a state that its user has. */
export function bringsUserBack({ state, abilities: { activeEffects } }: AbilityFightView, ability: Ability): boolean {
  if ((state.forbidden[ability.owner] & SIDELINING_BITS) === 0) return false;
  for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
    const held = activeEffects.effectOn(ability.owner, slot);
    if (sidelines(held) && ability.effectsOnUser.some((effect) => endsState(effect, held))) return true;
  }
  return false;
}

/** Returns true if `who` commands a foe who has friends left to attack, as a ghost does from inside its host. */
export const fightsThroughThrall = (state: StateView, who: number): boolean =>
  state.combatants.some(
    ({ side }, foe) => state.masterOf(foe) === who && state.isStanding(foe) && state.standing[side] > 1,
  );

/** Returns true for a trigger that lets its user move where it likes, and so undo the advance of its own turn. */
export const movesUserByTrigger = (ability: Ability): boolean =>
  ability.when !== Trigger.Action &&
  ability.effectsOnUser.some((effect) => effect.kind === EffectKind.Teleport && effect !== ability.leap);
