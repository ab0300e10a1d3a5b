/**
 * Scores attacks, abilities and triggers by their expected effect on the position:
 *
 * score = sum over outcomes of probability × (change in strength + score of the triggers that the outcome sets off)
 *
 * Triggers are followed recursively, to `MAX_DEPTH`. An ability's targets are picked greedily, as its owner would pick
 * them. Scores are in strength (see `PositionEvaluator`), for the side that was last passed to `refresh`.
 */

import type { Ability } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { gatherTargets } from '../../abilities/runtime/targets.js';
import { TargetKind, Trigger } from '../../abilities/spec/ability-spec.js';
import { TARGET_TRAITS } from '../../abilities/spec/traits.js';
import { NO_TAGS, sharesAnyTag } from '../../engine/rules/defences.js';
import type { Forecast } from '../../engine/rules/forecast.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import { NOBODY, type Weapon } from '../../engine/state/combatant.js';
import type { Choice } from '../../engine/turn/choices.js';
import type { CacheControl } from '../caches/cache-control.js';
import { TargetGroups } from '../caches/target-groups.js';
import { EPSILON } from '../choice-queries.js';
import type { Orders } from '../orders/orders.js';
import { ruleScore, targetRank } from '../orders/targeting.js';
import { chanceToEnd } from './durations.js';
import { EffectEvaluator } from './effect-evaluator.js';
import { RoutineEvaluator } from './routine-evaluator.js';
import { type DamageOutcome, regenerates } from './toughness.js';

/** An ability may set off a trigger, which may set off another. Such chains are followed no deeper than this. */
const MAX_DEPTH = 3;
/** A foe must be defeated sooner or later, so its retaliation takes at most this fraction off an attack's score. */
const MAX_RETALIATION_DISCOUNT = 0.5;
/** Passed in place of `metres` to score a typical use of an ability, in which range is ignored. */
const TYPICAL_USE = Number.NaN;

/** Adds the score of what an attack provokes. A penalty saturates, so that a useful attack keeps a positive score. */
function withRetaliation(score: number, retaliation: number): number {
  return score > 0 && retaliation < 0
    ? score + (MAX_RETALIATION_DISCOUNT * score * retaliation) / (score - retaliation)
    : score + retaliation;
}

export class ActionEvaluator extends EffectEvaluator {
  /** Scratch arrays, indexed by depth: an ability's possible targets, and their scores. */
  private readonly targets: Int32Array[];
  private readonly scores: Float64Array[];
  private depth = 0;
  readonly routines = new RoutineEvaluator(this.fight, this);
  private readonly attackGroups: TargetGroups;
  /** These three lists are indexed by depth. `versions` says which position the targets at each depth are scored in. */
  private readonly targetGroups: TargetGroups[];
  private readonly blastGroups: TargetGroups[];
  private readonly versions = new Float64Array(MAX_DEPTH + 1);
  /** False while the constructor measures typical ability rates, which must not depend on orders or on risk. */
  private isCalibrated = false;
  /** True if any state, trigger or condition in this fight depends on being damaged, or on the tags of the damage. */
  private readonly damageHasSideEffects: boolean;
  /** True if the fight has no hit triggers and no routines. */
  private readonly attacksOnlyDealDamage: boolean;

  /** Measures the typical rate of every ability. The fight must be in its initial state. */
  constructor(
    fight: AbilityFightView,
    private readonly orders: readonly Orders[],
    caches: CacheControl,
  ) {
    super(fight, caches);
    const { history, effects, all } = fight.abilities;
    this.damageHasSideEffects =
      history.trackedTags.length > 0 ||
      effects.some(({ until }) => until?.hurt) ||
      all.some(({ when }) => when === Trigger.IsHurt);
    this.attacksOnlyDealDamage =
      fight.hitHooks === null &&
      fight.state.combatants.every(({ weapons }) => weapons.every(({ steps }) => steps === null));
    this.targets = Array.from({ length: MAX_DEPTH }, () => new Int32Array(fight.state.size));
    this.scores = Array.from({ length: MAX_DEPTH }, () => new Float64Array(fight.state.size));
    const areAlike = (a: number, b: number): boolean => this.position.areAlike(a, b);
    const locations = fight.state.battlefield?.position;
    this.attackGroups = new TargetGroups(areAlike);
    this.targetGroups = Array.from({ length: MAX_DEPTH + 1 }, () => new TargetGroups(areAlike));
    this.blastGroups = Array.from(
      { length: MAX_DEPTH },
      () => new TargetGroups((a, b) => locations?.[a] === locations?.[b]),
    );
    const rates: number[] = [];
    for (const ability of fight.abilities.all) {
      // Copies of one creature share a counter row, and their abilities have the same rates.
      const previousCopy = fight.abilities.owned[ability.owner - 1]?.[ability.index];
      rates.push(previousCopy?.counterRow === ability.counterRow ? rates[previousCopy.id] : this.typicalRate(ability));
    }
    this.model.setAbilityRates(rates);
    this.isCalibrated = true;
    this.estimator.isTypical = false;
  }

  /** Reads the current state of the fight. Call it before scoring a list of choices for `side`. */
  refresh(side: number, onlyAttacks = false): void {
    this.position.refreshFoes(side);
    if (!(onlyAttacks && this.attacksOnlyDealDamage)) this.position.refreshFriends();
    this.estimator.context.reset(false, 0, NO_TAGS);
    this.estimator.plannedMove = 0;
    this.versions[0] = this.caches.version;
  }

  /** Scores an attack action. Set `adjustForRisk` when it competes with a spell, whose score is risk-adjusted too. */
  scoreAttack({ who, weapon, target, carriedDamage, metres }: Choice, adjustForRisk: boolean): number {
    const { fight, state, caches } = this;
    if (weapon === null || !state.isStanding(target)) return 0;
    const carried = carriedDamage > 0 ? fight.ruleset.forecastCarryOver?.(weapon, carriedDamage, target) : undefined;
    const forecast = carried ?? fight.attacks.forecast(who, weapon, target);
    const group = this.attackGroups.groupOf(caches.version, target, weapon, forecast.id);
    if (group.stamp === caches.version) return group.score;
    const attackCount = carriedDamage > 0 ? 1 : fight.ruleset.attackCount(who, weapon);
    this.estimator.plannedMove = metres;
    let score = this.scoreAttacks(who, weapon, forecast, attackCount, group.first);
    const anyHitChance = Math.min(1, attackCount * forecast.hitChance);
    if (adjustForRisk && anyHitChance > 0) score = anyHitChance * this.position.riskAdjusted(score / anyHitChance);
    return group.store(caches.stamp(caches.version), score);
  }

  /**
   * Returns what an attack is worth beyond its score, when the alternative is no attack at all. A foe who is little
   * threat scores low, but must still be defeated, and waiting brings no better target nearer.
   */
  scoreTempo({ who, weapon, target }: Choice): number {
    const { fight, position } = this;
    if (weapon === null || position.presence[target] === 0) return 0;
    const outcome = this.model.toughness[target].outcomeOf(
      fight.attacks.forecast(who, weapon, target),
      position.hp[target],
    );
    const shortfall = outcome.expectedWork * position.opposingThreat(who) - position.scoreOutcome(outcome, target);
    return fight.ruleset.attackCount(who, weapon) * Math.max(0, shortfall);
  }

  /** Scores all the attacks of one action, and the abilities in it if it is a routine. */
  private scoreAttacks(who: number, weapon: Weapon, forecast: Forecast, attackCount: number, target: number): number {
    const { fight, state, position } = this;
    const metres = this.estimator.plannedMove;
    const scorePerAttack = this.scoreHit(who, weapon, forecast, target);
    let score = attackCount * scorePerAttack;
    if (attackCount > 1 && state.standing[1 - position.side] === 1) {
      // The remaining attacks are wasted once the last foe is down.
      const { downChance } = this.model.toughness[target].outcomeOf(forecast, position.hp[target]);
      if (downChance > 0) score = (scorePerAttack * (1 - (1 - downChance) ** attackCount)) / downChance;
      score = Math.min(score, Math.max(scorePerAttack, position.contribution(target)));
      if (weapon.steps !== null) score = Math.max(score, this.routines.scoreBestStepFirst(who, weapon.steps, target));
    }
    for (let index = 0; weapon.steps !== null && index < weapon.steps.length; index++) {
      const ability = weapon.steps[index].ability < 0 ? null : fight.abilities.owned[who][weapon.steps[index].ability];
      if (ability !== null && fight.abilities.uses.mayUse(ability))
        score += Math.max(0, this.scoreAbility(ability, metres));
    }
    return weapon.steps === null ? score : score + this.routines.scoreEnabledSteps(who, weapon.steps, target);
  }

  /**
   * Scores using an ability after a move of `metres`, on the targets that its owner would then pick. Score a list's
   * abilities before its attacks, because `scoreAttack` leaves `plannedMove` set, and conditions would see that move.
   */
  scoreAbility(ability: Ability, metres: number): number {
    const { fight } = this;
    if (this.depth >= MAX_DEPTH) return 0;
    const targets = this.targets[this.depth];
    const count = Number.isNaN(metres)
      ? this.gatherTypicalTargets(ability, targets)
      : gatherTargets(fight, ability, metres, targets);
    return ability.isDeathBlast
      ? this.scoreDeathBlast(ability, targets, count)
      : this.scoreAbilityOn(ability, targets, count);
  }

  /** Scores an action of a foe who has been turned against its own side, for its master. */
  scoreCommand({ who, weapon, target, ability, metres }: Choice): number {
    const { fight, position } = this;
    if (weapon === null) return this.scoreAbility(fight.abilities.all[ability], metres);
    const outcome = this.model.toughness[target].outcomeOf(
      fight.attacks.forecast(who, weapon, target),
      position.hp[target],
    );
    return fight.ruleset.attackCount(who, weapon) * position.scoreOutcome(outcome, target);
  }

  /** Scores one form of an ability on one candidate target. */
  scoreTarget(ability: Ability, form: number, target: number): number {
    // An ability that makes attacks depends on more than `areAlike` compares, so its targets are not grouped.
    if (ability.orderMatters) return this.scoreEffectsOn(ability, form, target);
    const version = this.versions[this.depth];
    const group = this.targetGroups[this.depth].groupOf(version, target, ability, form);
    if (group.stamp === version) return group.score;
    return group.store(this.caches.stamp(version), this.scoreEffectsOn(ability, form, group.first));
  }

  /** Scores a trigger that fires. `other` is the other combatant in the event that set it off. */
  scoreTrigger(ability: Ability, other: number): number {
    if (ability.targetKind !== TargetKind.Other) return ability.chance * this.scoreAbility(ability, 0);
    this.depth++;
    const score = this.estimator.abilityChance(ability, other) * this.scoreEffectsOn(ability, 0, other);
    this.depth--;
    return ability.chance * score;
  }

  /**
   * Scores a blast that fires when its owner falls or dies. One blast can set off many, so the cost would grow
   * exponentially. To bound it, copies of a blast at the same depth and location share one estimate, although the
   * hypothetical position differs between them. That is part of the heuristic, so it holds with caches off too.
   */
  private scoreDeathBlast(ability: Ability, targets: Int32Array, count: number): number {
    const { owner, counterRow } = ability;
    const { generation } = this.position;
    const group = this.blastGroups[this.depth].groupOf(generation, owner, counterRow, count);
    if (group.stamp === generation) return group.score;
    return group.store(generation, this.scoreAbilityOn(ability, targets, count));
  }

  /** Averages the score over the ability's forms, each weighted by its probability. */
  private scoreAbilityOn(ability: Ability, targets: Int32Array, count: number): number {
    const { fight, position } = this;
    const mark = position.mark();
    let score = 0;
    this.depth++;
    for (let form = 0; form < ability.forms.length && count > 0; form++) {
      const chance = fight.abilities.uses.chanceOfForm(ability, form);
      let gain = 0;
      for (let repeatsLeft = ability.forms[form].repeat; repeatsLeft > 0 && chance > 0; repeatsLeft--)
        gain += this.scoreRepetition(ability, form, targets, count, repeatsLeft === 1);
      position.undo(mark);
      score += chance * (ability.isSpell && ability.harms && this.isCalibrated ? position.riskAdjusted(gain) : gain);
    }
    this.depth--;
    return ability.interrupts.length > 0 && this.isCalibrated ? score - this.scoreInterrupted(ability) : score;
  }

  private scoreEffectsOn(ability: Ability, form: number, target: number): number {
    const mark = this.position.mark();
    const score = this.applyHypothetical(ability, form, target);
    this.position.undo(mark);
    return score;
  }

  /** Scores a single attack roll: its damage, any carry-over, and the triggers of both attacker and target. */
  scoreHit(who: number, weapon: Weapon, forecast: Forecast, target: number): number {
    const { abilities } = this.fight;
    const attackerHasTriggers =
      abilities.hasTrigger(who, Trigger.Hit) ||
      abilities.hasTrigger(who, Trigger.Fells) ||
      abilities.hasTrigger(who, Trigger.Misses);
    // What a hit sets off depends on the weapon, so each step is scored with its own forecast.
    if (weapon.steps !== null && (attackerHasTriggers || abilities.hasTrigger(target, Trigger.AboutToBeHit)))
      return this.routines.scoreMeanStep(who, weapon.steps, target);
    const score = this.scoreHitIfNotPrevented(who, weapon, forecast, target, attackerHasTriggers);
    const hitScore = score * this.estimator.chanceToGetThrough(who, target, weapon);
    if (!abilities.hasTrigger(who, Trigger.Misses) && !abilities.hasTrigger(target, Trigger.IsMissed)) return hitScore;
    const missChance = 1 - forecast.hitChance;
    this.estimator.context.tags = weapon.tags;
    const grazeScore = missChance * this.scoreTriggers(who, Trigger.Misses, target, weapon);
    this.estimator.context.tags = weapon.tags;
    return withRetaliation(hitScore + grazeScore, missChance * this.scoreTriggers(target, Trigger.IsMissed, who, null));
  }

  private scoreHitIfNotPrevented(
    who: number,
    weapon: Weapon,
    forecast: Forecast,
    target: number,
    attackerHasTriggers: boolean,
  ): number {
    const { fight, state, position } = this;
    const { abilities } = fight;
    let score = this.scoreDamage(forecast, weapon.tags, target);
    if (state.combatants[who].carriesDamageOver) score += this.scoreCarryOver(who, weapon, forecast, target);
    if (fight.hitHooks === null || forecast.hitChance === 0) return score;
    if (!attackerHasTriggers && !abilities.hasTrigger(target, Trigger.IsHit)) return score;
    const outcome = this.model.toughness[target].outcomeOf(forecast, position.hp[target]);
    const { downChance } = outcome;
    const mark = position.mark();
    // These triggers fire only after a hit, so the outcome's probabilities are made conditional on one.
    position.applyOutcome(outcome, target, 1 / forecast.hitChance);
    const outerHit = this.estimator.hit;
    this.estimator.hit = forecast;
    this.estimator.context.tags = weapon.tags;
    score += forecast.hitChance * this.scoreTriggers(who, Trigger.Hit, target, weapon);
    if (downChance > 0) score += downChance * this.scoreTriggers(who, Trigger.Fells, target, weapon);
    // Scoring the attacker's triggers may have overwritten the tags.
    this.estimator.context.tags = weapon.tags;
    const retaliation = (forecast.hitChance - downChance) * this.scoreTriggers(target, Trigger.IsHit, who, null);
    this.estimator.hit = outerHit;
    position.undo(mark);
    return withRetaliation(score, retaliation);
  }

  protected scoreDamage(forecast: Forecast, tags: Tags, target: number): number {
    const { position } = this;
    if (position.presence[target] === 0) return 0;
    const outcome = this.model.toughness[target].outcomeOf(forecast, position.hp[target]);
    const { downChance, killChance } = outcome;
    const { abilities } = this.fight;
    let score = position.scoreOutcome(outcome, target);
    if (forecast.meanHealing > 0) score += position.scoreHpChange(target, forecast.meanHealing);
    if (this.fight.hitHooks === null) return score;
    if (this.damageHasSideEffects && outcome.hurtChance > 0)
      score = withRetaliation(score, this.scoreSideEffects(outcome, tags, target));
    if (downChance === 0) return score;
    if (abilities.hasTrigger(target, Trigger.AboutToFall))
      score += this.scoreStayingUp(target, forecast, tags, downChance);
    if (!abilities.hasTrigger(target, Trigger.Down) && !abilities.hasTrigger(target, Trigger.Death)) return score;
    const presence = position.presence[target];
    const mark = position.mark();
    position.setHypotheticalFall(target);
    const deathTriggerScore =
      downChance * this.scoreTriggers(target, Trigger.Down, NOBODY, null) +
      killChance * this.scoreTriggers(target, Trigger.Death, NOBODY, null);
    position.undo(mark);
    return withRetaliation(score, presence * deathTriggerScore);
  }

  /** Scores the chance that a reaction leaves the target at 1 HP, when the damage would have knocked it out. */
  private scoreStayingUp(target: number, { mean, hitChance }: Forecast, tags: Tags, downChance: number): number {
    const { position, estimator } = this;
    estimator.context.tags = tags;
    const damage = Math.max(position.hp[target], mean / hitChance);
    const saveChance = downChance * estimator.chanceToStayStanding(target, damage) * position.presence[target];
    const workAtOneHp = Math.min(position.work[target], this.model.toughness[target].workAt(1));
    return saveChance * position.signOf(target) * position.contributionAt(target, workAtOneHp);
  }

  /** Scores what damage does besides costing HP: it ends states, sets off triggers, and may toggle per-turn ones. */
  private scoreSideEffects(outcome: DamageOutcome, tags: Tags, target: number): number {
    const { position, state, estimator } = this;
    const { activeEffects, history, whatIf } = this.fight.abilities;
    // The damage that is being scored nearly always comes from whoever is acting.
    const attacker = state.active === target ? NOBODY : state.active;
    if (this.depth >= MAX_DEPTH - 1) return 0;
    const { hurtChance } = outcome;
    const mark = position.mark();
    position.setHypotheticalHp(target, Math.round(outcome.hpLeft), position.work[target] * outcome.workFractionLeft);
    this.depth++;
    const { tags: outerTags } = estimator.context;
    estimator.context.tags = tags;
    let score = 0;
    for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
      const held = activeEffects.effectOn(target, slot);
      if (!held?.until?.hurt || held.eachRound.length > 0) continue;
      const { check, condition } = held.until.hurt;
      const endChance =
        estimator.chanceOf(condition, held.ability, target, attacker) *
        chanceToEnd(this.fight, held, check, target, target);
      if (endChance > 0) score -= endChance * this.scoreHeldState(held, target);
    }
    score += this.scoreTriggers(target, Trigger.IsHurt, attacker, null);
    estimator.context.tags = outerTags;
    if (sharesAnyTag(tags, history.trackedTags)) {
      score -= this.scoreTurnTriggers(target);
      score += whatIf.withRecentDamage(target, tags, () => this.scoreTurnTriggers(target));
    }
    this.depth--;
    position.undo(mark);
    return hurtChance * score;
  }

  private scoreTurnTriggers(who: number): number {
    return (
      this.scoreTriggers(who, Trigger.TurnStart, NOBODY, null) + this.scoreTriggers(who, Trigger.TurnEnd, NOBODY, null)
    );
  }

  /** Scores the damage beyond what knocks `victim` out, carried over to the foe against whom it scores most. */
  private scoreCarryOver(who: number, weapon: Weapon, { damages, probabilities }: Forecast, victim: number): number {
    const { fight, state, position } = this;
    const hp = position.hp[victim];
    if (!(damages[damages.length - 1] > hp) || fight.ruleset.forecastCarryOver === undefined) return 0;
    const mark = position.mark();
    position.setHypotheticalFall(victim);
    let score = 0;
    for (let index = damages.length - 1; damages[index] > hp; index--) {
      let bestForecast: Forecast | null = null;
      let nextVictim = NOBODY;
      let bestScore = 0;
      for (let foe = state.sideStart[1 - position.side]; foe < state.sideEnd[1 - position.side]; foe++) {
        if (position.presence[foe] < 1 || position.matchesPrevious(foe)) continue;
        const carried = fight.ruleset.forecastCarryOver(weapon, damages[index] - hp, foe);
        const foeScore = this.scoreDamage(carried, weapon.tags, foe);
        if (foeScore <= bestScore) continue;
        bestForecast = carried;
        nextVictim = foe;
        bestScore = foeScore;
      }
      if (bestForecast !== null)
        score += probabilities[index] * (bestScore + this.scoreCarryOver(who, weapon, bestForecast, nextVictim));
    }
    position.undo(mark);
    return score;
  }

  /** Sums the scores of the triggers of `owner` that fire on `when`. `weapon` is given if `owner` is the attacker. */
  private scoreTriggers(owner: number, when: Trigger, other: number, weapon: Weapon | null): number {
    const { fight, state } = this;
    const abilities = fight.abilities.owned[owner];
    const { plannedMove } = this.estimator;
    const attacker = weapon === null ? other : owner;
    const victim = weapon === null ? owner : other;
    let sum = 0;
    for (let index = 0; index < abilities.length && this.depth < MAX_DEPTH; index++) {
      const ability = abilities[index];
      if (ability.when !== when || !fight.abilities.uses.isAvailable(ability)) continue;
      if (weapon !== null && !ability.firesWith(weapon.index)) continue;
      const isInRange =
        ability.targetKind !== TargetKind.Other ||
        (other !== NOBODY && state.isInRange(attacker, victim, ability.range, plannedMove));
      if (isInRange) sum += this.scoreTrigger(ability, other);
    }
    return sum;
  }

  /**
   * Scores one repetition of a form on the best of `count` targets. Its effects stay applied for the next repetition,
   * but may be left unapplied if `isLast` is set.
   */
  private scoreRepetition(ability: Ability, form: number, targets: Int32Array, count: number, isLast: boolean): number {
    const { depth } = this;
    const pickCount = Math.min(count, ability.forms[form].targets);
    const scores = this.scores[depth - 1];
    const isRealPosition =
      depth === 1 && this.isCalibrated && this.position.mark() === 0 && this.estimator.plannedMove === 0;
    // Scores in the real position hold for every move that might come first, so the next choice can reuse them.
    this.versions[depth] = isRealPosition ? this.caches.version : this.caches.newVersion();
    const isOnlyPick = pickCount === 1 && isLast;
    if (pickCount < count || isOnlyPick)
      for (let index = 0; index < count; index++) scores[index] = this.scoreTarget(ability, form, targets[index]);
    let score = 0;
    for (let picked = 0; picked < pickCount; picked++) {
      if (pickCount < count) this.swapBestInto(picked, ability, targets, scores, count);
      score += isOnlyPick ? scores[0] : this.applyHypothetical(ability, form, targets[picked]);
    }
    return score;
  }

  /** Does one step of a selection sort. Among targets that benefit the owner, its orders outrank the score. */
  private swapBestInto(
    slot: number,
    { owner, targetKind }: Ability,
    targets: Int32Array,
    scores: Float64Array,
    count: number,
  ): void {
    const { fight, state } = this;
    const orders = this.orders[owner];
    const sign = this.position.signOf(owner);
    const targetsFoes = targetKind === TargetKind.Foes || targetKind === TargetKind.Everyone;
    const isOrdered = this.isCalibrated && targetsFoes && orders.hasTargetOrders;
    let best = slot;
    for (let index = slot + 1; index < count; index++) {
      let orderPreference = 0;
      if (isOrdered && sign * scores[index] > EPSILON && sign * scores[best] > EPSILON) {
        orderPreference = targetRank(state, orders, targets[best]) - targetRank(state, orders, targets[index]);
        orderPreference ||= ruleScore(fight, orders, targets[index]) - ruleScore(fight, orders, targets[best]);
      }
      if ((orderPreference || sign * (scores[index] - scores[best])) > 0) best = index;
    }
    const target = targets[best];
    const score = scores[best];
    targets[best] = targets[slot];
    scores[best] = scores[slot];
    targets[slot] = target;
    scores[slot] = score;
  }

  /** Fills `into` with everyone whom the ability could ever target, at any range. Returns the count. */
  private gatherTypicalTargets({ owner, targetKind, firstSide, lastSide }: Ability, into: Int32Array): number {
    const { state, position } = this;
    const foes = 1 - state.combatants[owner].side;
    let count = 0;
    for (let who = 0; who < state.size; who++) {
      const { side } = state.combatants[who];
      const isOnSide = targetKind === TargetKind.Other ? side === foes : side >= firstSide && side <= lastSide;
      const isCandidate =
        targetKind === TargetKind.Self
          ? who === owner
          : isOnSide && !(who === owner && TARGET_TRAITS[targetKind].sparesUser);
      if (isCandidate && position.presence[who] > 0) into[count++] = who;
    }
    return count;
  }

  /** Returns the work that a typical use of the ability is worth. Healing assumes that friends are at half HP. */
  private typicalRate(ability: Ability): number {
    const { state, position, model } = this;
    const { side } = state.combatants[ability.owner];
    // Regeneration is already counted in the owner's toughness.
    if (regenerates(ability)) return 0;
    position.refresh(side);
    for (let who = state.sideStart[side]; who < state.sideEnd[side] && ability.heals; who++) {
      const hp = Math.ceil(state.combatants[who].maxHp / 2);
      position.setHypotheticalHp(who, hp, model.toughness[who].workAt(hp));
    }
    return (ability.chance * this.scoreAbility(ability, TYPICAL_USE)) / position.opposingThreat(ability.owner);
  }
}
