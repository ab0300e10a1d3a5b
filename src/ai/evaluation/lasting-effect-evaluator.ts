/**
 * Scores modifiers, states, drains and forced moves by finite differences. It measures the bearer without the
 * effect, and then with it, through `WhatIf`. The rules say what changed, so no stat needs a weight of its own:
 *
 * score = change in work done per round × turns survived × opposing threat
 * + change in the bearer's contribution from taking more or less damage
 *
 * Smaller terms cover time to engage, blocked regeneration, and enemy abilities that the effect enables. Scores are in
 * strength (see `PositionEvaluator`).
 */

import type { Ability, Effect } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { forbidsAll } from '../../abilities/runtime/effects/active-effects.js';
import { mayAffect } from '../../abilities/runtime/targets.js';
import { EffectKind, Trigger, WHOLE_FIGHT } from '../../abilities/spec/ability-spec.js';
import type { StateView } from '../../engine/fight-view.js';
import { dependsOnTarget } from '../../engine/setup/condition.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { Forbid, TURN_DENYING_BITS } from '../../engine/state/forbid.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import { distanceBetween } from '../../engine/turn/battlefield.js';
import { Factor } from '../weights/features.js';
import type { CombatModel } from './combat-model.js';
import type { ConditionEstimator } from './condition-estimator.js';
import { expectedTurnsLost } from './durations.js';
import type { PositionEvaluator } from './position-evaluator.js';
import { MAX_MELEE_REACH } from './threat-profile.js';

/** A combatant who is very far away, or cannot move, counts as this many rounds from engaging. */
const MAX_ROUNDS_TO_ENGAGE = 3;
/** Having to run as far as one can, in order to attack, counts as this share of a round. */
const ROUNDS_FOR_FULL_RUN = 0.5;
/** However well an effect protects, its bearer is assumed to take this fraction of the damage. */
const MIN_DAMAGE_RATIO = 0.1;
/** A combatant's expected lifetime is taken to be at least this many rounds. */
const MIN_LIFETIME = 0.2;
/** The active combatant must survive all of its foes' turns before its next, which costs it this much lifetime. */
const WAIT_FOR_NEXT_TURN = 0.7;

/** Attacks that a state turns away from its source fall on a friend instead, so only this fraction counts as saved. */
const DIVERTED_ATTACK_VALUE = 0.5;

/** A state that opens the way to one more step is worth this share of it, since the step may never be taken. */
const OPENING_VALUE = 0.4;

/** The share of a turn spent fleeing that the distance wins back, for a shooter or for the only one left to attack. */
const FLEEING_GAIN = 0.8;

/** A turn in which neither side can attack counts as this share of a lost one, so that the fight is soon taken up again. */
const PAUSE_COST = 0.1;

/** The chance that a shooter leaves a melee if it can do so freely. */
const LEAVING_CHANCE = 0.5;

const endsState = ({ kind }: Effect): boolean => kind === EffectKind.End;

/** The stacks of a state from `previousStacks` up to `stacks` last for `turns`, instead of `previousTurns`. */
export interface StateChange {
  turns: number;
  previousTurns: number;
  stacks: number;
  previousStacks: number;
}

export class LastingEffectEvaluator {
  /** The `base…` fields describe the bearer without the effect. `measureBaseline` sets them. */
  private baseAttackRate = 0;
  private baseIncomingDamage = 0;
  private baseRoundsToEngage = 0;
  private baseVulnerability = 0;
  private baseForbidden = 0;
  private baseTurnsLost = 0;
  private baseThreat = 0;
  /** The damaging abilities whose condition depends on the target. */
  private readonly conditionalAbilities: readonly Ability[];
  private readonly state: StateView;

  constructor(
    private readonly fight: AbilityFightView,
    private readonly position: PositionEvaluator,
    private readonly model: CombatModel,
    private readonly estimator: ConditionEstimator,
  ) {
    this.state = fight.state;
    this.conditionalAbilities = fight.abilities.all.filter(
      ({ condition, harms }) => harms && dependsOnTarget(condition),
    );
  }

  /** Returns how many of its next `turns` turns `who` will live to see: a smooth minimum of that and its lifetime. */
  turnsSurvived(who: number, turns: number): number {
    const wait = who === this.state.active ? WAIT_FOR_NEXT_TURN : 0;
    const lifetime = Math.max(MIN_LIFETIME, this.position.expectedLifetime(who) - wait);
    return turns / Math.sqrt(1 + (turns / lifetime) ** 2);
  }

  /** Scores `who` doing this much extra work in total. */
  scoreWork(who: number, work: number): number {
    const { position } = this;
    return position.signOf(who) * position.presence[who] * work * position.opposingThreat(who);
  }

  /** Scores the modifiers among `effects`, on the user or on the target, minus the active ones that they replace. */
  scoreModifiers(ability: Ability, effects: readonly Effect[], bearer: number, onSelf: boolean): number {
    const { activeEffects, whatIf } = this.fight.abilities;
    const held: Effect[] = [];
    let turnsHeld = 0;
    for (let slot = ability.slotRange.first; slot < ability.slotRange.end; slot++) {
      const effect = activeEffects.effectOn(bearer, slot);
      if (effect?.kind !== EffectKind.Modify) continue;
      held.push(effect);
      turnsHeld = Math.max(turnsHeld, activeEffects.turnsLeftOn(bearer, slot));
    }
    const added = effects.filter((effect) => effect.kind === EffectKind.Modify && effect.onSelf === onSelf);
    // An `Always` ability counts as one use a round, so each use is scored as a fresh effect that lasts one turn.
    const isPassive = ability.when === Trigger.Always;
    const turns = isPassive ? 1 : added.reduce((max, { rounds }) => Math.max(max, rounds), 1);
    const score = whatIf.withModifiers(bearer, held, -1, () => {
      this.measureBaseline(bearer);
      return whatIf.withModifiers(bearer, added, 1, () => this.scoreAgainstBaseline(bearer, turns));
    });
    const replaces = turnsHeld > 0 && this.state.isStanding(bearer) && !isPassive;
    // `whatIf` has put the held modifiers back, so this second score is theirs, against the same baseline.
    return replaces ? score - this.scoreAgainstBaseline(bearer, turnsHeld) : score;
  }

  /** Scores a change in a state on `bearer`. Its per-round damage or healing is not included. */
  scoreState(effect: Effect, bearer: number, change: StateChange): number {
    const score = this.scoreStateFor(bearer, effect, bearer, change);
    if (!forbidsAll(effect, Forbid.AttackSource)) return score;
    // A bearer with nobody else to attack has lost its attacks, which `score` already counts.
    const { whatIf } = this.fight.abilities;
    if (whatIf.withState(bearer, effect, 1, () => this.model.attackRate(bearer)) === 0) return score;
    return score + DIVERTED_ATTACK_VALUE * this.scoreStateFor(effect.ability.owner, effect, bearer, change);
  }

  /** Scores the single use of an ability that this state on `bearer` makes possible, and that would end it. */
  scoreOpening(effect: Effect, bearer: number): number {
    const { position } = this;
    const { whatIf } = this.fight.abilities;
    if (this.conditionalAbilities.length === 0) return 0;
    const [without, having] = [0, 1].map((stacks) =>
      whatIf.withState(bearer, effect, stacks, () => this.vulnerabilityOf(bearer, true)),
    );
    const work = OPENING_VALUE * Math.max(0, having - without) * position.presence[bearer];
    return -position.signOf(bearer) * work * position.totalThreat[this.state.combatants[bearer].side];
  }

  /** Scores the difference that a state on `bearer` makes to `who`. */
  private scoreStateFor(who: number, effect: Effect, bearer: number, change: StateChange): number {
    const { whatIf } = this.fight.abilities;
    const { turns, previousTurns, stacks, previousStacks } = change;
    const isHindered = who === bearer && (this.state.forbidden[who] & (effect.state?.forbids ?? 0)) !== 0;
    whatIf.withState(bearer, effect, previousStacks, () => {
      this.measureBaseline(who);
      // A state that is in force has already lowered its bearer's threat, and would seem to take little away.
      if (isHindered) this.baseThreat = this.position.threatOf(who);
    });
    return whatIf.withState(bearer, effect, stacks, () => {
      const score = this.scoreAgainstBaseline(who, turns);
      return previousTurns > 0 ? score - this.scoreAgainstBaseline(who, previousTurns) : score;
    });
  }

  /** Scores a drained stat over the rest of this fight. It takes at most what is `left`. */
  scoreDrain({ stat, amount }: Effect, bearer: number, left = Number.POSITIVE_INFINITY): number {
    const { whatIf } = this.fight.abilities;
    this.measureBaseline(bearer);
    return whatIf.withStatChange(bearer, stat, -Math.min(left, Math.ceil(amount.mean)), () =>
      this.scoreAgainstBaseline(bearer, WHOLE_FIGHT),
    );
  }

  /** Scores putting `moved` this many metres forward, by how much sooner or later it and its foes can engage. */
  scoreDisplacement(moved: number, metres: number): number {
    const { fight, state, position } = this;
    const { battlefield } = state;
    const { side } = state.combatants[moved];
    let score = 0;
    // Interchangeable combatants are usually adjacent, and share one score.
    let last = NOBODY;
    let lastScore = 0;
    const leavesFoesAlone = this.isScreened(moved, metres) || this.replacesRun(moved, metres);
    const end = leavesFoesAlone ? moved + 1 : state.size;
    for (let who = leavesFoesAlone ? moved : 0; who < end && battlefield !== null; who++) {
      if (position.presence[who] === 0 || (who !== moved && state.combatants[who].side === side)) continue;
      if (last !== NOBODY && position.areAlike(who, last)) {
        score += lastScore;
        continue;
      }
      const before = this.roundsToEngage(who);
      // A combatant that moves out of reach before acting loses the attack that it could make now.
      const canAttackNow =
        who === moved && who === state.active && state.actions >= ActionCost.Standard && this.isInReach(who);
      const roundsGained = fight.abilities.whatIf.withMove(moved, metres, () => {
        const attacksLost = canAttackNow && !this.isInReach(who) ? 1 : 0;
        return before - this.roundsToEngage(who) - attacksLost;
      });
      // Whoever is pulled in can strike sooner too, so its puller's side gains only if it was under attack anyway.
      const isPulledIn = roundsGained > 0 && position.signOf(moved) < 0 && who !== moved;
      const share = isPulledIn ? this.roundsUnderAttack(who, 1) : 1;
      lastScore = this.scoreWork(who, position.factor(Factor.Tempo) * position.threat[who] * roundsGained * share);
      score += lastScore;
      last = who;
    }
    return score;
  }

  /** Returns true if a friend stands as far forward, before the move and after, so that the foes' way is unchanged. */
  private isScreened(moved: number, metres: number): boolean {
    const { battlefield, combatants, sideStart, sideEnd, forbidden } = this.state;
    const { side, forward } = combatants[moved];
    for (let friend = sideStart[side]; friend < sideEnd[side] && battlefield !== null; friend++) {
      const isAsFar = (battlefield.position[friend] - battlefield.position[moved]) * forward >= Math.max(0, metres);
      if (isAsFar && friend !== moved && forbidden[friend] === forbidden[moved] && this.state.isStanding(friend))
        return true;
    }
    return false;
  }

  /** Returns true if it is about to run into the attack, and could walk after this move. It meets the foes either way. */
  private replacesRun(moved: number, metres: number): boolean {
    const { state } = this;
    if (moved !== state.active || state.actions < ActionCost.Standard) return false;
    const rounds = this.roundsToEngage(moved);
    const isRun = rounds > 0 && rounds <= ROUNDS_FOR_FULL_RUN;
    return isRun && this.fight.abilities.whatIf.withMove(moved, metres, () => this.roundsToEngage(moved)) < rounds;
  }

  private measureBaseline(who: number): void {
    this.baseAttackRate = this.model.attackRate(who);
    this.baseIncomingDamage = this.model.incomingDamage(who);
    this.baseRoundsToEngage = this.roundsToEngage(who);
    this.baseVulnerability = this.vulnerabilityOf(who, false);
    this.baseForbidden = this.state.forbidden[who];
    this.baseTurnsLost = expectedTurnsLost(this.fight, who);
    this.baseThreat = this.position.threat[who];
  }

  /**
   * Returns the work that foes can do with abilities whose conditions `who` meets. Those that end a state, as swallowing
   * ends a hold, can use it only once, and so only the best of them counts, apart from those that can every round.
   */
  private vulnerabilityOf(who: number, isOnce: boolean): number {
    const { fight, state, model, conditionalAbilities } = this;
    let sum = 0;
    for (let index = 0; index < conditionalAbilities.length; index++) {
      const ability = conditionalAbilities[index];
      const { owner, id, mainEffects } = ability;
      if (!state.isStanding(owner) || !state.areFoes(owner, who) || mainEffects.some(endsState) !== isOnce) continue;
      if (fight.abilities.uses.isExhausted(ability) || !mayAffect(fight, ability, who)) continue;
      sum = isOnce ? Math.max(sum, model.abilityRates[id]) : sum + model.abilityRates[id];
    }
    return sum;
  }

  /** Scores the difference between `who` as it is now and its baseline, if that difference lasts for `turns`. */
  private scoreAgainstBaseline(who: number, turns: number): number {
    const { position, model } = this;
    const activeTurns = this.turnsSurvived(who, turns);
    const newlyForbidden = this.state.forbidden[who] & ~this.baseForbidden;
    const stoppedShare = this.shareOfTurnLost(who, newlyForbidden);
    const isOutOfMelee = (newlyForbidden & Forbid.Melee) !== 0;
    const rateBefore = isOutOfMelee ? model.rateWithAbilities(who, this.baseAttackRate) : this.baseAttackRate;
    let rateAfter = stoppedShare > 0 ? 0 : model.attackRate(who);
    if (isOutOfMelee && stoppedShare === 0) rateAfter = model.rateWithAbilities(who, rateAfter);
    const threat = this.baseThreat;
    const abilityRateLost = newlyForbidden & Forbid.Abilities ? Math.max(0, threat - this.baseAttackRate) : 0;
    const workGained =
      stoppedShare > 0
        ? -position.factor(Factor.LostTurn) * threat * stoppedShare * this.turnsNewlyLost(who, activeTurns)
        : this.workFromChange(who, rateAfter - rateBefore - abilityRateLost, turns, activeTurns);
    if (stoppedShare > 0 && this.pausesFight(who, newlyForbidden)) return PAUSE_COST * this.scoreWork(who, workGained);
    const extraWorkTaken = (this.vulnerabilityOf(who, false) - this.baseVulnerability) * activeTurns;
    const vulnerabilityCost = extraWorkTaken === 0 ? 0 : this.costOfWork(who, extraWorkTaken);
    const lostHealingScore =
      newlyForbidden & Forbid.Healing
        ? position.scoreHpChange(who, -activeTurns * model.toughness[who].regeneration)
        : 0;
    const score = this.scoreWork(who, workGained) - position.signOf(who) * vulnerabilityCost + lostHealingScore;
    // Survival gained at the cost of attacking less is worth only what the bearer can still do meanwhile.
    const shareGivenUp = stoppedShare > 0 ? 1 : rateAfter < rateBefore ? 1 - rateAfter / rateBefore : 0;
    const usefulFraction = 1 - shareGivenUp * (1 - activeTurns / turns);
    const leavingScore = newlyForbidden & Forbid.FreeAttacks ? this.scoreLeavingFreely(who) : 0;
    return score + leavingScore + this.scoreSurvival(who, turns, usefulFraction);
  }

  /** Returns the strength that the side of `who` loses if this much work is done to it. */
  private costOfWork(who: number, work: number): number {
    const { position } = this;
    const workLeft = Math.max(0, position.work[who] - work);
    return position.presence[who] * (position.contribution(who) - position.contributionAt(who, workLeft));
  }

  /** When no foe can target the last of a side, its foes lose as many turns as it does. */
  private pausesFight(who: number, forbids: Forbid): boolean {
    const { state, fight } = this;
    if ((forbids & Forbid.Targeted) === 0 || state.standing[state.combatants[who].side] > 1) return false;
    const mayStrike = (foe: number): boolean =>
      state.isStanding(foe) && fight.abilities.activeEffects.mayTarget(foe, who);
    return !state.combatants.some((_, foe) => state.areFoes(who, foe) && mayStrike(foe));
  }

  /** A shooter who is in a foe's reach will probably step out of it in this turn, and is then spared a free attack. */
  private scoreLeavingFreely(who: number): number {
    const { state, model } = this;
    const { battlefield } = state;
    if (battlefield === null || who !== state.active || model.profileOf(who).longReach <= MAX_MELEE_REACH) return 0;
    const foe = battlefield.nearestFoe(who);
    if (foe === NOBODY || distanceBetween(battlefield, who, foe) > battlefield.freeAttackReach(foe, who)) return 0;
    const damage = this.baseIncomingDamage / state.standing[1 - state.combatants[who].side];
    return -this.position.scoreHpChange(who, -LEAVING_CHANCE * damage);
  }

  private turnsNewlyLost(who: number, activeTurns: number): number {
    return Math.max(0, activeTurns - this.turnsSurvived(who, this.baseTurnsLost));
  }

  /**
   * One who attacks its friends costs its side the turn twice over. One who attacks anyone wastes half of its turns, if it
   * has friends. One who cannot move does not flee.
   */
  private shareOfTurnLost(who: number, forbids: Forbid): number {
    if (forbids & Forbid.MustAttackAllies) return Math.min(2, this.state.standing[this.state.combatants[who].side]);
    if (forbids & ((TURN_DENYING_BITS & ~Forbid.MustFlee) | Forbid.Attack)) return 1;
    if (forbids & Forbid.AttackSource && this.state.standing[1 - this.state.combatants[who].side] === 1) return 1;
    if (forbids & Forbid.MustAttackNearest) return this.state.standing[this.state.combatants[who].side] > 1 ? 0.5 : 0;
    if ((forbids & Forbid.MustFlee) === 0 || this.state.battlefield?.walkDistance(who) === 0) return 0;
    if (this.state.battlefield === null) return 1;
    return 1 - FLEEING_GAIN * Math.max(this.shareLeftIdle(who), this.model.profileOf(who).rangedShare);
  }

  /** Returns the share of its foes' attacks that would find no target if `who` ran out of their reach. */
  private shareLeftIdle(who: number): number {
    const { state, model } = this;
    const { side } = state.combatants[who];
    let inMelee = 0;
    for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++)
      if (state.isStanding(foe)) inMelee += 1 - model.profileOf(foe).rangedShare;
    return inMelee / Math.max(1, state.standing[0] * state.standing[1]);
  }

  /** Returns the work that `who` gains by a change in its rate, once it is in reach, and by arriving sooner or later. */
  private workFromChange(who: number, rateGained: number, turns: number, activeTurns: number): number {
    const { position } = this;
    const roundsSooner = this.baseRoundsToEngage - this.roundsToEngage(who);
    // Arriving sooner lets the foes strike sooner too, so it gains only against those who could attack anyway.
    const roundsSaved =
      roundsSooner > 0
        ? Math.min(activeTurns, roundsSooner) * this.roundsUnderAttack(who, 1)
        : Math.max(-activeTurns, roundsSooner);
    // Only a boost is discounted, because whoever hinders a foe may walk up to it first.
    const idleTurns = rateGained > 0 && this.heedsDistance ? Math.min(turns, this.baseRoundsToEngage) : 0;
    const fightingTurns = idleTurns === 0 ? activeTurns : this.turnsSurvived(who, turns - idleTurns);
    return (
      position.factor(rateGained > 0 ? Factor.Boost : Factor.Hindrance) * rateGained * fightingTurns +
      position.factor(Factor.Tempo) * position.threat[who] * roundsSaved
    );
  }

  /** Present distances say nothing about a typical use, or about a trigger that follows a planned move. */
  private get heedsDistance(): boolean {
    return !this.estimator.isTypical && this.estimator.plannedMove === 0;
  }

  /** Returns how many of the next `rounds` the foes will be near enough to attack `who`, averaged by their threat. */
  private roundsUnderAttack(who: number, rounds: number): number {
    const { state, position, model } = this;
    if (state.battlefield === null || !this.heedsDistance) return rounds;
    const foes = 1 - state.combatants[who].side;
    let sum = 0;
    for (let foe = state.sideStart[foes]; foe < state.sideEnd[foes]; foe++) {
      if (position.presence[foe] === 0) continue;
      const idleRounds = this.roundsToReach(foe, who, model.profileOf(foe).longReach);
      sum += position.presence[foe] * position.threat[foe] * Math.max(0, rounds - idleRounds);
    }
    return Math.min(rounds, sum / position.totalThreat[foes]);
  }

  /** Scores taking more or less damage than the baseline for `turns`. A gain is multiplied by `usefulFraction`. */
  private scoreSurvival(who: number, turns: number, usefulFraction: number): number {
    const { position, model, state } = this;
    const incoming = model.incomingDamage(who);
    const damageRatio = this.baseIncomingDamage > 0 ? incoming / this.baseIncomingDamage : 1;
    if (damageRatio === 1) return 0;
    // The effect ends on the bearer's turn, so on average its attackers see half a round less of it.
    const rounds = this.roundsUnderAttack(who, who === state.active ? turns : Math.max(0, turns - 0.5));
    // Foes turn on one who is weakened. One who is protected is spared only its own share of their attacks, and the
    // more friends it has, the more of that share just falls on them instead.
    const friends = Math.max(1, state.standing[state.combatants[who].side]);
    const share = damageRatio > 1 ? 1 : position.factor(Factor.Protection) / friends ** 2;
    const work = position.work[who];
    const extraHpLost = (incoming - this.baseIncomingDamage) * share * rounds;
    const adjustedWork = work - (extraHpLost * work) / Math.max(1, position.hp[who]);
    const newWork =
      damageRatio > 1
        ? Math.max(adjustedWork, work / damageRatio)
        : Math.min(adjustedWork, work / Math.max(damageRatio, MIN_DAMAGE_RATIO));
    const survivalGain = position.contributionAt(who, newWork) - position.contribution(who);
    return position.signOf(who) * position.presence[who] * survivalGain * (damageRatio < 1 ? usefulFraction : 1);
  }

  private isInReach(who: number): boolean {
    const { battlefield } = this.state;
    const foe = battlefield === null ? NOBODY : battlefield.nearestFoe(who);
    if (battlefield === null || foe === NOBODY) return false;
    return distanceBetween(battlefield, who, foe) <= this.model.profileOf(who).bestReach;
  }

  /** Returns the rounds that `who` would spend walking before it could use its best attack. */
  private roundsToEngage(who: number): number {
    const foe = this.state.battlefield?.nearestFoe(who) ?? NOBODY;
    return foe === NOBODY ? 0 : this.roundsToReach(who, foe, this.model.profileOf(who).bestReach);
  }

  private roundsToReach(who: number, foe: number, reach: number): number {
    const { battlefield } = this.state;
    if (battlefield === null) return 0;
    const offset = battlefield.position[foe] - battlefield.position[who];
    const walk = battlefield.daresGoToward(who, Math.sign(offset)) ? battlefield.walkDistance(who) : 0;
    const shortfall = Math.abs(offset) - reach - walk;
    // Within a run it can still attack, at a cost in defence. Beyond that it loses the turn.
    return shortfall <= 0 ? 0 : Math.min(MAX_ROUNDS_TO_ENGAGE, (shortfall > walk ? 0.5 : 0) + shortfall / (2 * walk));
  }
}
