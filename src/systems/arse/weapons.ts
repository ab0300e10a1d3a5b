import { Action } from '../../abilities/spec.js';
import { afterPaying, spend } from './actions.js';
import { expectedDamage } from './attack.js';
import type { Weapon } from './combatant.js';
import type { ArseFight } from './fight.js';
import { gap } from './movement.js';
import type { Actions } from './sheet.js';

export const EMPTY = -1;

export function isUsable(fight: ArseFight, weapon: Weapon): boolean {
  return fight.broken[weapon.cell] === 0 && (weapon.ammo === 0 || fight.ammoSpent[weapon.cell] < weapon.ammo);
}

export function isLoaded(fight: ArseFight, weapon: Weapon): boolean {
  return weapon.shotsPerLoad === 0 || fight.shotsSinceLoading[weapon.cell] < weapon.shotsPerLoad;
}

/** Fists and natural weapons need no drawing. */
export function isAtHand(fight: ArseFight, who: number, weapon: Weapon): boolean {
  return weapon.natural || fight.inHand[who] === weapon.index;
}

export function attacksWith(fight: ArseFight, who: number, weapon: Weapon): number {
  return Math.max(1, weapon.attacks + fight.extraAttacks[who]);
}

export function spendShot(fight: ArseFight, weapon: Weapon): void {
  if (weapon.ammo > 0) fight.ammoSpent[weapon.cell]++;
  if (weapon.shotsPerLoad > 0) fight.shotsSinceLoading[weapon.cell]++;
}

/** What would be left of `actions` after drawing and loading a weapon, or `CANNOT`. */
export function afterReadying(fight: ArseFight, who: number, weapon: Weapon, actions: Actions): Actions {
  const drawn = isAtHand(fight, who, weapon) ? actions : afterPaying(actions, Action.Minor);
  return isLoaded(fight, weapon) ? drawn : afterPaying(drawn, Action.Minor);
}

/** Draws or picks up a weapon, for a minor action. */
export function takeInHand(fight: ArseFight, who: number, weapon: Weapon): void {
  if (isAtHand(fight, who, weapon) || !spend(fight, Action.Minor)) return;
  const fromGround = fight.dropped[who] === weapon.index;
  if (fromGround) fight.dropped[who] = EMPTY;
  fight.inHand[who] = weapon.index;
  fight.events?.handled(who, fromGround ? 'picks up' : 'draws', weapon);
}

export function reload(fight: ArseFight, who: number, weapon: Weapon): void {
  if (isLoaded(fight, weapon) || !isUsable(fight, weapon) || !spend(fight, Action.Minor)) return;
  fight.shotsSinceLoading[weapon.cell] = 0;
  fight.events?.handled(who, 'reloads', weapon);
}

/**
 * What `who` attacks with outside its own action: what it has in hand, else its best natural weapon or fists.
 * Null if that does not reach.
 */
export function readyWeapon(fight: ArseFight, who: number, target: number, meleeOnly: boolean): Weapon | null {
  const { arsenal, weapons } = fight.combatants[who];
  const distance = gap(fight, who, target);
  const held = fight.inHand[who] === EMPTY ? null : arsenal[fight.inHand[who]];
  if (held !== null && canStrike(fight, held, meleeOnly)) return distance <= held.reach ? held : null;
  let best: Weapon | null = null;
  let most = -1;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    if (!weapon.natural || distance > weapon.reach || !canStrike(fight, weapon, meleeOnly)) continue;
    const expected = expectedDamage(fight, who, weapon, target);
    if (expected <= most) continue;
    best = weapon;
    most = expected;
  }
  return best;
}

function canStrike(fight: ArseFight, weapon: Weapon, meleeOnly: boolean): boolean {
  return !(meleeOnly && weapon.ranged) && isUsable(fight, weapon) && isLoaded(fight, weapon);
}

/** How far `who` threatens in melee with what it has ready; -1 if it has nothing. */
export function meleeReach(fight: ArseFight, who: number): number {
  const { arsenal, naturalReach } = fight.combatants[who];
  const held = fight.inHand[who];
  return held === EMPTY || arsenal[held].ranged ? naturalReach : arsenal[held].reach;
}
