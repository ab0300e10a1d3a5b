import { passed } from '../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import { Forbid } from '../../../engine/state/forbid.js';
import { ActionCost } from '../../../engine/turn/action-cost.js';
import { AttackKind } from '../../../engine/turn/attack-kind.js';
import { Caution } from '../../../engine/turn/battlefield.js';
import type { ArseFight, ArseState } from './state.js';
import { readyWeapon } from './weapons.js';

/** Returns how far one move can take `who` in a direction, even if that provokes free attacks or passes a wall. */
export const longestMove = ({ line }: ArseState, who: number, direction: number): number =>
  Math.min(line.runDistance(who), line.roomToward(who, direction, Caution.Reckless));

/** Spends a move action to go `requested` metres forward, or back if negative. Returns false if the move is lost. */
export function move(fight: ArseFight, who: number, requested: number): boolean {
  const { state } = fight;
  const { line } = state;
  const { moveCheck, forward } = state.combatants[who];
  const direction = Math.sign(requested) * forward;
  let metres = Math.abs(requested);
  if (metres <= 0 || !state.spend(ActionCost.Move)) return false;
  if (moveCheck !== null) fight.events?.triedOverburdenedMove(who);
  const failsToLift = moveCheck !== null && !passed(fight.ruleset.check(who, moveCheck, NOBODY));
  if (failsToLift || resolveFreeAttacks(fight, who, direction * metres)) {
    if (state.isStanding(who)) fight.events?.stopped(who);
    return false;
  }
  // An effect triggered by a free attack may have slowed the mover, or put a foe in its way.
  if (state.freeAttackers.length > 0) metres = Math.min(metres, longestMove(state, who, direction));
  const defLost = line.defenceLost(who, metres);
  fight.turnHooks?.walks(who, direction * metres);
  line.position[who] += direction * metres;
  state.runPenalty[who] += defLost;
  fight.events?.moved(who, direction * metres, defLost);
  fight.turnHooks?.moved(who);
  return true;
}

/** Runs away with up to two moves, past any wall. Returns true if no foe could then reach it in one move. */
export function flee(fight: ArseFight, who: number): boolean {
  const { state } = fight;
  fight.events?.triedToFlee(who);
  const back = -state.combatants[who].forward;
  for (let moves = 0; moves < 2 && state.isStanding(who); moves++) move(fight, who, -longestMove(state, who, back));
  return state.isStanding(who) && state.line.isOutOfPursuit(who);
}

/** Walks toward `other` with up to two moves, until `gap` metres from it. Free attacks are no deterrent. */
export function walkTo(fight: ArseFight, who: number, other: number, gap: number): void {
  const { state } = fight;
  const { line } = state;
  for (let moves = 0; moves < 2 && state.mayContinueTurn(who); moves++) {
    const direction = Math.sign(line.position[other] - line.position[who]);
    const metres = Math.min(
      line.distance(who, other) - gap,
      line.walkDistance(who),
      longestMove(state, who, direction),
    );
    if (metres > 0) move(fight, who, metres * direction * state.combatants[who].forward);
  }
}

/** Gives a free attack, once per turn, to each foe whose reach the step leaves. Returns true if the move is lost. */
function resolveFreeAttacks(fight: ArseFight, who: number, step: number): boolean {
  const { state } = fight;
  const { line, nearbyFoes } = state;
  if (state.forbidden[who] & Forbid.FreeAttacks) return false;
  const { side } = state.combatants[who];
  let count = 0;
  for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
    const isNear = line.distance(who, foe) <= state.combatants[foe].maxMeleeReach;
    if (isNear && state.isStanding(foe) && !state.isClungToBy(who, foe)) nearbyFoes[count++] = foe;
  }
  state.sortByTurnOrder(nearbyFoes, count);
  let wasHit = false;
  for (let index = 0; index < count; index++) {
    const foe = nearbyFoes[index];
    const offset = line.position[who] - line.position[foe];
    const reach = line.freeAttackReach(foe, who);
    const leavesReach = state.isStanding(foe) && Math.abs(offset) <= reach && Math.abs(offset + step) > reach;
    const isAhead = (offset === 0 ? state.combatants[who].forward : -offset) * step > 0;
    if (isAhead && state.forbidden[who] & Forbid.Blocked) continue;
    if (!leavesReach || !state.isStanding(who) || state.freeAttackers.includes(foe) || !line.threatens(foe)) continue;
    const weapon = readyWeapon(fight, foe, who, true);
    if (weapon === null) continue;
    state.freeAttackers.push(foe);
    if (fight.attacks.make(foe, weapon, who, AttackKind.Free)) wasHit = true;
    fight.turnHooks?.resolveTriggers();
  }
  return wasHit || !state.isStanding(who) || line.walkDistance(who) === 0;
}
