import { afterReduction, Forecast } from '../../engine/rules/forecast.js';
import { EffectKind, TargetKind } from '../spec/ability-spec.js';
import type { Ability, Effect } from './ability.js';
import { isHalvedByResisting, mayResist } from './effects/apply-effects.js';
import type { AbilityHost } from './host.js';
import { isImmuneTo } from './targets.js';

/** Damage distributions and expected values for abilities, which the AI uses to score them. */

/** The chance to resist is rounded to this many steps, so that similar chances share one cached forecast. */
const RESIST_STEPS = 720;

export function chanceToResist(
  host: AbilityHost,
  { resist, owner, allTags, targetKind }: Ability,
  target: number,
  bonus = 0,
): number {
  if (resist === null || !mayResist(host, targetKind, target)) return 0;
  return host.chanceToPass(target, resist, owner, bonus + host.defenceAgainst(target, allTags).resist);
}

/** This is more than any armour stops, so passing it through `afterArmour` measures the armour. */
const HUGE_DAMAGE = 2 ** 12;

/** Returns the damage distribution of a `Damage` effect, or of one round of it. Results are cached on the effect. */
export function forecastDamage(host: AbilityHost, effect: Effect, target: number, resistChance: number): Forecast {
  const { ability, amount, forecasts, tags } = effect;
  const reduction = Math.max(0, host.damageReduction[target]);
  const armour = HUGE_DAMAGE - host.afterArmour(ability, target, HUGE_DAMAGE);
  const defence = host.defenceAgainst(target, tags);
  const halves = isHalvedByResisting(effect, defence);
  const mitigationKey = (reduction * HUGE_DAMAGE + armour) * 2 + Number(halves);
  const key = defence.forecastKey(mitigationKey * (RESIST_STEPS + 1) + Math.round(resistChance * RESIST_STEPS));
  const cached = forecasts.get(key);
  if (cached !== undefined) return cached;
  const roundedChance = Math.round(resistChance * RESIST_STEPS) / RESIST_STEPS;
  const mitigate = (damage: number): number => afterReduction(host.afterArmour(ability, target, damage), reduction);
  const outcomes = [...amount.probabilities].flatMap((chance, offset): [number, number][] => [
    [mitigate(defence.applyTo(amount.min + offset)), chance * (1 - roundedChance)],
    [halves ? mitigate(defence.applyTo(amount.min + offset) >> 1) : 0, chance * roundedChance],
  ]);
  const forecast = new Forecast(host.nextForecastId(), 1, outcomes);
  forecasts.set(key, forecast);
  return forecast;
}

/** At most this many rounds of lasting damage count toward the expected damage of one use. */
const MAX_ROUNDS_COUNTED = 3;

/** Estimates the total damage that one use of an ability deals, assuming that every foe is like `target`. */
export function expectedDamage(host: AbilityHost, ability: Ability, target: number): number {
  if (!ability.harms || ability.targetKind === TargetKind.Allies || ability.targetKind === TargetKind.Fallen) return 0;
  // The target counts even if it has just fallen, which can happen when turns are simultaneous.
  const foes = Math.max(1, host.standing[host.combatants[target].side]);
  const resistChance = chanceToResist(host, ability, target);
  let damage = 0;
  for (let form = 0; form < ability.forms.length; form++) {
    const { targets, repeat, effects } = ability.forms[form];
    const applications =
      host.chanceOfForm(ability, form) *
      repeat *
      // An area is assumed to catch one more foe for each target.
      (ability.area < 0 ? Math.min(targets, foes) : Math.min(2 * targets, foes));
    for (let index = 0; index < effects.length && applications > 0; index++) {
      if (!effects[index].onSelf)
        damage += applications * expectedEffectDamage(host, effects[index], target, resistChance);
    }
  }
  return damage;
}

/** An effect that has a condition is assumed to apply half of the time. */
function expectedEffectDamage(host: AbilityHost, effect: Effect, target: number, resistChance: number): number {
  const { kind, rounds, ability, amount, eachRound, condition } = effect;
  const conditionChance = condition === null ? 1 : 0.5;
  const ticks = Math.max(1, Math.min(rounds, MAX_ROUNDS_COUNTED));
  if (kind === EffectKind.Damage)
    return conditionChance * ticks * forecastDamage(host, effect, target, resistChance).mean;
  const applyChance = isImmuneTo(host.abilities, effect, target) ? 0 : conditionChance * (1 - resistChance);
  if (kind === EffectKind.TakeOut || kind === EffectKind.Kill) return applyChance * Math.max(0, host.hp[target]);
  if (eachRound.length > 0 && eachRound[0].kind === EffectKind.Damage)
    return applyChance * ticks * forecastDamage(host, eachRound[0], target, 0).mean;
  const weapon = kind === EffectKind.Attack ? host.readyWeapon(ability.owner, target, effect.weapon) : null;
  return weapon === null ? 0 : applyChance * amount.mean * host.forecast(ability.owner, weapon, target, 0).mean;
}
