/** Recognises the abilities by which a combatant stays out of the fight, which a side that has to engage must give up. */

import type { Ability, Effect } from '../abilities/runtime/ability.js';
import type { AbilityFightView } from '../abilities/runtime/ability-fight.js';
import { endsState } from '../abilities/runtime/would-change.js';
import { EffectKind, Trigger, WHOLE_FIGHT } from '../abilities/spec/ability-spec.js';
import type { StateView } from '../engine/fight-view.js';
import { NOBODY } from '../engine/state/combatant.js';
import { Forbid } from '../engine/state/forbid.js';
import { distanceBetween } from '../engine/turn/battlefield.js';

const SIDELINING_BITS = Forbid.Attack | Forbid.Melee | Forbid.Others;

const sidelines = (effect: Effect): boolean => ((effect.state?.forbids ?? 0) & SIDELINING_BITS) !== 0;

/** Returns true if it gives its user a state that may keep it from attacking, such as flying or being ethereal. */
export const sidelinesUser = (ability: Ability): boolean => !ability.harms && ability.effectsOnUser.some(sidelines);

/** Returns true if it would end such a state that its user has. */
export const bringsUserBack = (fight: AbilityFightView, ability: Ability): boolean =>
  (fight.state.forbidden[ability.owner] & SIDELINING_BITS) !== 0 && endsStateOfUser(fight, ability, sidelines);

/** Returns true for an action that can be taken at will, and only gives or ends lasting states of its user. */
const isSwitch = (ability: Ability): boolean =>
  ability.when === Trigger.Action &&
  !ability.isLimited &&
  onlyAffectsUser(ability) &&
  ability.effectsOnUser.every(
    ({ kind, rounds, until }) =>
      kind === EffectKind.End || (kind === EffectKind.State && rounds === WHOLE_FIGHT && until === null),
  );

/**
 * Returns true if using it would keep its user from fighting: by taking it out of its foes' reach or out of its host, or by
 * undoing a switch that it has made, such as a change of form.
 */
export function isDistraction(fight: AbilityFightView, ability: Ability): boolean {
  const { state } = fight;
  const { owner } = ability;
  if (!isSwitch(ability)) return false;
  const areFoesAloft = state.combatants.every(
    (_, foe) => !state.areFoes(owner, foe) || !state.isStanding(foe) || (state.forbidden[foe] & Forbid.Melee) !== 0,
  );
  const isFlight = ({ state: given }: Effect): boolean => ((given?.forbids ?? 0) & SIDELINING_BITS) === Forbid.Melee;
  if (areFoesAloft && ability.effectsOnUser.some(isFlight)) return false;
  if (areFoesAloft && endsStateOfUser(fight, ability, isFlight)) return true;
  if (bringsUserBack(fight, ability)) return fightsThroughThrall(state, owner);
  return (
    sidelinesUser(ability) ||
    endsStateOfUser(fight, ability, (held) => held.ability.owner === owner && isSwitch(held.ability))
  );
}

const onlyAffectsUser = ({ forms, effectsOnUser }: Ability): boolean =>
  effectsOnUser.length === forms[0].effects.length;

function endsStateOfUser(
  { abilities: { activeEffects } }: AbilityFightView,
  ability: Ability,
  test: (held: Effect) => boolean,
): boolean {
  for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
    const held = activeEffects.effectOn(ability.owner, slot);
    if (held !== null && test(held) && ability.effectsOnUser.some((effect) => endsState(effect, held))) return true;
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

/** Each state that it has only for the move takes two effects: one gives it, and one ends it. */
export const onlyMovesUser = (ability: Ability): boolean =>
  ability.teleports && onlyAffectsUser(ability) && ability.effectsOnUser.length === 1 + 2 * ability.moveStates.length;

/** Returns the metres between `who` and the nearest foe, once it has gone `metres` forward. */
export function gapAfterMove({ state, abilities }: AbilityFightView, who: number, metres: number): number {
  return metres === 0 ? gapToFoes(state, who) : abilities.whatIf.withMove(who, metres, () => gapToFoes(state, who));
}

export function gapToFoes({ battlefield }: StateView, who: number): number {
  const foe = battlefield?.nearestFoe(who) ?? NOBODY;
  return battlefield === null || foe === NOBODY ? 0 : distanceBetween(battlefield, who, foe);
}
