import { leaveFight } from '../../../engine/rules/damage.js';
import { passed } from '../../../engine/setup/fight-setup.js';
import { NOBODY, Status } from '../../../engine/state/combatant.js';
import { ActionCost } from '../../../engine/turn/action-cost.js';
import type { ArseState } from './state.js';
import { readyWeapon } from './weapons.js';

/** Returns how far one move can take `who` in a direction, even if that provokes free attacks. */
export const longestMove = ({ line }: ArseState, who: number, direction: number): number =>
  Math.min(line.runDistance(who), line.roomToward(who, direction, true));

/** Spends a move action to go `requested` metres forward, or back if negative. Returns true if `who` moved. */
export function move(fight: ArseState, who: number, requested: number): boolean {
  const { line } = fight;
  const { moveCheck, forward } = fight.combatants[who];
  const direction = Math.sign(requested) * forward;
  let metres = Math.abs(requested);
  if (metres <= 0 || !fight.spend(ActionCost.Move)) return false;
  if (moveCheck !== null) fight.events?.triedOverburdenedMove(who);
  if (
    (moveCheck !== null && !passed(fight.check(who, moveCheck, NOBODY))) ||
    resolveFreeAttacks(fight, who, direction * metres)
  ) {
    if (fight.isStanding(who)) fight.events?.stopped(who);
    return false;
  }
  // An effect triggered by a free attack may have slowed the mover, or put a foe in its way.
  if (fight.freeAttackers.length > 0) metres = Math.min(metres, longestMove(fight, who, direction));
  const defLost = line.defenceLost(who, metres);
  if (fight.abilities.tracksRunUp) fight.runUp = isTowardFoe(fight, who, direction) ? fight.runUp + metres : 0;
  line.position[who] += direction * metres;
  fight.runPenalty[who] += defLost;
  fight.events?.moved(who, direction * metres, defLost);
  fight.hooks?.moved(who);
  return true;
}

function isTowardFoe({ line }: ArseState, who: number, direction: number): boolean {
  const foe = line.nearestFoe(who);
  return foe !== NOBODY && (line.position[foe] - line.position[who]) * direction > 0;
}

/** Runs away with up to two moves, and leaves the fight if no foe could then reach it in one move. */
export function flee(fight: ArseState, who: number): void {
  fight.events?.triedToFlee(who);
  const back = -fight.combatants[who].forward;
  for (let moves = 0; moves < 2 && fight.isStanding(who); moves++) move(fight, who, -longestMove(fight, who, back));
  if (fight.isStanding(who) && fight.line.isOutOfPursuit(who, 0, 1)) leaveFight(fight, who, Status.Fled);
  fight.actions = 0;
}

/** Gives a free attack, once per turn, to each foe whose reach the step leaves. Returns true if the move is lost. */
function resolveFreeAttacks(fight: ArseState, who: number, step: number): boolean {
  const { line } = fight;
  const { side } = fight.combatants[who];
  let wasHit = false;
  for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
    const offset = line.position[who] - line.position[foe];
    if (Math.abs(offset) > fight.combatants[foe].maxMeleeReach || !fight.isStanding(foe)) continue;
    const reach = line.meleeReach(foe);
    const leavesReach = Math.abs(offset) <= reach && Math.abs(offset + step) > reach;
    if (!leavesReach || !fight.isStanding(who) || fight.freeAttackers.includes(foe) || !line.threatens(foe)) continue;
    const weapon = readyWeapon(fight, foe, who, true);
    if (weapon === null) continue;
    fight.freeAttackers.push(foe);
    if (fight.makeAttack(foe, weapon, who, true)) wasHit = true;
    fight.hooks?.resolveTriggers();
  }
  return wasHit || !fight.isStanding(who) || line.walkDistance(who) === 0;
}

/** Returns true if `frontage` leaves `who` room to attack `target` in melee this round. */
export function hasFrontageRoom(fight: ArseState, who: number, target: number): boolean {
  return (
    fight.frontage === 0 || fight.meleeAttackers[target] < fight.frontage || fight.lastMeleeAttacker[target] === who + 1
  );
}

export function recordMeleeAttacker(fight: ArseState, who: number, target: number): void {
  if (fight.lastMeleeAttacker[target] === who + 1) return;
  fight.meleeAttackers[target]++;
  fight.lastMeleeAttacker[target] = who + 1;
}
