/** The endings that come from a state's bearer: its turns run out, it passes a check, it attacks or it is hurt. */

import { type Check, passed } from '../../../engine/setup/fight-setup.js';
import { Trigger, WHOLE_FIGHT } from '../../spec/ability-spec.js';
import type { Ability, Effect } from '../ability.js';
import type { AbilityFight, AbilityFightView } from '../ability-fight.js';
import { withoutArea } from '../compile-abilities.js';
import { isMet } from '../conditions.js';
import type { EventContext } from '../event-context.js';
import { type EndedState, NO_ENDED_STATES } from './ended-states.js';
import { removeEffect } from './instant-effects.js';
import { finishEffect, startSuccessor } from './lasting-effects.js';
import { release } from './release.js';

/** Ends the state or, if it ends one source at a time, only the doses from the source of `held`. */
export function breakFree(fight: AbilityFight, bearer: number, held: Effect): void {
  if (!held.state?.endsOneAtATime) finishEffect(fight, bearer, held);
  else {
    fight.abilities.bonds.reset(bearer, held.slot);
    release(fight, bearer, (_, dose) => dose.slot === held.slot && dose.ability.owner === held.ability.owner);
  }
}

/** Lists the doses of a state that each need a check of their own, in the turn order of their sources. */
function separateDoses({ state, abilities }: AbilityFight, bearer: number, held: Effect): Effect[] {
  const doses = held.state?.endsOneAtATime ? abilities.activeEffects.sharedDoses.inForce(bearer, held.slot) : [];
  if (doses.length < 2) return [held];
  return doses.sort((a, b) => state.placeInOrder(a.ability.owner) - state.placeInOrder(b.ability.owner));
}

/** Ends a state because of a blow, and describes it for the triggers of that blow. */
function finishByBlow(fight: AbilityFight, bearer: number, effect: Effect): EndedState[] {
  const { activeEffects } = fight.abilities;
  const { state, slot } = effect;
  const stacks = activeEffects.stacksOn(bearer, slot);
  const sources = [effect, ...activeEffects.sharedDoses.inForce(bearer, slot)].map(({ ability }) => ability.owner);
  finishEffect(fight, bearer, effect);
  return state === null ? [] : [{ bearer, state, stacks, sources }];
}

/** Like `finishByBlow`, except that a state which other doses keep up loses only this one. */
export function finishDoseByBlow(fight: AbilityFight, bearer: number, dose: Effect): EndedState[] {
  if (fight.abilities.activeEffects.sharedDoses.inForce(bearer, dose.slot).length <= 1)
    return finishByBlow(fight, bearer, dose);
  const { state, slot, ability } = dose;
  const stacks = fight.abilities.activeEffects.stacksOn(bearer, slot);
  release(fight, bearer, (_, other) => other === dose);
  return state === null ? [] : [{ bearer, state, stacks, sources: [ability.owner] }];
}

/** Runs at the end of the bearer's turn. Ends the effects that have run out, and rolls any `passes` checks. */
export function expireEffects(fight: AbilityFight, who: number): void {
  const { activeEffects } = fight.abilities;
  const mark = activeEffects.successorCount;
  let lastReported: Ability | null = null;
  for (let slot = 0; slot < activeEffects.slotCount; slot++) {
    const effect = activeEffects.effectBefore(mark, who, slot);
    if (effect === null) continue;
    const hasRunOut = activeEffects.turnsLeftOn(who, slot) <= 0;
    if (effect.onFailure !== null) {
      if (hasRunOut || effect.rounds === WHOLE_FIGHT) recoverOrWorsen(fight, who, effect);
    } else if (hasRunOut) {
      // An aura or a zone keeps the state going, and `expireSharedDoses` then drops only the dose that has run out.
      if (activeEffects.sharedDoses.inForce(who, slot).some(({ isSustained }) => isSustained)) continue;
      // An ability's effects that wear off together are narrated only once.
      finishEffect(fight, who, effect, effect.state === null && effect.ability === lastReported);
      lastReported = effect.ability;
    } else if (effect.until?.passes || effect.state?.endsOneAtATime) rollToRecover(fight, who, effect);
  }
}

function rollToRecover(fight: AbilityFight, who: number, held: Effect): void {
  for (const dose of separateDoses(fight, who, held)) {
    const check = fight.abilities.activeEffects.hasDose(who, dose) ? dose.until?.passes : null;
    if (check && shakesOff(fight, who, dose, check)) breakFree(fight, who, dose);
  }
}

/** Rolls the one check of a state that can get worse. A bearer who has fallen fails it. */
function recoverOrWorsen(fight: AbilityFight, who: number, effect: Effect): void {
  const check = effect.until?.passes ?? null;
  const hasPassed = check !== null && shakesOff(fight, who, effect, check);
  removeEffect(fight, who, effect);
  startSuccessor(fight, who, hasPassed ? effect.followUp : effect.onFailure);
}

/**
 * Ends the states on `who` that last until it attacks, except those that the `exempt` ability has just given. `mark` is
 * the `successorCount` from before the attack.
 */
export function endStatesOnAttack(fight: AbilityFight, who: number, mark: number, exempt: Ability | null = null): void {
  const { activeEffects, queue } = fight.abilities;
  let ended = NO_ENDED_STATES;
  for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
    const effect = activeEffects.effectBefore(mark, who, slot);
    if (effect?.until?.attacks && effect.ability !== exempt) ended = ended.concat(finishByBlow(fight, who, effect));
  }
  queue.closeAttack(who, ended);
}

export function endStatesOnHurt(
  fight: AbilityFight,
  who: number,
  source: number,
  wound: EventContext,
  mark: number,
): readonly EndedState[] {
  const { activeEffects } = fight.abilities;
  let ended = NO_ENDED_STATES;
  for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
    const effect = activeEffects.effectBefore(mark, who, slot);
    if (effect === null || !(effect.until?.hurt || effect.state?.endsOneAtATime)) continue;
    const finish = effect.state?.endsOneAtATime ? finishDoseByBlow : finishByBlow;
    for (const dose of separateDoses(fight, who, effect)) {
      const hurt = activeEffects.hasDose(who, dose) ? dose.until?.hurt : null;
      if (!hurt || !isMet(fight, hurt.condition, who, source, wound)) continue;
      if (hurt.check === null || shakesOff(fight, who, dose, hurt.check))
        ended = ended.concat(finish(fight, who, dose));
    }
  }
  return ended;
}

/** Rolls a check to end a state that costs its bearer no action. The fallen get no such check. */
function shakesOff(fight: AbilityFight, who: number, effect: Effect, check: Check): boolean {
  if (!fight.state.isStanding(who)) return false;
  fight.events?.triedToEnd(who, who, effect);
  const { owner } = effect.ability;
  const hasPassed = passed(fight.ruleset.check(who, check, owner, resistBonus(fight, who, effect)));
  return hasPassed || isSavedByReaction(fight, who, owner, effect);
}

/** Lets `who` react to failing a check that concerns a lasting effect. Returns true if it passes after all. */
export function isSavedByReaction(fight: AbilityFight, who: number, other: number, { tags }: Effect): boolean {
  const { reactions } = fight.abilities;
  const isSaved = reactions.toFailure(who, other, tags);
  if (isSaved) reactions.finish(who, Trigger.AboutToFail);
  return isSaved;
}

/** Returns the bonus that the defences of `who` add to its checks to end a state. */
export const resistBonus = (fight: AbilityFightView, who: number, { tags }: Effect): number =>
  fight.defenceAgainst(who, withoutArea(tags)).resist;
