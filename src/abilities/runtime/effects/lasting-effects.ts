/** The life cycle of lasting effects: starting, ticking and ending. Durations are counted in the bearer's turns. */

import { ANYTHING, sharesAnyTag } from '../../../engine/rules/defences.js';
import type { Check } from '../../../engine/setup/fight-setup.js';
import { type Defence, passed } from '../../../engine/setup/fight-setup.js';
import { AbilityCounter } from '../../../engine/state/counters.js';
import { Forbid, TURN_DENYING_BITS } from '../../../engine/state/forbid.js';
import { EffectKind, type StateSpec, Trigger, WHOLE_FIGHT } from '../../spec/ability-spec.js';
import { type Ability, type Effect, withoutArea } from '../ability.js';
import type { AbilityFight, AbilityFightView } from '../ability-fight.js';
import { isMet } from '../conditions.js';
import type { EventContext } from '../event-context.js';
import { isEndConditionMet, isImmuneTo, wouldCarryItsCarrier } from '../would-change.js';
import { forbidsAll, outlasts } from './active-effects.js';
import { type EndedState, NO_ENDED_STATES } from './ended-states.js';
import { amountOf, applyInstantEffect, removeEffect } from './instant-effects.js';
import { movePassengers } from './passengers.js';

export function startEffect(fight: AbilityFight, who: number, effect: Effect): void {
  const { activeEffects } = fight.abilities;
  if (effect.isSustained && activeEffects.wouldAddSource(who, effect)) {
    activeEffects.sharedDoses.set(who, effect, WHOLE_FIGHT);
    fight.events?.effectApplied(who, effect, WHOLE_FIGHT);
    return;
  }
  const doesStack = effect.state !== null && effect.state.maxStacks > 1;
  const added = doesStack ? amountOf(fight, effect) : 1;
  if (added === 0) return;
  const stacks = activeEffects.stacksAfter(who, effect, added);
  placeDose(fight, who, effect);
  if (!doesStack) return;
  // Stacks add up even when the dose leaves the state's source and duration as they were.
  activeEffects.setStacks(who, effect.slot, stacks);
  fight.events?.stacksChanged(who, effect, stacks);
}

function placeDose(fight: AbilityFight, who: number, effect: Effect): void {
  const { activeEffects } = fight.abilities;
  const { slot, rounds, state } = effect;
  const current = activeEffects.effectOn(who, slot);
  // A state keeps the longer duration, unless it is sustained: that one comes back by itself afterwards.
  const isRenewal = state !== null && current !== null && !current.isSustained && !outlasts(effect, current);
  if (isRenewal && activeEffects.isOutlasted(who, effect)) return;
  const turnsLeft = isRenewal ? activeEffects.turnsLeftOn(who, slot) : 0;
  const doseTurns = activeEffects.turnsOfNewDose(who, effect);
  const { sharedDoses } = activeEffects;
  const joins = isRenewal && sharedDoses.wouldJoin(who, effect, current);
  // A second dose must not put off the check that can make a state worse.
  if (isRenewal && current.onFailure !== null) {
    if (joins) sharedDoses.set(who, effect, turnsLeft);
    return;
  }
  if (joins) sharedDoses.set(who, effect, Math.max(doseTurns, sharedDoses.turnsLeft(who, effect)));
  // A timed state must not replace an untimed one: the result would lose both its duration and the other's ending.
  if (turnsLeft === WHOLE_FIGHT && rounds < WHOLE_FIGHT) return;
  if (!joins) {
    sharedDoses.clear(who, slot);
    sharedDoses.set(who, effect, Math.max(turnsLeft, doseTurns));
  }
  activeEffects.setSlot(who, slot, effect, Math.max(turnsLeft, doseTurns), 1);
  fight.abilities.bonds.reset(who, slot);
  if (effect.until?.sourceTurnEnds) fight.abilities.sourceTurns.recordDose(who, effect);
  if (effect.kind === EffectKind.Modify || effect.kind === EffectKind.State)
    fight.counters[effect.ability.counterRow + AbilityCounter.Modifiers]++;
  fight.events?.effectApplied(who, effect, rounds + Math.max(0, turnsLeft - doseTurns));
  if (forbidsAll(effect, Forbid.Move | Forbid.Others)) movePassengers(fight, effect.ability.owner);
  if (forbidsAll(effect, Forbid.LeaveSource)) movePassengers(fight, who);
  if (state !== null && state.defences.length > 0) endStatesNowResisted(fight, who, state);
}

/** Gaining `none` against a tag ends the other states that have that tag. */
function endStatesNowResisted(fight: AbilityFight, who: number, gained: StateSpec): void {
  const { activeEffects } = fight.abilities;
  for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
    const held = activeEffects.effectOn(who, slot);
    if (held === null || held.state === null || held.state.name === gained.name) continue;
    const isWardedOff = ({ takes, tag, except }: Defence): boolean =>
      takes === 'none' &&
      (tag === ANYTHING ? held.ability.owner !== who : held.stateTags.includes(tag)) &&
      !sharesAnyTag(held.tags, except);
    if (gained.defences.some(isWardedOff)) removeEffect(fight, who, held);
  }
}

/** Ends an effect that has run out or met an end condition, and gives its follow-up state if it has one. */
export function finishEffect(fight: AbilityFight, who: number, effect: Effect, quietly = false): void {
  const { sharedDoses } = fight.abilities.activeEffects;
  const doses = sharedDoses.isNeeded ? sharedDoses.inForce(who, effect.slot) : [];
  removeEffect(fight, who, effect, quietly);
  startSuccessor(fight, who, effect.followUp);
  for (const dose of doses) if (dose !== effect) finishOtherDose(fight, who, dose);
}

/** Where it matters who gave the follow-up state, as with being immune to one singer, each dose gives its own. */
export function finishOtherDose(fight: AbilityFight, who: number, { followUp }: Effect): void {
  if (followUp !== null && fight.abilities.activeEffects.sharedDoses.canShare(followUp))
    startSuccessor(fight, who, followUp);
}

function startSuccessor(fight: AbilityFight, who: number, successor: Effect | null): void {
  if (successor === null || !fight.state.isOnField(who)) return;
  if (hasFallenSource(fight, successor) || isEndConditionMet(fight, successor, who)) return;
  if (isImmuneTo(fight, successor, who)) fight.events?.wasImmune(who, successor);
  else if (!wouldCarryItsCarrier(fight, successor, who)) {
    const { activeEffects } = fight.abilities;
    startEffect(fight, who, successor);
    if (activeEffects.effectOn(who, successor.slot) === successor) activeEffects.recordSuccessor(who, successor.slot);
  }
}

export const hasFallenSource = ({ state }: AbilityFightView, { ability, until }: Effect): boolean =>
  until?.sourceFalls === true && !state.isStanding(ability.owner);

/** Ends a state because of a blow, and describes it for the triggers of that blow. */
export function finishByBlow(fight: AbilityFight, bearer: number, effect: Effect): EndedState[] {
  const { activeEffects } = fight.abilities;
  const { state, slot } = effect;
  const stacks = activeEffects.stacksOn(bearer, slot);
  const sources = [effect, ...activeEffects.sharedDoses.inForce(bearer, slot)].map(({ ability }) => ability.owner);
  finishEffect(fight, bearer, effect);
  return state === null ? [] : [{ bearer, state, stacks, sources }];
}

/** Runs as the bearer's turn starts. Each timed effect uses up one of its turns, and those that wait for this end. */
export function countDownEffects(fight: AbilityFight, who: number): void {
  const { activeEffects } = fight.abilities;
  const mark = activeEffects.successorCount;
  let doesAnyEnd = false;
  activeEffects.sharedDoses.countDown(who);
  for (let slot = 0; slot < activeEffects.slotCount; slot++) {
    activeEffects.hasTicked[slot] = 0;
    const effect = activeEffects.effectOn(who, slot);
    if (effect === null) continue;
    if (effect.until?.turnStarts) doesAnyEnd = true;
    else if (activeEffects.turnsLeftOn(who, slot) < WHOLE_FIGHT) activeEffects.countDown(who, slot);
  }
  // These end after the counting, since a state that follows one of them has already counted this turn.
  for (let slot = activeEffects.firstState; doesAnyEnd && slot < activeEffects.slotCount; slot++) {
    const effect = activeEffects.effectBefore(mark, who, slot);
    if (effect?.until?.turnStarts) finishEffect(fight, who, effect);
  }
}

/** Applies the lasting damage and healing that the bearer has not yet had in this turn. Returns true if there was any. */
export function tickEffects(fight: AbilityFight, who: number): boolean {
  const { activeEffects } = fight.abilities;
  let hasApplied = false;
  for (let slot = 0; slot < activeEffects.slotCount; slot++) {
    const effect = activeEffects.effectOn(who, slot);
    if (effect === null || activeEffects.hasTicked[slot] === 1) continue;
    activeEffects.hasTicked[slot] = 1;
    const { kind, eachRound, state, ability } = effect;
    if (state !== null && fight.state.isStanding(who) && deniesTurn(fight, state, ability.owner))
      fight.counters[ability.counterRow + AbilityCounter.TurnsDenied]++;
    if (kind === EffectKind.Modify || (state !== null && eachRound.length === 0) || !fight.state.isOnField(who))
      continue;
    hasApplied = true;
    fight.events?.effectTicked(who, effect);
    const stacks = activeEffects.stacksOn(who, slot);
    if (state === null) applyInstantEffect(fight, effect, who, false);
    for (let index = 0; index < eachRound.length && fight.state.isOnField(who); index++)
      applyInstantEffect(fight, eachRound[index], who, false, stacks);
  }
  return hasApplied;
}

/** Nobody is drawn to a source who has fallen. */
const deniesTurn = ({ state }: AbilityFight, { forbids }: StateSpec, source: number): boolean =>
  (forbids & TURN_DENYING_BITS & ~(state.isStanding(source) ? 0 : Forbid.MustApproach)) !== 0;

/** Runs at the end of the bearer's turn. Ends the effects that have run out, and rolls any `passes` checks. */
export function expireEffects(fight: AbilityFight, who: number): void {
  const { activeEffects } = fight.abilities;
  const mark = activeEffects.successorCount;
  let lastReported: Ability | null = null;
  for (let slot = 0; slot < activeEffects.slotCount; slot++) {
    const effect = activeEffects.effectBefore(mark, who, slot);
    if (effect === null) continue;
    const check = effect.until?.passes ?? null;
    const hasRunOut = activeEffects.turnsLeftOn(who, slot) <= 0;
    if (effect.onFailure !== null) {
      if (hasRunOut || effect.rounds === WHOLE_FIGHT) recoverOrWorsen(fight, who, effect);
      continue;
    }
    if (!hasRunOut && (check === null || !shakesOff(fight, who, effect, check))) continue;
    // An ability's effects that wear off together are narrated only once.
    finishEffect(fight, who, effect, effect.state === null && effect.ability === lastReported);
    lastReported = effect.ability;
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
    if (!effect?.until?.hurt) continue;
    const { check, condition } = effect.until.hurt;
    if (!isMet(fight, condition, who, source, wound)) continue;
    if (check === null || shakesOff(fight, who, effect, check)) ended = ended.concat(finishByBlow(fight, who, effect));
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
