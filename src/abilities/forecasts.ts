import { Forecast, reduced } from '../engine/forecast.js';
import type { Ability, Effect } from './ability.js';
import { getsPastResistance, mayResist } from './effects.js';
import type { AbilityHost } from './host.js';
import { Does, Whom } from './spec.js';
import { isWardedOff } from './targets.js';

/** What abilities can be expected to do. */

/** Chances to resist that differ by less than one part in this many share a forecast. */
const GRAIN = 720;

export function chanceToResist(
  host: AbilityHost,
  { resist, owner, allTags, whom }: Ability,
  target: number,
  bonus = 0,
): number {
  if (resist === null || !mayResist(host, whom, target)) return 0;
  return host.chanceToPass(target, resist, owner, bonus + host.guardAgainst(target, allTags).resist);
}

/** More than any armour stops. */
const HUGE_BLOW = 2 ** 12;

/** Of a `Damage` effect, or of one round of it, on one who has this chance that it is resisted. */
export function forecastDamage(host: AbilityHost, effect: Effect, target: number, resists: number): Forecast {
  const { ability, amount, forecasts, tags } = effect;
  const reduction = Math.max(0, host.damageReduction[target]);
  const stopped = HUGE_BLOW - host.afterArmour(ability, target, HUGE_BLOW);
  const guard = host.guardAgainst(target, tags);
  const halves = getsPastResistance(effect, guard);
  const softening = (reduction * HUGE_BLOW + stopped) * 2 + Number(halves);
  const key = guard.keyWith(softening * (GRAIN + 1) + Math.round(resists * GRAIN));
  const known = forecasts.get(key);
  if (known !== undefined) return known;
  const resisted = Math.round(resists * GRAIN) / GRAIN;
  const through = (damage: number): number => reduced(host.afterArmour(ability, target, damage), reduction);
  const outcomes = [...amount.probabilities].flatMap((chance, at): [number, number][] => [
    [through(guard.applyTo(amount.min + at)), chance * (1 - resisted)],
    [halves ? through(guard.applyTo(amount.min + at) >> 1) : 0, chance * resisted],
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
    const times =
      host.chanceOfForm(ability, form) *
      repeat *
      (ability.area < 0 ? Math.min(targets, foes) : Math.min(2 * targets, foes));
    for (let index = 0; index < effects.length && times > 0; index++) {
      if (!effects[index].onSelf) damage += times * meanOf(host, effects[index], target, resists);
    }
  }
  return damage;
}

/** An effect that has a condition is taken to happen half of the time. */
function meanOf(host: AbilityHost, effect: Effect, target: number, resists: number): number {
  const { does, rounds, ability, amount, eachRound, condition } = effect;
  const share = condition === null ? 1 : 0.5;
  const ticks = Math.max(1, Math.min(rounds, ROUNDS_COUNTED));
  if (does === Does.Damage) return share * ticks * forecastDamage(host, effect, target, resists).mean;
  const lands = isWardedOff(host.abilities, effect, target) ? 0 : share * (1 - resists);
  if (does === Does.TakeOut || does === Does.Kill) return lands * Math.max(0, host.hp[target]);
  if (eachRound.length > 0 && eachRound[0].does === Does.Damage)
    return lands * ticks * forecastDamage(host, eachRound[0], target, 0).mean;
  const weapon = does === Does.Attack ? host.readyWeapon(ability.owner, target, effect.weapon) : null;
  return weapon === null ? 0 : lands * amount.mean * host.forecast(ability.owner, weapon, target, 0).mean;
}
