/**
 * Estimates the opportunity cost of using a limited ability now instead of later. The cost is the largest of:
 *
 * - 0.25 × typical × p, if the ability has a cooldown or a recharge;
 * - 0.5 × typical × p^usesLeft, for a use later in this fight;
 * - 0.8 × its best value in a later fight before the next rest × the chances of winning this one and of needing it.
 *
 * Here `typical` is the score of a typical use beyond the attack that it replaces, and p is the chance that the owner
 * is still fighting next round. Costs are in strength (see `PositionEvaluator`).
 */

import type { Ability } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import type { StateView } from '../../engine/fight-view.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import { Factor } from '../weights/features.js';
import type { ActionEvaluator } from './action-evaluator.js';

/** The value of a saved use, as a fraction of its typical value: later in this fight, and in a later fight. */
const SAME_FIGHT_DISCOUNT = 0.5;
const LATER_FIGHT_DISCOUNT = 0.8;
/** The fraction of its typical value that is charged for an ability that recharges, whose next use is only delayed. */
const RECHARGE_DISCOUNT = 0.25;
/** A better target may never come, so saving a shot for one is worth at most this share of firing it. Idling then loses. */
const MAX_SAVED_SHARE = 0.8;

export class ResourceCost {
  /** Indexed by ability id: the highest value of a use in a later fight, as a fraction of the side's strength. */
  private readonly laterValues: Float64Array;
  /** Indexed by ability id: the value of a use in this fight, as a fraction of the first side's strength. */
  private readonly currentValues: Float64Array;
  /** Indexed by ability id: the work that a typical use does beyond the attack that it replaces. */
  private readonly surplus: Float64Array;
  /** Stands for this fight's length: the rounds that a member of the second side lasts, averaged by threat. */
  private readonly expectedRounds: number;
  /** The sum of `expectedRounds` over the fights given to `reserveFor`. */
  private laterRounds = 0;
  private readonly initialStrength: number;
  private readonly state: StateView;

  /** The fight must be in its initial state. */
  constructor(
    private readonly fight: AbilityFightView,
    private readonly evaluator: ActionEvaluator,
  ) {
    this.state = fight.state;
    const { position, model } = evaluator;
    const { all } = fight.abilities;
    position.refresh(0);
    this.initialStrength = position.strengthOf(0);
    this.expectedRounds = position.strengthOf(1) / (position.totalThreat[0] * position.totalThreat[1]);
    this.surplus = Float64Array.from(all, ({ id, owner, action }) =>
      Math.max(0, model.abilityRates[id] - (action === ActionCost.Standard ? model.attackRate(owner) : 0)),
    );
    this.currentValues = this.surplus.map((surplus) => (surplus * position.totalThreat[1]) / this.initialStrength);
    this.laterValues = new Float64Array(all.length);
  }

  /** Records a fight that the first side faces before its uses are restored. Its abilities have the same ids there. */
  reserveFor(laterFight: ResourceCost): void {
    this.laterRounds += laterFight.expectedRounds;
    for (const { id, owner } of this.fight.abilities.all) {
      if (this.state.combatants[owner].side === 0)
        this.laterValues[id] = Math.max(this.laterValues[id], laterFight.currentValues[id] ?? 0);
    }
  }

  /** `score` is what this use would gain. */
  costOf(ability: Ability, score: number): number {
    const { position } = this.evaluator;
    const { id, owner, cooldown, recharge } = ability;
    const usesLeft = this.fight.abilities.uses.usesLeft(ability);
    const isScarce = usesLeft < Number.POSITIVE_INFINITY;
    if (!isScarce && cooldown + recharge === 0) return 0;
    const lifetime = position.expectedLifetime(owner);
    const continueChance = Math.max(0, 1 - 1 / lifetime);
    const typical = Math.min(this.surplus[id] * position.opposingThreat(owner), position.strengthOf(1 - position.side));
    const rechargeFactor = cooldown + recharge > 0 ? RECHARGE_DISCOUNT * continueChance : 0;
    const saved = position.factor(Factor.SavedUse) * typical;
    if (!isScarce) return saved * rechargeFactor;
    let inThisFight = saved * Math.max(rechargeFactor, SAME_FIGHT_DISCOUNT * continueChance ** usesLeft);
    if (ability.harms && ability.action === ActionCost.Standard)
      inThisFight = Math.min(inThisFight, MAX_SAVED_SHARE * score);
    if (this.laterRounds === 0) return inThisFight;
    // A saved use helps only if the side wins this fight.
    const ours = position.strengthOf(position.side);
    const winChance = Math.max(0, 1 - position.strengthOf(1 - position.side) / ours);
    const needChance = Math.min(1, this.laterRounds / usesLeft);
    return Math.max(
      inThisFight,
      LATER_FIGHT_DISCOUNT * winChance * needChance * this.laterValues[id] * this.initialStrength,
    );
  }
}
