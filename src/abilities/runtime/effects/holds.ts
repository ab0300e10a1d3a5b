/** The states that depend on their source: those that end when it falls or on a condition, holds, and being carried. */

import { Forbid } from '../../../engine/state/forbid.js';
import { distanceBetween } from '../../../engine/turn/battlefield.js';
import type { Effect } from '../ability.js';
import type { AbilityFight, AbilityFightView } from '../ability-fight.js';
import { isEndConditionMet } from '../would-change.js';
import { forbidsAll } from './active-effects.js';
import { finishEffect } from './lasting-effects.js';
import { NO_DOSE } from './shared-doses.js';

type DoseTest = (fight: AbilityFight, dose: Effect, bearer: number) => boolean;

const hasFallenSource: DoseTest = ({ state }, { ability, until }) =>
  until?.sourceFalls === true && !state.isStanding(ability.owner);

const hasRunOut: DoseTest = ({ abilities }, dose, bearer) =>
  abilities.activeEffects.sharedDoses.turnsLeft(bearer, dose) === 0;

/** Runs at the end of the bearer's turn, when one of several doses may run out before the others. */
export const expireSharedDoses = (fight: AbilityFight, who: number): void => release(fight, who, hasRunOut);

/** A hold forbids moving, and either ends when its source falls or has the source carry its bearer. */
export const isHold = (effect: Effect): boolean =>
  forbidsAll(effect, Forbid.Move) && (effect.until?.sourceFalls === true || forbidsAll(effect, Forbid.Others));

export function releaseFromFallenSources(fight: AbilityFight): void {
  for (let who = 0; who < fight.state.size; who++) release(fight, who, hasFallenSource);
}

const meetsEndCondition: DoseTest = (fight, dose, bearer) =>
  fight.state.isOnField(bearer) && isEndConditionMet(fight, dose, bearer);

/** One ending can bring on another, so this goes in turn order until no state is left to end. */
export function releaseByCondition(fight: AbilityFight): void {
  while (isAnyEndConditionMet(fight)) {
    const order = fight.state.readOrder();
    for (let position = 0; position < order.length; position++) release(fight, order[position], meetsEndCondition);
  }
}

function isAnyEndConditionMet(fight: AbilityFight): boolean {
  const { activeEffects } = fight.abilities;
  for (let who = 0; who < fight.state.size; who++) {
    for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
      const current = activeEffects.effectOn(who, slot);
      if (current !== null && meetsEndCondition(fight, current, who)) return true;
    }
  }
  return false;
}

/** Ends the holds that a push, pull or teleport has broken, by taking `moved` away from the position `from`. */
export function breakHolds(fight: AbilityFight, moved: number, from: number): void {
  const isBroken: DoseTest = (_, dose, bearer) => isHoldBroken(fight, dose, bearer, moved, from);
  for (let who = 0; who < fight.state.size; who++) release(fight, who, isBroken);
}

/** A hold breaks when its two parties are moved further apart, to beyond the source's weapons and the ability's range. */
export function isHoldBroken(
  fight: AbilityFightView,
  dose: Effect,
  bearer: number,
  moved: number,
  from: number,
): boolean {
  const { battlefield, combatants } = fight.state;
  const { owner, range } = dose.ability;
  if (battlefield === null || !isHold(dose) || (moved !== bearer && moved !== owner)) return false;
  if (moved === owner && fight.abilities.activeEffects.carries(owner, bearer)) return false;
  const before = Math.abs(from - battlefield.position[moved === bearer ? owner : bearer]);
  const reaches = combatants[owner].weapons.map(({ ranged, reach }) => (ranged ? 0 : reach));
  return distanceBetween(battlefield, owner, bearer) > Math.max(1, before, range, ...reaches);
}

/** Keeps the captives of `mover` with it. A captive cannot move, and can target only itself and its carrier. */
export function moveCaptives({ state, abilities }: AbilityFight, mover: number): void {
  const { battlefield, size } = state;
  for (let who = 0; who < size && battlefield !== null; who++)
    if (abilities.activeEffects.carries(mover, who)) battlefield.position[who] = battlefield.position[mover];
}

/** Drops the doses on `who` that have lapsed. A state lasts as long as its longest dose, and ends with its last. */
function release(fight: AbilityFight, who: number, hasLapsed: DoseTest): void {
  const { activeEffects } = fight.abilities;
  const { sharedDoses } = activeEffects;
  for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
    const current = activeEffects.effectOn(who, slot);
    if (current === null) continue;
    let hasDropped = hasLapsed(fight, current, who);
    const candidates = sharedDoses.candidates[slot];
    for (let index = 0; index < candidates.length; index++) {
      if (!sharedDoses.has(who, candidates[index]) || !hasLapsed(fight, candidates[index], who)) continue;
      sharedDoses.set(who, candidates[index], NO_DOSE);
      hasDropped = true;
    }
    if (hasDropped) fallBackOnOtherDoses(fight, who, current);
  }
}

function fallBackOnOtherDoses(fight: AbilityFight, who: number, current: Effect): void {
  const { state } = fight;
  const { activeEffects } = fight.abilities;
  const { sharedDoses } = activeEffects;
  const doses = sharedDoses.inForce(who, current.slot);
  if (doses.length === 0) {
    finishEffect(fight, who, current);
    return;
  }
  const placeOf = ({ ability }: Effect): number => Array.from(state.readOrder()).indexOf(ability.owner);
  const [next] = doses.includes(current) ? [current] : doses.sort((a, b) => placeOf(a) - placeOf(b));
  const turns = Math.max(...doses.map((dose) => sharedDoses.turnsLeft(who, dose)));
  activeEffects.setSlot(who, next.slot, next, turns, activeEffects.stacksOn(who, next.slot));
  if (next !== current && state.isOnField(who)) fight.events?.sourceChanged(who, next);
}
