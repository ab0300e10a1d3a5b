import { Forecast } from '../engine/forecast.js';
import type { Ability, Effect } from './ability.js';
import { getsPastResistance } from './effects.js';
import type { AbilityHost } from './host.js';
import { Does, Whom } from './spec.js';

/** What abilities can be expected to do. */

/** Chances to resist that differ by less than one part in this many share a forecast. */
const GRAIN = 720;

export function chanceToResist(host: AbilityHost, { resist, owner }: Ability, target: number): number {
  return resist === null || !host.isStanding(target) ? 0 : host.chanceToPass(target, resist, owner);
}

/** Of a `Damage` effect, or of one round of it, on one who has this chance that it is resisted. */
export function forecastDamage(
  host: AbilityHost,
  ability: Ability,
  effect: Effect,
  target: number,
  resists: number,
): Forecast {
  const { amount, forecasts } = effect;
  const reduction = Math.min(amount.max, Math.max(0, host.damageReduction[target]));
  const stopped = amount.max - host.afterArmour(ability, target, amount.max);
  const key = (reduction * (amount.max + 1) + stopped) * (GRAIN + 1) + Math.round(resists * GRAIN);
  const known = forecasts.get(key);
  if (known !== undefined) return known;
  const resisted = Math.round(resists * GRAIN) / GRAIN;
  const through = (damage: number): number => (damage > 0 ? host.afterArmour(ability, target, damage) - reduction : 0);
  const outcomes = [...amount.probabilities].flatMap((chance, at): [number, number][] => [
    [through(amount.min + at), chance * (1 - resisted)],
    [getsPastResistance(ability, effect) ? through((amount.min + at) >> 1) : 0, chance * resisted],
  ]);
  const forecast = new Forecast(host.nextForecastId(), 1, outcomes);
  forecasts.set(key, forecast);
  return forecast;
}

/** How many rounds of lasting damage count toward what one use can be expected to deal. */
const ROUNDS_COUNTED = 3;

/** The damage that an ability can expect to deal to its foes, were they all like `target`. */
export function expectedDamage(host: AbilityHost, ability: Ability, target: number): number {
  if (!ability.harms || ability.whom === Whom.Allies || ability.whom === Whom.Fallen) return 0;
  // The target counts even if it has just fallen, as it may have when it takes a simultaneous turn.
  const foes = Math.max(1, host.standing[host.combatants[target].side]);
  const resists = chanceToResist(host, ability, target);
  let damage = 0;
  for (let form = 0; form < ability.forms.length; form++) {
    const { targets, repeat, effects } = ability.forms[form];
    const times = host.chanceOfForm(ability, form) * repeat * Math.min(targets, foes);
    for (let index = 0; index < effects.length && times > 0; index++) {
      if (!effects[index].onSelf) damage += times * meanOf(host, ability, effects[index], target, resists);
    }
  }
  return damage;
}

function meanOf(host: AbilityHost, ability: Ability, effect: Effect, target: number, resists: number): number {
  if (effect.does === Does.Damage)
    return (
      forecastDamage(host, ability, effect, target, resists).mean * Math.max(1, Math.min(effect.rounds, ROUNDS_COUNTED))
    );
  const weapon = effect.does === Does.Attack ? host.readyWeapon(ability.owner, target) : null;
  return weapon === null
    ? 0
    : (1 - resists) * effect.amount.mean * host.forecast(ability.owner, weapon, target, 0).mean;
}
