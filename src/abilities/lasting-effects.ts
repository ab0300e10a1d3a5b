import { Forbid } from '../engine/forbid.js';
import { AbilityCount } from '../engine/ledger.js';
import { passed } from '../engine/matchup.js';
import type { Ability, Effect } from './ability.js';
import { applyNow } from './instant-effects.js';
import { Does, type Effort, type Until, WHOLE_FIGHT, When } from './spec.js';
import type { AbilityState } from './state.js';
import { isWardedOff } from './targets.js';

/** How effects that last begin, work and end. Their rounds are counted in the turns of whoever bears them. */

export function begin({ host, timed }: AbilityState, who: number, effect: Effect): void {
  // What is always there comes back by itself once this dose is over.
  const isRenewal = effect.state !== null && timed.effectOn(who, effect.slot)?.ability.when !== When.Always;
  const held = isRenewal ? timed.turnsLeftOn(who, effect.slot) : 0;
  // Taking over, it would have neither its own rounds nor the other's way to end.
  if (held === WHOLE_FIGHT && effect.rounds < WHOLE_FIGHT) return;
  timed.put(who, effect.slot, effect, Math.max(held, effect.rounds));
  if (effect.does === Does.Modify || effect.does === Does.State)
    host.ledger[effect.ability.row + AbilityCount.Modifiers]++;
  host.events?.afflicted(who, effect);
}

/** Takes it away, and nothing follows. */
export function lift({ host, timed }: AbilityState, who: number, effect: Effect, quietly = false): void {
  timed.put(who, effect.slot, null, 0);
  if (!quietly && host.isOnField(who)) host.events?.woreOff(who, effect);
}

/** It has come to one of its own endings. */
function end(abilities: AbilityState, who: number, effect: Effect, quietly = false): void {
  const { after } = effect;
  lift(abilities, who, effect, quietly);
  if (after === null || !abilities.host.isOnField(who)) return;
  if (isWardedOff(abilities, after, who)) abilities.host.events?.warded(who, after);
  else begin(abilities, who, after);
}

/** At the start of its bearer's turn, lasting damage and healing happen. */
export function tick(abilities: AbilityState, who: number): void {
  const { host, timed } = abilities;
  for (let slot = 0; slot < timed.slots; slot++) {
    const effect = timed.effectOn(who, slot);
    if (effect === null) continue;
    const { does, eachRound, state, ability } = effect;
    if (timed.turnsLeftOn(who, slot) < WHOLE_FIGHT) timed.countDown(who, slot);
    if (state !== null && state.forbids & Forbid.Turns && host.isStanding(who))
      host.ledger[ability.row + AbilityCount.TurnsDenied]++;
    if (does === Does.Modify || (state !== null && eachRound.length === 0) || !host.isOnField(who)) continue;
    host.events?.ticks(who, effect);
    if (state === null) applyNow(abilities, effect, who, false);
    for (let at = 0; at < eachRound.length && host.isOnField(who); at++) applyNow(abilities, eachRound[at], who, false);
  }
}

/** At the end of its bearer's turn, what has run out goes, and it rolls against what ends on a check. */
export function expire(abilities: AbilityState, who: number): void {
  const { host, timed } = abilities;
  let announced: Ability | null = null;
  for (let slot = 0; slot < timed.slots; slot++) {
    const effect = timed.effectOn(who, slot);
    if (effect === null) continue;
    const check = effect.until?.passes ?? null;
    if (timed.turnsLeftOn(who, slot) > 0) {
      if (check === null || !host.isStanding(who)) continue;
      host.events?.struggles(who, who, effect);
      if (!passed(host.check(who, check, effect.ability.owner, resistanceTo(abilities, who, effect)))) continue;
    }
    end(abilities, who, effect, effect.state === null && effect.ability === announced);
    announced = effect.ability;
  }
}

/** Ends the states of `who` that last until this happens to it, but for those that `spared` has just given. */
export function endOn(abilities: AbilityState, who: number, event: keyof Until, spared: Ability | null = null): void {
  const { timed } = abilities;
  for (let slot = timed.firstState; slot < timed.slots; slot++) {
    const effect = timed.effectOn(who, slot);
    if (
      effect?.until?.[event] === true &&
      effect.ability !== spared &&
      (event !== 'sourceFalls' || !abilities.host.isStanding(effect.ability.owner))
    )
      end(abilities, who, effect);
  }
}

/** What the defences of `who` add to its checks to be rid of a state. */
export const resistanceTo = ({ host }: AbilityState, who: number, { tags }: Effect): number =>
  host.guardAgainst(who, tags).resist;

/** What it takes for `who` to end a state of `bearer`; null if it cannot. */
export const effortToEnd = (effect: Effect | null, who: number, bearer: number): Effort | null =>
  (who === bearer ? effect?.until?.escapes : effect?.until?.helped) ?? null;

/** An action spent on that, already paid for. */
export function struggle(abilities: AbilityState, who: number, bearer: number, slot: number): void {
  const { host, timed } = abilities;
  const effect = timed.effectOn(bearer, slot);
  const effort = effortToEnd(effect, who, bearer);
  if (effect === null || effort === null) return;
  host.events?.struggles(who, bearer, effect);
  const bonus = who === bearer ? resistanceTo(abilities, who, effect) : 0;
  if (effort.check === null || passed(host.check(who, effort.check, effect.ability.owner, bonus)))
    end(abilities, bearer, effect);
}
