/**
 * Estimates the probability that a condition will be met in an event that has not happened yet. A condition on a future
 * roll gets a computed or fixed probability. One on the fight's state is tested exactly or, while `isTypical` is set,
 * gets its probability at a typical moment. The parts of a compound condition are treated as independent:
 *
 * P(all) = product of p, and P(any) = 1 − product of (1 − p)
 */

import type { Ability, Effect } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { isMet } from '../../abilities/runtime/conditions.js';
import { EventContext } from '../../abilities/runtime/event-context.js';
import { chanceToResist } from '../../abilities/runtime/forecasts.js';
import { isImmuneTo, mayReactWith } from '../../abilities/runtime/would-change.js';
import { EffectKind, TargetKind, Trigger } from '../../abilities/spec/ability-spec.js';
import { penaltyForDamage } from '../../abilities/spec/sheet-queries.js';
import type { StateView } from '../../engine/fight-view.js';
import type { Forecast } from '../../engine/rules/forecast.js';
import { type Condition, ConditionKind } from '../../engine/setup/condition.js';
import { NOBODY, type Weapon } from '../../engine/state/combatant.js';

/** The fraction of hits that are assumed to be critical. */
const CRITICAL_CHANCE = 0.05;
/** The probability given to a condition that cannot be predicted. */
const UNKNOWN_CHANCE = 0.5;

/** Returns the typical fraction of HP of a target that meets the condition: half of any `hp_below` limit on it. */
function typicalHpFraction(condition: Condition | null, isAboutTarget: boolean): number {
  if (condition === null) return 1;
  const { kind, value, parts } = condition;
  if (kind === ConditionKind.HpBelow) return isAboutTarget ? value / 2 : 1;
  if (kind !== ConditionKind.All && kind !== ConditionKind.Target) return 1;
  const arePartsAboutTarget = kind === ConditionKind.Target ? !isAboutTarget : isAboutTarget;
  return Math.min(1, ...parts.map((part) => typicalHpFraction(part, arePartsAboutTarget)));
}

export class ConditionEstimator {
  /**
   * These two describe the hypothetical attack: its tags, and the metres of the move that comes before it.
   * `ActionEvaluator` sets them as it scores an attack, and resets them in `refresh`.
   */
  readonly context = new EventContext();
  plannedMove = 0;
  /** The forecast of the attack whose triggers are being scored, if any. */
  hit: Forecast | null = null;
  /** True until `ActionEvaluator` has measured each ability's typical rate, which it does before the first fight. */
  isTypical = true;
  private readonly state: StateView;

  constructor(private readonly fight: AbilityFightView) {
    this.state = fight.state;
  }

  /** Returns the chance that an ability's own condition is met. */
  abilityChance(ability: Ability, target: number): number {
    return this.chanceOf(ability.condition, ability, ability.owner, target);
  }

  /** Returns the chance that an effect's condition is met, for a target who has resisted only if `context` says so. */
  conditionChance({ condition, ability }: Effect, target: number): number {
    return this.chanceOf(condition, ability, ability.owner, target);
  }

  /** Returns the chance that an effect applies in full, allowing for defences and for the target resisting. */
  effectChance(effect: Effect, target: number, resistChance: number): number {
    const { context, fight } = this;
    if (effect.ignoresResisting) return this.conditionChance(effect, target);
    if (fight.hasDefences && isImmuneTo(fight, effect, effect.onSelf ? effect.ability.owner : target)) return 0;
    let chance = (1 - resistChance) * this.conditionChance(effect, target);
    if (effect.dependsOnResisted) {
      context.resisted = true;
      chance += resistChance * this.conditionChance(effect, target);
      context.resisted = false;
    }
    return chance;
  }

  /** Returns the fraction of HP that the target typically has left: below 1 if the effect needs a wounded target. */
  hpFractionFor({ condition, ability }: Effect): number {
    if (!this.isTypical) return 1;
    return Math.min(typicalHpFraction(condition, false), typicalHpFraction(ability.condition, false));
  }

  /** Returns the chance that a trigger stops `who` from being knocked out. A trigger with limited uses counts half. */
  chanceToStayStanding(who: number, damage: number): number {
    const { owned, uses } = this.fight.abilities;
    let fallChance = 1;
    for (let index = 0; index < owned[who].length; index++) {
      const ability = owned[who][index];
      if (ability.when === Trigger.AboutToFall && uses.isReady(ability))
        fallChance *= 1 - this.chanceToPrevent(ability, who, damage) * (ability.isLimited ? 0.5 : 1);
    }
    return 1 - fallChance;
  }

  /**
   * Returns the chance that an attack or an ability gets past the reactions of `target`. One that wears out is left out,
   * since using it up is progress.
   */
  chanceToGetThrough(attacker: number, target: number, blow: Ability | Weapon): number {
    const { fight, state, context } = this;
    if (!state.areFoes(attacker, target) || !fight.abilities.hasTrigger(target, Trigger.AboutToBeHit)) return 1;
    const outerTags = context.tags;
    context.tags = 'allTags' in blow ? blow.allTags : blow.tags;
    let chance = 1;
    for (const reaction of fight.abilities.owned[target]) {
      if (reaction.when !== Trigger.AboutToBeHit || !reaction.answers(blow) || !mayReactWith(state, reaction)) continue;
      const wearsOut = reaction.isLimited || reaction.forms[0].effects.some(({ kind }) => kind === EffectKind.End);
      if (!wearsOut && fight.abilities.uses.isReady(reaction)) chance *= 1 - this.chanceToPrevent(reaction, attacker);
    }
    context.tags = outerTags;
    return chance;
  }

  /** `other` is whom the reaction's conditions take as their target. */
  private chanceToPrevent(reaction: Ability, other: number, damage = 0): number {
    const prevention = reaction.forms[0].effects.find(({ kind }) => kind === EffectKind.Prevent);
    if (prevention === undefined) return 0;
    const roller = reaction.targetKind === TargetKind.Self ? reaction.owner : other;
    const resistChance = chanceToResist(this.fight, reaction, roller, -penaltyForDamage(reaction, damage));
    return reaction.chance * this.abilityChance(reaction, other) * this.effectChance(prevention, roller, resistChance);
  }

  /** Returns the chance that a condition, which is written somewhere in `ability`, is met for `user`. */
  chanceOf(condition: Condition | null, ability: Ability, user: number, target: number): number {
    if (condition === null) return 1;
    const { fight, state, context } = this;
    const { kind, parts, value } = condition;
    switch (kind) {
      case ConditionKind.All:
        return this.chanceOfAll(parts, ability, user, target);
      case ConditionKind.Not:
        return 1 - this.chanceOfAll(parts, ability, user, target);
      case ConditionKind.Target:
        return target === NOBODY ? 0 : this.chanceOfAll(parts, ability, target, user);
      case ConditionKind.Any: {
        let noneChance = 1;
        for (let index = 0; index < parts.length; index++)
          noneChance *= 1 - this.chanceOf(parts[index], ability, user, target);
        return 1 - noneChance;
      }
      case ConditionKind.Critical:
        return CRITICAL_CHANCE;
      case ConditionKind.Dead:
        return UNKNOWN_CHANCE;
      case ConditionKind.DamageAtLeast:
        return this.chanceOfDamage(ability, value);
      case ConditionKind.DamageAtMost:
        return 1 - this.chanceOfDamage(ability, value + 1);
      case ConditionKind.HurtThisTurn:
        // The hit that sets off a trigger may itself deal enough.
        if (!this.isTypical && this.chanceNow(condition, user, target) === 1) return 1;
        return this.isTypical || ability.trigger.details.includes('damage') ? UNKNOWN_CHANCE : 0;
      case ConditionKind.FailedBy: {
        // Failing by at least `value` is failing with a bonus of `value - 1`. The result is conditional on a failure.
        const failChance = context.resisted || target === NOBODY ? 0 : 1 - chanceToResist(fight, ability, target);
        return failChance > 0 ? (1 - chanceToResist(fight, ability, target, value - 1)) / failChance : 0;
      }
      case ConditionKind.HpBelow:
      case ConditionKind.HpAbove: {
        if (!this.isTypical) return this.chanceNow(condition, user, target);
        // Every HP value from 1 to the maximum is taken to be equally likely.
        const { maxHp } = state.combatants[user];
        const matchingHpValues =
          kind === ConditionKind.HpBelow ? Math.ceil(value * maxHp) - 1 : maxHp - Math.floor(value * maxHp);
        return Math.max(0, matchingHpValues) / maxHp;
      }
      case ConditionKind.HpAtMost:
        return this.isTypical
          ? Math.min(1, value / state.combatants[user].maxHp)
          : this.chanceNow(condition, user, target);
      case ConditionKind.Resisted:
      case ConditionKind.Tag:
      case ConditionKind.Scene:
        return this.chanceNow(condition, user, target);
      case ConditionKind.State:
      case ConditionKind.LosesTurn:
      case ConditionKind.OwnTurn:
      case ConditionKind.Holding:
      case ConditionKind.Causes:
      case ConditionKind.CausedByTarget:
      case ConditionKind.HurtBy:
      case ConditionKind.RunUp:
      case ConditionKind.Within:
      case ConditionKind.FoesAtLeast:
      case ConditionKind.FoesAtMost:
      case ConditionKind.AlliesDownAtLeast:
      case ConditionKind.AllyHpBelow:
      case ConditionKind.AllyBesideTarget:
      case ConditionKind.RoundAtLeast:
      case ConditionKind.RoundAtMost:
      case ConditionKind.TriggeredBy:
        return this.isTypical ? UNKNOWN_CHANCE : this.chanceNow(condition, user, target);
    }
  }

  /** Returns the chance that the hit which sets off `ability` deals at least `damage`. */
  private chanceOfDamage({ when }: Ability, damage: number): number {
    if (this.hit === null || (when !== Trigger.Hit && when !== Trigger.IsHit)) return UNKNOWN_CHANCE;
    const { damages, probabilities, hitChance } = this.hit;
    let chance = 0;
    for (let index = 0; index < damages.length; index++) if (damages[index] >= damage) chance += probabilities[index];
    return damage <= 0 ? 1 : chance / hitChance;
  }

  private chanceNow(condition: Condition, user: number, target: number): number {
    return Number(isMet(this.fight, condition, user, target, this.context, this.plannedMove));
  }

  private chanceOfAll(parts: readonly Condition[], ability: Ability, user: number, target: number): number {
    let product = 1;
    for (let index = 0; index < parts.length; index++) product *= this.chanceOf(parts[index], ability, user, target);
    return product;
  }
}
