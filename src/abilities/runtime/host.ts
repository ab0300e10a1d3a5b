import type { Fight, FightContext } from '../../engine/fight.js';
import type { CombinedDefence } from '../../engine/rules/defences.js';
import type { FightSetup, Tags } from '../../engine/setup/fight-setup.js';
import { type Combatant, NOBODY, type Weapon } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import type { StateLayout } from '../../engine/state/state-layout.js';
import { type ActionBudget, ActionCost, afterPaying, UNAFFORDABLE } from '../../engine/turn/action-cost.js';
import { ActionKind, type Choice, type ChoiceList } from '../../engine/turn/choices.js';
import { type SheetWithAbilities, TargetKind } from '../spec/ability-spec.js';
import type { Ability } from './ability.js';
import { AbilityRuntime } from './ability-runtime.js';
import { ConditionContext } from './ability-state.js';
import { isMet } from './conditions.js';
import { attemptEscape, escapeActionFor } from './effects/lasting-effects.js';
import type { AbilityEvents } from './events.js';
import { FightWithEffects } from './fight-with-effects.js';
import { gatherTargets, hasAnyEffect, isValidTarget } from './targets.js';

/** A fight that supports homebrew abilities. Every rule system's fight extends this class. */
export abstract class AbilityHost<
  C extends Combatant<SheetWithAbilities> = Combatant<SheetWithAbilities>,
  E extends AbilityEvents = AbilityEvents,
> extends FightWithEffects<C, E> {
  readonly abilities: AbilityRuntime;
  private readonly lookahead = new ConditionContext();

  constructor(setup: FightSetup, combatants: readonly C[], layout: StateLayout, context: FightContext) {
    super(setup, combatants, layout, context);
    this.abilities = new AbilityRuntime(this, layout);
  }

  /** Returns the probability that using the ability now produces this form, as when a spell's potency is rolled. */
  chanceOfForm(_ability: Ability, _form: number): number {
    return 1;
  }

  usesLeft(ability: Ability): number {
    return this.abilities.usesLeft(ability);
  }

  /** Returns true if the ability could be used now, given an action to pay with and someone to affect. */
  mayUse(ability: Ability): boolean {
    const blockingBits = ability.harms ? Forbid.Abilities | Forbid.Attack : Forbid.Abilities;
    return (
      (this.forbidden[ability.owner] & blockingBits) === 0 &&
      this.abilities.isReady(ability) &&
      this.usesLeft(ability) > 0
    );
  }

  protected override addDefences(defence: CombinedDefence, who: number, tags: Tags): void {
    super.addDefences(defence, who, tags);
    this.abilities.activeEffects.addDefences(defence, who, tags);
  }

  override carryFrom(other: Fight): void {
    this.abilities.drains.applyToStats(-1);
    super.carryFrom(other);
    this.abilities.drains.applyToStats(1);
  }

  protected override allowsAttack(who: number, { ranged, condition }: Weapon, target: number, metres: number): boolean {
    if (this.forbidden[who] & Forbid.Attack || (!ranged && this.isOutOfMelee(who, target))) return false;
    this.lookahead.plannedMove = metres;
    return this.abilities.mayTarget(who, target) && isMet(this.abilities, condition, who, target, this.lookahead);
  }

  /** Allocates the column for a modifiable stat. It is part of the fight's state only if something can change it. */
  protected statColumn(layout: StateLayout, stat: number): Int32Array {
    return this.abilities.mayChangeStat(stat) ? layout.column(this.size) : new Int32Array(this.size);
  }

  protected override listChoices(choices: ChoiceList, actions: ActionBudget, kinds: ActionKind): void {
    super.listChoices(choices, actions, kinds);
    if (kinds & ActionKind.Escape) this.listEscapes(choices, actions);
    const owned = this.abilities.actions[choices.who];
    for (let index = 0; index < owned.length && kinds & ActionKind.UseAbility; index++) {
      if (afterPaying(actions, this.costOf(owned[index].action)) !== UNAFFORDABLE && this.mayUse(owned[index]))
        this.listAbilityUses(choices, actions, owned[index]);
    }
  }

  protected override execute(choice: Choice, metres: number): void {
    const { kind, who, target, ability } = choice;
    if (kind === ActionKind.UseAbility) {
      const used = this.abilities.all[ability];
      if ((metres === 0 || this.mayUse(used)) && this.spend(this.costOf(used.action))) this.use(used);
    } else if (kind === ActionKind.Escape) {
      const attempt = escapeActionFor(this.abilities.activeEffects.effectOn(target, choice.slot), who, target);
      if (attempt !== null && this.spend(this.costOf(attempt.action)))
        attemptEscape(this.abilities, who, target, choice.slot);
    } else super.execute(choice, metres);
  }

  /** Uses an ability whose action has already been paid for. */
  protected use(ability: Ability): void {
    this.abilities.use(ability, 0);
  }

  protected override useInRoutine(who: number, index: number): void {
    const ability = this.abilities.owned[who][index];
    if (this.mayUse(ability) && hasAnyEffect(this.abilities, ability, 0)) this.use(ability);
  }

  /** In a system whose turn is a single action, everything costs that action. */
  private costOf(action: ActionCost): ActionCost {
    return this.fullTurnBudget() === ActionCost.Standard ? ActionCost.Standard : action;
  }

  /** Lists the ability's use from the current position, and after each move that brings a target into range. */
  private listAbilityUses(choices: ChoiceList, actions: ActionBudget, ability: Ability): void {
    const { abilities } = this;
    const cost = this.costOf(ability.action);
    if (gatherTargets(abilities, ability, 0, this.candidates) > 0)
      choices.add(ActionKind.UseAbility, actions - afterPaying(actions, cost)).ability = ability.id;
    if (this.battlefield === null || ability.range === 0 || ability.targetKind === TargetKind.Self) return;
    const first = choices.count;
    for (let other = this.sideStart[ability.firstSide]; other < this.sideStart[ability.lastSide + 1]; other++) {
      const metres = this.metresToReach(choices.who, other, ability.range);
      let isNew = metres !== 0 && isValidTarget(abilities, ability, other);
      for (let index = first; index < choices.count; index++) isNew &&= choices.at(index).metres !== metres;
      const choice = isNew
        ? this.addChoiceAfterMove(choices, ActionKind.UseAbility, actions, cost, metres, NOBODY)
        : null;
      if (choice !== null) choice.ability = ability.id;
    }
  }

  /** Lists the actions that can end a state on the acting combatant, or on an ally whom it can reach. */
  private listEscapes(choices: ChoiceList, actions: ActionBudget): void {
    const { who } = choices;
    const { activeEffects } = this.abilities;
    const { side } = this.combatants[who];
    for (let bearer = this.sideStart[side]; bearer < this.sideStart[side + 1]; bearer++) {
      for (let slot = activeEffects.firstState; slot < activeEffects.slotCount && this.isOnField(bearer); slot++) {
        const attempt = escapeActionFor(activeEffects.effectOn(bearer, slot), who, bearer);
        if (attempt === null || !this.abilities.mayTarget(who, bearer)) continue;
        const metres = this.metresToReach(who, bearer, 1);
        const canReach = metres !== 0 || this.isInRange(who, bearer, 1, 0);
        const choice = canReach
          ? this.addChoiceAfterMove(choices, ActionKind.Escape, actions, this.costOf(attempt.action), metres, bearer)
          : null;
        if (choice !== null) choice.slot = slot;
      }
    }
  }

  /**
   * Returns the metres forward (negative for back) of one move that brings `other` within `range` without provoking a
   * free attack. Returns 0 if no move is needed, or if no such move exists.
   */
  private metresToReach(who: number, other: number, range: number): number {
    const { battlefield } = this;
    if (battlefield === null) return 0;
    const offset = battlefield.position[other] - battlefield.position[who];
    const shortfall = Math.abs(offset) - range;
    if (
      shortfall <= 0 ||
      shortfall > battlefield.runDistance(who) ||
      shortfall > battlefield.roomToward(who, Math.sign(offset), false)
    )
      return 0;
    return Math.sign(offset) * this.combatants[who].forward * shortfall;
  }

  /** Adds a choice that first moves `metres`, which may be 0. Returns null if the actions left cannot pay for both. */
  private addChoiceAfterMove(
    choices: ChoiceList,
    kind: ActionKind,
    actions: ActionBudget,
    cost: ActionCost,
    metres: number,
    target: number,
  ): Choice | null {
    const remaining = afterPaying(metres === 0 ? actions : afterPaying(actions, ActionCost.Move), cost);
    if (remaining === UNAFFORDABLE) return null;
    const choice = choices.add(kind, actions - remaining, target);
    choice.metres = metres;
    choice.defenceLost = this.battlefield?.defenceLost(choices.who, Math.abs(metres)) ?? 0;
    return choice;
  }
}
