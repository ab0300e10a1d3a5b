/** Damage distributions and expected values for abilities, which the AI uses to score them. */

import { afterReduction, Forecast } from '../../engine/rules/forecast.js';
import { EffectKind } from '../spec/ability-spec.js';
import { TARGET_TRAITS } from '../spec/traits.js';
import type { Ability, Effect } from './ability.js';
import type { AbilityFightView } from './ability-fight.js';
import { isHalvedByResisting, mayResist } from './effects/apply-effects.js';
import { afterArmour } from './effects/armour.js';
import { isImmuneTo, weaponForEffect } from './would-change.js';

/** The chance to resist is rounded to this many steps, so that similar chances share one cached forecast. */
const RESIST_STEPS = 720;

export function chanceToResist(fight: AbilityFightView, ability: Ability, target: number, bonus = 0): number {
  const { resist, owner, tagsOnTarget } = ability;
  if (resist === null || !mayResist(fight.state, ability, target)) return 0;
  return fight.ruleset.chanceToPass(target, resist, owner, bonus + fight.defenceAgainst(target, tagsOnTarget).resist);
}

/** This is more than any armour stops, so passing it through `afterArmour` measures the armour. */
const HUGE_DAMAGE = 2 ** 12;

/** Returns the damage distribution of a `Damage` effect, or of one round of it. Results are cached on the effect. */
export function forecastDamage(
  fight: AbilityFightView,
  effect: Effect,
  target: number,
  resistChance: number,
): Forecast {
  const { amount, forecasts, tags } = effect;
  const reduction = fight.state.reductionAgainst(target, tags);
  const armour = HUGE_DAMAGE - afterArmour(fight, effect, target, HUGE_DAMAGE);
  const defence = fight.defenceAgainst(target, tags);
  const halves = isHalvedByResisting(effect, defence);
  const resistStep = Math.round(resistChance * RESIST_STEPS);
  // Each multiplier exceeds the range of the number added after it, so different inputs get different keys.
  const mitigationKey = (reduction * HUGE_DAMAGE + armour) * 2 + Number(halves);
  const key = defence.forecastKey(mitigationKey * (RESIST_STEPS + 1) + resistStep);
  const cached = forecasts.get(key);
  if (cached !== undefined) return cached;
  const roundedChance = resistStep / RESIST_STEPS;
  const mitigate = (damage: number): number => afterReduction(afterArmour(fight, effect, target, damage), reduction);
  const outcomes = [...amount.probabilities].flatMap((chance, offset): [number, number][] => [
    [mitigate(defence.applyTo(amount.min + offset)), chance * (1 - roundedChance)],
    [halves ? mitigate(defence.applyTo(amount.min + offset) >> 1) : 0, chance * roundedChance],
  ]);
  const forecast = new Forecast(fight.nextForecastId(), 1, outcomes);
  forecasts.set(key, forecast);
  return forecast;
}

/** At most this many rounds of lasting damage count toward the expected damage of one use. */
const MAX_ROUNDS_COUNTED = 3;

/** Estimates the total damage that one use of an ability deals, assuming that every foe is like `target`. */
export function expectedDamage(fight: AbilityFightView, ability: Ability, target: number): number {
  if (!ability.harms || TARGET_TRAITS[ability.targetKind].reaches === 'allies') return 0;
  // The target counts even if it has just fallen, which can happen when turns are simultaneous.
  const foes = Math.max(1, fight.state.standing[fight.state.combatants[target].side]);
  const resistChance = chanceToResist(fight, ability, target);
  let damage = 0;
  for (let form = 0; form < ability.forms.length; form++) {
    const { targets, repeat, effects } = ability.forms[form];
    // An area is assumed to catch one more foe for each target, if it can.
    const foesCaught = Math.min(Math.min(2, ability.areaTargets) * targets, foes);
    const applications = fight.abilities.uses.chanceOfForm(ability, form) * repeat * foesCaught;
    for (let index = 0; index < effects.length && applications > 0; index++) {
      if (!effects[index].onSelf)
        damage += applications * expectedEffectDamage(fight, effects[index], target, resistChance);
    }
  }
  return damage;
}

/** An effect that has a condition is assumed to apply half of the time. */
function expectedEffectDamage(fight: AbilityFightView, effect: Effect, target: number, resistChance: number): number {
  const { kind, rounds, ability, amount, eachRound, condition } = effect;
  const conditionChance = condition === null ? 1 : 0.5;
  const ticks = Math.max(1, Math.min(rounds, MAX_ROUNDS_COUNTED));
  const applyChance = isImmuneTo(fight, effect, target) ? 0 : conditionChance * (1 - resistChance);
  switch (kind) {
    case EffectKind.Damage:
      return conditionChance * ticks * forecastDamage(fight, effect, target, resistChance).mean;
    case EffectKind.TakeOut:
    case EffectKind.Kill:
      return applyChance * Math.max(0, fight.state.hp[target]);
    case EffectKind.State:
      if (eachRound.length === 0 || eachRound[0].kind !== EffectKind.Damage) return 0;
      return applyChance * ticks * forecastDamage(fight, eachRound[0], target, 0).mean;
    case EffectKind.Attack: {
      const weapon = weaponForEffect(fight, effect, target);
      if (weapon === null) return 0;
      return applyChance * amount.mean * fight.attacks.forecast(ability.owner, weapon, target).mean;
    }
    case EffectKind.Heal:
    case EffectKind.LoseTurns:
    case EffectKind.Modify:
    case EffectKind.Summon:
    case EffectKind.End:
    case EffectKind.Push:
    case EffectKind.Pull:
    case EffectKind.Teleport:
    case EffectKind.Drain:
    case EffectKind.Corrode:
    case EffectKind.Leave:
    case EffectKind.Prevent:
      return 0;
  }
}
