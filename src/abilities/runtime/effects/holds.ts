/** The states that tie their bearer to their source: those that end when it falls, holds, and being carried. */

import { Forbid } from '../../../engine/state/forbid.js';
import { distanceBetween } from '../../../engine/turn/battlefield.js';
import type { Effect } from '../ability.js';
import type { AbilityFight, AbilityFightView } from '../ability-fight.js';
import { forbidsAll } from './active-effects.js';
import { finishEffect } from './lasting-effects.js';

type DoseTest = (fight: AbilityFight, dose: Effect, bearer: number) => boolean;

const hasFallenSource: DoseTest = ({ state }, { ability }) => !state.isStanding(ability.owner);

export function releaseFromFallenSources(fight: AbilityFight): void {
  for (let who = 0; who < fight.state.size; who++) release(fight, who, hasFallenSource);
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
  const isHold = dose.until?.sourceFalls === true && forbidsAll(dose, Forbid.Move);
  if (battlefield === null || !isHold || (moved !== bearer && moved !== owner)) return false;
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

/** Drops the doses on `who` that have lapsed. A state ends with its last dose. */
function release(fight: AbilityFight, who: number, hasLapsed: DoseTest): void {
  const { activeEffects } = fight.abilities;
  const { earlierDoses } = activeEffects;
  for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
    const latest = activeEffects.effectOn(who, slot);
    if (latest?.until?.sourceFalls !== true) continue;
    const candidates = earlierDoses.candidates[slot];
    for (let index = 0; index < candidates.length; index++) {
      const dose = candidates[index];
      if (earlierDoses.has(who, dose) && hasLapsed(fight, dose, who)) earlierDoses.set(who, dose, false);
    }
    if (hasLapsed(fight, latest, who)) fallBackOnEarlierDose(fight, who, latest);
  }
}

function fallBackOnEarlierDose(fight: AbilityFight, who: number, lapsed: Effect): void {
  const { state } = fight;
  const { activeEffects } = fight.abilities;
  const { earlierDoses } = activeEffects;
  const placeOf = ({ ability }: Effect): number => Array.from(state.readOrder()).indexOf(ability.owner);
  const doses = earlierDoses.candidates[lapsed.slot].filter((dose) => earlierDoses.has(who, dose));
  const [next] = doses.sort((a, b) => placeOf(a) - placeOf(b));
  if (next === undefined) {
    finishEffect(fight, who, lapsed);
    return;
  }
  earlierDoses.set(who, next, false);
  activeEffects.setSlot(who, next.slot, next, activeEffects.turnsLeftOn(who, next.slot));
  if (state.isOnField(who)) fight.events?.sourceChanged(who, next);
}
