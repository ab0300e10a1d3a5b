import { Action, type Actions, afterPaying, CANNOT } from '../../engine/actions.js';
import { type Choice, type Choices, Deed } from '../../engine/choices.js';
import { FAR } from '../../engine/ground.js';
import type { Weapon } from './combatant.js';
import { hasOpening, longestMove } from './movement.js';
import type { ArseState } from './state.js';
import { afterReadying, isAtHand, isLoaded } from './weapons.js';

/** What ARSE lets someone do with the actions that it has left. */

const UNMEASURED = -1;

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

const mayGetAt = (fight: ArseState, who: number, weapon: Weapon, foe: number): boolean =>
  weapon.ranged || hasOpening(fight, who, foe);

/** An attack may begin by drawing, loading, and one move that draws no free attack. */
export function listAttacks(
  fight: ArseState,
  choices: Choices,
  actions: Actions,
  deeds: Deed,
  only: Weapon | null,
): void {
  const { who } = choices;
  const { offeredWeapons, leftOnceReady } = fight;
  const { position } = fight.line;
  const { side, forward, weapons, peerless } = fight.combatants[who];
  const spare = actions & ~Action.Standard;
  const sole = only ?? (peerless !== null && isAtHand(fight, who, peerless) ? peerless : null);
  let count = 0;
  if (sole !== null) {
    offeredWeapons[0] = sole;
    leftOnceReady[count++] = spare;
  }
  for (let index = 0; sole === null && index < weapons.length; index++) {
    const weapon = weapons[index];
    if (!fight.isUsable(weapon) || isSupplanted(fight, who, weapon)) continue;
    offeredWeapons[count] = weapon;
    leftOnceReady[count] = afterReadying(fight, who, weapon, spare);
    if (leftOnceReady[count] !== CANNOT) count++;
  }
  // These are measured only once a step is needed.
  let strideAhead = UNMEASURED;
  let strideBack = UNMEASURED;
  const here = position[who];
  const end = fight.sideStart[2 - side];
  for (let foe = fight.sideStart[1 - side]; foe < end; foe++) {
    const deed = fight.deedAgainst(foe) & deeds;
    if (deed === 0) continue;
    const ahead = Math.imul(position[foe] - here, forward);
    for (let index = 0; index < count; index++) {
      const weapon = offeredWeapons[index];
      const step = Math.max(0, Math.abs(ahead) - weapon.reach);
      let left = leftOnceReady[index];
      if (step > 0) {
        if (ahead > 0 && strideAhead === UNMEASURED) strideAhead = strideOf(fight, who, forward, spare);
        if (ahead < 0 && strideBack === UNMEASURED) strideBack = strideOf(fight, who, -forward, spare);
        left = step > (ahead > 0 ? strideAhead : strideBack) ? CANNOT : afterPaying(left, Action.Move);
      }
      if (left === CANNOT || !mayGetAt(fight, who, weapon, foe) || !fight.mayStrike(who, weapon, foe, step)) continue;
      const choice = choices.add(deed, actions - left, foe, weapon);
      if (step > 0) withStep(fight, choice, ahead > 0 ? step : -step);
    }
  }
}

/** Whether an attack would need no drawing and no step. */
export const mayAttackAtOnce = (fight: ArseState, who: number, weapon: Weapon, foe: number): boolean =>
  isAtHand(fight, who, weapon) && fight.line.gap(who, foe) <= weapon.reach && mayGetAt(fight, who, weapon, foe);

export function listMoves(fight: ArseState, choices: Choices, actions: Actions): void {
  const { who } = choices;
  const left = afterPaying(actions, Action.Move);
  for (let way = 1; way >= -1 && left !== CANNOT; way -= 2) {
    const metres = longestMove(fight, who, way * fight.combatants[who].forward);
    if (metres === 0) continue;
    withStep(fight, choices.add(Deed.Move, actions - left), way * metres);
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
