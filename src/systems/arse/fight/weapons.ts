/** Drawing, loading and choosing weapons. */

import { type ActionBudget, ActionCost, afterPaying } from '../../../engine/turn/action-cost.js';
import { ActionKind } from '../../../engine/turn/choices.js';
import type { ArseWeapon } from './arse-weapon.js';
import { NO_WEAPON } from './combatant.js';
import type { ArseFight, ArseState } from './state.js';

export function isLoaded(state: ArseState, weapon: ArseWeapon): boolean {
  const { shotsPerLoad, slot } = state.weaponToReady(weapon);
  return shotsPerLoad === 0 || state.shotsSinceLoading[slot] < shotsPerLoad;
}

export function spendShot(state: ArseState, who: number, weapon: ArseWeapon): void {
  if (weapon.ammo > 0 && ++state.ammoSpent[weapon.slot] === weapon.ammo) state.markStatsChanged(who);
  if (weapon.shotsPerLoad > 0) state.shotsSinceLoading[weapon.slot]++;
}

export function dropWeapon(state: ArseState, who: number, weapon: ArseWeapon): void {
  state.dropped[who] = weapon.index;
  state.inHand[who] = NO_WEAPON;
  state.markStatsChanged(who);
}

export function breakWeapon(state: ArseState, who: number, weapon: ArseWeapon): void {
  state.broken[weapon.slot] = 1;
  if (state.inHand[who] === weapon.index) state.inHand[who] = NO_WEAPON;
  state.markStatsChanged(who);
}

export function corrode(
  { state, events }: ArseFight,
  who: number,
  weapon: ArseWeapon,
  points: number,
  breaksAt: number,
): void {
  state.corrosion[weapon.slot] += points;
  const breaks = breaksAt > 0 && state.corrosion[weapon.slot] >= breaksAt;
  if (breaks) breakWeapon(state, who, weapon);
  else state.markStatsChanged(who);
  events?.corroded(who, weapon, state.corrosion[weapon.slot], breaks);
}

/** Returns what would be left of `actions` after drawing and loading a weapon, or `UNAFFORDABLE`. */
export function budgetAfterReadying(
  state: ArseState,
  who: number,
  weapon: ArseWeapon,
  actions: ActionBudget,
): ActionBudget {
  const afterDrawing = state.isInHand(who, weapon) ? actions : afterPaying(actions, ActionCost.Minor);
  return isLoaded(state, weapon) ? afterDrawing : afterPaying(afterDrawing, ActionCost.Minor);
}

/** Puts a weapon in hand at the start of a fight. The controller is asked only if the choice is not obvious. */
export function chooseStartingWeapon(fight: ArseFight, who: number): void {
  const { state } = fight;
  const { strongestWeapon, dominantWeapon, weapons } = state.combatants[who];
  // Reach does not matter without a battlefield, so there the weapon that hits hardest is enough.
  const obviousChoice = state.battlefield === null ? strongestWeapon : dominantWeapon;
  if (obviousChoice !== null && state.isUsable(obviousChoice)) {
    if (!obviousChoice.natural) state.inHand[who] = obviousChoice.index;
    return;
  }
  const choices = fight.questions.open(who);
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    if (!weapon.natural && weapon.steps === null && state.isUsable(weapon))
      choices.add(ActionKind.Draw, 0, undefined, weapon);
  }
  choices.add(ActionKind.Pass, 0);
  state.inHand[who] = fight.questions.ask(choices).weapon?.index ?? NO_WEAPON;
}

/** Draws or picks up a weapon, for a minor action. */
export function takeInHand(fight: ArseFight, who: number, weapon: ArseWeapon): void {
  const { state } = fight;
  if (state.isInHand(who, weapon) || !state.spend(ActionCost.Minor)) return;
  const fromGround = state.hasDropped(who, weapon);
  if (fromGround) state.dropped[who] = NO_WEAPON;
  state.inHand[who] = weapon.index;
  fight.events?.handled(who, fromGround ? 'picks up' : 'draws', weapon);
  // A condition may ask what is in hand.
  fight.turnHooks?.resolveTriggers();
}

export function reload(fight: ArseFight, who: number, weapon: ArseWeapon): void {
  const { state } = fight;
  if (isLoaded(state, weapon) || !state.isUsable(weapon) || !state.spend(ActionCost.Minor)) return;
  state.shotsSinceLoading[weapon.slot] = 0;
  fight.events?.handled(who, 'reloads', weapon);
}

/**
 * Returns the weapon for an attack outside the combatant's own action: the one in hand, or else its best natural weapon
 * or fists. An ability can require one by `weaponIndex`. Returns null if the weapon does not reach.
 */
export function readyWeapon(
  fight: ArseFight,
  who: number,
  target: number,
  meleeOnly: boolean,
  weaponIndex = -1,
): ArseWeapon | null {
  const { state } = fight;
  const combatant = state.combatants[who];
  const weapons = weaponIndex < 0 ? combatant.weapons : combatant.nameableWeapons;
  const distance = state.line.distance(who, target);
  const held = state.heldWeapon(who);
  if (weaponIndex < 0 && held !== null && canAttackWith(fight, who, held, target, meleeOnly))
    return distance <= held.reach ? held : null;
  let best: ArseWeapon | null = null;
  let bestMean = -1;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    const isCandidate =
      weaponIndex < 0 ? weapon.natural : weapon.index === weaponIndex && state.dropped[who] !== weaponIndex;
    if (!isCandidate || weapon.steps !== null || distance > weapon.reach) continue;
    if (!canAttackWith(fight, who, weapon, target, meleeOnly)) continue;
    const mean = fight.attacks.forecast(who, weapon, target).mean;
    if (mean <= bestMean) continue;
    best = weapon;
    bestMean = mean;
  }
  return best;
}

function canAttackWith(fight: ArseFight, who: number, weapon: ArseWeapon, target: number, meleeOnly: boolean): boolean {
  return (
    !(meleeOnly && weapon.ranged) &&
    fight.state.isUsable(weapon) &&
    isLoaded(fight.state, weapon) &&
    fight.attacks.isAllowed(who, weapon, target)
  );
}
