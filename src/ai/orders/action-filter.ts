import type { Ability } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { isMet } from '../../abilities/runtime/conditions.js';
import { NO_EVENT } from '../../abilities/runtime/event-context.js';
import { gatherTargets, hasAnyEffect } from '../../abilities/runtime/targets.js';
import { wouldChange } from '../../abilities/runtime/would-change.js';
import { EffectKind, TargetKind, Trigger } from '../../abilities/spec/ability-spec.js';
import type { StateView } from '../../engine/fight-view.js';
import { type Condition, ConditionKind, includesKind } from '../../engine/setup/condition.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { metresBetween } from '../../engine/turn/attack-anyone.js';
import { Caution, UNLIMITED_DISTANCE } from '../../engine/turn/battlefield.js';
import { ActionKind, type Choice, type ChoiceList, EscapeKind } from '../../engine/turn/choices.js';
import { EPSILON } from '../choice-queries.js';
import { desiredGap } from '../movement/ordered-movement.js';
import { type ListedAction, OrderMode, type Orders, TargetRule } from './orders.js';
import { pickByRule, targetRank } from './targeting.js';

/** The score that marks a weapon for removal, because another is better against the same target. */
const DOMINATED = -1;

/** Returns the target that targeting orders apply to. An escape has none. */
const orderedTargetOf = ({ kind, target }: Choice): number => (kind === ActionKind.Escape ? NOBODY : target);

const onlyHeals = ({ when, mainEffects }: Ability): boolean =>
  when === Trigger.Action && mainEffects.length === 1 && mainEffects[0].kind === EffectKind.Heal;

const hasHealThreshold = ({ healBelow }: Orders, ability: Ability): boolean => healBelow <= 1 && onlyHeals(ability);

/**
 * Removes from a choice list whatever a combatant's orders forbid. A `keep…` method may leave the list empty. A
 * `prefer…` method leaves it unchanged if nothing matches. The predicates are created once and take their arguments
 * from fields, because a fight must not allocate.
 */
export class ActionFilter {
  /** The condition of the listed action that is being carried out. It also applies to that action's later targets. */
  activeCondition: Condition | null = null;
  private orders!: Orders;
  private listedAction!: ListedAction;
  private maxStep = 0;
  private target = NOBODY;
  private rank = 0;
  private readonly targets: Int32Array;
  private readonly targetIndexes: Int32Array;
  private readonly state: StateView;

  constructor(private readonly fight: AbilityFightView) {
    this.state = fight.state;
    this.targets = new Int32Array(fight.state.size);
    this.targetIndexes = new Int32Array(fight.state.size);
  }

  /** Returns false if no ability could be chosen now, so that the caller need not list any. */
  mayWantAbility(orders: Orders): boolean {
    return (orders.actionKinds & ActionKind.UseAbility) !== 0 && this.hasWantedAbility(orders);
  }

  private hasWantedAbility(orders: Orders): boolean {
    const { fight } = this;
    const abilities = fight.abilities.actions[orders.who];
    for (let index = 0; index < abilities.length; index++) {
      const ability = abilities[index];
      if (!fight.abilities.uses.mayUse(ability)) continue;
      if (!hasHealThreshold(orders, ability) || this.isAnyoneBelowThreshold(orders, ability)) return true;
    }
    return false;
  }

  /** Keeps the choices that the policy is free to make. `orderedTarget` is the targeting rule's pick, or `NOBODY`. */
  keepFreeChoices(choices: ChoiceList, orders: Orders, orderedTarget: number): void {
    this.keepAllowed(choices, orders);
    if (orders.actionKinds & ActionKind.UseAbility) {
      if (orders.restrictsAbilities) choices.keep(this.isFreeToUse);
      if (orders.cast === OrderMode.Always) choices.prefer(this.isUsefulSpell);
    }
    this.keepOrderedAttacks(choices, orderedTarget);
  }

  /** Keeps the choices that carry out one entry of `tactics.actions`. */
  keepListedAction(choices: ChoiceList, orders: Orders, listedAction: ListedAction): void {
    this.keepAllowed(choices, orders);
    this.listedAction = listedAction;
    choices.keep(this.matchesListedAction);
    this.keepOrderedAttacks(choices);
  }

  preferActiveCondition(choices: ChoiceList): void {
    if (this.activeCondition !== null && choices.who === this.state.active) choices.prefer(this.meetsActiveCondition);
  }

  /** Keeps only the attacks that the orders allow. */
  keepAttacks(choices: ChoiceList, orders: Orders): void {
    this.keepAllowed(choices, orders);
    choices.keep(this.isAllowedAttack);
    this.keepOrderedAttacks(choices);
  }

  /** Prefers the targets that the ability would affect and, if it only heals, those below `heal_below`. */
  preferUsefulTargets(choices: ChoiceList, orders: Orders): void {
    this.orders = orders;
    choices.prefer(this.affectsTarget);
    if (orders.healBelow <= 1) choices.prefer(this.mayBeHealed);
  }

  /** Keeps the choices aimed at the foes that `tactics.target` picks, and every choice that has no target. */
  keepOrderedTargets(choices: ChoiceList, orders: Orders, orderedTarget = NOBODY): void {
    const { fight, state, targets, targetIndexes } = this;
    if (choices.count < 2 || !orders.hasTargetOrders) return;
    let count = 0;
    let rank = orders.tactics.targetFirst.length;
    for (let index = 0; index < choices.count; index++) {
      const target = orderedTargetOf(choices.at(index));
      if (target === NOBODY || sparseSetHas(target, count, targets, targetIndexes)) continue;
      targetIndexes[target] = count;
      targets[count++] = target;
      if (orders.targetRule === TargetRule.Best) rank = Math.min(rank, targetRank(state, orders, target));
    }
    if (count < 2) return;
    this.orders = orders;
    this.rank = rank;
    // Reuse the earlier pick if it is available. Drawing again would bias the pick against foes who need a move.
    if (orderedTarget !== NOBODY && sparseSetHas(orderedTarget, count, targets, targetIndexes))
      this.target = orderedTarget;
    else this.target = orders.targetRule === TargetRule.Best ? NOBODY : pickByRule(fight, orders, targets, count);
    choices.keep(this.hasOrderedTarget);
  }

  /**
   * Keeps, for each target, the weapon with the highest expected damage. It leaves that damage in `score`. The attacks
   * on one target must be adjacent in the list, as `listAttacks` gives them.
   */
  keepStrongestWeapons(choices: ChoiceList): void {
    const { fight, state } = this;
    const held = state.heldWeapon(choices.who);
    let best: Choice | null = null;
    for (let index = 0; index < choices.count; index++) {
      const choice = choices.at(index);
      const { who, weapon, target, metres } = choice;
      choice.score = 0;
      if (weapon === null) continue;
      // Ties go to a weapon that needs no move, then to the one in hand, then to the first listed.
      const tieBreak = (metres === 0 ? 4 * EPSILON : 0) + (weapon === held ? 2 * EPSILON : 0);
      choice.score = fight.attacks.meanDamagePerTurn(who, weapon, target) + tieBreak;
      if (best !== null && best.target === target && choice.score <= best.score + EPSILON) choice.score = DOMINATED;
      else {
        if (best?.target === target) best.score = DOMINATED;
        best = choice;
      }
    }
    choices.keep(isNotDominated);
  }

  private keepAllowed(choices: ChoiceList, orders: Orders): void {
    this.orders = orders;
    if (!orders.restrictsChoices) return;
    const { battlefield } = this.state;
    const { who } = choices;
    let hasSteps = false;
    for (let index = 0; index < choices.count; index++) hasSteps ||= choices.at(index).metres !== 0;
    this.maxStep = UNLIMITED_DISTANCE;
    if (hasSteps && battlefield !== null && orders.keepDistance > 0) {
      const room = battlefield.roomToward(who, battlefield.facing(who), Caution.Safe);
      this.maxStep = Math.max(0, room - desiredGap(this.fight, orders));
    }
    if (hasSteps || orders.cast === OrderMode.Never) choices.keep(this.isAllowed);
  }

  private keepOrderedAttacks(choices: ChoiceList, orderedTarget = NOBODY): void {
    const { orders } = this;
    if (orders.attackKinds & ActionKind.Finish && choices.find(ActionKind.Finish) !== null)
      choices.keep(isNotAttackOnStanding);
    if (orders.mayHealFoes) choices.keep(this.doesNotHealFoe);
    if (orders.checksDefences) choices.keep(this.mayAchieveSomething);
    // A targeting rule picks without scoring, so it could otherwise pick a foe that takes no damage.
    if (orders.checksDefences && orders.targetRule !== TargetRule.Best) choices.prefer(this.dealsDamage);
    this.keepOrderedTargets(choices, orders, orderedTarget);
    if (orders.usesStrongestWeapon && choices.count > 1) this.keepStrongestWeapons(choices);
  }

  private isAnyoneBelowThreshold({ healBelow }: Orders, { firstSide, lastSide }: Ability): boolean {
    const { state } = this;
    for (let who = state.sideStart[firstSide]; who < state.sideEnd[lastSide]; who++)
      if (state.isOnField(who) && state.hpFraction(who) < healBelow) return true;
    return false;
  }

  private abilityOf(choice: Choice): Ability {
    return this.fight.abilities.all[choice.ability];
  }

  private readonly isAllowed = (choice: Choice): boolean => {
    const { charge, cast } = this.orders;
    // A move that loses defence is a run. `charge: true` runs only for attacks, so neither order runs for an ability.
    if (choice.kind === ActionKind.UseAbility)
      return (
        (choice.defenceLost === 0 || charge === OrderMode.Unset) &&
        !(cast === OrderMode.Never && this.abilityOf(choice).isSpell)
      );
    return choice.metres <= this.maxStep && (choice.defenceLost === 0 || charge !== OrderMode.Never);
  };

  private readonly isAllowedAttack = ({ kind }: Choice): boolean => (kind & this.orders.attackKinds) !== 0;

  private readonly isFreeToUse = (choice: Choice): boolean => {
    if (choice.kind !== ActionKind.UseAbility) return true;
    const { fight, state, targets, orders } = this;
    const ability = this.abilityOf(choice);
    if (orders.forbidsFreeUse(ability)) return false;
    if (!hasHealThreshold(orders, ability)) return true;
    const count = gatherTargets(fight, ability, choice.metres, targets);
    for (let index = 0; index < count; index++) if (state.hpFraction(targets[index]) < orders.healBelow) return true;
    return false;
  };

  private readonly isUsefulSpell = (choice: Choice): boolean => {
    const spell = choice.kind === ActionKind.UseAbility ? this.abilityOf(choice) : null;
    return spell?.isSpell === true && (spell.targetKind === TargetKind.Foes || hasAnyEffect(this.fight, spell));
  };

  private readonly matchesListedAction = (choice: Choice): boolean => {
    const { fight, targets } = this;
    const { ability, condition } = this.listedAction;
    if (ability === null)
      return isNamedBy(this.listedAction, choice) && this.meetsCondition(condition, choice, choice.target);
    if (choice.ability !== ability.id) return false;
    if (ability.targetKind === TargetKind.Self && includesKind(condition, ConditionKind.Within))
      return hasAnyEffect(fight, ability) && this.holdsOfNearestFoe(condition, choice);
    const count = gatherTargets(fight, ability, choice.metres, targets);
    for (let index = 0; index < count; index++) {
      if (
        wouldChange(fight, ability, targets[index], choice.metres) &&
        this.meetsCondition(condition, choice, targets[index])
      )
        return true;
    }
    return false;
  };

  /** Everyone is within any distance of itself, so an order that measures one must be about a foe. */
  private holdsOfNearestFoe(condition: Condition | null, choice: Choice): boolean {
    const { state } = this;
    const { who } = choice;
    const foes = [...state.combatants.keys()].filter((foe) => state.areFoes(who, foe) && state.isStanding(foe));
    const nearest = Math.min(...foes.map((foe) => metresBetween(state, who, foe)));
    return foes.some(
      (foe) => metresBetween(state, who, foe) === nearest && this.meetsCondition(condition, choice, foe),
    );
  }

  private meetsCondition(condition: Condition | null, { who, metres }: Choice, target: number): boolean {
    return isMet(this.fight, condition, who, target, NO_EVENT, metres);
  }

  private readonly meetsActiveCondition = (choice: Choice): boolean =>
    choice.target !== NOBODY && this.meetsCondition(this.activeCondition, choice, choice.target);

  private readonly doesNotHealFoe = (choice: Choice): boolean => !this.fight.attacks.wouldHeal(choice);

  private readonly dealsDamage = ({ who, weapon, target }: Choice): boolean =>
    weapon === null || this.fight.attacks.forecast(who, weapon, target).mean > 0;

  /** An attack that deals no damage can still fumble or set off spines, so it is made only for what else it may do. */
  private readonly mayAchieveSomething = (choice: Choice): boolean =>
    this.dealsDamage(choice) ||
    this.fight.abilities.hasTrigger(choice.who, Trigger.Hit) ||
    this.fight.abilities.hasTrigger(choice.who, Trigger.Misses) ||
    choice.weapon?.steps?.some(({ ability }) => ability >= 0) === true;

  private readonly hasOrderedTarget = (choice: Choice): boolean => {
    const target = orderedTargetOf(choice);
    if (target === NOBODY) return true;
    return this.target === NOBODY ? targetRank(this.state, this.orders, target) === this.rank : target === this.target;
  };

  private readonly affectsTarget = (choice: Choice): boolean =>
    wouldChange(this.fight, this.abilityOf(choice), choice.target);

  private readonly mayBeHealed = (choice: Choice): boolean =>
    !onlyHeals(this.abilityOf(choice)) || this.state.hpFraction(choice.target) < this.orders.healBelow;
}

/** Returns true if an attack or an escape is what an entry of `tactics.actions` names, by a weapon or a keyword. */
function isNamedBy({ use, weapon }: ListedAction, choice: Choice): boolean {
  if (choice.kind === ActionKind.Escape)
    return choice.escapeKind !== EscapeKind.Subdue && use === (choice.target === choice.who ? 'escape' : 'help');
  if (weapon !== null) return choice.weapon === weapon;
  return use !== 'routine' || choice.weapon?.steps !== null;
}

/** Tests membership of a sparse set. `indexes` gives each combatant's slot in `items`, and never needs clearing. */
const sparseSetHas = (who: number, count: number, items: Int32Array, indexes: Int32Array): boolean =>
  indexes[who] < count && items[indexes[who]] === who;

const isNotDominated = ({ score }: Choice): boolean => score !== DOMINATED;
const isNotAttackOnStanding = ({ kind }: Choice): boolean => kind !== ActionKind.Attack;
