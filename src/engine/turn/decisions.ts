import type { FightCore } from '../fight-core.js';
import { leaveFight } from '../rules/damage.js';
import type { Ruleset } from '../ruleset.js';
import { NOBODY, Status } from '../state/combatant.js';
import { COMPELLING_BITS, Forbid } from '../state/forbid.js';
import { type ActionBudget, ActionCost } from './action-cost.js';
import type { Attacks } from './attacks.js';
import { ActionKind, ATTACK_KINDS, type Choice, ChoiceList } from './choices.js';
import { attackAsCompelled } from './compelled-attacks.js';
import { NOT_OFFERED } from './questions.js';

/**
 * The protocol between the rules and a controller: the rules list the legal choices, and the controller picks one.
 * A choice that was not listed is refused, so no controller can break a rule.
 */
export class Decisions {
  private readonly offered = new ChoiceList();
  private readonly previewed = new ChoiceList(true);

  constructor(
    private readonly fight: FightCore,
    private readonly ruleset: Ruleset,
    private readonly attacks: Attacks,
  ) {}

  /** Lists the choices of these kinds that the active combatant may make next. */
  offer(kinds: ActionKind): ChoiceList {
    const { state } = this.fight;
    const { active, actions } = state;
    const choices = this.offered.reset(active);
    if (actions === 0 || !state.mayContinueTurn(active)) return choices;
    this.list(choices, actions, kinds);
    if (kinds & ActionKind.Surrender && state.isStanding(active)) choices.add(ActionKind.Surrender, actions);
    if (kinds & ActionKind.Pass) choices.add(ActionKind.Pass, actions);
    return choices;
  }

  /** Lists what `who` could do if it had a full turn now. These choices are for planning, and cannot be applied. */
  preview(who: number, kinds: ActionKind): ChoiceList {
    this.list(this.previewed.reset(who), this.ruleset.fullTurn, kinds);
    return this.previewed;
  }

  /** Carries out one of the choices that were last offered. A move may be shortened to a whole number of `metres`. */
  apply(choice: Choice, metres = choice.metres): void {
    const fraction = metres === choice.metres ? 1 : metres / choice.metres;
    const isShortened = choice.kind === ActionKind.Move && fraction > 0 && fraction < 1 && Number.isInteger(metres);
    if (!this.offered.has(choice) || !(fraction === 1 || isShortened)) throw new Error(NOT_OFFERED);
    this.offered.count = 0;
    this.execute(choice, metres | 0);
    this.fight.turnHooks?.resolveTriggers();
  }

  /** Takes the turn of a combatant whom a state compels to do something. Returns false if the turn is still its own. */
  actIfCompelled(who: number): boolean {
    return (
      (this.fight.state.forbidden[who] & COMPELLING_BITS) !== 0 &&
      (this.fleeIfForced(who) || this.approachIfForced(who) || this.attackIfForced(who))
    );
  }

  private fleeIfForced(who: number): boolean {
    const { state, events } = this.fight;
    if ((state.forbidden[who] & Forbid.MustFlee) === 0 || !this.ruleset.mayFlee(who)) return false;
    events?.forcedToFlee(who);
    this.flee(who, (state.forbidden[who] & Forbid.FleesForGood) !== 0);
    return true;
  }

  private approachIfForced(who: number): boolean {
    const { state, events } = this.fight;
    const source = state.standingSourceOf(who, Forbid.MustApproach);
    if (source === NOBODY) return false;
    events?.forcedToApproach(who, source);
    this.ruleset.walkTo(who, source, 1);
    return true;
  }

  private attackIfForced(who: number): boolean {
    if ((this.fight.state.forbidden[who] & (Forbid.MustAttackAllies | Forbid.MustAttackNearest)) === 0) return false;
    attackAsCompelled(this.fight, this.ruleset, this.attacks, who);
    return true;
  }

  private flee(who: number, mayLeave: boolean): void {
    if (this.ruleset.runAway(who) && mayLeave) leaveFight(this.fight, who, Status.Fled);
    this.fight.state.actions = 0;
  }

  private list(choices: ChoiceList, actions: ActionBudget, kinds: ActionKind): void {
    const { ruleset } = this;
    if (kinds & ATTACK_KINDS && actions >= ActionCost.Standard) ruleset.listAttacks(choices, actions, kinds, null);
    if (kinds & ActionKind.Flee && ruleset.mayFlee(choices.who)) choices.add(ActionKind.Flee, actions);
    if (kinds & (ActionKind.UseAbility | ActionKind.Escape)) this.fight.abilities.listChoices(choices, actions, kinds);
    ruleset.listOtherChoices(choices, actions, kinds);
  }

  private execute(choice: Choice, metres: number): void {
    const { fight, ruleset, attacks } = this;
    const { kind, who, weapon, target } = choice;
    if (!ruleset.beginChoice(choice, metres)) return;
    if (kind & (ActionKind.UseAbility | ActionKind.Escape)) fight.abilities.execute(choice, metres);
    else if (kind === ActionKind.Flee) this.flee(who, true);
    else if (weapon === null) this.endTurn(choice);
    // A move may have ended inside an aura that forbids the attack.
    else if (metres === 0 || attacks.isAllowed(who, weapon, target)) attacks.takeAction(who, weapon, target);
  }

  /** Passes or surrenders. */
  private endTurn({ kind, who }: Choice): void {
    const { fight } = this;
    if (kind === ActionKind.Surrender) leaveFight(fight, who, Status.Surrendered);
    else if (fight.state.actions >= ActionCost.Standard) fight.events?.waited(who);
    fight.state.actions = 0;
  }
}
