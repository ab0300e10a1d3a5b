import type { Ability } from '../../abilities/ability.js';
import { qualifies } from '../../abilities/targets.js';
import { Action, type Actions, afterPaying, CANNOT } from '../../engine/actions.js';
import { type Choice, type Choices, Deed } from '../../engine/choices.js';
import { FAR } from '../../engine/ground.js';
import type { Weapon } from './combatant.js';
import { hasOpening } from './movement.js';
import type { ArseState } from './state.js';
import { afterReadying, isAtHand, isLoaded } from './weapons.js';

/** What ARSE lets someone do with the actions that it has left. */

function withStep(fight: ArseState, choice: Choice, metres: number): void {
  choice.metres = metres;
  choice.guardLost = fight.line.guardLost(choice.who, Math.abs(metres));
}

/** Whether a weapon at hand is no worse in any way, so that this one need not be offered. */
function isSupplanted(fight: ArseState, who: number, weapon: Weapon): boolean {
  const { betters, plainWeapon } = fight.combatants[who];
  if (fight.ground === null && plainWeapon !== null && isAtHand(fight, who, plainWeapon)) return weapon !== plainWeapon;
  const others = betters[weapon.index];
  for (let at = 0; at < others.length; at++) if (isAtHand(fight, who, others[at])) return true;
  return false;
}

/** An attack may begin by drawing, loading, and one move forward that draws no free attack. */
export function listAttacks(
  fight: ArseState,
  choices: Choices,
  actions: Actions,
  deeds: Deed,
  only: Weapon | null,
): void {
  const { who } = choices;
  const { line } = fight;
  const { position } = line;
  const { side, forward, weapons } = fight.combatants[who];
  const spare = actions & ~Action.Standard;
  const mayStep = fight.ground !== null && spare >= Action.Move;
  const stride = mayStep ? Math.min(line.roomToward(who, forward, false), line.sprint(who)) : 0;
  const { offeredWeapons } = fight;
  let count = 0;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    const isOffered = only === null ? fight.isUsable(weapon) && !isSupplanted(fight, who, weapon) : weapon === only;
    if (isOffered) offeredWeapons[count++] = weapon;
  }
  for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
    const deed = fight.deedAgainst(foe) & deeds;
    if (deed === 0) continue;
    const ahead = Math.imul(position[foe] - position[who], forward);
    for (let index = 0; index < count; index++) {
      const weapon = offeredWeapons[index];
      const step = Math.max(0, Math.abs(ahead) - weapon.reach);
      if (step > (ahead > 0 ? stride : 0)) continue;
      const readied = afterReadying(fight, who, weapon, spare);
      const left = step > 0 ? afterPaying(readied, Action.Move) : readied;
      if (left === CANNOT || !(weapon.ranged || hasOpening(fight, who, foe))) continue;
      const choice = choices.add(deed, actions - left, foe, weapon);
      if (step > 0) withStep(fight, choice, step);
    }
  }
}

/** Each step that draws no free attack, and brings someone more within the range of an ability. */
export function listStepsInto(fight: ArseState, choices: Choices, actions: Actions, ability: Ability): void {
  const { who } = choices;
  const { line } = fight;
  const left = afterPaying(afterPaying(actions, Action.Move), ability.action);
  if (left === CANNOT) return;
  const first = choices.count;
  for (let other = fight.sideStart[ability.firstSide]; other < fight.sideStart[ability.lastSide + 1]; other++) {
    const apart = line.position[other] - line.position[who];
    const short = Math.abs(apart) - ability.range;
    if (short <= 0 || short > line.sprint(who) || !qualifies(ability, other, fight.status[other])) continue;
    const metres = Math.sign(apart) * fight.combatants[who].forward * short;
    let isListed = false;
    for (let at = first; at < choices.count; at++) isListed ||= choices.at(at).metres === metres;
    if (isListed || short > line.roomToward(who, Math.sign(apart), false)) continue;
    const choice = choices.add(Deed.Use, actions - left);
    choice.ability = ability.id;
    withStep(fight, choice, metres);
  }
}

export function listMoves(fight: ArseState, choices: Choices, actions: Actions): void {
  const { who } = choices;
  const { line } = fight;
  const left = afterPaying(actions, Action.Move);
  for (let way = 1; way >= -1 && left !== CANNOT; way -= 2) {
    const direction = way * fight.combatants[who].forward;
    const metres = Math.min(line.sprint(who), line.roomToward(who, direction, true));
    if (metres === 0) continue;
    const choice = choices.add(Deed.Move, actions - left);
    withStep(fight, choice, way * metres);
    choice.safeMetres = Math.min(metres, line.roomToward(who, direction, false));
  }
}

export function listHandling(fight: ArseState, choices: Choices, actions: Actions, deeds: Deed): void {
  const { who } = choices;
  const { weapons } = fight.combatants[who];
  const cost = actions - afterPaying(actions, Action.Minor);
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    if (fight.dropped[who] === weapon.index) {
      if (deeds & Deed.PickUp) choices.add(Deed.PickUp, cost, undefined, weapon);
    } else if (fight.isUsable(weapon)) {
      const deed = isAtHand(fight, who, weapon) ? (isLoaded(fight, weapon) ? 0 : Deed.Reload) : Deed.Draw;
      if (deed !== 0 && deed & deeds) choices.add(deed, cost, undefined, weapon);
    }
  }
}

/** It must be able to move, and have no foe in its way back. */
export function canFlee(fight: ArseState, who: number): boolean {
  const { line } = fight;
  return (
    fight.ground !== null && line.pace(who) > 0 && line.roomToward(who, -fight.combatants[who].forward, true) === FAR
  );
}
