/**
 * S.M.A.R.T. attacks. A d6 roll of at most SKILL hits, and the roll less the target's ARMOUR is the damage, with a
 * minimum of 1 by default. Points left after felling the target may carry over to another foe.
 */

import { D6 } from '../../../dice/roll.js';
import { applyDefences, dealDamage } from '../../../engine/rules/damage.js';
import { afterReduction, Forecast } from '../../../engine/rules/forecast.js';
import { atLeastZero } from '../../../engine/rules/integers.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import { Counter } from '../../../engine/state/counters.js';
import type { SmartWeapon } from './combatant.js';
import type { SmartFight, SmartState } from './state.js';

export const armourOf = (state: SmartState, who: number): number =>
  Math.min(atLeastZero(state.armour[who]), state.rules.maxArmour);

const armourAgainst = (state: SmartState, who: number, { ignoresArmour }: SmartWeapon): number =>
  ignoresArmour ? 0 : armourOf(state, who);

/** Subtracts ARMOUR. Damage that defences have cancelled or turned into healing is not raised to the minimum. */
export function applyArmour(state: SmartState, armour: number, points: number): number {
  const { minimumDamage } = state.rules;
  return points <= 0 ? points : minimumDamage + atLeastZero(points - armour - minimumDamage);
}

export const skillWith = (state: SmartState, who: number, weapon: SmartWeapon): number =>
  state.skill[who] + state.toHit[who] + state.bonusOf(weapon);

export function attackSkill(fight: SmartFight, who: number, weapon: SmartWeapon, target: number): number {
  const exposure = fight.hasDefences ? fight.defenceAgainst(target, weapon.tags).toBeHit : 0;
  return skillWith(fight.state, who, weapon) + exposure;
}

/** Rolls one attack and applies its damage. Returns true on a hit. */
export function attack(fight: SmartFight, who: number, weapon: SmartWeapon, target: number): boolean {
  const { state, counters, hitHooks } = fight;
  const { counterRow, skillCounter } = state.combatants[who];
  const skill = attackSkill(fight, who, weapon, target);
  const roll = fight.dice.roll(D6);
  counters[counterRow + Counter.Attacks]++;
  counters[skillCounter]++;
  fight.events?.struck(who, target, weapon, skill, roll);
  if (roll > skill) return false;
  const victim = hitHooks === null ? target : hitHooks.victimOfHit(who, target, weapon, roll, false);
  if (victim === NOBODY) return false;
  if (victim === target) counters[counterRow + Counter.Hits]++;
  const carried = applyHit(fight, who, weapon, victim, weapon.isHarmless ? 0 : roll);
  if (carried > 0) carryOver(fight, who, weapon, carried, roll);
  return victim === target;
}

/** Deals the damage of a hit that is worth `points`. Returns the points that carry over to another foe. */
function applyHit(fight: SmartFight, who: number, weapon: SmartWeapon, victim: number, points: number): number {
  const { state } = fight;
  // A defence can raise the damage, and then even fewer points than the victim's HP may leave some over.
  const mayCarryOver = state.combatants[who].carriesDamageOver && (points > state.hp[victim] || fight.hasDefences);
  const carried = mayCarryOver ? carryOverPoints(fight, who, weapon, victim, points) : 0;
  const damage = applyDefences(fight, victim, points - carried, weapon.tags);
  const armour = armourAgainst(state, victim, weapon);
  if (damage > 0) fight.events?.landed(victim, damage + carried, weapon.ignoresArmour ? null : armour, carried);
  fight.hitHooks?.hit(who, victim, weapon, false);
  // A blow that carries over leaves its victim at exactly 0, even if a defence has raised the damage past that.
  const afterArmour =
    carried > 0 ? state.hp[victim] + state.reductionAgainst(victim, weapon.tags) : applyArmour(state, armour, damage);
  dealDamage(fight, who, victim, afterArmour, weapon.tags);
  // A reaction may have kept the victim standing, and then nothing carries over.
  return carried === 0 || state.isStanding(victim) ? 0 : carried;
}

/** Deals the points that a hit has left to one foe after another, until they run out. */
function carryOver(fight: SmartFight, who: number, weapon: SmartWeapon, carried: number, roll: number): void {
  const { attacks, hitHooks } = fight;
  for (let points = carried; points > 0; ) {
    const target = attacks.nextTarget(who, weapon, points);
    if (target === NOBODY) return;
    // The caller's `endAttack` undoes this too.
    hitHooks?.beginAttack(who, target, true);
    const victim = hitHooks?.victimOfHit(who, target, weapon, roll, false) ?? target;
    if (victim === NOBODY) return;
    points = applyHit(fight, who, weapon, victim, points);
  }
}

/** Returns the points left after felling a foe, or 0 if none are left or no other foe is standing. */
function carryOverPoints(fight: SmartFight, who: number, weapon: SmartWeapon, victim: number, points: number): number {
  const { state } = fight;
  const pointsToFell =
    armourAgainst(state, victim, weapon) + state.reductionAgainst(victim, weapon.tags) + state.hp[victim];
  let needed = pointsToFell;
  if (fight.hasDefences) {
    const defences = fight.defenceAgainst(victim, weapon.tags);
    for (needed = 1; needed < points && defences.applyTo(needed) < pointsToFell; ) needed++;
  }
  if (points <= needed || !state.isStanding(victim)) return 0;
  return state.areFoes(who, victim) && state.standing[state.combatants[victim].side] > 1 ? points - needed : 0;
}

/** Returns the cached forecast of a hit worth `min` to `max` points, where each value has probability `chance`. */
function forecastPointRange(
  fight: SmartFight,
  weapon: SmartWeapon,
  target: number,
  min: number,
  max: number,
  chance: number,
): Forecast {
  const { state } = fight;
  const reduction = state.reductionAgainst(target, weapon.tags);
  const armour = armourAgainst(state, target, weapon);
  const defences = fight.defenceAgainst(target, weapon.tags);
  // The multipliers keep the numbers apart: there are fewer than 8 points, and ARMOUR is below 2^12.
  const kind = weapon.isHarmless ? 2 : Number(chance === 1);
  const key = defences.forecastKey(((reduction * 2 ** 12 + armour) * 8 + max) * 3 + kind);
  const cached = state.forecasts.get(key);
  if (cached !== undefined) return cached;
  const outcomes = Array.from({ length: max - min + 1 }, (_, index) => {
    const points = defences.applyTo(weapon.isHarmless ? 0 : min + index);
    return [afterReduction(applyArmour(state, armour, points), reduction), chance] as const;
  });
  const forecast = new Forecast(fight.nextForecastId(), outcomes.length * chance, outcomes);
  state.forecasts.set(key, forecast);
  return forecast;
}

export function forecastAttack(fight: SmartFight, who: number, weapon: SmartWeapon, target: number): Forecast {
  const highestHit = Math.min(D6.max, atLeastZero(attackSkill(fight, who, weapon, target)));
  return forecastPointRange(fight, weapon, target, 1, highestHit, 1 / D6.sides);
}

export const forecastCarryOver = (fight: SmartFight, weapon: SmartWeapon, points: number, target: number): Forecast =>
  forecastPointRange(fight, weapon, target, points, points, 1);
