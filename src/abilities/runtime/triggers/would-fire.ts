/** A trigger fires only if its conditions are met and it would change something. Otherwise it spends no use. */

import { NOBODY } from '../../../engine/state/combatant.js';
import { EffectKind, TargetKind, Trigger } from '../../spec/ability-spec.js';
import type { Ability, Effect } from '../ability.js';
import type { AbilityFight } from '../ability-fight.js';
import { distanceInArea, findBlastEdge } from '../areas.js';
import { isMet } from '../conditions.js';
import { chooseTeleport } from '../effects/forced-movement.js';
import { gatherTargets, hasAnyEffect, isTouchOutOfMelee, mayAffect } from '../targets.js';
import { wouldApply, wouldChange } from '../would-change.js';

/** `other` is the other party to the event, or `NOBODY`. */
export function wouldFire(fight: AbilityFight, ability: Ability, other: number): boolean {
  const { state } = fight;
  const { trigger, targetKind, owner, range, condition, choosesTargets } = ability;
  // For an ability on its user, the condition's target is the other party to the event.
  if (targetKind === TargetKind.Self) {
    const conditionTarget = other === NOBODY ? owner : other;
    const isAllowed = isMet(fight, condition, owner, conditionTarget, fight.abilities.context);
    return isAllowed && wouldAnyEffectApply(fight, ability, conditionTarget);
  }
  if (ability.guardsUser) return wouldGuard(fight, ability, other === NOBODY ? owner : other);
  if (ability.when === Trigger.BeforeFoesAbility && !state.isInRange(owner, other, range)) return false;
  if (hasTargetWorthChoosing(fight, ability)) return true;
  if (other === NOBODY || !state.isInRange(owner, other, range) || !mayAffect(fight, ability, other)) return false;
  // A foe's turn sets off nothing against that foe once it has fallen.
  if (trigger.otherParty === 'active_foe' && !state.isStanding(other)) return false;
  // A hit's effects on the user still apply when the other party has died or left the field.
  if (choosesTargets && state.isOnField(other)) return false;
  return wouldAnyEffectApply(fight, ability, other) || wouldChangeArea(fight, ability, other);
}

/** The attacker need not be one whom the trigger could pick, since it still spares its user. */
function wouldGuard(fight: AbilityFight, ability: Ability, attacker: number): boolean {
  const { state, abilities } = fight;
  const { owner, range, condition, choosesTargets, trigger } = ability;
  if (hasTargetWorthChoosing(fight, ability)) return true;
  // The range of a last burst is that of the burst, whereas a parry has to reach the attacker.
  const needsReach = !(choosesTargets && trigger.savesOwner);
  if (needsReach && (!state.isInRange(owner, attacker, range) || isTouchOutOfMelee(state, ability, attacker)))
    return false;
  return isMet(fight, condition, owner, attacker, abilities.context) && wouldAnyEffectApply(fight, ability, attacker);
}

/** One that picks its targets is given the attacker only when it has none. */
export const mayStrikeBack = (fight: AbilityFight, ability: Ability, attacker: number): boolean =>
  !ability.choosesTargets && attacker !== ability.owner && mayAffect(fight, ability, attacker);

/**
 * Returns true if the ability's owner picks its targets, and it would change something for one of them. A trigger
 * that has none falls back on the other party to the event.
 */
export const hasTargetWorthChoosing = (fight: AbilityFight, ability: Ability): boolean =>
  ability.choosesTargets && hasAnyEffect(fight, ability);

/**
 * If a trigger would do nothing but teleport, this asks where to, and returns true if the answer is to stay put. With
 * `NOBODY` for its target, that must be the answer for each target that it could choose.
 */
export function declinesToTeleport(fight: AbilityFight, ability: Ability, target: number): boolean {
  if (ability.leap !== null) return false;
  if (target !== NOBODY) return planTeleport(fight, ability, target) === 0;
  const targets = new Int32Array(fight.state.size);
  const count = gatherTargets(fight, ability, 0, targets);
  const declines = targets
    .subarray(0, count)
    .every((who) => !wouldChange(fight, ability, who) || planTeleport(fight, ability, who) === 0);
  // The owner has yet to choose among several targets, so no one plan holds.
  if (count > 1) fight.abilities.context.plannedTeleport = 0;
  return declines;
}

/** Returns the metres that the owner chooses, which the teleport will then use, or null if the trigger does more. */
function planTeleport(fight: AbilityFight, ability: Ability, other: number): number | null {
  const applying = ability.forms[0].effects.filter((effect) => wouldApplyAfter(fight, effect, other));
  if (applying.length !== 1 || applying[0].kind !== EffectKind.Teleport) return null;
  const [effect] = applying;
  const { context } = fight.abilities;
  context.plannedTeleport = chooseTeleport(fight, effect, effect.onSelf ? ability.owner : targetOf(ability, other));
  return context.plannedTeleport;
}

const targetOf = ({ targetKind, owner }: Ability, other: number): number =>
  targetKind === TargetKind.Self ? owner : other;

const wouldApplyAfter = (fight: AbilityFight, effect: Effect, other: number): boolean =>
  wouldApply(fight, effect, targetOf(effect.ability, other), other);

function wouldAnyEffectApply(fight: AbilityFight, { forms }: Ability, other: number): boolean {
  const { effects } = forms[0];
  for (let index = 0; index < effects.length; index++) if (wouldApplyAfter(fight, effects[index], other)) return true;
  return false;
}

function wouldChangeArea(fight: AbilityFight, ability: Ability, centre: number): boolean {
  if (ability.area < 0) return false;
  const { distance, places } = findBlastEdge(fight, ability, centre);
  const reach = places > 0 ? distance : distance - 1;
  for (let who = 0; who < fight.state.size; who++)
    if (distanceInArea(fight, ability, centre, who) <= reach && wouldChange(fight, ability, who)) return true;
  return false;
}
