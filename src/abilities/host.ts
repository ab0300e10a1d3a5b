import { Action, type Actions, afterPaying, CANNOT } from '../engine/actions.js';
import { type Choice, type Choices, Deed } from '../engine/choices.js';
import { type Combatant, NOBODY, type Weapon } from '../engine/combatant.js';
import type { Guard } from '../engine/defences.js';
import type { Fight, Table } from '../engine/fight.js';
import { Forbid } from '../engine/forbid.js';
import type { Matchup, Tags } from '../engine/matchup.js';
import type { Store } from '../engine/store.js';
import { Abilities } from './abilities.js';
import type { Ability } from './ability.js';
import { holds } from './conditions.js';
import type { AbilityEvents } from './events.js';
import { FightWithEffects } from './fight-with-effects.js';
import { effortToEnd, struggle } from './lasting-effects.js';
import { type SheetWithAbilities, Whom } from './spec.js';
import { Situation } from './state.js';
import { gatherTargets, hasAnyEffect, qualifies } from './targets.js';

/** A fight in which the homebrew vocabulary works. Every system's fight is one. */
export abstract class AbilityHost<
  C extends Combatant<SheetWithAbilities> = Combatant<SheetWithAbilities>,
  E extends AbilityEvents = AbilityEvents,
> extends FightWithEffects<C, E> {
  readonly abilities: Abilities;
  private readonly ahead = new Situation();

  constructor(matchup: Matchup, combatants: readonly C[], store: Store, table: Table) {
    super(matchup, combatants, store, table);
    this.abilities = new Abilities(this, store);
  }

  /** The chance that using the ability now gives this form of it. */
  chanceOfForm(_ability: Ability, _form: number): number {
    return 1;
  }

  usesLeft(ability: Ability): number {
    return this.abilities.usesLeft(ability);
  }

  /** Whether it could be used now, were there an action to pay with and someone to affect. */
  mayUse(ability: Ability): boolean {
    const forbidding = ability.harms ? Forbid.Abilities | Forbid.Attack : Forbid.Abilities;
    return (
      (this.forbidden[ability.owner] & forbidding) === 0 &&
      this.abilities.isReady(ability) &&
      this.usesLeft(ability) > 0
    );
  }

  protected override addDefences(guard: Guard, who: number, tags: Tags): void {
    super.addDefences(guard, who, tags);
    this.abilities.timed.addDefences(guard, who, tags);
  }

  override carryFrom(other: Fight): void {
    this.abilities.drains.applyToStats(-1);
    super.carryFrom(other);
    this.abilities.drains.applyToStats(1);
  }

  protected override allows(who: number, { ranged, condition }: Weapon, target: number, step: number): boolean {
    if (this.forbidden[who] & Forbid.Attack || (!ranged && this.isOutOfMelee(who, target))) return false;
    this.ahead.step = step;
    return this.abilities.mayTarget(who, target) && holds(this.abilities, condition, who, target, this.ahead);
  }

  /** A column for the modifiable number at `stat`. It is part of the state only if something can change it. */
  protected statColumn(store: Store, stat: number): Int32Array {
    return this.abilities.mayChange(stat) ? store.column(this.size) : new Int32Array(this.size);
  }

  protected override list(choices: Choices, actions: Actions, deeds: Deed): void {
    super.list(choices, actions, deeds);
    if (deeds & Deed.Escape) this.listEscapes(choices, actions);
    const own = this.abilities.actions[choices.who];
    for (let index = 0; index < own.length && deeds & Deed.Use; index++) {
      if (afterPaying(actions, this.costOf(own[index].action)) !== CANNOT && this.mayUse(own[index]))
        this.listUses(choices, actions, own[index]);
    }
  }

  protected override carryOut(choice: Choice, metres: number): void {
    const { deed, who, target, ability } = choice;
    if (deed === Deed.Use) {
      const used = this.abilities.all[ability];
      if ((metres === 0 || this.mayUse(used)) && this.spend(this.costOf(used.action))) this.use(used);
    } else if (deed === Deed.Escape) {
      const effort = effortToEnd(this.abilities.timed.effectOn(target, choice.slot), who, target);
      if (effort !== null && this.spend(this.costOf(effort.action))) struggle(this.abilities, who, target, choice.slot);
    } else super.carryOut(choice, metres);
  }

  /** An ability that has been paid for. */
  protected use(ability: Ability): void {
    this.abilities.use(ability, 0);
  }

  protected override useInRoutine(who: number, index: number): void {
    const ability = this.abilities.owned[who][index];
    if (this.mayUse(ability) && hasAnyEffect(this.abilities, ability, 0)) this.use(ability);
  }

  /** Where a turn is one action, everything takes that. */
  private costOf(action: Action): Action {
    return this.wholeTurn() === Action.Standard ? Action.Standard : action;
  }

  /** From where it stands, and after each step that brings someone more within range. */
  private listUses(choices: Choices, actions: Actions, ability: Ability): void {
    const { abilities } = this;
    const cost = this.costOf(ability.action);
    if (gatherTargets(abilities, ability, 0, this.candidates) > 0)
      choices.add(Deed.Use, actions - afterPaying(actions, cost)).ability = ability.id;
    if (this.ground === null || ability.range === 0 || ability.whom === Whom.Self) return;
    const first = choices.count;
    for (let other = this.sideStart[ability.firstSide]; other < this.sideStart[ability.lastSide + 1]; other++) {
      const metres = this.stepWithin(choices.who, other, ability.range);
      let isNew = metres !== 0 && qualifies(abilities, ability, other);
      for (let at = first; at < choices.count; at++) isNew &&= choices.at(at).metres !== metres;
      const choice = isNew ? this.addAfterStep(choices, Deed.Use, actions, cost, metres, NOBODY) : null;
      if (choice !== null) choice.ability = ability.id;
    }
  }

  /** Its own states that an action can end, and those of friends whom it can get to. */
  private listEscapes(choices: Choices, actions: Actions): void {
    const { who } = choices;
    const { timed } = this.abilities;
    const { side } = this.combatants[who];
    for (let bearer = this.sideStart[side]; bearer < this.sideStart[side + 1]; bearer++) {
      for (let slot = timed.firstState; slot < timed.slots && this.isOnField(bearer); slot++) {
        const effort = effortToEnd(timed.effectOn(bearer, slot), who, bearer);
        if (effort === null || !this.abilities.mayTarget(who, bearer)) continue;
        const metres = this.stepWithin(who, bearer, 1);
        const isThere = metres !== 0 || this.isInRange(who, bearer, 1, 0);
        const choice = isThere
          ? this.addAfterStep(choices, Deed.Escape, actions, this.costOf(effort.action), metres, bearer)
          : null;
        if (choice !== null) choice.slot = slot;
      }
    }
  }

  /** The one move forward or back that brings `other` within `range` and draws no free attack; 0 if none is needed or will do. */
  private stepWithin(who: number, other: number, range: number): number {
    const { ground } = this;
    if (ground === null) return 0;
    const apart = ground.position[other] - ground.position[who];
    const short = Math.abs(apart) - range;
    if (short <= 0 || short > ground.sprint(who) || short > ground.roomToward(who, Math.sign(apart), false)) return 0;
    return Math.sign(apart) * this.combatants[who].forward * short;
  }

  private addAfterStep(
    choices: Choices,
    deed: Deed,
    actions: Actions,
    cost: Action,
    metres: number,
    target: number,
  ): Choice | null {
    const left = afterPaying(metres === 0 ? actions : afterPaying(actions, Action.Move), cost);
    if (left === CANNOT) return null;
    const choice = choices.add(deed, actions - left, target);
    choice.metres = metres;
    choice.guardLost = this.ground?.guardLost(choices.who, Math.abs(metres)) ?? 0;
    return choice;
  }
}
