import { Action } from '../../abilities/spec.js';
import { NOBODY, Status } from '../../engine/combatant.js';
import { passed } from '../../engine/matchup.js';
import { spend } from './actions.js';
import { attack } from './attack.js';
import { Occasion } from './events.js';
import type { ArseFight } from './fight.js';
import { meleeReach, readyWeapon } from './weapons.js';

export const FAR = 1 << 29;

export const gap = (fight: ArseFight, one: number, other: number): number =>
  Math.abs(fight.position[one] - fight.position[other]);

/** The metres of one move without running. */
export function pace(fight: ArseFight, who: number): number {
  const { postureDivisor } = fight.combatants[who].sheet;
  const spd = Math.max(0, fight.spd[who]);
  return postureDivisor === 1 ? spd : Math.ceil(spd / postureDivisor) | 0;
}

/**
 * How far `who` can go in `direction` (1 or -1) without passing a standing foe or, unless `reckless`,
 * leaving the reach of one. A foe on the same spot counts as in front.
 */
export function roomToward(fight: ArseFight, who: number, direction: number, reckless = false): number {
  const { side, forward } = fight.combatants[who];
  const { position, status } = fight;
  const here = position[who];
  const end = fight.sideStart[2 - side];
  let room = FAR;
  for (let foe = fight.sideStart[1 - side]; foe < end; foe++) {
    if (status[foe] !== Status.Standing) continue;
    // A plain product could be -0, which would turn all that follows into floating point.
    const ahead = Math.imul(position[foe] - here, direction);
    if (ahead > 0 || (ahead === 0 && direction === forward)) room = Math.min(room, ahead);
    else if (!reckless && meleeReach(fight, foe) + ahead >= 0) room = Math.min(room, meleeReach(fight, foe) + ahead);
  }
  return room;
}

export function nearestFoe(fight: ArseFight, who: number): number {
  const { side } = fight.combatants[who];
  let nearest = NOBODY;
  let least = FAR;
  for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
    if (!fight.isStanding(foe) || gap(fight, who, foe) >= least) continue;
    nearest = foe;
    least = gap(fight, who, foe);
  }
  return nearest;
}

/** Whether no foe could get within reach by running for `moves` moves, were `who` `further` metres further back. */
export function isBeyondCatching(fight: ArseFight, who: number, further: number, moves: number): boolean {
  const { side } = fight.combatants[who];
  for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
    if (
      fight.isStanding(foe) &&
      gap(fight, who, foe) + further <= moves * 2 * pace(fight, foe) + meleeReach(fight, foe)
    )
      return false;
  }
  return true;
}

/** A reinforcement comes in at its starting place, or in front of any foe who has got beyond that. */
export function arrivalPoint(fight: ArseFight, who: number): number {
  const { side, forward } = fight.combatants[who];
  let point = fight.position[who];
  for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
    if (fight.isStanding(foe) && (fight.position[foe] - point) * forward < 0) point = fight.position[foe];
  }
  return point;
}

/** Spends a move action on going up to `wanted` metres, running for what lies beyond its pace. */
export function move(fight: ArseFight, who: number, direction: number, wanted: number): void {
  const walk = pace(fight, who);
  const metres = Math.min(wanted, 2 * walk, roomToward(fight, who, direction, true));
  if (metres <= 0 || !spend(fight, Action.Move)) return;
  const { haul } = fight.combatants[who];
  if (haul !== null) fight.events?.strained(who);
  if ((haul !== null && !passed(fight.check(who, haul, NOBODY))) || isCaughtLeaving(fight, who, direction * metres)) {
    if (fight.isStanding(who)) fight.events?.stopped(who);
    return;
  }
  const run = Math.max(0, metres - walk);
  fight.position[who] += direction * metres;
  fight.exposed[who] += run;
  fight.events?.moved(who, direction * metres, run);
}

/** Each foe whose reach the step would leave has a free attack, once a turn. A hit costs the move. */
function isCaughtLeaving(fight: ArseFight, who: number, step: number): boolean {
  const { side } = fight.combatants[who];
  const first = fight.movesMade++ === 0;
  let caught = false;
  for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
    if (first) fight.hasStruckLeaver[foe] = 0;
    if (!fight.isStanding(foe) || !fight.isStanding(who) || fight.hasStruckLeaver[foe] === 1) continue;
    const reach = meleeReach(fight, foe);
    const apart = fight.position[who] - fight.position[foe];
    const weapon =
      Math.abs(apart) <= reach && Math.abs(apart + step) > reach ? readyWeapon(fight, foe, who, true) : null;
    if (weapon === null) continue;
    fight.hasStruckLeaver[foe] = 1;
    if (attack(fight, foe, who, weapon, Occasion.Free)) caught = true;
    fight.hooks?.settle();
  }
  return caught || !fight.isStanding(who);
}

/** Whether `frontage` leaves `who` room to attack `target` in melee this round. */
export function hasOpening(fight: ArseFight, who: number, target: number): boolean {
  return fight.frontage === 0 || fight.crowd[target] < fight.frontage || fight.lastInCrowd[target] === who + 1;
}

export function joinCrowd(fight: ArseFight, who: number, target: number): void {
  if (fight.frontage === 0 || fight.lastInCrowd[target] === who + 1) return;
  fight.crowd[target]++;
  fight.lastInCrowd[target] = who + 1;
}
