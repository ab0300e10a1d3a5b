import { D6 } from '../../dice/roll.js';
import { Forecast } from '../../engine/forecast.js';
import { hurt } from '../../engine/harm.js';
import { Count } from '../../engine/ledger.js';
import { atLeastZero } from '../../engine/whole-numbers.js';
import type { SmartState } from './state.js';

const armourOf = (fight: SmartState, who: number): number =>
  Math.min(atLeastZero(fight.armour[who]), fight.rules.mostArmour);

export const lessArmour = (fight: SmartState, target: number, points: number): number =>
  fight.rules.minimumDamage + atLeastZero(points - armourOf(fight, target) - fight.rules.minimumDamage);

const hitsOn = (fight: SmartState, who: number): number => fight.skill[who] + fight.bonus[who];

export function blow(fight: SmartState, who: number, target: number): void {
  const { ledger } = fight;
  const { row, skillCell } = fight.combatants[who];
  const skill = hitsOn(fight, who);
  const roll = fight.dice.roll(D6);
  ledger[row + Count.Attacks]++;
  ledger[skillCell]++;
  fight.events?.struck(who, target, skill, roll);
  if (roll > skill) return;
  ledger[row + Count.Hits]++;
  land(fight, who, target, roll);
}

/** What is left after a victim's ARMOUR and RESILIENCE goes on to another; otherwise the whole blow lands. */
function land(fight: SmartState, who: number, first: number, roll: number): void {
  let victim = first;
  let points = roll;
  for (;;) {
    const carried = fight.combatants[who].carriesOver ? carriedPast(fight, who, victim, points) : 0;
    fight.events?.landed(victim, points, armourOf(fight, victim), carried);
    fight.hooks?.hit(who, victim, 0);
    hurt(fight, who, victim, lessArmour(fight, victim, points - carried));
    if (carried === 0) return;
    victim = fight.nextTarget(who, fight.combatants[who].weapons[0], carried);
    points = carried;
  }
}

function carriedPast(fight: SmartState, who: number, victim: number, points: number): number {
  const surplus = points - armourOf(fight, victim) - atLeastZero(fight.damageReduction[victim]) - fight.hp[victim];
  if (surplus < 1 || !fight.isStanding(victim)) return 0;
  const { side } = fight.combatants[victim];
  return side !== fight.combatants[who].side && fight.standing[side] > 1 ? surplus : 0;
}

/** Of a blow that is worth from `least` to `most` points, each with this chance. */
function forecastPoints(fight: SmartState, target: number, least: number, most: number, chance: number): Forecast {
  const reduction = Math.min(D6.max, atLeastZero(fight.damageReduction[target]));
  const key = (((reduction * 8 + Math.min(D6.max, armourOf(fight, target))) * 8 + most) << 1) + Number(chance === 1);
  const known = fight.forecasts[key];
  if (known !== undefined) return known;
  const outcomes = Array.from(
    { length: most - least + 1 },
    (_, at) => [lessArmour(fight, target, least + at) - reduction, chance] as const,
  );
  fight.forecasts[key] = new Forecast(fight.nextForecastId(), outcomes.length * chance, outcomes);
  return fight.forecasts[key];
}

export const forecastBlow = (fight: SmartState, who: number, target: number): Forecast =>
  forecastPoints(fight, target, 1, Math.min(D6.max, atLeastZero(hitsOn(fight, who))), 1 / D6.sides);

export const forecastCarried = (fight: SmartState, points: number, target: number): Forecast =>
  forecastPoints(fight, target, points, points, 1);
