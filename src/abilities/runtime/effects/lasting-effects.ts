import { passed } from '../../../engine/setup/fight-setup.js';
import { AbilityCounter } from '../../../engine/state/counters.js';
import { Forbid } from '../../../engine/state/forbid.js';
import { EffectKind, type EndConditions, type EscapeAction, Trigger, WHOLE_FIGHT } from '../../spec/ability-spec.js';
import type { Ability, Effect } from '../ability.js';
import type { AbilityState } from '../ability-state.js';
import { isImmuneTo } from '../targets.js';
import { applyInstantEffect } from './instant-effects.js';

/** The life cycle of lasting effects: starting, ticking and ending. Durations are counted in the bearer's turns. */

export function startEffect({ host, activeEffects }: AbilityState, who: number, effect: Effect): void {
  // A state keeps the longer duration, unless an `Always` ability gave it: that one comes back by itself afterwards.
  const isRenewal = effect.state !== null && activeEffects.effectOn(who, effect.slot)?.ability.when !== Trigger.Always;
  const turnsLeft = isRenewal ? activeEffects.turnsLeftOn(who, effect.slot) : 0;
  // A timed state must not replace an untimed one: the result would lose both its duration and the other's ending.
  if (turnsLeft === WHOLE_FIGHT && effect.rounds < WHOLE_FIGHT) return;
  activeEffects.setSlot(who, effect.slot, effect, Math.max(turnsLeft, effect.rounds));
  if (effect.kind === EffectKind.Modify || effect.kind === EffectKind.State)
    host.counters[effect.ability.counterRow + AbilityCounter.Modifiers]++;
  host.events?.afflicted(who, effect);
}

/** Removes an effect without giving its follow-up state. */
export function removeEffect(
  { host, activeEffects }: AbilityState,
  who: number,
  effect: Effect,
  quietly = false,
): void {
  activeEffects.setSlot(who, effect.slot, null, 0);
  if (!quietly && host.isOnField(who)) host.events?.woreOff(who, effect);
}

/** Ends an effect that has run out or met an end condition, and gives its follow-up state if it has one. */
function finishEffect(abilities: AbilityState, who: number, effect: Effect, quietly = false): void {
  const { followUp } = effect;
  removeEffect(abilities, who, effect, quietly);
  if (followUp === null || !abilities.host.isOnField(who)) return;
  if (isImmuneTo(abilities, followUp, who)) abilities.host.events?.wasImmune(who, followUp);
  else startEffect(abilities, who, followUp);
}

/** Runs at the start of the bearer's turn. Counts durations down, and applies lasting damage and healing. */
export function tickEffects(abilities: AbilityState, who: number): void {
  const { host, activeEffects } = abilities;
  for (let slot = 0; slot < activeEffects.slotCount; slot++) {
    const effect = activeEffects.effectOn(who, slot);
    if (effect === null) continue;
    const { kind, eachRound, state, ability } = effect;
    if (activeEffects.turnsLeftOn(who, slot) < WHOLE_FIGHT) activeEffects.countDown(who, slot);
    if (state !== null && state.forbids & Forbid.Turns && host.isStanding(who))
      host.counters[ability.counterRow + AbilityCounter.TurnsDenied]++;
    if (kind === EffectKind.Modify || (state !== null && eachRound.length === 0) || !host.isOnField(who)) continue;
    host.events?.ticks(who, effect);
    if (state === null) applyInstantEffect(abilities, effect, who, false);
    for (let index = 0; index < eachRound.length && host.isOnField(who); index++)
      applyInstantEffect(abilities, eachRound[index], who, false);
  }
}

/** Runs at the end of the bearer's turn. Ends the effects that have run out, and rolls any `passes` checks. */
export function expireEffects(abilities: AbilityState, who: number): void {
  const { host, activeEffects } = abilities;
  let lastReported: Ability | null = null;
  for (let slot = 0; slot < activeEffects.slotCount; slot++) {
    const effect = activeEffects.effectOn(who, slot);
    if (effect === null) continue;
    const check = effect.until?.passes ?? null;
    if (activeEffects.turnsLeftOn(who, slot) > 0) {
      if (check === null || !host.isStanding(who)) continue;
      host.events?.struggles(who, who, effect);
      if (!passed(host.check(who, check, effect.ability.owner, resistBonus(abilities, who, effect)))) continue;
    }
    // An ability's effects that wear off together are narrated only once.
    finishEffect(abilities, who, effect, effect.state === null && effect.ability === lastReported);
    lastReported = effect.ability;
  }
}

/** Ends the states on `who` that last until `event`, except those that the `exempt` ability has just given. */
export function endStatesOn(
  abilities: AbilityState,
  who: number,
  event: keyof EndConditions,
  exempt: Ability | null = null,
): void {
  const { activeEffects } = abilities;
  for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
    const effect = activeEffects.effectOn(who, slot);
    if (
      effect?.until?.[event] === true &&
      effect.ability !== exempt &&
      (event !== 'sourceFalls' || !abilities.host.isStanding(effect.ability.owner))
    )
      finishEffect(abilities, who, effect);
  }
}

/** Returns the bonus that the defences of `who` add to its checks to end a state. */
export const resistBonus = ({ host }: AbilityState, who: number, { tags }: Effect): number =>
  host.defenceAgainst(who, tags).resist;

/** Returns the action and check that `who` needs to end a state on `bearer`, or null if it cannot. */
export const escapeActionFor = (effect: Effect | null, who: number, bearer: number): EscapeAction | null =>
  (who === bearer ? effect?.until?.escapes : effect?.until?.helped) ?? null;

/** Makes `who` try to end the state in one of the bearer's slots. The action has already been paid for. */
export function attemptEscape(abilities: AbilityState, who: number, bearer: number, slot: number): void {
  const { host, activeEffects } = abilities;
  const effect = activeEffects.effectOn(bearer, slot);
  const escapeAction = escapeActionFor(effect, who, bearer);
  if (effect === null || escapeAction === null) return;
  host.events?.struggles(who, bearer, effect);
  const bonus = who === bearer ? resistBonus(abilities, who, effect) : 0;
  if (escapeAction.check === null || passed(host.check(who, escapeAction.check, effect.ability.owner, bonus)))
    finishEffect(abilities, bearer, effect);
}
