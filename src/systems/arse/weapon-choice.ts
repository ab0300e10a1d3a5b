import { Action } from '../../abilities/spec.js';
import { NOBODY, Status } from '../../engine/combatant.js';
import { chooseAmong, chooseTarget, gather, TIE } from '../../engine/targeting.js';
import { CANNOT } from './actions.js';
import { expectedDamage } from './attack.js';
import type { Weapon } from './combatant.js';
import type { ArseFight } from './fight.js';
import { roomToClose } from './manoeuvres.js';
import { hasOpening, pace } from './movement.js';
import type { Actions } from './sheet.js';
import { afterReadying, attacksWith, isAtHand, isUsable } from './weapons.js';

/** The AI's choice of whom to attack, and with what. `spare` is the actions that it has beside the attack. */

/** The weapon at hand, if no other is worth a thought. */
function soleWeapon(fight: ArseFight, who: number): Weapon | null {
  const { unrivalled, outreaches } = fight.combatants[who];
  if (unrivalled === null || unrivalled.shoots || !(outreaches || fight.toeToToe)) return null;
  return isAtHand(fight, who, unrivalled) ? unrivalled : null;
}

/** How far `who` would go forward before an attack, if it has a move to spare. */
function stride(fight: ArseFight, who: number, spare: Actions): number {
  const room = spare >= Action.Move ? roomToClose(fight, who) : 0;
  return room > 0 ? Math.min(room, (fight.combatants[who].charges ? 2 : 1) * pace(fight, who)) : 0;
}

/** How far a weapon could strike this turn, after a `step` if readying it leaves a move; -1 if it cannot be used. */
function span(fight: ArseFight, who: number, weapon: Weapon, spare: Actions, step: number): number {
  const left = isUsable(fight, weapon) ? afterReadying(fight, who, weapon, spare) : CANNOT;
  if (left === CANNOT) return -1;
  return weapon.reach + (left >= Action.Move ? step : 0);
}

/** Lists in `fight.candidates` the foes with `status` that can be attacked without drawing a free attack. */
export function gatherInReach(
  fight: ArseFight,
  who: number,
  spare: Actions,
  only: Weapon | null,
  status: Status,
): number {
  const { weapons } = fight.combatants[who];
  const step = stride(fight, who, spare);
  const sole = only === null ? soleWeapon(fight, who) : null;
  if (sole !== null)
    return gatherWithin(fight, who, status, sole.reach + step, sole.ranged ? sole.reach + step : -1, sole.reach);
  let melee = -1;
  let ranged = -1;
  let still = -1;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    const metres = only === null || only === weapon ? span(fight, who, weapon, spare, step) : -1;
    if (metres < 0) continue;
    if (weapon.ranged) ranged = Math.max(ranged, metres);
    else melee = Math.max(melee, metres);
    still = Math.max(still, weapon.reach);
  }
  return gatherWithin(fight, who, status, melee, ranged, still);
}

/** `melee` and `ranged` are how far ahead it can strike, and `still` how far behind, where it does not step. */
function gatherWithin(
  fight: ArseFight,
  who: number,
  status: Status,
  melee: number,
  ranged: number,
  still: number,
): number {
  const { position, candidates } = fight;
  const { side, forward } = fight.combatants[who];
  const here = position[who];
  const end = fight.sideStart[2 - side];
  let count = 0;
  for (let foe = fight.sideStart[1 - side]; foe < end; foe++) {
    if (fight.status[foe] !== status) continue;
    const ahead = Math.imul(position[foe] - here, forward);
    const metres = Math.abs(ahead);
    if (ahead < 0 && metres > still) continue;
    if (metres <= ranged || (metres <= melee && hasOpening(fight, who, foe))) candidates[count++] = foe;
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

/** The weapon that expects most damage against a target from `pickTarget`, of those that can strike it this turn. */
export function bestWeapon(fight: ArseFight, who: number, target: number, spare: Actions): Weapon | null {
  return soleWeapon(fight, who) ?? compareWeapons(fight, who, target, spare);
}

/** Of equals it takes one that needs no move, then one that is at hand, then the first listed. */
function compareWeapons(fight: ArseFight, who: number, target: number, spare: Actions): Weapon | null {
  const { weapons, forward } = fight.combatants[who];
  const ahead = Math.imul(fight.position[target] - fight.position[who], forward);
  const metres = Math.abs(ahead);
  const step = ahead > 1 ? stride(fight, who, spare) : 0;
  let best: Weapon | null = null;
  let most = -1;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    if (span(fight, who, weapon, spare, step) < metres || !(weapon.ranged || hasOpening(fight, who, target))) continue;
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
  const { weapons, unrivalled, side } = fight.combatants[who];
  if (unrivalled !== null && fight.toeToToe && isUsable(fight, unrivalled)) return unrivalled;
  const sole = soleWeapon(fight, who);
  if (sole !== null) return sole;
  const spare = Action.Move | Action.Minor;
  const near = pickTarget(fight, who, spare, null);
  if (near !== NOBODY) return compareWeapons(fight, who, near, spare);
  const far =
    fight.standing[1 - side] > 0
      ? chooseTarget(fight, who)
      : chooseAmong(fight, who, gather(fight, 1 - side, Status.Awaited));
  let best: Weapon | null = null;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    const longerBy = best === null || fight.toeToToe ? 0 : weapon.reach - best.reach;
    if (!isUsable(fight, weapon) || longerBy < 0) continue;
    if (
      best === null ||
      longerBy > 0 ||
      (far !== NOBODY && turnDamage(fight, who, weapon, far) > turnDamage(fight, who, best, far))
    ) {
      best = weapon;
    }
  }
  return best;
}
