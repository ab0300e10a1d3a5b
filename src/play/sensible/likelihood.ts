import type { Ability, Effect } from '../../abilities/ability.js';
import { holds } from '../../abilities/conditions.js';
import { chanceToResist } from '../../abilities/forecasts.js';
import type { AbilityHost } from '../../abilities/host.js';
import { Does, When } from '../../abilities/spec.js';
import { Situation } from '../../abilities/state.js';
import { isWardedOff } from '../../abilities/targets.js';
import { type Condition, Test } from '../../engine/condition.js';

/** Of the hits, the share that are taken to be critical. */
const CRITICAL = 0.05;
/** What cannot be told beforehand holds this often. */
const UNKNOWN = 0.5;

function shareLeft(condition: Condition | null, isOfTarget: boolean): number {
  if (condition === null) return 1;
  const { test, value, parts } = condition;
  if (test === Test.HpBelow) return isOfTarget ? value / 2 : 1;
  if (test !== Test.All && test !== Test.Target) return 1;
  return Math.min(1, ...parts.map((part) => shareLeft(part, isOfTarget !== (test === Test.Target))));
}

/** How likely conditions are to hold, of what has not happened yet. */
export class Likelihood {
  /** The tags of the blow that is being weighed, and the step that it begins with. */
  readonly supposed = new Situation();
  /** Whether it is a typical moment of the fight that is being weighed, and not this one. */
  isTypical = true;

  constructor(private readonly fight: AbilityHost) {}

  /** That an ability's own condition holds. */
  ofAbility(ability: Ability, target: number): number {
    return ability.condition === null ? 1 : this.of(ability.condition, ability, ability.owner, target);
  }

  /** That an effect's condition holds, for a target who has not resisted. */
  ofCondition({ condition, ability }: Effect, target: number): number {
    return condition === null ? 1 : this.of(condition, ability, ability.owner, target);
  }

  /** That an effect happens in full, where the target `resists` with this chance. */
  ofEffect(effect: Effect, target: number, resists: number): number {
    const { supposed, fight } = this;
    if (fight.hasDefences && isWardedOff(fight.abilities, effect, effect.onSelf ? effect.ability.owner : target))
      return 0;
    let chance = (1 - resists) * this.ofCondition(effect, target);
    if (effect.asksResisted) {
      supposed.resisted = true;
      chance += resists * this.ofCondition(effect, target);
      supposed.resisted = false;
    }
    return chance;
  }

  /** What finishes off only the wounded typically finds this share of their HP left. */
  shareLeftFor({ condition, ability }: Effect): number {
    return this.isTypical ? Math.min(shareLeft(condition, false), shareLeft(ability.condition, false)) : 1;
  }

  /** That `who` stays standing when the supposed blow would fell it. One that uses something up still does half its job. */
  ofStayingStanding(who: number): number {
    const { fight } = this;
    const own = fight.abilities.owned[who];
    let falls = 1;
    for (let index = 0; index < own.length; index++) {
      const ability = own[index];
      if (ability.when !== When.AboutToFall || !fight.abilities.isReady(ability)) continue;
      const resists = chanceToResist(fight, ability, who);
      const { effects } = ability.forms[0];
      for (let at = 0; at < effects.length; at++) {
        if (effects[at].does === Does.Prevent)
          falls *=
            1 -
            ability.chance *
              this.ofAbility(ability, who) *
              this.ofEffect(effects[at], who, resists) *
              (ability.isLimited ? 0.5 : 1);
      }
    }
    return 1 - falls;
  }

  private of(condition: Condition, ability: Ability, user: number, target: number): number {
    const { fight, supposed } = this;
    const { test, parts, value } = condition;
    switch (test) {
      case Test.All:
        return this.ofAll(parts, ability, user, target);
      case Test.Not:
        return 1 - this.ofAll(parts, ability, user, target);
      case Test.Target:
        return target < 0 ? 0 : this.ofAll(parts, ability, target, user);
      case Test.Any: {
        let none = 1;
        for (let at = 0; at < parts.length; at++) none *= 1 - this.of(parts[at], ability, user, target);
        return 1 - none;
      }
      case Test.Critical:
        return CRITICAL;
      case Test.DamageAtLeast:
      case Test.DamageAtMost:
        return UNKNOWN;
      case Test.FailedBy: {
        const fails = supposed.resisted || target < 0 ? 0 : 1 - chanceToResist(fight, ability, target);
        return fails > 0 ? (1 - chanceToResist(fight, ability, target, value - 1)) / fails : 0;
      }
      case Test.HpBelow:
      case Test.HpAbove: {
        if (!this.isTypical) return Number(holds(fight.abilities, condition, user, target, supposed));
        // Each number of HP with which it can stand is as likely.
        const { maxHp } = fight.combatants[user];
        const meet = test === Test.HpBelow ? Math.ceil(value * maxHp) - 1 : maxHp - Math.floor(value * maxHp);
        return Math.max(0, meet) / maxHp;
      }
      default:
        if (this.isTypical && test !== Test.Resisted && test !== Test.Tag && test !== Test.Scene) return UNKNOWN;
        return Number(holds(fight.abilities, condition, user, target, supposed));
    }
  }

  private ofAll(parts: readonly Condition[], ability: Ability, user: number, target: number): number {
    let all = 1;
    for (let at = 0; at < parts.length; at++) all *= this.of(parts[at], ability, user, target);
    return all;
  }
}
