import { Action } from '../../abilities/spec.js';
import { NOBODY, Status } from '../../engine/combatant.js';
import { chooseAmong, chooseTarget, TIE } from '../../engine/targeting.js';
import { CANNOT } from './actions.js';
import { expectedDamage } from './attack.js';
import type { Weapon } from './combatant.js';
import type { ArseFight } from './fight.js';
import { roomToClose } from './manoeuvres.js';
import { hasOpening, pace } from './movement.js';
import type { Actions } from './sheet.js';
import { afterReadying, attacksWith, isAtHand, isUsable } from './weapons.js';

/** The AI's choice of whom to attack, and with what. `spare` is the actions that it has beside the attack. */

/** How far a weapon could strike this turn, closing by at most `room`; -1 if it cannot be used. */
function span(fight: ArseFight, who: number, weapon: Weapon, spare: Actions, room: number): number {
  const left = isUsable(fight, weapon) ? afterReadying(fight, who, weapon, spare) : CANNOT;
  if (left === CANNOT) return -1;
  return weapon.reach + (room > 0 && left >= Action.Move ? Math.min(room, 2 * pace(fight, who)) : 0);
}

/** Lists in `fight.candidates` the foes with `status` that can be attacked without drawing a free attack. */
export function gatherInReach(
  fight: ArseFight,
  who: number,
  spare: Actions,
  only: Weapon | null,
  status: Status,
): number {
  const { weapons, side, forward } = fight.combatants[who];
  const room = spare >= Action.Move ? roomToClose(fight, who) : 0;
  let melee = -1;
  let ranged = -1;
  let still = -1;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    const metres = only === null || only === weapon ? span(fight, who, weapon, spare, room) : -1;
    if (metres < 0) continue;
    if (weapon.ranged) ranged = Math.max(ranged, metres);
    else melee = Math.max(melee, metres);
    still = Math.max(still, weapon.reach);
  }
  let count = 0;
  for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
    if (fight.status[foe] !== status) continue;
    const ahead = (fight.position[foe] - fight.position[who]) * forward;
    const metres = Math.abs(ahead);
    if (ahead < 0 && metres > still) continue;
    if (metres <= ranged || (metres <= melee && hasOpening(fight, who, foe))) fight.candidates[count++] = foe;
  }
  return count;
}

export function pickTarget(fight: ArseFight, who: number, spare: Actions, only: Weapon | null): number {
  if (fight.combatants[who].tactics.finishDowned) {
    const fallen = chooseAmong(fight, who, gatherInReach(fight, who, spare, only, Status.Down));
    if (fallen !== NOBODY) return fallen;
  }
  if (fight.toeToToe && only === null) return chooseTarget(fight, who);
  return chooseAmong(fight, who, gatherInReach(fight, who, spare, only, Status.Standing));
}

export function turnDamage(fight: ArseFight, who: number, weapon: Weapon, target: number): number {
  return attacksWith(fight, who, weapon) * expectedDamage(fight, who, weapon, target);
}

/** The weapon that expects most damage against `target`, of those that can strike it this turn. */
export function bestWeapon(fight: ArseFight, who: number, target: number, spare: Actions): Weapon | null {
  const { unrivalled } = fight.combatants[who];
  if (unrivalled !== null && fight.toeToToe && !unrivalled.shoots && isAtHand(fight, who, unrivalled))
    return unrivalled;
  return compareWeapons(fight, who, target, spare);
}

/** Of equals it takes one that needs no move, then one that is at hand, then the first listed. */
function compareWeapons(fight: ArseFight, who: number, target: number, spare: Actions): Weapon | null {
  const { weapons, forward } = fight.combatants[who];
  const ahead = (fight.position[target] - fight.position[who]) * forward;
  const metres = Math.abs(ahead);
  const room = ahead > 1 && spare >= Action.Move ? roomToClose(fight, who) : 0;
  let best: Weapon | null = null;
  let most = -1;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    if (span(fight, who, weapon, spare, room) < metres || !(weapon.ranged || hasOpening(fight, who, target))) continue;
    const ease = (metres <= weapon.reach ? 4 * TIE : 0) + (fight.inHand[who] === weapon.index ? 2 * TIE : 0);
    const merit = turnDamage(fight, who, weapon, target) + ease;
    if (merit <= most + TIE) continue;
    best = weapon;
    most = merit;
  }
  return best;
}

/** The weapon to have in hand before attacking: the best that could strike this turn, or else the best of all. */
export function weaponToHold(fight: ArseFight, who: number): Weapon | null {
  const { weapons, unrivalled } = fight.combatants[who];
  if (unrivalled !== null && fight.toeToToe && isUsable(fight, unrivalled)) return unrivalled;
  const spare = Action.Move | Action.Minor;
  const near = pickTarget(fight, who, spare, null);
  if (near !== NOBODY) return compareWeapons(fight, who, near, spare);
  const far = chooseTarget(fight, who);
  let best: Weapon | null = null;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    if (!isUsable(fight, weapon) || (best !== null && weapon.reach < best.reach)) continue;
    const longer = best === null || weapon.reach > best.reach;
    if (
      longer ||
      (best !== null && far !== NOBODY && turnDamage(fight, who, weapon, far) > turnDamage(fight, who, best, far))
    ) {
      best = weapon;
    }
  }
  return best;
}
