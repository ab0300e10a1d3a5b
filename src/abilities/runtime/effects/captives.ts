import type { AbilityFight } from '../ability-fight.js';

/** Keeps the captives of `mover` with it. A captive cannot move, and can target only itself and its carrier. */
export function moveCaptives({ state, abilities }: AbilityFight, mover: number): void {
  const { battlefield, size } = state;
  for (let who = 0; who < size && battlefield !== null; who++)
    if (abilities.activeEffects.carries(mover, who)) battlefield.position[who] = battlefield.position[mover];
}
