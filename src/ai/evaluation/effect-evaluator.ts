/**
 * Scores each kind of ability effect, without changing the fight:
 *
 * score = chance that the effect lands × the change in strength that it causes
 *
 * Scores are in strength (see `PositionEvaluator`). An `apply…` method also leaves its changes in the hypothetical
 * position, so that later effects build on earlier ones, and the caller must undo them. A `score…` method leaves none.
 */

import { type Ability, type Effect, laysZone, type ZoneEffect } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { distanceInArea, findBlastEdge } from '../../abilities/runtime/areas.js';
import { forbidsAll } from '../../abilities/runtime/effects/active-effects.js';
import {
  metresOfLeap,
  metresPushed,
  metresWithinWalls,
  teleportDistances,
} from '../../abilities/runtime/effects/destinations.js';
import { isHold, isHoldBroken } from '../../abilities/runtime/effects/holds.js';
import { chanceToResist, forecastDamage } from '../../abilities/runtime/forecasts.js';
import {
  endsState,
  isEndConditionMet,
  isImmuneTo,
  mayAttackWith,
  weaponForEffect,
  wouldAddSourceThatMatters,
  wouldEndAtOnce,
} from '../../abilities/runtime/would-change.js';
import { EffectKind, MAX_HP_STAT, Trigger, WHOLE_FIGHT } from '../../abilities/spec/ability-spec.js';
import type { StateView } from '../../engine/fight-view.js';
import type { Forecast } from '../../engine/rules/forecast.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import type { Weapon } from '../../engine/state/combatant.js';
import { NOBODY, Status } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import { sumOf } from '../../stats/lists.js';
import type { CacheControl } from '../caches/cache-control.js';
import { Factor } from '../weights/features.js';
import { CombatModel } from './combat-model.js';
import { ConditionEstimator } from './condition-estimator.js';
import { chanceToEnd, expectedTurns, expectedTurnsLost } from './durations.js';
import { LastingEffectEvaluator, type StateChange } from './lasting-effect-evaluator.js';
import { PositionEvaluator } from './position-evaluator.js';

/** Damage over time is evaluated in at most this many steps. A longer effect takes several rounds per step. */
const MAX_DAMAGE_STEPS = 6;
/** A fallen combatant has no lifetime to estimate, so at most this many rounds of lasting healing count for it. */
const MAX_TICKS_ON_FALLEN = 2;
/** Killing a fallen combatant, who might otherwise be revived, is worth this fraction of the side's strength. */
const FINISHING_VALUE = 0.01;

/** Foes can walk out of a zone, so it is taken to affect them for at most this many turns. */
const MAX_TURNS_IN_ZONE = 2;

const FOR_ONE_TURN: StateChange = { turns: 1, previousTurns: 0, stacks: 1, previousStacks: 0 };

export abstract class EffectEvaluator {
  readonly model: CombatModel;
  readonly position: PositionEvaluator;
  readonly lasting: LastingEffectEvaluator;
  readonly estimator: ConditionEstimator;
  protected readonly state: StateView;
  private readonly hasHolds: boolean;
  private readonly hasEndConditions: boolean;

  /** The fight must be in its initial state. */
  constructor(
    protected readonly fight: AbilityFightView,
    readonly caches: CacheControl,
  ) {
    this.state = fight.state;
    this.model = new CombatModel(fight, caches);
    this.position = new PositionEvaluator(fight, this.model, caches);
    this.estimator = new ConditionEstimator(fight);
    this.lasting = new LastingEffectEvaluator(fight, this.position, this.model, this.estimator);
    this.hasHolds = fight.abilities.effects.some(isHold);
    this.hasEndConditions = fight.abilities.effects.some(({ until }) => until?.condition);
  }

  /** Scores damage to `target`, including every trigger that it sets off. */
  protected abstract scoreDamage(forecast: Forecast, tags: Tags, target: number): number;

  /** Scores one attack roll, including the triggers of a hit. */
  abstract scoreHit(who: number, weapon: Weapon, forecast: Forecast, target: number): number;

  /** Applies all of a form's effects to a target and to everyone in the area around it, and returns their score. */
  protected applyHypothetical(ability: Ability, form: number, target: number): number {
    let score = this.applyToOne(ability, form, target);
    const { effects } = ability.forms[form];
    for (let index = 0; index < effects.length; index++) {
      const effect = effects[index];
      if (laysZone(effect)) score += this.applyZone(effect, target);
    }
    return ability.area < 0 ? score : score + this.applyToArea(ability, form, target);
  }

  /** Applies a zone to those whom it would newly cover, less what it does to those whom it would leave by moving. */
  private applyZone(effect: ZoneEffect, target: number): number {
    const { state, position } = this;
    const { zones, activeEffects } = this.fight.abilities;
    const { ability, onSelf, zone, inZone, slot, rounds } = effect;
    const centre = state.battlefield?.position[onSelf ? ability.owner : target] ?? 0;
    const present = [...state.combatants.keys()].filter((who) => position.presence[who] > 0);
    const covered = present.filter((who) => zones.wouldCover(effect, centre, who));
    const chance = this.estimator.conditionChance(effect, target) * Math.min(1, zone.maxTargets / covered.length);
    const change = { ...FOR_ONE_TURN, turns: Math.min(rounds, MAX_TURNS_IN_ZONE) };
    let score = 0;
    for (const who of present) {
      const isInZone = activeEffects.hasDose(who, inZone);
      const keepsIt = isInZone ? zones.roundsLeft(effect) > 1 : activeEffects.effectOn(who, slot) !== null;
      if (!keepsIt && covered.includes(who)) score += this.applyState(inZone, who, chance, change);
      else if (keepsIt && isInZone && !covered.includes(who))
        score -= change.turns * this.scoreOneTurn(effect.inZone, who);
    }
    return score;
  }

  /** Scores one turn that `who` spends with a state. */
  scoreOneTurn(dose: Effect, who: number): number {
    const mark = this.position.mark();
    const score = this.applyState(dose, who, 1, FOR_ONE_TURN);
    this.position.undo(mark);
    return score;
  }

  /** Chance decides which of those at the blast's edge are caught, so each counts in part and is left unchanged. */
  private applyToArea(ability: Ability, form: number, centre: number): number {
    const { fight, state, position } = this;
    const { distance: edge, places, tied } = findBlastEdge(fight, ability, centre);
    let score = 0;
    for (let who = 0; who < state.size; who++)
      if (distanceInArea(fight, ability, centre, who) < edge) score += this.applyToOne(ability, form, who);
    for (let who = 0, last = NOBODY, lastScore = 0; who < state.size && places > 0; who++) {
      if (distanceInArea(fight, ability, centre, who) !== edge) continue;
      if (last === NOBODY || !position.areAlike(who, last)) {
        const mark = position.mark();
        lastScore = this.applyToOne(ability, form, who);
        position.undo(mark);
        last = who;
      }
      score += (lastScore * places) / tied;
    }
    return score;
  }

  /**
   * Scores a state that `bearer` already has, over the turns that it is expected to last if nothing ends it now. Only
   * its stacks beyond `stacksKept` are counted.
   */
  scoreHeldState(held: Effect, bearer: number, isForSource = false, stacksKept = 0): number {
    const { fight, position } = this;
    if (position.presence[bearer] === 0) return 0;
    const turnsLeft = fight.abilities.activeEffects.turnsLeftOn(bearer, held.slot);
    const turns = expectedTurns(fight, held, bearer, turnsLeft, isForSource);
    const mark = position.mark();
    const stacks = fight.abilities.activeEffects.stacksOn(bearer, held.slot);
    let score = this.applyState(held, bearer, 1, { turns, previousTurns: 0, stacks, previousStacks: stacksKept });
    // A source who ends the state itself is taking the opening, not losing it.
    if (!isForSource) score += this.lasting.scoreOpening(held, bearer);
    if (stacksKept === 0) score += this.applyWorsening(held, bearer, 1);
    position.undo(mark);
    return score;
  }

  /** Scores what a foe's ability would do to `target` alone, if it accepts the alternative or if it does not. */
  scoreSuffering(ability: Ability, form: number, target: number, accepts: boolean): number {
    const mark = this.position.mark();
    const score = this.applyToOne(ability, form, target, accepts);
    this.position.undo(mark);
    return score;
  }

  private applyToOne(ability: Ability, form: number, target: number, accepts = false): number {
    const effects = accepts ? ability.forms[form].alternatives : ability.forms[form].effects;
    const resistChance = accepts ? 0 : chanceToResist(this.fight, ability, target);
    let score = 0;
    // Modifiers are scored in two groups, those on the target and those on the user. Each is scored only once.
    let isTargetScored = false;
    let isUserScored = false;
    for (let index = 0; index < effects.length; index++) {
      const effect = effects[index];
      const { kind, onSelf } = effect;
      const bearer = onSelf ? ability.owner : target;
      if (kind !== EffectKind.Modify) score += this.applyEffect(effect, target, bearer, resistChance);
      else if (this.position.presence[bearer] > 0 && !(onSelf ? isUserScored : isTargetScored)) {
        const landChance = this.estimator.effectChance(effect, target, resistChance);
        if (landChance === 0) continue;
        if (onSelf) isUserScored = true;
        else isTargetScored = true;
        score += landChance * this.lasting.scoreModifiers(ability, effects, bearer, onSelf);
      }
    }
    return score * this.estimator.chanceToGetThrough(ability.owner, target, ability);
  }

  private applyEffect(effect: Effect, target: number, bearer: number, resistChance: number): number {
    const { fight, state, position, lasting } = this;
    const { ability, kind, rounds, amount, tags } = effect;
    const presence = position.presence[bearer];
    if (laysZone(effect)) return 0;
    if (kind === EffectKind.Damage && rounds === 0 && !effect.dependsOnResisted && !effect.damageUsed) {
      // The forecast allows for resisting, which may only halve the damage.
      const forecast = forecastDamage(fight, effect, bearer, resistChance);
      return this.applyDamage(forecast, tags, bearer, this.estimator.conditionChance(effect, target));
    }
    const landChance = this.estimator.effectChance(effect, target, resistChance);
    if (landChance === 0) return 0;
    if (kind === EffectKind.Summon) return landChance * this.applySummon(effect);
    if (kind === EffectKind.Heal) return landChance * this.applyHealEffect(effect, target, bearer);
    if (presence === 0) {
      if (kind !== EffectKind.Kill || !state.isOnField(bearer)) return 0;
      return -landChance * position.signOf(bearer) * FINISHING_VALUE * position.strengthOf(position.side);
    }
    switch (kind) {
      case EffectKind.Damage: {
        if (effect.damageUsed) return landChance * position.scoreHpChange(bearer, -this.damageSoFar(effect, target));
        const times = rounds === 0 ? landChance : landChance * this.extraTicks(effect, bearer);
        return this.applyDamage(forecastDamage(fight, effect, bearer, 0), tags, bearer, times);
      }
      case EffectKind.Attack: {
        const weapon = mayAttackWith(state, ability) ? this.weaponAfterPlannedMove(effect, bearer) : null;
        if (weapon === null) return 0;
        const forecast = fight.attacks.forecast(ability.owner, weapon, bearer);
        const setsOffHit = fight.hitHooks !== null && (effect.setsOffHit ?? ability.when === Trigger.Action);
        const triggers = setsOffHit
          ? this.scoreHit(ability.owner, weapon, forecast, bearer) - this.scoreDamage(forecast, weapon.tags, bearer)
          : 0;
        return landChance * triggers + this.applyDamage(forecast, weapon.tags, bearer, landChance * amount.mean);
      }
      case EffectKind.LoseTurns: {
        const turnsLost = expectedTurnsLost(fight, bearer);
        const extraTurnsLost =
          lasting.turnsSurvived(bearer, Math.max(turnsLost, amount.mean)) - lasting.turnsSurvived(bearer, turnsLost);
        const workLost = position.factor(Factor.LostTurn) * extraTurnsLost * position.threat[bearer];
        return lasting.scoreWork(bearer, -landChance * workLost);
      }
      case EffectKind.State:
        return this.applyDose(effect, bearer, landChance);
      case EffectKind.End:
        return -landChance * this.scoreEndedStates(effect, bearer);
      case EffectKind.Push:
      case EffectKind.Pull:
      case EffectKind.Teleport:
        if (effect === ability.leap)
          return landChance * this.scoreMove(bearer, metresOfLeap(this.fight, effect, target));
        return landChance * this.scoreForcedMove(effect, bearer);
      case EffectKind.Drain:
        if (effect.stat !== MAX_HP_STAT) return this.applyDrain(effect, bearer, landChance);
        // A drain on maximum HP costs current HP only while the bearer is unhurt, so it counts half.
        return (
          landChance *
          position.scoreHpChange(bearer, -Math.min(amount.mean, fight.abilities.drains.left(bearer, effect)) / 2)
        );
      case EffectKind.Corrode:
        // The bearer is assumed to keep to the weapon, and so to lose that damage from every attack.
        return this.estimator.isTypical || fight.ruleset.weaponToCorrode(bearer, null, effect.heldTags) !== null
          ? landChance * lasting.scoreDrain(effect, bearer)
          : 0;
      case EffectKind.Leave:
      case EffectKind.TakeOut:
      case EffectKind.Kill:
        return this.applyRemoval(effect, bearer, landChance);
      // Modifiers are scored as a group by `applyToOne`, and a prevention by the event that it would prevent.
      case EffectKind.Modify:
      case EffectKind.Prevent:
        return 0;
    }
  }

  private applyDrain(effect: Effect, bearer: number, landChance: number): number {
    const left = this.fight.abilities.drains.left(bearer, effect);
    const score = landChance * this.lasting.scoreDrain(effect, bearer, left);
    const deathChance = effect.isFatal ? 1 - effect.amount.probabilityAtMost(left - 1) : 0;
    return deathChance === 0
      ? score
      : (1 - deathChance) * score + this.applyRemoval(effect, bearer, landChance * deathChance);
  }

  /** Returns the damage that an effect goes by: what has hypothetically been taken from its hurt user, or else its target. */
  private damageSoFar({ ability }: Effect, target: number): number {
    const hurt = ability.trigger.otherParty === 'attacker' ? ability.owner : target;
    return Math.max(0, this.state.hp[hurt] - this.position.hp[hurt]);
  }

  /** A trigger's attack follows the hit that is being scored, and so also any move that comes before that hit. */
  private weaponAfterPlannedMove(effect: Effect, target: number): Weapon | null {
    const { fight, state } = this;
    const { plannedMove } = this.estimator;
    if (plannedMove === 0 || state.active === NOBODY) return weaponForEffect(fight, effect, target);
    return fight.abilities.whatIf.withMove(state.active, plannedMove, () => weaponForEffect(fight, effect, target));
  }

  /** Applies an effect that, if it lands, takes its bearer out of the fight. */
  private applyRemoval(effect: Effect, bearer: number, landChance: number): number {
    const { presence, threat, work, hp } = this.position;
    const standChance = presence[bearer] * (1 - landChance * this.estimator.hpFractionFor(effect));
    return this.position.applyAndScore(bearer, standChance, threat[bearer], work[bearer], hp[bearer]);
  }

  /** Applies a dose of a state. It makes the stacks that the bearer has last longer, and may add more. */
  private applyDose(effect: Effect, bearer: number, landChance: number): number {
    const { fight } = this;
    const { activeEffects } = fight.abilities;
    const { ability, slot, rounds, amount } = effect;
    if (!this.estimator.isTypical && wouldEndAtOnce(fight, effect, bearer)) return 0;
    if (forbidsAll(effect, Forbid.FleesForGood)) {
      const cannotLeave = this.state.forbidden[bearer] & (Forbid.FleesForGood | Forbid.Move);
      return cannotLeave ? 0 : this.applyRemoval(effect, bearer, landChance);
    }
    if (ability.when === Trigger.Always) return this.applyState(effect, bearer, landChance, FOR_ONE_TURN);
    const turnsLeft = activeEffects.turnsLeftOn(bearer, slot);
    const turns = expectedTurns(fight, effect, bearer, Math.max(turnsLeft, rounds));
    const previousTurns = expectedTurns(fight, effect, bearer, turnsLeft);
    const held = activeEffects.stacksOn(bearer, slot);
    const stacks = activeEffects.stacksAfter(bearer, effect, Math.round(amount.mean));
    const score =
      this.applyState(effect, bearer, landChance, { turns, previousTurns, stacks: held, previousStacks: 0 }) +
      this.applyState(effect, bearer, landChance, { turns, previousTurns: 0, stacks, previousStacks: held });
    if (turnsLeft > 0 && !wouldAddSourceThatMatters(fight, effect, bearer)) return score;
    const worsening = turnsLeft > 0 ? 0 : this.applyWorsening(effect, bearer, landChance);
    return score + landChance * this.lasting.scoreOpening(effect, bearer) + worsening;
  }

  private applyState(effect: Effect, bearer: number, landChance: number, change: StateChange): number {
    const { fight, lasting } = this;
    const { turns, previousTurns, stacks, previousStacks } = change;
    if (turns <= previousTurns || stacks <= previousStacks) return 0;
    const extraTurns = lasting.turnsSurvived(bearer, turns) - lasting.turnsSurvived(bearer, previousTurns);
    const ticks = extraTurns * (stacks - previousStacks);
    let score = landChance * lasting.scoreState(effect, bearer, change);
    for (let index = 0; index < effect.eachRound.length; index++) {
      const tickEffect = effect.eachRound[index];
      score +=
        tickEffect.kind === EffectKind.Heal
          ? landChance * this.applyHealing(tickEffect, bearer, ticks)
          : this.applyDamage(forecastDamage(fight, tickEffect, bearer, 0), tickEffect.tags, bearer, landChance * ticks);
    }
    return score;
  }

  /** Applies the state that a failed check would put in place of this one, once this one has ended. */
  private applyWorsening(effect: Effect, bearer: number, landChance: number): number {
    const { onFailure, until } = effect;
    if (onFailure === null || until === null || isImmuneTo(this.fight, onFailure, bearer)) return 0;
    if (this.fight.abilities.activeEffects.effectOn(bearer, onFailure.slot) !== null) return 0;
    const failChance = 1 - chanceToEnd(this.fight, effect, until.passes, bearer, bearer);
    const turnsBefore = expectedTurns(this.fight, effect, bearer, effect.rounds);
    const turns = Math.min(WHOLE_FIGHT, turnsBefore + expectedTurns(this.fight, onFailure, bearer, onFailure.rounds));
    const change = { turns, previousTurns: turnsBefore, stacks: 1, previousStacks: 0 };
    return this.applyState(onFailure, bearer, landChance * failChance, change);
  }

  /** Sums the scores of the states and zones that the ability's owner would give up by using it. */
  protected scoreInterrupted(ability: Ability): number {
    const { activeEffects } = this.fight.abilities;
    let score = 0;
    for (const effect of ability.interrupts) {
      const dose = effect.inZone ?? effect;
      for (let who = 0; who < this.state.size; who++) {
        if (activeEffects.effectOn(who, effect.slot) !== dose) continue;
        if (!laysZone(effect)) score += this.scoreHeldState(effect, who);
        // `applyZone` already counts what a zone gives up by moving.
        else if (effect.ability !== ability) score += MAX_TURNS_IN_ZONE * this.scoreOneTurn(effect.inZone, who);
      }
    }
    return score;
  }

  /** Sums the scores of the states that `effect` would end. */
  private scoreEndedStates(effect: Effect, bearer: number): number {
    const { activeEffects } = this.fight.abilities;
    let score = 0;
    for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
      const held = activeEffects.effectOn(bearer, slot);
      if (held === null || !endsState(effect, held)) continue;
      const removed = Math.round(effect.amount.mean);
      const stacksKept = removed === 0 ? 0 : Math.max(0, activeEffects.stacksOn(bearer, slot) - removed);
      const own = this.scoreHeldState(held, bearer, held.ability.owner === effect.ability.owner, stacksKept);
      score += this.hasEndConditions && stacksKept === 0 ? this.withLinkedStates(own, held, bearer) : own;
    }
    return score;
  }

  /** Adds to a state's `own` score those of the states that would end with it. */
  private withLinkedStates(own: number, held: Effect, bearer: number): number {
    const linked = this.statesEndingWith(held, bearer);
    if (linked.length === 0) return own;
    const { position, state } = this;
    // A foe's work is priced by this side's threat, which must not be the one that this state has lowered.
    const freedThreat = this.fight.abilities.whatIf.withState(bearer, held, 0, () => position.threatOf(bearer));
    const scale = 1 + (freedThreat - position.threat[bearer]) / position.totalThreat[state.combatants[bearer].side];
    const perTurn = sumOf(
      linked,
      ({ dose, who }) => this.scoreOneTurn(dose, who) * (state.areFoes(who, bearer) ? scale : 1),
    );
    // States that pull opposite ways last equally long, however each would be estimated, so one turn settles it.
    if (own * perTurn < 0) return this.scoreOneTurn(held, bearer) + perTurn;
    return own + sumOf(linked, ({ dose, who }) => this.scoreHeldState(dose, who));
  }

  /** Lists the states whose `until` would be met if `bearer` lost this one, as a possession ends when the ghost leaves. */
  private statesEndingWith(held: Effect, bearer: number): { dose: Effect; who: number }[] {
    const { fight, state, position } = this;
    const { activeEffects, whatIf } = fight.abilities;
    const linked: { dose: Effect; who: number }[] = [];
    whatIf.withState(bearer, held, 0, () => {
      for (let who = 0; who < state.size; who++)
        for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
          const dose = position.presence[who] > 0 ? activeEffects.effectOn(who, slot) : null;
          if (dose !== null && isEndConditionMet(fight, dose, who)) linked.push({ dose, who });
        }
    });
    return linked;
  }

  /** Scores putting `moved` this many metres forward, with the holds that this breaks. */
  scoreMove(moved: number, metres: number): number {
    const { fight, state } = this;
    const { activeEffects, whatIf } = fight.abilities;
    const from = state.battlefield?.position[moved] ?? 0;
    let score = 0;
    let isFreed = false;
    for (let bearer = 0; bearer < state.size && this.hasHolds; bearer++) {
      if ((state.forbidden[bearer] & Forbid.Move) === 0) continue;
      for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
        const held = activeEffects.effectOn(bearer, slot);
        if (held === null || !whatIf.withMove(moved, metres, () => isHoldBroken(fight, held, bearer, moved, from)))
          continue;
        score -= this.scoreHeldState(held, bearer);
        isFreed ||= this.position.signOf(bearer) < 0;
      }
    }
    // The distance would count as keeping a held foe out of reach for long, but that foe can now walk back.
    return isFreed ? score : score + this.lasting.scoreDisplacement(moved, metres);
  }

  /** Scores a push, pull or teleport. A teleport ends wherever suits its user best. */
  private scoreForcedMove(effect: Effect, bearer: number): number {
    const { kind, amount } = effect;
    const { owner } = effect.ability;
    const { state } = this;
    if (state.battlefield === null) return 0;
    if (kind === EffectKind.Teleport) {
      const scores = teleportDistances(this.fight, effect, bearer).map((metres) => this.scoreMove(bearer, metres));
      return this.position.signOf(owner) > 0 ? Math.max(...scores) : Math.min(...scores);
    }
    // A distance is never rolled, so its `amount` is a constant.
    const pushed = metresPushed(state, owner, bearer, kind === EffectKind.Push ? amount.bonus : -amount.bonus);
    return this.scoreMove(bearer, metresWithinWalls(state, bearer, pushed));
  }

  /** Applies the damage `times` times, which may be fractional, and returns its score. */
  private applyDamage(forecast: Forecast, tags: Tags, target: number, times: number): number {
    const { position } = this;
    const step = Math.max(1, times / MAX_DAMAGE_STEPS);
    let score = 0;
    for (let remaining = times; remaining > 0.01 && position.presence[target] > 0; remaining -= step) {
      const scale = Math.min(step, remaining);
      score += scale * this.scoreDamage(forecast, tags, target);
      position.applyOutcome(this.model.toughness[target].outcomeOf(forecast, position.hp[target]), target, scale);
    }
    return score;
  }

  /** Returns how many more rounds of the effect the bearer would get than from the active effect that it replaces. */
  private extraTicks(effect: Effect, bearer: number): number {
    const { activeEffects } = this.fight.abilities;
    const held = activeEffects.effectOn(bearer, effect.slot);
    const ticks = this.lasting.turnsSurvived(bearer, effect.rounds);
    if (held?.kind !== effect.kind || effect.amount.mean === 0) return ticks;
    const heldTicks = this.lasting.turnsSurvived(bearer, activeEffects.turnsLeftOn(bearer, effect.slot));
    return ticks - (heldTicks * held.amount.mean) / effect.amount.mean;
  }

  private applyHealEffect(effect: Effect, target: number, bearer: number): number {
    const { position } = this;
    if (effect.damageUsed) return position.scoreHpChange(bearer, this.damageSoFar(effect, target));
    if (effect.rounds === 0) return this.applyHealing(effect, bearer, 1);
    const isDown = position.presence[bearer] === 0;
    const ticks = isDown ? Math.min(effect.rounds, MAX_TICKS_ON_FALLEN) : this.extraTicks(effect, bearer);
    return this.applyHealing(effect, bearer, ticks);
  }

  private applyHealing({ amount }: Effect, who: number, ticks: number): number {
    const { state, position } = this;
    const maxHp = state.maxHp(who);
    const hp = position.hp[who];
    const isDown = position.presence[who] === 0;
    if ((isDown && !state.isOnField(who)) || state.forbidden[who] & Forbid.Healing) return 0;
    // Healing in later rounds will find new damage to heal.
    const healableHp = maxHp - hp + (amount.mean * Math.max(0, ticks - 1)) / 2;
    const newHp = Math.max(1, hp + Math.min(healableHp, amount.mean * ticks));
    const toughness = this.model.toughness[who];
    const wholeHp = Math.floor(newHp);
    const work =
      toughness.workAt(wholeHp) + (newHp - wholeHp) * (toughness.workAt(wholeHp + 1) - toughness.workAt(wholeHp));
    if (isDown) {
      const reviveChance = 1 - amount.probabilityAtMost(Math.floor(-hp / ticks));
      return position.applyAndScore(who, reviveChance, position.threatOf(who), work, wholeHp);
    }
    const newWork = position.work[who] + work - toughness.workAt(hp);
    return position.applyAndScore(who, position.presence[who], position.threat[who], newWork, wholeHp);
  }

  private applySummon(effect: Effect): number {
    const { state, position } = this;
    const { uses } = this.fight.abilities;
    const first = uses.nextInReserve(effect);
    if (first === NOBODY) return 0;
    const { memberIndex } = state.combatants[first];
    let remaining = Math.min(effect.amount.mean, effect.reserve - uses.summoned[effect.ability.id]);
    const { owner } = effect.ability;
    const share = effect.sharesHp
      ? Math.max(1, Math.floor(position.hp[owner] / (remaining + 1)))
      : Number.POSITIVE_INFINITY;
    let score = effect.sharesHp ? position.scoreHpChange(owner, share - position.hp[owner]) : 0;
    for (let who = first; remaining > 0 && state.combatants[who]?.memberIndex === memberIndex; who++) {
      if (state.status[who] !== Status.Reserve || position.presence[who] > 0) continue;
      const hp = Math.min(share, state.hp[who]);
      const work = this.model.toughness[who].workAt(hp);
      score += position.applyAndScore(who, Math.min(1, remaining--), position.threatOf(who), work, hp);
    }
    return score;
  }
}
