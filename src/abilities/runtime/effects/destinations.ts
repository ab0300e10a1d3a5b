/** Works out where a push, a pull or a teleport can take someone. */

import type { StateView } from '../../../engine/fight-view.js';
import { Caution } from '../../../engine/turn/battlefield.js';
import type { Ability } from '../ability.js';

/**
 * Returns the metres forward that a push of `metres` away from `source` moves `target`, whose foes block the way. A
 * negative `metres` is a pull, which stops 1 m short of `source`.
 */
export function metresPushed(state: StateView, source: number, target: number, metres: number): number {
  const { battlefield } = state;
  if (battlefield === null) return 0;
  const { forward } = state.combatants[target];
  const offset = battlefield.position[target] - battlefield.position[source];
  const away = Math.sign(offset) || -forward;
  const direction = metres > 0 ? away : -away;
  const distance = metres > 0 ? metres : Math.min(-metres, Math.max(0, Math.abs(offset) - 1));
  return Math.imul(
    direction * forward,
    Math.min(distance, battlefield.roomToward(target, direction, Caution.Reckless)),
  );
}

/** Shortens a move of `metres` forward, or back if negative, so that it stops at a wall. */
export function metresWithinWalls({ battlefield, combatants }: StateView, who: number, metres: number): number {
  const sign = Math.sign(metres);
  return Math.imul(sign, battlefield?.withinWalls(who, sign * combatants[who].forward, Math.abs(metres)) ?? 0);
}

/**
 * Lists the metres forward that a teleport may go: to 1 m short of each foe within its range, shortest first, and then
 * the full distance either way, as far as the walls allow.
 */
export function teleportDistances(state: StateView, bearer: number, maxMetres: number): number[] {
  const { battlefield } = state;
  if (battlefield === null) return [0];
  const { side, forward } = state.combatants[bearer];
  const besideFoes: number[] = [];
  for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
    const ahead = (battlefield.position[foe] - battlefield.position[bearer]) * forward;
    const metres = (ahead - Math.sign(ahead)) | 0;
    if (state.isStanding(foe) && Math.abs(metres) <= maxMetres) besideFoes.push(metres);
  }
  besideFoes.sort((a, b) => Math.abs(a) - Math.abs(b) || b - a);
  const farthest = [maxMetres, -maxMetres].map((metres) => metresWithinWalls(state, bearer, metres));
  return [...new Set([...besideFoes, ...farthest])];
}

/** Returns the metres forward of the teleport that comes before the ability's attack: toward `target`, until beside it. */
export function metresOfLeap({ battlefield, combatants }: StateView, { owner, leap }: Ability, target: number): number {
  if (battlefield === null) return 0;
  const ahead = (battlefield.position[target] - battlefield.position[owner]) * combatants[owner].forward;
  return Math.max(-leap, Math.min(leap, ahead - Math.sign(ahead))) | 0;
}
