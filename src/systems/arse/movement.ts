import { Action } from '../../engine/actions.js';
import { NOBODY, Status } from '../../engine/combatant.js';
import { FAR } from '../../engine/ground.js';
import { leave } from '../../engine/harm.js';
import { passed } from '../../engine/matchup.js';
import type { ArseState } from './state.js';
import { readyWeapon } from './weapons.js';

/** Spends a move action on going up to `wanted` metres forward or, below 0, back. Returns whether it moved. */
export function move(fight: ArseState, who: number, wanted: number): boolean {
  const { line } = fight;
  const { haul, forward } = fight.combatants[who];
  const direction = Math.sign(wanted) * forward;
  let metres = Math.min(Math.abs(wanted), line.sprint(who), line.roomToward(who, direction, true));
  if (metres <= 0 || !fight.spend(Action.Move)) return false;
  if (haul !== null) fight.events?.strained(who);
  if ((haul !== null && !passed(fight.check(who, haul, NOBODY))) || isCaughtLeaving(fight, who, direction * metres)) {
    if (fight.isStanding(who)) fight.events?.stopped(who);
    return false;
  }
  // What a free attack set off may have slowed it, or put a foe in its way.
  if (fight.hooks !== null) metres = Math.min(metres, line.sprint(who), line.roomToward(who, direction, true));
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
  for (let moves = 0; moves < 2 && fight.isStanding(who); moves++) move(fight, who, -FAR);
  if (fight.isStanding(who) && fight.line.isBeyondCatching(who, 0, 1)) leave(fight, who, Status.Fled);
  fight.actions = 0;
}

/** Each foe whose reach the step would leave has a free attack, once a turn. A hit costs the move. */
function isCaughtLeaving(fight: ArseState, who: number, step: number): boolean {
  const { line } = fight;
  const { side } = fight.combatants[who];
  let caught = false;
  for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
    if (!fight.isStanding(foe) || !fight.isStanding(who) || fight.hasStruckLeaver[foe] === 1 || !line.threatens(foe))
      continue;
    const reach = line.meleeReach(foe);
    const apart = line.position[who] - line.position[foe];
    const weapon =
      Math.abs(apart) <= reach && Math.abs(apart + step) > reach ? readyWeapon(fight, foe, who, true) : null;
    if (weapon === null) continue;
    fight.hasStruckLeaver[foe] = 1;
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
