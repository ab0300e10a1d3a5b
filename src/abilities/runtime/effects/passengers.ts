import { NOBODY } from '../../../engine/state/combatant.js';
import type { AbilityFight } from '../ability-fight.js';

/**
 * Keeps with `mover` its captives, and those who cling to it. A captive cannot move, and can target only itself and
 * its carrier.
 */
export function movePassengers(fight: AbilityFight, mover: number): void {
  const { state } = fight;
  const { activeEffects } = fight.abilities;
  const { battlefield, size } = state;
  for (let who = 0; who < size && battlefield !== null; who++) {
    const clings = state.isClungToBy(mover, who) && activeEffects.carrierOf(who) === NOBODY;
    const isPassenger = clings || activeEffects.carries(mover, who);
    if (!isPassenger || battlefield.position[who] === battlefield.position[mover]) continue;
    battlefield.position[who] = battlefield.position[mover];
    movePassengers(fight, who);
  }
}
