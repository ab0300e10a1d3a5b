/** Works out where a push, a pull, a teleport or a `move` can take someone. */

import type { StateView } from '../../../engine/fight-view.js';
import { Forbid } from '../../../engine/state/forbid.js';
import { Caution } from '../../../engine/turn/battlefield.js';
import type { Effect } from '../ability.js';
import type { AbilityFightView } from '../ability-fight.js';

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
  return Math.imul(direction * forward, Math.min(distance, battlefield.roomToward(target, direction, Caution.Forced)));
}

/** Shortens a move of `metres` forward, or back if negative, so that it stops at a wall. */
export function metresWithinWalls({ battlefield, combatants }: StateView, who: number, metres: number): number {
  const sign = Math.sign(metres);
  return Math.imul(sign, battlefield?.withinWalls(who, sign * combatants[who].forward, Math.abs(metres)) ?? 0);
}

/** Shortens a chosen move of `metres` forward to what is possible. On foot, that is what no foe can stop or punish. */
function metresPossible(state: StateView, { isOnFoot, ability, amount }: Effect, who: number, metres: number): number {
  const { battlefield, combatants, forbidden } = state;
  const sign = Math.sign(metres);
  if (!state.areFoes(who, ability.owner) && battlefield?.daresGoToward(who, sign * combatants[who].forward) === false)
    return 0;
  if (!isOnFoot || battlefield === null) return metresWithinWalls(state, who, metres);
  if (forbidden[who] & (Forbid.Move | Forbid.Turns) || !state.isStanding(who)) return 0;
  const room = battlefield.roomToward(who, sign * combatants[who].forward, Caution.Safe);
  const pace = forbidden[who] & Forbid.FullSpeed ? Math.ceil(amount.bonus / 2) : amount.bonus;
  return metresWithinWalls(state, who, Math.imul(sign, Math.min(room, pace, Math.abs(metres))));
}

/** Like `metresPossible`, with the states that the ability gives for the move, from index `first` on, in force. */
function metresWithMoveStates(fight: AbilityFightView, effect: Effect, who: number, metres: number, first = 0): number {
  const { moveStates, owner } = effect.ability;
  if (first === moveStates.length) return metresPossible(fight.state, effect, who, metres);
  return fight.abilities.whatIf.withState(owner, moveStates[first], 1, () =>
    metresWithMoveStates(fight, effect, who, metres, first + 1),
  );
}

/**
 * Lists the metres forward that a teleport or a move may go: to 1 m short of each foe within its range, shortest
 * first, then the full distance either way, and last nowhere.
 */
export function teleportDistances(fight: AbilityFightView, effect: Effect, bearer: number): number[] {
  const { state } = fight;
  const { battlefield } = state;
  if (battlefield === null) return [0];
  const maxMetres = effect.amount.bonus;
  const { side, forward } = state.combatants[bearer];
  const besideFoes: number[] = [];
  for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
    const ahead = (battlefield.position[foe] - battlefield.position[bearer]) * forward;
    const metres = (ahead - Math.sign(ahead)) | 0;
    if (state.isStanding(foe) && Math.abs(metres) <= maxMetres) besideFoes.push(metres);
  }
  besideFoes.sort((a, b) => Math.abs(a) - Math.abs(b) || b - a);
  const wanted = [...besideFoes, maxMetres, -maxMetres, 0];
  return [...new Set(wanted.map((metres) => metresWithMoveStates(fight, effect, bearer, metres)))];
}

/** Returns the metres forward of a `leap`: toward `target`, until beside it. */
export function metresOfLeap(fight: AbilityFightView, leap: Effect, target: number): number {
  const { battlefield, combatants } = fight.state;
  if (battlefield === null) return 0;
  const { owner } = leap.ability;
  const maxMetres = leap.amount.bonus;
  const ahead = (battlefield.position[target] - battlefield.position[owner]) * combatants[owner].forward;
  return metresWithMoveStates(
    fight,
    leap,
    owner,
    Math.max(-maxMetres, Math.min(maxMetres, ahead - Math.sign(ahead))) | 0,
  );
}
