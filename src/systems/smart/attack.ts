import { D6 } from '../../dice/roll.js';
import { NOBODY } from '../../engine/combatant.js';
import { Forecast, reduced } from '../../engine/forecast.js';
import { defended, hurt } from '../../engine/harm.js';
import { Count } from '../../engine/ledger.js';
import { atLeastZero } from '../../engine/whole-numbers.js';
import type { Blow } from './combatant.js';
import type { SmartState } from './state.js';

const armourOf = (fight: SmartState, who: number): number =>
  Math.min(atLeastZero(fight.armour[who]), fight.rules.mostArmour);

/** What defences have stopped whole, or turned into healing, is not raised to the minimum. */
export const lessArmour = (fight: SmartState, target: number, points: number): number =>
  points <= 0
    ? points
    : fight.rules.minimumDamage + atLeastZero(points - armourOf(fight, target) - fight.rules.minimumDamage);

export const hitsOn = (fight: SmartState, who: number, { bonus }: Blow): number =>
  fight.skill[who] + fight.bonus[who] + bonus;

/** Returns whether it hit. */
export function strike(fight: SmartState, who: number, blow: Blow, target: number): boolean {
  const { ledger, blowHooks } = fight;
  const { row, skillCell } = fight.combatants[who];
  const skill = hitsOn(fight, who, blow);
  const roll = fight.dice.roll(D6);
  ledger[row + Count.Attacks]++;
  ledger[skillCell]++;
  fight.events?.struck(who, target, blow, skill, roll);
  if (roll > skill || blowHooks?.parries(who, target, blow, roll, false)) return false;
  ledger[row + Count.Hits]++;
  land(fight, who, blow, target, roll);
  return true;
}

/** What is left after a victim's ARMOUR and RESILIENCE goes on to another; otherwise the whole blow lands. */
function land(fight: SmartState, who: number, blow: Blow, first: number, roll: number): void {
  const { blowHooks } = fight;
  let points = roll;
  for (let victim = first; victim !== NOBODY; victim = fight.nextTarget(who, blow, points)) {
    if (blowHooks !== null && victim !== first) {
      // This is undone with the rest, when the blow is over.
      blowHooks.engage(who, victim, true);
      if (blowHooks.parries(who, victim, blow, roll, false)) return;
    }
    const carried = fight.combatants[who].carriesOver ? carriedPast(fight, who, blow, victim, points) : 0;
    const left = defended(fight, victim, points - carried, blow.tags);
    if (left > 0) fight.events?.landed(victim, left + carried, armourOf(fight, victim), carried);
    blowHooks?.hit(who, victim, blow, false);
    hurt(fight, who, victim, lessArmour(fight, victim, left), blow.tags);
    // One who stays standing after all has stopped the blow.
    if (carried === 0 || fight.isStanding(victim)) return;
    points = carried;
  }
}

function carriedPast(fight: SmartState, who: number, { tags }: Blow, victim: number, points: number): number {
  const toFell = armourOf(fight, victim) + atLeastZero(fight.damageReduction[victim]) + fight.hp[victim];
  let needed = toFell;
  if (fight.hasDefences) {
    const guard = fight.guardAgainst(victim, tags);
    for (needed = 1; needed < points && guard.applyTo(needed) < toFell; ) needed++;
  }
  if (points <= needed || !fight.isStanding(victim)) return 0;
  const { side } = fight.combatants[victim];
  return side !== fight.combatants[who].side && fight.standing[side] > 1 ? points - needed : 0;
}

/** Of a blow that is worth from `least` to `most` points, each with this chance. */
function forecastPoints(
  fight: SmartState,
  { tags }: Blow,
  target: number,
  least: number,
  most: number,
  chance: number,
): Forecast {
  const reduction = atLeastZero(fight.damageReduction[target]);
  const armour = armourOf(fight, target);
  const guard = fight.guardAgainst(target, tags);
  const key = guard.keyWith(((reduction * 2 ** 12 + armour) * 8 + most) * 2 + Number(chance === 1));
  const known = fight.forecasts.get(key);
  if (known !== undefined) return known;
  const outcomes = Array.from(
    { length: most - least + 1 },
    (_, at) => [reduced(lessArmour(fight, target, guard.applyTo(least + at)), reduction), chance] as const,
  );
  const forecast = new Forecast(fight.nextForecastId(), outcomes.length * chance, outcomes);
  fight.forecasts.set(key, forecast);
  return forecast;
}

export const forecastBlow = (fight: SmartState, who: number, blow: Blow, target: number): Forecast =>
  forecastPoints(fight, blow, target, 1, Math.min(D6.max, atLeastZero(hitsOn(fight, who, blow))), 1 / D6.sides);

export const forecastCarried = (fight: SmartState, blow: Blow, points: number, target: number): Forecast =>
  forecastPoints(fight, blow, target, points, points, 1);
