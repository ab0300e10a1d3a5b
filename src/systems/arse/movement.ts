import { Action } from '../../engine/actions.js';
import { NOBODY, Status } from '../../engine/combatant.js';
import { leave } from '../../engine/harm.js';
import { passed } from '../../engine/matchup.js';
import type { ArseState } from './state.js';
import { readyWeapon } from './weapons.js';

/** How far one move can take `who` in a direction, free attacks or no. */
export const longestMove = ({ line }: ArseState, who: number, direction: number): number =>
  Math.min(line.sprint(who), line.roomToward(who, direction, true));

/** Spends a move action on going `wanted` metres forward or, below 0, back: no more than it can. Returns whether it moved. */
export function move(fight: ArseState, who: number, wanted: number): boolean {
  const { line } = fight;
  const { haul, forward } = fight.combatants[who];
  const direction = Math.sign(wanted) * forward;
  let metres = Math.abs(wanted);
  if (metres <= 0 || !fight.spend(Action.Move)) return false;
  if (haul !== null) fight.events?.strained(who);
  if ((haul !== null && !passed(fight.check(who, haul, NOBODY))) || isCaughtLeaving(fight, who, direction * metres)) {
    if (fight.isStanding(who)) fight.events?.stopped(who);
    return false;
  }
  // What a free attack set off may have slowed it, or put a foe in its way.
  if (fight.freeAttackers.length > 0) metres = Math.min(metres, longestMove(fight, who, direction));
  const run = line.guardLost(who, metres);
  if (fight.abilities.countsRunUp) fight.runUp = isTowardFoe(fight, who, direction) ? fight.runUp + metres : 0;
  line.position[who] += direction * metres;
  fight.exposed[who] += run;
  fight.events?.moved(who, direction * metres, run);
  fight.hooks?.moved(who);
  return true;
}

function isTowardFoe({ line }: ArseState, who: number, direction: number): boolean {
  const foe = line.nearestFoe(who);
  return foe !== NOBODY && (line.position[foe] - line.position[who]) * direction > 0;
}

/** Runs with every action that it can, and is gone if that leaves it beyond catching. */
export function flee(fight: ArseState, who: number): void {
  fight.events?.turnedToFlee(who);
  const back = -fight.combatants[who].forward;
  for (let moves = 0; moves < 2 && fight.isStanding(who); moves++) move(fight, who, -longestMove(fight, who, back));
  if (fight.isStanding(who) && fight.line.isBeyondCatching(who, 0, 1)) leave(fight, who, Status.Fled);
  fight.actions = 0;
}

/** Each foe whose reach the step would leave has a free attack, once a turn. A hit costs the move. */
function isCaughtLeaving(fight: ArseState, who: number, step: number): boolean {
  const { line } = fight;
  const { side } = fight.combatants[who];
  let caught = false;
  for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
    const apart = line.position[who] - line.position[foe];
    if (Math.abs(apart) > fight.combatants[foe].longestMelee || !fight.isStanding(foe)) continue;
    const reach = line.meleeReach(foe);
    const isLeft = Math.abs(apart) <= reach && Math.abs(apart + step) > reach;
    if (!isLeft || !fight.isStanding(who) || fight.freeAttackers.includes(foe) || !line.threatens(foe)) continue;
    const weapon = readyWeapon(fight, foe, who, true);
    if (weapon === null) continue;
    fight.freeAttackers.push(foe);
    if (fight.makeAttack(foe, weapon, who, true)) caught = true;
    fight.hooks?.settle();
  }
  return caught || !fight.isStanding(who) || line.pace(who) === 0;
}

/** Whether `frontage` leaves `who` room to attack `target` in melee this round. */
export function hasOpening(fight: ArseState, who: number, target: number): boolean {
  return fight.frontage === 0 || fight.crowd[target] < fight.frontage || fight.lastInCrowd[target] === who + 1;
}

export function joinCrowd(fight: ArseState, who: number, target: number): void {
  if (fight.lastInCrowd[target] === who + 1) return;
  fight.crowd[target]++;
  fight.lastInCrowd[target] = who + 1;
}
