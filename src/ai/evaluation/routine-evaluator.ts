/** Scores a routine step by step, since each step has its own choice of weapons, and may or may not be made. */

import type { Ability, Effect } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { chanceToResist } from '../../abilities/runtime/forecasts.js';
import { Trigger } from '../../abilities/spec/ability-spec.js';
import { isOnUser } from '../../abilities/spec/sheet-queries.js';
import type { RoutineAction } from '../../engine/state/combatant.js';
import type { Choice, ChoiceList } from '../../engine/turn/choices.js';
import { dependsOnEarlierSteps } from '../../engine/turn/routines.js';
import { sumOf } from '../../stats/lists.js';
import type { EffectEvaluator } from './effect-evaluator.js';

export class RoutineEvaluator {
  constructor(
    private readonly fight: AbilityFightView,
    private readonly evaluator: EffectEvaluator,
  ) {}

  /** Returns the mean score of a routine's attacks on `target`. */
  scoreMeanStep(who: number, steps: readonly RoutineAction[], target: number): number {
    let sum = 0;
    let count = 0;
    for (let index = 0; index < steps.length; index++) {
      if (steps[index].ability >= 0) continue;
      sum += this.scoreStep(who, steps[index], target);
      count++;
    }
    return sum / count;
  }

  /**
   * Scores a routine against the last foe as its best attack, and the others only if that leaves something to gain. A
   * mean over unequal steps would put the routine below that attack alone.
   */
  scoreBestStepFirst(who: number, steps: readonly RoutineAction[], target: number): number {
    const scores = steps.filter(({ ability }) => ability < 0).map((step) => this.scoreStep(who, step, target));
    const best = Math.max(...scores);
    const rest = scores.reduce((sum, score) => sum + score, -best);
    const atStake = this.evaluator.position.contribution(target);
    return best + Math.min(rest, atStake) * Math.max(0, 1 - best / atStake);
  }

  /** Scores what later attacks gain from a state that an earlier hit may give, as a bite does from a grab. */
  scoreEnabledSteps(who: number, steps: readonly RoutineAction[], target: number): number {
    let score = 0;
    for (let index = 1; index < steps.length; index++) {
      const step = steps[index];
      if (step.ability < 0 && !step.isOutOfReach && dependsOnEarlierSteps(step))
        score += this.bestGainFromEarlierHits(who, step, steps.slice(0, index), target);
    }
    return score;
  }

  /** Scores what an attack in one step of a routine would do for the later steps. */
  scoreEnabledBy({ routine, step }: ChoiceList, { who, weapon, target }: Choice): number {
    if (routine === null || weapon === null || routine[step].weapons.length < 2) return 0;
    const later = routine.slice(step + 1).filter(dependsOnEarlierSteps);
    return this.scoreEnabledSteps(who, [{ ...routine[step], weapons: [weapon] }, ...later], target);
  }

  /** Scores one step on `target`, made with the best of its weapons. A step that cannot be made scores nothing. */
  private scoreStep(who: number, { weapons, isOutOfReach }: RoutineAction, target: number): number {
    const { attacks } = this.fight;
    let best = Number.NEGATIVE_INFINITY;
    for (let option = 0; option < weapons.length && !isOutOfReach; option++) {
      const weapon = weapons[option];
      if (attacks.mayUse(who, weapon, target))
        best = Math.max(best, this.evaluator.scoreHit(who, weapon, attacks.forecast(who, weapon, target), target));
    }
    return best === Number.NEGATIVE_INFINITY ? 0 : best;
  }

  private bestGainFromEarlierHits(
    who: number,
    step: RoutineAction,
    earlier: readonly RoutineAction[],
    target: number,
  ): number {
    const { owned, uses, activeEffects, whatIf } = this.fight.abilities;
    const measure = (): number => this.scoreStep(who, step, target);
    let scoreAsItIs: number | undefined;
    let best = 0;
    for (const trigger of owned[who]) {
      if (trigger.when !== Trigger.Hit || !uses.isAvailable(trigger)) continue;
      for (const effect of trigger.mainEffects) {
        const bearer = isOnUser(trigger, effect) ? who : target;
        if (effect.state === null || activeEffects.effectOn(bearer, effect.slot) !== null) continue;
        const chance = this.chanceToGive(effect, earlier, target);
        if (chance === 0) continue;
        scoreAsItIs ??= measure();
        const gain = chance * (whatIf.withState(bearer, effect, 1, measure) - scoreAsItIs);
        if (gain > best) best = Math.max(best, gain - this.costOfKeepingTo(trigger, earlier, target));
      }
    }
    return best;
  }

  /** Returns what the steps lose by passing up better weapons for those that set off the trigger. */
  private costOfKeepingTo(trigger: Ability, steps: readonly RoutineAction[], target: number): number {
    const { owner } = trigger;
    return sumOf(steps, (step) => {
      const weapons = step.weapons.filter(({ index }) => trigger.firesWith(index));
      if (weapons.length === 0 || weapons.length === step.weapons.length) return 0;
      return this.scoreStep(owner, step, target) - this.scoreStep(owner, { ...step, weapons }, target);
    });
  }

  /** Returns the chance that one of these steps hits, and that its trigger then gives the effect. */
  private chanceToGive(effect: Effect, steps: readonly RoutineAction[], target: number): number {
    const { fight } = this;
    const { estimator } = this.evaluator;
    const { ability } = effect;
    const { owner } = ability;
    let noneChance = 1;
    for (const { weapons, isOutOfReach } of steps) {
      const weapon = weapons.find(
        (option) => ability.firesWith(option.index) && fight.attacks.mayUse(owner, option, target),
      );
      if (weapon === undefined || isOutOfReach) continue;
      estimator.context.tags = weapon.tags;
      const fireChance = ability.chance * estimator.abilityChance(ability, target);
      const landChance = estimator.effectChance(effect, target, chanceToResist(fight, ability, target));
      noneChance *= 1 - fight.attacks.forecast(owner, weapon, target).hitChance * fireChance * landChance;
    }
    return 1 - noneChance;
  }
}
