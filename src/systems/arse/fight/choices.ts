import { type ActionBudget, ActionCost, afterPaying, UNAFFORDABLE } from '../../../engine/turn/action-cost.js';
import { UNLIMITED_DISTANCE } from '../../../engine/turn/battlefield.js';
import { ActionKind, type Choice, type ChoiceList } from '../../../engine/turn/choices.js';
import type { ArseWeapon } from './combatant.js';
import { hasFrontageRoom, longestMove } from './movement.js';
import type { ArseState } from './state.js';
import { budgetAfterReadying, isInHand, isLoaded } from './weapons.js';

/** Lists the legal ARSE choices for a combatant's remaining actions. */

const NOT_COMPUTED = -1;

function setMove(fight: ArseState, choice: Choice, metres: number): void {
  choice.metres = metres;
  choice.defenceLost = fight.line.defenceLost(choice.who, Math.abs(metres));
}

/** Returns true if a weapon that is ready to use is at least as good in every way, so this one need not be offered. */
function isDominated(fight: ArseState, who: number, weapon: ArseWeapon): boolean {
  const { dominatedBy, simpleWeapon } = fight.combatants[who];
  if (fight.battlefield === null && simpleWeapon !== null && isInHand(fight, who, simpleWeapon))
    return weapon !== simpleWeapon;
  const dominators = dominatedBy[weapon.index];
  for (let index = 0; index < dominators.length; index++) if (isInHand(fight, who, dominators[index])) return true;
  return false;
}

/** Returns how far `who` can move without provoking a free attack, or 0 if it has no move action to spare. */
const maxSafeMove = ({ battlefield, line }: ArseState, who: number, direction: number, spare: ActionBudget): number =>
  battlefield !== null && spare >= ActionCost.Move
    ? Math.min(line.roomToward(who, direction, false), line.runDistance(who))
    : 0;

const frontageAllows = (fight: ArseState, who: number, weapon: ArseWeapon, foe: number): boolean =>
  weapon.ranged || hasFrontageRoom(fight, who, foe);

/** Lists attacks. Each may include drawing, reloading and one move that provokes no free attack. */
export function listAttacks(
  fight: ArseState,
  choices: ChoiceList,
  actions: ActionBudget,
  kinds: ActionKind,
  only: ArseWeapon | null,
): void {
  const { who } = choices;
  const { offeredWeapons, actionsAfterReadying } = fight;
  const { position } = fight.line;
  const { side, forward, weapons, dominantWeapon } = fight.combatants[who];
  const spare = actions & ~ActionCost.Standard;
  const onlyWeapon = only ?? (dominantWeapon !== null && isInHand(fight, who, dominantWeapon) ? dominantWeapon : null);
  let count = 0;
  if (onlyWeapon !== null) {
    offeredWeapons[0] = onlyWeapon;
    actionsAfterReadying[count++] = spare;
  }
  for (let index = 0; onlyWeapon === null && index < weapons.length; index++) {
    const weapon = weapons[index];
    if (!fight.isUsable(weapon) || isDominated(fight, who, weapon)) continue;
    offeredWeapons[count] = weapon;
    actionsAfterReadying[count] = budgetAfterReadying(fight, who, weapon, spare);
    if (actionsAfterReadying[count] !== UNAFFORDABLE) count++;
  }
  // These are computed lazily, because most attacks need no move.
  let maxForward = NOT_COMPUTED;
  let maxBack = NOT_COMPUTED;
  const here = position[who];
  const end = fight.sideStart[2 - side];
  for (let foe = fight.sideStart[1 - side]; foe < end; foe++) {
    const kind = fight.attackKindAgainst(foe) & kinds;
    if (kind === 0) continue;
    const ahead = Math.imul(position[foe] - here, forward);
    for (let index = 0; index < count; index++) {
      const weapon = offeredWeapons[index];
      const step = Math.max(0, Math.abs(ahead) - weapon.reach);
      let remaining = actionsAfterReadying[index];
      if (step > 0) {
        if (ahead > 0 && maxForward === NOT_COMPUTED) maxForward = maxSafeMove(fight, who, forward, spare);
        if (ahead < 0 && maxBack === NOT_COMPUTED) maxBack = maxSafeMove(fight, who, -forward, spare);
        remaining = step > (ahead > 0 ? maxForward : maxBack) ? UNAFFORDABLE : afterPaying(remaining, ActionCost.Move);
      }
      if (
        remaining === UNAFFORDABLE ||
        !frontageAllows(fight, who, weapon, foe) ||
        !fight.mayAttack(who, weapon, foe, step)
      )
        continue;
      const choice = choices.add(kind, actions - remaining, foe, weapon);
      if (step > 0) setMove(fight, choice, ahead > 0 ? step : -step);
    }
  }
}

/** Returns true if the attack needs neither drawing the weapon nor moving. */
export const canAttackImmediately = (fight: ArseState, who: number, weapon: ArseWeapon, foe: number): boolean =>
  isInHand(fight, who, weapon) &&
  fight.line.distance(who, foe) <= weapon.reach &&
  frontageAllows(fight, who, weapon, foe);

/** Lists the longest move forward and the longest move back. */
export function listMoves(fight: ArseState, choices: ChoiceList, actions: ActionBudget): void {
  const { who } = choices;
  const remaining = afterPaying(actions, ActionCost.Move);
  for (let sign = 1; sign >= -1 && remaining !== UNAFFORDABLE; sign -= 2) {
    const metres = longestMove(fight, who, sign * fight.combatants[who].forward);
    if (metres === 0) continue;
    setMove(fight, choices.add(ActionKind.Move, actions - remaining), sign * metres);
  }
}

/** Lists picking up, drawing and reloading, which each cost a minor action. */
export function listWeaponActions(
  fight: ArseState,
  choices: ChoiceList,
  actions: ActionBudget,
  kinds: ActionKind,
): void {
  const { who } = choices;
  const { weapons } = fight.combatants[who];
  const cost = actions - afterPaying(actions, ActionCost.Minor);
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    if (weapon.steps !== null) continue;
    if (fight.dropped[who] === weapon.index) {
      if (kinds & ActionKind.PickUp) choices.add(ActionKind.PickUp, cost, undefined, weapon);
    } else if (fight.isUsable(weapon)) {
      const kind = isInHand(fight, who, weapon) ? (isLoaded(fight, weapon) ? 0 : ActionKind.Reload) : ActionKind.Draw;
      if (kind !== 0 && kind & kinds) choices.add(kind, cost, undefined, weapon);
    }
  }
}

/** A combatant can flee if it can move and no foe blocks its retreat. */
export function canFlee(fight: ArseState, who: number): boolean {
  const { line } = fight;
  return (
    fight.battlefield !== null &&
    line.walkDistance(who) > 0 &&
    line.roomToward(who, -fight.combatants[who].forward, true) === UNLIMITED_DISTANCE
  );
}
