import { type ActionBudget, ActionCost, afterPaying } from '../../../engine/turn/action-cost.js';
import { ActionKind } from '../../../engine/turn/choices.js';
import type { ArseWeapon } from './combatant.js';
import { NO_WEAPON } from './combatant.js';
import type { ArseState } from './state.js';

export function isLoaded(fight: ArseState, weapon: ArseWeapon): boolean {
  return weapon.shotsPerLoad === 0 || fight.shotsSinceLoading[weapon.slot] < weapon.shotsPerLoad;
}

/** Fists and natural weapons always count as in hand. */
export function isInHand(fight: ArseState, who: number, weapon: ArseWeapon): boolean {
  return weapon.natural || fight.inHand[who] === weapon.index;
}

export function spendShot(fight: ArseState, who: number, weapon: ArseWeapon): void {
  if (weapon.ammo > 0 && ++fight.ammoSpent[weapon.slot] === weapon.ammo) fight.statsDirty[who] = 1;
  if (weapon.shotsPerLoad > 0) fight.shotsSinceLoading[weapon.slot]++;
}

/** Returns what would be left of `actions` after drawing and loading a weapon, or `UNAFFORDABLE`. */
export function budgetAfterReadying(
  fight: ArseState,
  who: number,
  weapon: ArseWeapon,
  actions: ActionBudget,
): ActionBudget {
  const afterDrawing = isInHand(fight, who, weapon) ? actions : afterPaying(actions, ActionCost.Minor);
  return isLoaded(fight, weapon) ? afterDrawing : afterPaying(afterDrawing, ActionCost.Minor);
}

/** Puts a weapon in hand at the start of a fight. The controller is asked only if the choice is not obvious. */
export function chooseStartingWeapon(fight: ArseState, who: number): void {
  const { strongestWeapon, dominantWeapon, weapons } = fight.combatants[who];
  const obviousChoice = fight.battlefield === null ? strongestWeapon : dominantWeapon;
  if (obviousChoice !== null && fight.isUsable(obviousChoice)) {
    if (!obviousChoice.natural) fight.inHand[who] = obviousChoice.index;
    return;
  }
  const choices = fight.newQuestion(who);
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    if (!weapon.natural && weapon.steps === null && fight.isUsable(weapon))
      choices.add(ActionKind.Draw, 0, undefined, weapon);
  }
  choices.add(ActionKind.Pass, 0);
  fight.inHand[who] = fight.ask(choices).weapon?.index ?? NO_WEAPON;
}

/** Draws or picks up a weapon, for a minor action. */
export function takeInHand(fight: ArseState, who: number, weapon: ArseWeapon): void {
  if (isInHand(fight, who, weapon) || !fight.spend(ActionCost.Minor)) return;
  const fromGround = fight.dropped[who] === weapon.index;
  if (fromGround) fight.dropped[who] = NO_WEAPON;
  fight.inHand[who] = weapon.index;
  fight.events?.handled(who, fromGround ? 'picks up' : 'draws', weapon);
}

export function reload(fight: ArseState, who: number, weapon: ArseWeapon): void {
  if (isLoaded(fight, weapon) || !fight.isUsable(weapon) || !fight.spend(ActionCost.Minor)) return;
  fight.shotsSinceLoading[weapon.slot] = 0;
  fight.events?.handled(who, 'reloads', weapon);
}

/**
 * Returns the weapon for an attack outside the combatant's own action: the one in hand, or else its best natural weapon
 * or fists. An ability can require one by `weaponIndex`. Returns null if the weapon does not reach.
 */
export function readyWeapon(
  fight: ArseState,
  who: number,
  target: number,
  meleeOnly: boolean,
  weaponIndex = -1,
): ArseWeapon | null {
  const { allWeapons, weapons } = fight.combatants[who];
  const distance = fight.line.distance(who, target);
  const held = fight.inHand[who] === NO_WEAPON ? null : allWeapons[fight.inHand[who]];
  if (weaponIndex < 0 && held !== null && canAttackWith(fight, who, held, target, meleeOnly))
    return distance <= held.reach ? held : null;
  let best: ArseWeapon | null = null;
  let bestMean = -1;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    const isCandidate =
      weaponIndex < 0 ? weapon.natural : weapon.index === weaponIndex && fight.dropped[who] !== weaponIndex;
    if (
      !isCandidate ||
      weapon.steps !== null ||
      distance > weapon.reach ||
      !canAttackWith(fight, who, weapon, target, meleeOnly)
    )
      continue;
    const mean = fight.forecast(who, weapon, target, 0).mean;
    if (mean <= bestMean) continue;
    best = weapon;
    bestMean = mean;
  }
  return best;
}

function canAttackWith(fight: ArseState, who: number, weapon: ArseWeapon, target: number, meleeOnly: boolean): boolean {
  return (
    !(meleeOnly && weapon.ranged) &&
    fight.isUsable(weapon) &&
    isLoaded(fight, weapon) &&
    fight.mayAttack(who, weapon, target)
  );
}
