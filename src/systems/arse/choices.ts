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

const strideOf = ({ ground, line }: ArseState, who: number, direction: number, spare: Actions): number =>
  ground !== null && spare >= Action.Move ? Math.min(line.roomToward(who, direction, false), line.sprint(who)) : 0;

/** An attack may begin by drawing, loading, and one move that draws no free attack. */
export function listAttacks(
  fight: ArseState,
  choices: Choices,
  actions: Actions,
  deeds: Deed,
  only: Weapon | null,
): void {
  const { who } = choices;
  const { position } = fight.line;
  const { side, forward, weapons } = fight.combatants[who];
  const spare = actions & ~Action.Standard;
  const stride = strideOf(fight, who, forward, spare);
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
      if (
        step > (ahead >= 0 ? stride : strideOf(fight, who, -forward, spare)) ||
        !fight.mayStrike(who, weapon, foe, step)
      )
        continue;
      const readied = only === null ? afterReadying(fight, who, weapon, spare) : spare;
      const left = step > 0 ? afterPaying(readied, Action.Move) : readied;
      if (left === CANNOT || !(weapon.ranged || hasOpening(fight, who, foe))) continue;
      const choice = choices.add(deed, actions - left, foe, weapon);
      if (step > 0) withStep(fight, choice, ahead > 0 ? step : -step);
    }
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
    if (weapon.steps !== null) continue;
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
