/** Ends the states whose source has fallen, or whose condition is met. Each of several doses ends by itself. */

import type { Effect } from '../ability.js';
import type { AbilityFight } from '../ability-fight.js';
import { isEndConditionMet } from '../would-change.js';
import { finishEffect, finishOtherDose, hasFallenSource } from './lasting-effects.js';
import { fallBackOnOtherDoses } from './other-doses.js';
import { NO_DOSE } from './shared-doses.js';

export type DoseTest = (fight: AbilityFight, dose: Effect, bearer: number) => boolean;

const hasRunOut: DoseTest = ({ abilities }, dose, bearer) =>
  abilities.activeEffects.sharedDoses.turnsLeft(bearer, dose) === 0;

/** Runs at the end of the bearer's turn, when one of several doses may run out before the others. */
export const expireSharedDoses = (fight: AbilityFight, who: number): void => release(fight, who, hasRunOut);

export function releaseFromFallenSources(fight: AbilityFight): void {
  for (let who = 0; who < fight.state.size; who++) release(fight, who, hasFallenSource);
}

const meetsEndCondition: DoseTest = (fight, dose, bearer) =>
  fight.state.isOnField(bearer) && isEndConditionMet(fight, dose, bearer);

/** One ending can bring on another, so this goes in turn order until no state is left to end. */
export function releaseByCondition(fight: AbilityFight): void {
  const mark = fight.abilities.activeEffects.successorCount;
  while (isAnyEndConditionMet(fight, mark)) {
    const order = fight.state.readOrder();
    for (let position = 0; position < order.length; position++)
      release(fight, order[position], meetsEndCondition, mark);
  }
}

function isAnyEndConditionMet(fight: AbilityFight, mark: number): boolean {
  const { activeEffects } = fight.abilities;
  const { sharedDoses } = activeEffects;
  for (let who = 0; who < fight.state.size; who++) {
    for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
      const current = activeEffects.effectBefore(mark, who, slot);
      if (current === null) continue;
      const isMetFor = (dose: Effect): boolean => meetsEndCondition(fight, dose, who);
      if (isMetFor(current) || sharedDoses.inForce(who, slot).some(isMetFor)) return true;
    }
  }
  return false;
}

/** Drops the doses on `who` that have lapsed. A state lasts as long as its longest dose, and ends with its last. */
export function release(
  fight: AbilityFight,
  who: number,
  hasLapsed: DoseTest,
  mark = fight.abilities.activeEffects.successorCount,
): void {
  const { activeEffects } = fight.abilities;
  const { sharedDoses } = activeEffects;
  for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
    const current = activeEffects.effectBefore(mark, who, slot);
    if (current === null) continue;
    const hasCurrentLapsed = hasLapsed(fight, current, who);
    if (!hasCurrentLapsed && sharedDoses.candidates[slot].length === 0) continue;
    const lapsed = sharedDoses.inForce(who, slot).filter((dose) => hasLapsed(fight, dose, who));
    if (!hasCurrentLapsed && lapsed.length === 0) continue;
    for (const dose of lapsed) sharedDoses.set(who, dose, NO_DOSE);
    const hasEnded = !fallBackOnOtherDoses(fight, who, current);
    if (hasEnded) finishEffect(fight, who, current);
    for (const dose of lapsed) if (!hasEnded || dose !== current) finishOtherDose(fight, who, dose);
  }
}
