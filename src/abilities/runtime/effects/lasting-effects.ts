/** The life cycle of lasting effects: starting, ticking and ending. Durations are counted in the bearer's turns. */

import { ANYTHING, sharesAnyTag } from '../../../engine/rules/defences.js';
import type { Defence } from '../../../engine/setup/fight-setup.js';
import { AbilityCounter } from '../../../engine/state/counters.js';
import { Forbid, TURN_DENYING_BITS } from '../../../engine/state/forbid.js';
import { EffectKind, type StateSpec, WHOLE_FIGHT } from '../../spec/ability-spec.js';
import type { Effect } from '../ability.js';
import type { AbilityFight, AbilityFightView } from '../ability-fight.js';
import { isEndConditionMet, isImmuneTo, wouldCarryItsCarrier } from '../would-change.js';
import { forbidsAll, outlasts } from './active-effects.js';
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
  const turnsLeft = isRenewal ? activeEffects.turnsLeftOn(who, slot) : 0;
  const doseTurns = activeEffects.turnsOfNewDose(who, effect);
  const { sharedDoses } = activeEffects;
  // Only the dose in the slot can end as its bearer's turn starts, so such a dose cannot stand beside a longer one.
  const isOutlasted = isRenewal && activeEffects.isOutlasted(who, effect);
  const mayStandTogether = isRenewal ? !(isOutlasted && effect.until?.turnStarts) : !current?.until?.turnStarts;
  const joins = mayStandTogether && !current?.isSustained && sharedDoses.wouldJoin(who, effect, current);
  if (effect.until?.sourceTurnEnds) fight.abilities.sourceTurns.recordDose(who, effect);
  // A second dose must not put off the check that can make a state worse.
  if (isRenewal && current.onFailure !== null) {
    if (joins) sharedDoses.set(who, effect, turnsLeft);
    return;
  }
  if (joins) sharedDoses.set(who, effect, Math.max(doseTurns, sharedDoses.turnsLeft(who, effect)));
  // A timed state must not replace an untimed one: the result would lose both its duration and the other's ending.
  if (isOutlasted || (turnsLeft === WHOLE_FIGHT && rounds < WHOLE_FIGHT)) {
    if (joins) fight.events?.effectApplied(who, effect, rounds);
    return;
  }
  if (!joins) {
    sharedDoses.clear(who, slot);
    sharedDoses.set(who, effect, Math.max(turnsLeft, doseTurns));
  }
  activeEffects.setSlot(who, slot, effect, Math.max(turnsLeft, doseTurns), 1);
  fight.abilities.bonds.reset(who, slot);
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

export function startSuccessor(fight: AbilityFight, who: number, successor: Effect | null): void {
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
