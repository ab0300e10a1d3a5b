/**
 * Scores attacks, abilities and triggers by their expected effect on the position:
 *
 * score = sum over outcomes of probability × (change in strength + score of the triggers that the outcome sets off)
 *
 * Triggers are followed recursively, to `MAX_DEPTH`. An ability's targets are picked greedily, as its owner would pick
 * them. Scores are in strength (see `PositionEvaluator`), for the side that was last passed to `refresh`.
 */

import type { Ability } from '../../abilities/runtime/ability.js';
import { escapeActionFor } from '../../abilities/runtime/effects/lasting-effects.js';
import type { AbilityHost } from '../../abilities/runtime/host.js';
import { gatherTargets } from '../../abilities/runtime/targets.js';
import { TargetKind, Trigger } from '../../abilities/spec/ability-spec.js';
import { NO_TAGS, sharesAnyTag } from '../../engine/rules/defences.js';
import type { Forecast } from '../../engine/rules/forecast.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import { NOBODY, type Weapon } from '../../engine/state/combatant.js';
import type { Choice } from '../../engine/turn/choices.js';
import { shareMadeWith } from '../../engine/turn/routines.js';
import { TargetScoreCache } from '../caches/target-score-cache.js';
import type { Orders } from '../orders/orders.js';
import { EPSILON, ruleScore, targetRank } from '../orders/targeting.js';
import { chanceToEnd } from './durations.js';
import { EffectEvaluator } from './effect-evaluator.js';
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
  /** Scratch arrays, indexed by depth: an ability's possible targets, their scores, and a copy of `hurtBy`. */
  private readonly targets: Int32Array[];
  private readonly scores: Float64Array[];
  private readonly savedHurtBy: Int32Array[];
  private depth = 0;
  /** Caches of target scores and of death blast scores, indexed by depth. The latter last for one `generation`. */
  private readonly targetCaches: TargetScoreCache[];
  private readonly blastCaches: TargetScoreCache[];
  private blastGeneration = -1;
  /** True while the cached target scores at depth 1 assume no move or other change, so other actions can reuse them. */
  private isTargetCacheReusable = false;
  private readonly attackCache: TargetScoreCache;
  /** False while the constructor measures typical ability rates, which must not depend on orders or on risk. */
  private isCalibrated = false;
  /** True if any state or condition in this fight depends on being damaged, or on the tags of the damage. */
  private readonly damageHasSideEffects: boolean;
  /** True if the fight has no hit triggers and no routines. */
  private readonly attacksOnlyDealDamage: boolean;

  /** Measures the typical rate of every ability. The fight must be in its initial state. */
  constructor(
    fight: AbilityHost,
    private readonly orders: readonly Orders[],
  ) {
    super(fight);
    const { history, effects } = fight.abilities;
    this.damageHasSideEffects = history.trackedTags.length > 0 || effects.some(({ until }) => until?.hurt);
    this.attacksOnlyDealDamage =
      fight.hitHooks === null && fight.combatants.every(({ weapons }) => weapons.every(({ steps }) => steps === null));
    this.savedHurtBy = Array.from({ length: MAX_DEPTH }, () => history.hurtBy.slice());
    this.targets = Array.from({ length: MAX_DEPTH }, () => new Int32Array(fight.size));
    this.scores = Array.from({ length: MAX_DEPTH }, () => new Float64Array(fight.size));
    const areAlike = (a: number, b: number): boolean => this.position.areAlike(a, b);
    const locations = fight.battlefield?.position;
    this.attackCache = new TargetScoreCache(areAlike);
    this.targetCaches = Array.from({ length: MAX_DEPTH + 1 }, () => new TargetScoreCache(areAlike));
    this.blastCaches = Array.from(
      { length: MAX_DEPTH },
      () => new TargetScoreCache((a, b) => locations?.[a] === locations?.[b]),
    );
    const rates: number[] = [];
    for (const ability of fight.abilities.all) {
      const previousCopy = fight.abilities.owned[ability.owner - 1]?.[ability.index];
      rates.push(previousCopy?.counterRow === ability.counterRow ? rates[previousCopy.id] : this.typicalRate(ability));
    }
    this.model.abilityRates.set(rates);
    fight.statsDirty.fill(1);
    this.isCalibrated = true;
    this.estimator.isTypical = false;
  }

  /** Reads the current state of the fight. Call it before scoring a list of choices for `side`. */
  refresh(side: number, onlyAttacks = false): void {
    this.position.refreshFoes(side);
    if (!(onlyAttacks && this.attacksOnlyDealDamage)) this.position.refreshFriends();
    this.estimator.context.reset(false, 0, NO_TAGS);
    this.attackCache.invalidate();
    this.targetCaches[0].invalidate();
    this.isTargetCacheReusable = false;
  }

  /** Scores an attack action. Set `adjustForRisk` when it competes with a spell, whose score is risk-adjusted too. */
  scoreAttack({ who, weapon, target, carriedDamage, metres }: Choice, adjustForRisk: boolean): number {
    const { fight, position, attackCache } = this;
    if (weapon === null || !fight.isStanding(target)) return 0;
    const carried = carriedDamage > 0 ? fight.forecastCarryOver?.(weapon, carriedDamage, target) : undefined;
    const forecast = carried ?? fight.forecast(who, weapon, target, 0);
    if (attackCache.probe(target, weapon, forecast.id)) return attackCache.score;
    const attackCount = carriedDamage > 0 ? 1 : fight.attackCount(who, weapon);
    this.estimator.context.plannedMove = metres;
    const scorePerAttack = this.scoreHit(who, weapon, forecast, target);
    let score = attackCount * scorePerAttack;
    if (attackCount > 1 && fight.standing[1 - position.side] === 1) {
      // The remaining attacks are wasted once the last foe is down.
      const { downChance } = this.model.toughness[target].outcomeOf(forecast, position.hp[target]);
      if (downChance > 0) score = (scorePerAttack * (1 - (1 - downChance) ** attackCount)) / downChance;
      score = Math.min(score, Math.max(scorePerAttack, position.contribution(target)));
    }
    for (let index = 0; weapon.steps !== null && index < weapon.steps.length; index++) {
      const ability = weapon.steps[index].ability < 0 ? null : fight.abilities.owned[who][weapon.steps[index].ability];
      if (ability !== null && fight.mayUse(ability)) score += Math.max(0, this.scoreAbility(ability, metres));
    }
    const anyHitChance = Math.min(1, attackCount * forecast.hitChance);
    if (adjustForRisk && anyHitChance > 0) score = anyHitChance * position.riskAdjusted(score / anyHitChance);
    return attackCache.store(target, weapon, forecast.id, score);
  }

  /** Scores using an ability after a move of `metres`, on the targets that its owner would then pick. */
  scoreAbility(ability: Ability, metres: number): number {
    const { fight } = this;
    if (this.depth >= MAX_DEPTH) return 0;
    const targets = this.targets[this.depth];
    const count = Number.isNaN(metres)
      ? this.gatherTypicalTargets(ability, targets)
      : gatherTargets(fight.abilities, ability, metres, targets);
    return ability.when >= Trigger.Down && ability.harms
      ? this.scoreDeathBlast(ability, targets, count)
      : this.scoreAbilityOn(ability, targets, count);
  }

  /** Scores one form of an ability on one candidate target. */
  scoreTarget(ability: Ability, form: number, target: number): number {
    const cache = this.targetCaches[this.depth];
    // An ability that makes attacks depends on more than `areAlike` compares, so it cannot use a cached score.
    if (!ability.orderMatters && cache.probe(target, ability, form)) return cache.score;
    return cache.store(target, ability, form, this.scoreEffectsOn(ability, form, target));
  }

  /** Scores an attempt to end a state. */
  scoreEscape({ who, target, slot }: Choice): number {
    const held = this.fight.abilities.activeEffects.effectOn(target, slot);
    const escapeAction = escapeActionFor(held, who, target);
    return held === null || escapeAction === null
      ? 0
      : -chanceToEnd(this.fight, held, escapeAction.check, who, target) * this.scoreHeldState(held, target);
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
   * exponentially. To bound it, copies of a blast at the same depth and location share one score.
   */
  private scoreDeathBlast(ability: Ability, targets: Int32Array, count: number): number {
    const { owner, counterRow } = ability;
    const { generation } = this.position;
    for (let depth = 0; depth < MAX_DEPTH && generation !== this.blastGeneration; depth++)
      this.blastCaches[depth].invalidate();
    this.blastGeneration = generation;
    const cache = this.blastCaches[this.depth];
    if (cache.probe(owner, counterRow, count)) return cache.score;
    return cache.store(owner, counterRow, count, this.scoreAbilityOn(ability, targets, count));
  }

  /** Averages the score over the ability's forms, each weighted by its probability. */
  private scoreAbilityOn(ability: Ability, targets: Int32Array, count: number): number {
    const { fight, position } = this;
    const mark = position.mark();
    let score = 0;
    this.depth++;
    for (let form = 0; form < ability.forms.length && count > 0; form++) {
      const chance = fight.chanceOfForm(ability, form);
      let gain = 0;
      for (let repeatsLeft = ability.forms[form].repeat; repeatsLeft > 0 && chance > 0; repeatsLeft--)
        gain += this.scoreRepetition(ability, form, targets, count, repeatsLeft === 1);
      position.undo(mark);
      score += chance * (ability.isSpell && ability.harms && this.isCalibrated ? position.riskAdjusted(gain) : gain);
    }
    this.depth--;
    return score;
  }

  private scoreEffectsOn(ability: Ability, form: number, target: number): number {
    const mark = this.position.mark();
    const score = this.applyHypothetical(ability, form, target);
    this.position.undo(mark);
    return score;
  }

  /** Scores a single attack roll: its damage, any carry-over, and the triggers of both attacker and target. */
  private scoreHit(who: number, weapon: Weapon, forecast: Forecast, target: number): number {
    const { fight, position } = this;
    const { abilities } = fight;
    let score = this.scoreDamage(forecast, weapon.tags, target);
    if (fight.combatants[who].carriesDamageOver) score += this.scoreCarryOver(who, weapon, forecast, target);
    if (
      fight.hitHooks === null ||
      !(
        abilities.hasTrigger(who, Trigger.Hit) ||
        abilities.hasTrigger(who, Trigger.Fells) ||
        abilities.hasTrigger(target, Trigger.IsHit)
      ) ||
      forecast.hitChance === 0
    )
      return score;
    const outcome = this.model.toughness[target].outcomeOf(forecast, position.hp[target]);
    const { downChance } = outcome;
    const mark = position.mark();
    position.applyOutcome(outcome, target, 1 / forecast.hitChance);
    this.estimator.context.tags = weapon.tags;
    score += forecast.hitChance * this.scoreTriggers(who, Trigger.Hit, target, weapon);
    if (downChance > 0) score += downChance * this.scoreTriggers(who, Trigger.Fells, target, weapon);
    this.estimator.context.tags = weapon.tags;
    const retaliation = (forecast.hitChance - downChance) * this.scoreTriggers(target, Trigger.IsHit, who, null);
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
    if (downChance > 0 && abilities.hasTrigger(target, Trigger.AboutToFall)) {
      this.estimator.context.tags = tags;
      const signedSaveChance =
        downChance * this.estimator.chanceToStayStanding(target) * position.presence[target] * position.signOf(target);
      score +=
        signedSaveChance *
        position.contributionAt(target, Math.min(position.work[target], this.model.toughness[target].workAt(1)));
    }
    if (
      downChance === 0 ||
      !(abilities.hasTrigger(target, Trigger.Down) || abilities.hasTrigger(target, Trigger.Death))
    )
      return score;
    const presence = position.presence[target];
    const mark = position.mark();
    position.setHypothetical(target, 0, position.threat[target], position.work[target], 0);
    const deathTriggerScore =
      downChance * this.scoreTriggers(target, Trigger.Down, NOBODY, null) +
      killChance * this.scoreTriggers(target, Trigger.Death, NOBODY, null);
    position.undo(mark);
    return withRetaliation(score, presence * deathTriggerScore);
  }

  /** Scores what damage does besides costing HP: it ends some states, and its tags may toggle per-turn triggers. */
  private scoreSideEffects(outcome: DamageOutcome, tags: Tags, target: number): number {
    const { position } = this;
    const { activeEffects, history } = this.fight.abilities;
    if (this.depth >= MAX_DEPTH - 1) return 0;
    const { hurtChance } = outcome;
    const mark = position.mark();
    position.setHypothetical(
      target,
      position.presence[target],
      position.threat[target],
      position.work[target] * outcome.workFractionLeft,
      Math.round(outcome.hpLeft),
    );
    this.depth++;
    let score = 0;
    for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
      const held = activeEffects.effectOn(target, slot);
      if (held?.until?.hurt && held.eachRound.length === 0) score -= this.scoreHeldState(held, target);
    }
    if (sharesAnyTag(tags, history.trackedTags)) {
      const savedHurtBy = this.savedHurtBy[this.depth];
      savedHurtBy.set(history.hurtBy);
      score -= this.scoreTurnTriggers(target);
      history.recordDamage(target, tags);
      score += this.scoreTurnTriggers(target);
      history.hurtBy.set(savedHurtBy);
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
    const { fight, position } = this;
    const hp = position.hp[victim];
    if (!(damages[damages.length - 1] > hp) || fight.forecastCarryOver === undefined) return 0;
    const mark = position.mark();
    position.setHypothetical(victim, 0, position.threat[victim], position.work[victim], 0);
    let score = 0;
    for (let index = damages.length - 1; damages[index] > hp; index--) {
      let bestForecast: Forecast | null = null;
      let nextVictim = NOBODY;
      let bestScore = 0;
      for (let foe = fight.sideStart[1 - position.side]; foe < fight.sideStart[2 - position.side]; foe++) {
        if (position.presence[foe] < 1 || position.matchesPrevious(foe)) continue;
        const carried = fight.forecastCarryOver(weapon, damages[index] - hp, foe);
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

  /** Sums the scores of the triggers of `owner` that fire on `when` and are in range. */
  private scoreTriggers(owner: number, when: Trigger, other: number, weapon: Weapon | null): number {
    const { fight } = this;
    const abilities = fight.abilities.owned[owner];
    const { plannedMove } = this.estimator.context;
    let sum = 0;
    for (let index = 0; index < abilities.length && this.depth < MAX_DEPTH; index++) {
      const ability = abilities[index];
      if (ability.when !== when || !fight.abilities.isAvailable(ability)) continue;
      const share = weapon === null || ability.weapon < 0 ? 1 : shareMadeWith(weapon, ability.weapon);
      const isInRange =
        ability.targetKind !== TargetKind.Other ||
        (other !== NOBODY &&
          fight.isInRange(
            weapon === null ? other : owner,
            weapon === null ? owner : other,
            ability.range,
            plannedMove,
          ));
      if (share > 0 && isInRange) sum += share * this.scoreTrigger(ability, other);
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
      depth === 1 && this.isCalibrated && this.position.mark() === 0 && this.estimator.context.plannedMove === 0;
    if (!(isRealPosition && this.isTargetCacheReusable)) this.targetCaches[depth].invalidate();
    if (depth === 1) this.isTargetCacheReusable = isRealPosition;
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
    const { fight } = this;
    const orders = this.orders[owner];
    const sign = this.position.signOf(owner);
    const isOrdered =
      this.isCalibrated &&
      (targetKind === TargetKind.Foes || targetKind === TargetKind.Everyone) &&
      orders.hasTargetOrders;
    let best = slot;
    for (let index = slot + 1; index < count; index++) {
      let orderPreference = 0;
      if (isOrdered && sign * scores[index] > EPSILON && sign * scores[best] > EPSILON) {
        orderPreference = targetRank(fight, orders, targets[best]) - targetRank(fight, orders, targets[index]);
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

  private gatherTypicalTargets({ owner, targetKind, firstSide, lastSide }: Ability, into: Int32Array): number {
    const { fight, position } = this;
    const foes = 1 - fight.combatants[owner].side;
    let count = 0;
    for (let who = 0; who < fight.size; who++) {
      const { side } = fight.combatants[who];
      const isOnSide = targetKind === TargetKind.Other ? side === foes : side >= firstSide && side <= lastSide;
      const isCandidate =
        targetKind === TargetKind.Self
          ? who === owner
          : isOnSide && (targetKind !== TargetKind.Everyone || who !== owner);
      if (isCandidate && position.presence[who] > 0) into[count++] = who;
    }
    return count;
  }

  /** Returns the work that a typical use of the ability is worth. Healing assumes that friends are at half HP. */
  private typicalRate(ability: Ability): number {
    const { fight, position, model } = this;
    const { side } = fight.combatants[ability.owner];
    // Regeneration is already counted in the owner's toughness.
    if (regenerates(ability)) return 0;
    position.refresh(side);
    for (let who = fight.sideStart[side]; who < fight.sideStart[side + 1] && ability.heals; who++) {
      const hp = Math.ceil(fight.combatants[who].maxHp / 2);
      position.setHypothetical(who, position.presence[who], position.threat[who], model.toughness[who].workAt(hp), hp);
    }
    return (ability.chance * this.scoreAbility(ability, TYPICAL_USE)) / position.opposingThreat(ability.owner);
  }
}
