/** `frontage` limits how many can attack one target in melee in a round. */

import { SpaceLimit } from '../../../engine/rules/space-limits.js';
import type { Weapon } from '../../../engine/state/combatant.js';
import type { ArseFight, ArseState } from './state.js';

export const hasRoomInMelee = (state: ArseState, who: number, target: number): boolean =>
  state.frontage === 0 || state.meleeAttackers[target] < state.frontage || state.lastMeleeAttacker[target] === who + 1;

export const frontageAllows = (state: ArseState, who: number, weapon: Weapon, target: number): boolean =>
  hasRoomInMelee(state, who, target) || weapon.ranged;

/** Reports the first target in a turn that `who` has no room to attack. */
export function reportCrowding(fight: ArseFight, who: number, target: number): void {
  if (fight.state.wasCrowdedOut) return;
  fight.state.wasCrowdedOut = true;
  fight.holdBack(SpaceLimit.Frontage, who, target);
}

/** Counts each attacker once. A combatant makes all its attacks in its own turn, so only the latest can repeat. */
export function recordMeleeAttacker(state: ArseState, who: number, target: number): void {
  if (state.lastMeleeAttacker[target] === who + 1) return;
  state.meleeAttackers[target]++;
  state.lastMeleeAttacker[target] = who + 1;
}
