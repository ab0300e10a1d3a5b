/**
 * Scores modifiers, states, drains and forced moves by finite differences. It measures the bearer, applies the effect
 * to the real fight, measures again and reverts it. The rules say what changed, so no stat needs a weight of its own:
 *
 * score = change in work done per round × turns survived × opposing threat
 * + change in the bearer's contribution from taking more or less damage
 *
 * Smaller terms cover time to engage, blocked regeneration, and enemy abilities that the effect enables. Scores are in
 * strength (see `PositionEvaluator`).
 */

import type { Ability, Effect } from '../../abilities/runtime/ability.js';
import type { AbilityHost } from '../../abilities/runtime/host.js';
import { mayAffect } from '../../abilities/runtime/targets.js';
import { EffectKind, Trigger, WHOLE_FIGHT } from '../../abilities/spec/ability-spec.js';
import { dependsOnTarget } from '../../engine/setup/condition.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import { distanceBetween } from '../../engine/turn/battlefield.js';
import type { CombatModel } from './combat-model.js';
import { expectedTurnsLost } from './durations.js';
import type { PositionEvaluator } from './position-evaluator.js';

/** A combatant who is very far away, or cannot move, counts as this many rounds from engaging. */
const MAX_ROUNDS_TO_ENGAGE = 3;

export class LastingEffectEvaluator {
  /** The `base…` fields describe the bearer without the effect. `measureBaseline` sets them. */
  private baseAttackRate = 0;
  private baseIncomingDamage = 0;
  private baseRoundsToEngage = 0;
  private baseVulnerability = 0;
  private baseForbidden = 0;
  private baseTurnsLost = 0;
  /** The damaging abilities whose condition depends on the target. */
  private readonly conditionalAbilities: readonly Ability[];

  constructor(
    private readonly fight: AbilityHost,
    private readonly position: PositionEvaluator,
    private readonly model: CombatModel,
  ) {
    this.conditionalAbilities = fight.abilities.all.filter(
      ({ condition, harms }) => harms && dependsOnTarget(condition),
    );
  }

  /** Returns how many of its next `turns` turns `who` will live to see: a smooth minimum of that and its lifetime. */
  turnsSurvived(who: number, turns: number): number {
    // The active combatant must survive all of its foes' turns before its own next turn.
    const lifetime = Math.max(0.2, this.position.expectedLifetime(who) - (who === this.fight.active ? 0.7 : 0));
    return turns / Math.sqrt(1 + (turns / lifetime) ** 2);
  }

  /** Scores `who` doing this much extra work in total. */
  scoreWork(who: number, work: number): number {
    const { position } = this;
    return position.signOf(who) * position.presence[who] * work * position.opposingThreat(who);
  }

  /** Scores the modifiers among `effects`, on the user or on the target, minus the active ones that they replace. */
  scoreModifiers(ability: Ability, effects: readonly Effect[], bearer: number, onSelf: boolean): number {
    const { fight } = this;
    const turnsHeld = this.toggleActiveModifiers(ability, bearer, -1);
    this.measureBaseline(bearer);
    const turns = this.toggleModifiers(effects, bearer, onSelf, 1);
    const score = turns > 0 ? this.scoreAgainstBaseline(bearer, ability.when === Trigger.Always ? 1 : turns) : 0;
    this.toggleModifiers(effects, bearer, onSelf, -1);
    this.toggleActiveModifiers(ability, bearer, 1);
    const replaces = turnsHeld > 0 && fight.isStanding(bearer) && ability.when !== Trigger.Always;
    return replaces ? score - this.scoreAgainstBaseline(bearer, turnsHeld) : score;
  }

  /** Scores having a state for `turns` instead of `previousTurns`. Its per-round damage or healing is not included. */
  scoreState(effect: Effect, bearer: number, turns: number, previousTurns: number): number {
    const { activeEffects } = this.fight.abilities;
    const { slot } = effect;
    const held = activeEffects.effectOn(bearer, slot);
    const turnsLeft = activeEffects.turnsLeftOn(bearer, slot);
    activeEffects.setSlot(bearer, slot, null, 0);
    this.measureBaseline(bearer);
    activeEffects.setSlot(bearer, slot, effect, 1);
    const score =
      this.scoreAgainstBaseline(bearer, turns) -
      (previousTurns > 0 ? this.scoreAgainstBaseline(bearer, previousTurns) : 0);
    activeEffects.setSlot(bearer, slot, held, turnsLeft);
    return score;
  }

  /** Scores a drained stat over the rest of this fight. */
  scoreDrain({ stat, amount }: Effect, bearer: number): number {
    const column = this.fight.modifiables[stat];
    const loss = Math.ceil(amount.mean);
    this.measureBaseline(bearer);
    column[bearer] -= loss;
    this.fight.statsDirty[bearer] = 1;
    const score = this.scoreAgainstBaseline(bearer, WHOLE_FIGHT);
    column[bearer] += loss;
    this.fight.statsDirty[bearer] = 1;
    return score;
  }

  /** Scores putting `moved` this many metres forward, by how much sooner or later it and its foes can engage. */
  scoreDisplacement(moved: number, metres: number): number {
    const { fight, position } = this;
    const { battlefield } = fight;
    const shift = metres * fight.combatants[moved].forward;
    const { side } = fight.combatants[moved];
    let score = 0;
    let last = NOBODY;
    let lastScore = 0;
    for (let who = 0; who < fight.size && battlefield !== null; who++) {
      if (position.presence[who] === 0 || (who !== moved && fight.combatants[who].side === side)) continue;
      if (last !== NOBODY && position.areAlike(who, last)) {
        score += lastScore;
        continue;
      }
      const before = this.roundsToEngage(who);
      // A combatant that moves out of reach before acting loses the attack that it could make now.
      const canAttackNow =
        who === moved && who === fight.active && fight.actions >= ActionCost.Standard && this.isInReach(who);
      battlefield.position[moved] += shift;
      const attacksLost = canAttackNow && !this.isInReach(who) ? 1 : 0;
      lastScore = this.scoreWork(who, position.threat[who] * (before - this.roundsToEngage(who) - attacksLost));
      battlefield.position[moved] -= shift;
      score += lastScore;
      last = who;
    }
    return score;
  }

  private measureBaseline(who: number): void {
    this.baseAttackRate = this.model.attackRate(who);
    this.baseIncomingDamage = this.model.incomingDamage(who);
    this.baseRoundsToEngage = this.roundsToEngage(who);
    this.baseVulnerability = this.vulnerabilityOf(who);
    this.baseForbidden = this.fight.forbidden[who];
    this.baseTurnsLost = expectedTurnsLost(this.fight, who);
  }

  /** Returns the work per round that foes can do with abilities whose conditions `who` meets. */
  private vulnerabilityOf(who: number): number {
    const { fight, conditionalAbilities } = this;
    let sum = 0;
    for (let index = 0; index < conditionalAbilities.length; index++) {
      const { owner, id } = conditionalAbilities[index];
      const isFoe = fight.isStanding(owner) && fight.combatants[owner].side !== fight.combatants[who].side;
      if (
        isFoe &&
        !fight.abilities.isExhausted(conditionalAbilities[index]) &&
        mayAffect(fight.abilities, conditionalAbilities[index], who)
      )
        sum += this.model.abilityRates[id];
    }
    return sum;
  }

  /** Adds (`sign` 1) or removes (-1) the modifiers among `effects`, and returns how many turns they last. */
  private toggleModifiers(effects: readonly Effect[], bearer: number, onSelf: boolean, sign: number): number {
    let turns = 0;
    for (let index = 0; index < effects.length; index++) {
      const effect = effects[index];
      if (effect.kind !== EffectKind.Modify || effect.onSelf !== onSelf) continue;
      this.fight.abilities.activeEffects.applyModifiers(bearer, effect, sign);
      this.fight.statsDirty[bearer] = 1;
      turns = Math.max(turns, effect.rounds, 1);
    }
    return turns;
  }

  /** Adds or removes the modifiers that `bearer` already has from this ability, and returns their turns left. */
  private toggleActiveModifiers({ slotRange }: Ability, bearer: number, sign: number): number {
    const { activeEffects } = this.fight.abilities;
    let turns = 0;
    for (let slot = slotRange.first; slot < slotRange.end; slot++) {
      const effect = activeEffects.effectOn(bearer, slot);
      if (effect?.kind !== EffectKind.Modify) continue;
      activeEffects.applyModifiers(bearer, effect, sign);
      this.fight.statsDirty[bearer] = 1;
      turns = Math.max(turns, activeEffects.turnsLeftOn(bearer, slot));
    }
    return turns;
  }

  /** Scores the difference between `who` as it is now and its baseline, if that difference lasts for `turns`. */
  private scoreAgainstBaseline(who: number, turns: number): number {
    const { position, model } = this;
    const activeTurns = this.turnsSurvived(who, turns);
    const newlyForbidden = this.fight.forbidden[who] & ~this.baseForbidden;
    const threat = position.threat[who];
    const roundsSaved = Math.max(
      -activeTurns,
      Math.min(activeTurns, this.baseRoundsToEngage - this.roundsToEngage(who)),
    );
    const abilityRateLost = newlyForbidden & Forbid.Abilities ? Math.max(0, threat - this.baseAttackRate) : 0;
    const isStopped = (newlyForbidden & (Forbid.Turns | Forbid.Attack)) !== 0;
    const isOutOfMelee = (newlyForbidden & Forbid.Melee) !== 0;
    const rateBefore = isOutOfMelee ? model.rateWithAbilities(who, this.baseAttackRate) : this.baseAttackRate;
    const rateAfter = isStopped
      ? 0
      : isOutOfMelee
        ? model.rateWithAbilities(who, model.attackRate(who))
        : model.attackRate(who);
    const workGained = isStopped
      ? -threat * Math.max(0, activeTurns - this.turnsSurvived(who, this.baseTurnsLost))
      : (rateAfter - rateBefore - abilityRateLost) * activeTurns + threat * roundsSaved;
    const vulnerabilityCost =
      (this.vulnerabilityOf(who) - this.baseVulnerability) *
      activeTurns *
      position.totalThreat[this.fight.combatants[who].side];
    const lostHealingScore =
      newlyForbidden & Forbid.Healing
        ? position.scoreHpChange(who, -activeTurns * model.toughness[who].regeneration)
        : 0;
    const score = this.scoreWork(who, workGained) - position.signOf(who) * vulnerabilityCost + lostHealingScore;
    const damageRatio = this.baseIncomingDamage > 0 ? model.incomingDamage(who) / this.baseIncomingDamage : 1;
    if (damageRatio === 1) return score;
    // The effect ends on the bearer's turn, so on average its attackers see half a round less of it.
    const rounds = who === this.fight.active ? turns : Math.max(0, turns - 0.5);
    const work = position.work[who];
    const adjustedWork = work - (damageRatio - 1) * position.opposingThreat(who) * rounds;
    const newWork =
      damageRatio > 1
        ? Math.max(adjustedWork, work / damageRatio)
        : Math.min(adjustedWork, work / Math.max(damageRatio, 0.1));
    const survivalGain = position.contributionAt(who, newWork) - position.contribution(who);
    // Survival gained at the cost of attacking less is worth only what the bearer can still do meanwhile.
    const usefulFraction =
      damageRatio < 1 && rateAfter < rateBefore ? 1 - (1 - rateAfter / rateBefore) * (1 - activeTurns / turns) : 1;
    return score + position.signOf(who) * position.presence[who] * survivalGain * usefulFraction;
  }

  private isInReach(who: number): boolean {
    const { battlefield } = this.fight;
    const foe = battlefield === null ? NOBODY : battlefield.nearestFoe(who);
    return (
      battlefield !== null &&
      foe !== NOBODY &&
      distanceBetween(battlefield, who, foe) <= this.model.profileOf(who).bestReach
    );
  }

  /** Returns the rounds that `who` would spend walking before it could use its best attack. */
  private roundsToEngage(who: number): number {
    const { battlefield } = this.fight;
    const foe = battlefield === null ? NOBODY : battlefield.nearestFoe(who);
    if (battlefield === null || foe === NOBODY) return 0;
    const shortfall =
      distanceBetween(battlefield, who, foe) - this.model.profileOf(who).bestReach - battlefield.walkDistance(who);
    return shortfall <= 0 ? 0 : Math.min(MAX_ROUNDS_TO_ENGAGE, 0.5 + shortfall / (2 * battlefield.walkDistance(who)));
  }
}
