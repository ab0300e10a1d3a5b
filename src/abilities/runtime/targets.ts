/** Decides whom an ability can affect. Only `chooseTargets` acts on the fight. */

import type { StateView } from '../../engine/fight-view.js';
import { NOBODY, Status } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import { ActionKind } from '../../engine/turn/choices.js';
import { TargetKind, Trigger } from '../spec/ability-spec.js';
import type { Ability } from './ability.js';
import type { AbilityFight, AbilityFightView } from './ability-fight.js';
import { isMet } from './conditions.js';
import { NO_EVENT } from './event-context.js';
import { wouldChange } from './would-change.js';

/** Returns true for an action of one who has been turned against its own side, and is now taking its turn. */
export const isCommanded = ({ active, forbidden }: StateView, { owner, when }: Ability): boolean =>
  (forbidden[owner] & Forbid.MustAttackAllies) !== 0 && owner === active && when === Trigger.Action;

/** An ability reaches the sides from `firstSideOf` to `lastSideOf`, inclusive. Under command, the two change places. */
export const firstSideOf = (state: StateView, ability: Ability): number =>
  isCommanded(state, ability) ? 1 - ability.lastSide : ability.firstSide;

export const lastSideOf = (state: StateView, ability: Ability): number =>
  isCommanded(state, ability) ? 1 - ability.firstSide : ability.lastSide;

/** The combatants that an ability could target are those from `firstCandidate` up to `candidatesEnd`, exclusive. */
export const firstCandidate = (state: StateView, ability: Ability): number =>
  ability.targetKind === TargetKind.Self ? ability.owner : state.sideStart[firstSideOf(state, ability)];

export const candidatesEnd = (state: StateView, ability: Ability): number =>
  ability.targetKind === TargetKind.Self ? ability.owner + 1 : state.sideEnd[lastSideOf(state, ability)];

/** Returns true if a candidate is valid and in range, once the user has moved `metres` forward. */
const isPossibleTarget = (fight: AbilityFightView, ability: Ability, who: number, metres: number): boolean =>
  isValidTarget(fight, ability, who, metres) && fight.state.isInRange(ability.owner, who, ability.range, metres);

/** Fills `out` with the ability's possible targets after its user moves `metres` forward. Returns the count. */
export function gatherTargets(fight: AbilityFightView, ability: Ability, metres: number, out: Int32Array): number {
  const end = candidatesEnd(fight.state, ability);
  let count = 0;
  for (let who = firstCandidate(fight.state, ability); who < end; who++)
    if (isPossibleTarget(fight, ability, who, metres)) out[count++] = who;
  return count;
}

export function hasAnyTarget(fight: AbilityFightView, ability: Ability): boolean {
  const end = candidatesEnd(fight.state, ability);
  for (let who = firstCandidate(fight.state, ability); who < end; who++)
    if (isPossibleTarget(fight, ability, who, 0)) return true;
  return false;
}

/** Returns true if the ability would change something for at least one possible target. */
export function hasAnyEffect(fight: AbilityFightView, ability: Ability, metres = 0): boolean {
  const end = candidatesEnd(fight.state, ability);
  for (let who = firstCandidate(fight.state, ability); who < end; who++)
    if (isPossibleTarget(fight, ability, who, metres) && wouldChange(fight, ability, who, metres)) return true;
  return false;
}

/**
 * Asks the owner, or its master, to choose as many targets as this form allows, and writes them to `out`. Returns the count.
 * `isRepeat` is true for each repetition of the form after the first, which is skipped if it would change nothing.
 */
export function chooseTargets(fight: AbilityFight, ability: Ability, form: number, out: Int32Array, isRepeat: boolean) {
  if (isRepeat && ability.targetKind !== TargetKind.Self && !hasAnyEffect(fight, ability)) return 0;
  const count = gatherTargets(fight, ability, 0, out);
  const targetCount = Math.min(count, ability.forms[form].targets);
  if (targetCount === count && !ability.orderMatters) return targetCount;
  const master = isCommanded(fight.state, ability) ? fight.state.masterOf(ability.owner) : NOBODY;
  const choices = fight.questions.open(master === NOBODY ? ability.owner : master);
  for (let index = 0; index < count; index++) {
    const choice = choices.add(ActionKind.PickTarget, 0, out[index]);
    choice.ability = ability.id;
    choice.form = form;
  }
  for (let picked = 0; picked < targetCount; picked++) {
    const choice = fight.questions.ask(choices);
    out[picked] = choice.target;
    choices.restoreWithout(choice, count - picked);
  }
  return targetCount;
}

/** Returns true if `who` could be a target, after a move of `metres`. The caller checks its side and the range. */
export function isValidTarget(fight: AbilityFightView, ability: Ability, who: number, metres = 0): boolean {
  if (!hasValidStatus(ability, who, fight.state.status[who]) || isCrowdedOut(fight, ability, who)) return false;
  return mayAffect(fight, ability, who, metres);
}

export const isMeleeAgainst = (state: StateView, { isMeleeAction, owner }: Ability, who: number): boolean =>
  isMeleeAction && state.areFoes(owner, who);

export const isCrowdedOut = ({ state, ruleset }: AbilityFightView, ability: Ability, who: number): boolean =>
  isMeleeAgainst(state, ability, who) && !ruleset.hasRoomInMelee(ability.owner, who);

/** An ability with a range of 1 metre counts as melee. */
export const isTouchOutOfMelee = (state: StateView, { range, owner }: Ability, who: number): boolean =>
  range === 1 && state.isOutOfMelee(owner, who);

/** Returns true if the combatants' states and the ability's own condition let it affect `who`, by aim or by a blast. */
export function mayAffect(fight: AbilityFightView, ability: Ability, who: number, metres = 0): boolean {
  const { abilities } = fight;
  const { owner, when, condition, isBlast } = ability;
  if (!abilities.restrictsTargets) return true;
  if (isTouchOutOfMelee(fight.state, ability, who)) return false;
  const { activeEffects, context } = abilities;
  if (when === Trigger.Action && activeEffects.forbidsAttacking(owner, who)) return false;
  const isFriendsAura = when === Trigger.Always && !fight.state.areFoes(owner, who);
  const isExposed = isBlast || isFriendsAura ? activeEffects.mayCatch(owner, who) : activeEffects.mayTarget(owner, who);
  // An aura may be checked in the middle of some trigger, whose event has nothing to do with it.
  return isExposed && isMet(fight, condition, owner, who, when === Trigger.Always ? NO_EVENT : context, metres);
}

export function hasValidStatus({ targetKind, owner, heals }: Ability, who: number, status: Status): boolean {
  switch (targetKind) {
    case TargetKind.Self:
      return true;
    case TargetKind.Fallen:
    case TargetKind.FallenFoes:
      return status === Status.Down;
    case TargetKind.Allies:
    case TargetKind.OtherAllies:
      if (who === owner && targetKind === TargetKind.OtherAllies) return false;
      return status === Status.Standing || (status === Status.Down && heals);
    case TargetKind.Other:
    case TargetKind.Foes:
    case TargetKind.Everyone:
      return status === Status.Standing && who !== owner;
  }
}
