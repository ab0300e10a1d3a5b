import { Action, type Actions, afterPaying } from '../../engine/actions.js';
import { Deed } from '../../engine/choices.js';
import type { Weapon } from './combatant.js';
import { EMPTY } from './combatant.js';
import type { ArseState } from './state.js';

export function isLoaded(fight: ArseState, weapon: Weapon): boolean {
  return weapon.shotsPerLoad === 0 || fight.shotsSinceLoading[weapon.cell] < weapon.shotsPerLoad;
}

/** Fists and natural weapons need no drawing. */
export function isAtHand(fight: ArseState, who: number, weapon: Weapon): boolean {
  return weapon.natural || fight.inHand[who] === weapon.index;
}

export function spendShot(fight: ArseState, who: number, weapon: Weapon): void {
  if (weapon.ammo > 0 && ++fight.ammoSpent[weapon.cell] === weapon.ammo) fight.meansChanged[who] = 1;
  if (weapon.shotsPerLoad > 0) fight.shotsSinceLoading[weapon.cell]++;
}

/** What would be left of `actions` after drawing and loading a weapon, or `CANNOT`. */
export function afterReadying(fight: ArseState, who: number, weapon: Weapon, actions: Actions): Actions {
  const drawn = isAtHand(fight, who, weapon) ? actions : afterPaying(actions, Action.Minor);
  return isLoaded(fight, weapon) ? drawn : afterPaying(drawn, Action.Minor);
}

/** Everyone starts with the weapon of their choice in hand. */
export function arm(fight: ArseState, who: number): void {
  const { unrivalled, peerless, weapons } = fight.combatants[who];
  const obvious = fight.ground === null ? unrivalled : peerless;
  if (obvious !== null && fight.isUsable(obvious)) {
    if (!obvious.natural) fight.inHand[who] = obvious.index;
    return;
  }
  const choices = fight.question(who);
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    if (!weapon.natural && weapon.steps === null && fight.isUsable(weapon))
      choices.add(Deed.Draw, 0, undefined, weapon);
  }
  choices.add(Deed.Stop, 0);
  fight.inHand[who] = fight.ask(choices).weapon?.index ?? EMPTY;
}

/** Draws or picks up a weapon, for a minor action. */
export function takeInHand(fight: ArseState, who: number, weapon: Weapon): void {
  if (isAtHand(fight, who, weapon) || !fight.spend(Action.Minor)) return;
  const fromGround = fight.dropped[who] === weapon.index;
  if (fromGround) fight.dropped[who] = EMPTY;
  fight.inHand[who] = weapon.index;
  fight.events?.handled(who, fromGround ? 'picks up' : 'draws', weapon);
}

export function reload(fight: ArseState, who: number, weapon: Weapon): void {
  if (isLoaded(fight, weapon) || !fight.isUsable(weapon) || !fight.spend(Action.Minor)) return;
  fight.shotsSinceLoading[weapon.cell] = 0;
  fight.events?.handled(who, 'reloads', weapon);
}

/**
 * What `who` attacks with outside its own action: what it has in hand, else its best natural weapon or fists.
 * An ability may name one, by its place. Null if that does not reach.
 */
export function readyWeapon(
  fight: ArseState,
  who: number,
  target: number,
  meleeOnly: boolean,
  named = -1,
): Weapon | null {
  const { arsenal, weapons } = fight.combatants[who];
  const distance = fight.line.gap(who, target);
  const held = fight.inHand[who] === EMPTY ? null : arsenal[fight.inHand[who]];
  if (named < 0 && held !== null && canStrike(fight, who, held, target, meleeOnly))
    return distance <= held.reach ? held : null;
  let best: Weapon | null = null;
  let most = -1;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    const isMeant = named < 0 ? weapon.natural : weapon.index === named && fight.dropped[who] !== named;
    if (
      !isMeant ||
      weapon.steps !== null ||
      distance > weapon.reach ||
      !canStrike(fight, who, weapon, target, meleeOnly)
    )
      continue;
    const expected = fight.forecast(who, weapon, target, 0).mean;
    if (expected <= most) continue;
    best = weapon;
    most = expected;
  }
  return best;
}

function canStrike(fight: ArseState, who: number, weapon: Weapon, target: number, meleeOnly: boolean): boolean {
  return (
    !(meleeOnly && weapon.ranged) &&
    fight.isUsable(weapon) &&
    isLoaded(fight, weapon) &&
    fight.mayStrike(who, weapon, target)
  );
}
