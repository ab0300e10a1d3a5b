import { Action } from '../../abilities/spec.js';
import { NOBODY, Status } from '../../engine/combatant.js';
import { leave } from '../../engine/harm.js';
import { morale } from '../../engine/judgement.js';
import type { ArseFight } from './fight.js';
import { FAR, gap, isBeyondCatching, move, nearestFoe, pace, roomToward } from './movement.js';
import { isUsable, meleeReach } from './weapons.js';

/** Where the AI goes. */

function longestRange(fight: ArseFight, who: number): number {
  const { weapons } = fight.combatants[who];
  let longest = 0;
  for (let index = 0; index < weapons.length; index++) {
    if (weapons[index].ranged && isUsable(fight, weapons[index])) longest = Math.max(longest, weapons[index].reach);
  }
  return longest;
}

/** The gap that `who` wants to keep. With nothing to do from that far, it wants less. */
function wantedGap(fight: ArseFight, who: number): number {
  const { keepsDistance } = fight.combatants[who];
  if (keepsDistance === 0) return 0;
  let useful = longestRange(fight, who);
  const abilities = fight.abilities.actions[who];
  for (let index = 0; index < abilities.length; index++) {
    if (!fight.abilities.isExhausted(abilities[index])) useful = Math.max(useful, abilities[index].range || FAR);
  }
  return Math.min(keepsDistance, useful);
}

/** How far `who` is willing and able to advance. */
export function roomToClose(fight: ArseFight, who: number): number {
  if (fight.toeToToe) return 0;
  const room = roomToward(fight, who, fight.combatants[who].forward);
  return Math.max(0, room - wantedGap(fight, who));
}

/** Moves just far enough to have `target` within `reach`. */
export function stepWithin(fight: ArseFight, who: number, target: number, reach: number): void {
  const short = gap(fight, who, target) - reach;
  if (short > 0) move(fight, who, Math.sign(fight.position[target] - fight.position[who]), short);
}

/** With nobody to attack: closes on the nearest foe, and gives up no more DEF on the way than it gains by. */
export function closeIn(fight: ArseFight, who: number): void {
  const foe = nearestFoe(fight, who);
  if (foe === NOBODY) return;
  const direction = Math.sign(fight.position[foe] - fight.position[who]);
  const walk = pace(fight, who);
  const reach = Math.max(1, meleeReach(fight, who), wantedGap(fight, who), longestRange(fight, who));
  const short = gap(fight, who, foe) - reach;
  const moves = Number((fight.actions & Action.Move) !== 0) + Number(fight.actions >= Action.Standard);
  let left = Math.min(
    short,
    roomToward(fight, who, direction),
    Math.max(moves * walk, worthRunning(fight, who, foe, short)),
  );
  if (left <= 0 && fight.actions >= Action.Standard) fight.events?.waited(who);
  for (let later = moves - 1; later >= 0 && left > 0 && fight.isStanding(who); later--) {
    const metres = Math.min(left, 2 * walk, Math.max(walk, left - later * walk));
    move(fight, who, direction, metres);
    left -= metres;
  }
}

/**
 * How much of the `short` metres it will run for: all if `foe` gives ground, and under fire enough to be
 * a walk away next turn.
 */
function worthRunning(fight: ArseFight, who: number, foe: number, short: number): number {
  const { mayGiveUp, keepsDistance } = fight.combatants[foe];
  if (keepsDistance > 0 || (mayGiveUp && morale(fight, foe) === Status.Fled)) return short;
  return isUnderFire(fight, who) ? short - pace(fight, who) : 0;
}

function isUnderFire(fight: ArseFight, who: number): boolean {
  const { side } = fight.combatants[who];
  for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
    if (fight.isStanding(foe) && fight.combatants[foe].strikesFromAfar) return true;
  }
  return false;
}

/**
 * Backs toward the gap that it wants, at a run if nobody could then make it pay for the lost DEF. Breaking away from
 * a foe costs a free attack, so it does that only if no foe could be beside it again next turn.
 */
export function keepDistance(fight: ArseFight, who: number): void {
  const foe = nearestFoe(fight, who);
  if (foe === NOBODY || fight.actions < Action.Move) return;
  const back = -fight.combatants[who].forward;
  const walk = pace(fight, who);
  const run = Math.min(wantedGap(fight, who) - gap(fight, who, foe), 2 * walk);
  if (run <= 0) return;
  const room = roomToward(fight, who, back);
  if (room >= run) {
    const isSafe = !isUnderFire(fight, who) && isBeyondCatching(fight, who, run, 1);
    move(fight, who, back, isSafe ? run : Math.min(run, walk));
  } else if (isBeyondCatching(fight, who, run, 2)) move(fight, who, back, run);
}

/** Whether `who` can move at all, and no foe stands in its way back. */
export function canFlee(fight: ArseFight, who: number): boolean {
  return pace(fight, who) > 0 && roomToward(fight, who, -fight.combatants[who].forward, true) === FAR;
}

/** Runs with every action that it can, and is gone if that leaves it beyond catching. */
export function flee(fight: ArseFight, who: number): void {
  const back = -fight.combatants[who].forward;
  fight.events?.turnedToFlee(who);
  for (let moves = 0; moves < 2 && fight.isStanding(who); moves++) move(fight, who, back, FAR);
  if (fight.isStanding(who) && isBeyondCatching(fight, who, 0, 1)) leave(fight, who, Status.Fled);
}
