/** Lists the legal ARSE choices for a combatant's remaining actions. */

import { type ActionBudget, ActionCost, afterPaying, UNAFFORDABLE } from '../../../engine/turn/action-cost.js';
import { Caution, UNLIMITED_DISTANCE } from '../../../engine/turn/battlefield.js';
import { ActionKind, type Choice, type ChoiceList } from '../../../engine/turn/choices.js';
import type { ArseWeapon } from './arse-weapon.js';
import { frontageAllows, reportCrowding } from './frontage.js';
import { longestMove } from './movement.js';
import type { ArseFight, ArseState } from './state.js';
import { budgetAfterReadying, isLoaded } from './weapons.js';

const NOT_COMPUTED = -1;

function setMove(state: ArseState, choice: Choice, metres: number): void {
  choice.metres = metres;
  choice.defenceLost = state.line.defenceLost(choice.who, Math.abs(metres));
}

/** Returns true if a weapon that is ready to use is at least as good in every way, so this one need not be offered. */
function isDominated(state: ArseState, who: number, weapon: ArseWeapon): boolean {
  const { dominatedBy, simpleWeapon } = state.combatants[who];
  if (state.battlefield === null && state.frontage === 0 && simpleWeapon !== null && state.isInHand(who, simpleWeapon))
    return weapon !== simpleWeapon;
  const dominators = dominatedBy[weapon.index];
  for (let index = 0; index < dominators.length; index++) if (state.isInHand(who, dominators[index])) return true;
  return false;
}

/** Returns how far `who` can move without provoking a free attack, or 0 if it has no move action to spare. */
const maxSafeMove = ({ battlefield, line }: ArseState, who: number, direction: number, spare: ActionBudget): number =>
  battlefield !== null && spare >= ActionCost.Move
    ? Math.min(line.roomToward(who, direction, Caution.Safe), line.runDistance(who))
    : 0;

/**
 * Lists attacks. Each takes the standard action, and the rest of `actions` may pay for drawing, reloading and one move
 * that provokes no free attack. A `readied` weapon is the only one listed, and the caller has made sure that it is
 * usable, in hand and loaded.
 */
export function listAttacks(
  fight: ArseFight,
  choices: ChoiceList,
  actions: ActionBudget,
  kinds: ActionKind,
  readied: ArseWeapon | null,
): void {
  const { state } = fight;
  const { who } = choices;
  const { offeredWeapons, actionsAfterReadying } = state;
  const { position } = state.line;
  const { side, forward, weapons, dominantWeapon } = state.combatants[who];
  const spare = actions & ~ActionCost.Standard;
  const onlyWeapon =
    readied ?? (dominantWeapon !== null && state.isInHand(who, dominantWeapon) ? dominantWeapon : null);
  // The first `count` entries of the two scratch arrays are the weapons that can be made ready.
  let count = 0;
  if (onlyWeapon !== null) {
    offeredWeapons[0] = onlyWeapon;
    actionsAfterReadying[count++] = spare;
  }
  for (let index = 0; onlyWeapon === null && index < weapons.length; index++) {
    const weapon = weapons[index];
    if (!state.isUsable(weapon) || isDominated(state, who, weapon)) continue;
    offeredWeapons[count] = weapon;
    actionsAfterReadying[count] = budgetAfterReadying(state, who, weapon, spare);
    if (actionsAfterReadying[count] !== UNAFFORDABLE) count++;
  }
  // These are computed lazily, because most attacks need no move.
  let maxForward = NOT_COMPUTED;
  let maxBack = NOT_COMPUTED;
  const here = position[who];
  const end = state.sideEnd[1 - side];
  for (let foe = state.sideStart[1 - side]; foe < end; foe++) {
    const kind = fight.attacks.kindAgainst(foe) & kinds;
    if (kind === 0) continue;
    // `*` could give -0, which would make V8 use floating point for the rest of the calculation.
    const ahead = Math.imul(position[foe] - here, forward);
    for (let index = 0; index < count; index++) {
      const weapon = offeredWeapons[index];
      const step = Math.max(0, Math.abs(ahead) - weapon.reach);
      let remaining = actionsAfterReadying[index];
      if (step > 0) {
        if (ahead > 0 && maxForward === NOT_COMPUTED) maxForward = maxSafeMove(state, who, forward, spare);
        if (ahead < 0 && maxBack === NOT_COMPUTED) maxBack = maxSafeMove(state, who, -forward, spare);
        remaining = step > (ahead > 0 ? maxForward : maxBack) ? UNAFFORDABLE : afterPaying(remaining, ActionCost.Move);
      }
      const metres = ahead > 0 ? step : 0 - step;
      if (remaining === UNAFFORDABLE || !fight.attacks.isAllowed(who, weapon, foe, metres)) continue;
      if (!frontageAllows(state, who, weapon, foe)) {
        if (!choices.isPreview) reportCrowding(fight, who, foe);
        continue;
      }
      const choice = choices.add(kind, actions - remaining, foe, weapon);
      if (step > 0) setMove(state, choice, metres);
    }
  }
}

/** Returns the combatant's dominant weapon, if it can attack `foe` with no drawing and no move. */
export function dominantWeaponInReach(state: ArseState, who: number, foe: number): ArseWeapon | null {
  const weapon = state.combatants[who].dominantWeapon;
  if (weapon === null || !state.isInHand(who, weapon) || state.line.distance(who, foe) > weapon.reach) return null;
  return frontageAllows(state, who, weapon, foe) ? weapon : null;
}

/** Lists the longest move forward and the longest move back. */
export function listMoves(state: ArseState, choices: ChoiceList, actions: ActionBudget): void {
  const { who } = choices;
  const remaining = afterPaying(actions, ActionCost.Move);
  for (let sign = 1; sign >= -1 && remaining !== UNAFFORDABLE; sign -= 2) {
    const direction = sign * state.combatants[who].forward;
    const metres = state.line.withinWalls(who, direction, longestMove(state, who, direction));
    if (metres === 0) continue;
    setMove(state, choices.add(ActionKind.Move, actions - remaining), sign * metres);
  }
}

/** Lists picking up, drawing and reloading, which each cost a minor action. Any action that is left can pay for it. */
export function listWeaponActions(
  state: ArseState,
  choices: ChoiceList,
  actions: ActionBudget,
  kinds: ActionKind,
): void {
  const { who } = choices;
  const { weapons } = state.combatants[who];
  const cost = actions - afterPaying(actions, ActionCost.Minor);
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    if (weapon.steps !== null) continue;
    if (state.hasDropped(who, weapon)) {
      if (kinds & ActionKind.PickUp) choices.add(ActionKind.PickUp, cost, undefined, weapon);
    } else if (state.isUsable(weapon)) {
      const isHeld = state.isInHand(who, weapon);
      const kind = isHeld ? ActionKind.Reload : ActionKind.Draw;
      if (kind & kinds && !(isHeld && isLoaded(state, weapon))) choices.add(kind, cost, undefined, weapon);
    }
  }
}

/** A combatant can flee if it can move and no foe blocks its retreat. */
export function canFlee(state: ArseState, who: number): boolean {
  const { line } = state;
  return (
    state.battlefield !== null &&
    line.walkDistance(who) > 0 &&
    line.roomToward(who, -state.combatants[who].forward, Caution.Reckless) === UNLIMITED_DISTANCE
  );
}
