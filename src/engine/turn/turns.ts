import type { FightEvents } from '../events.js';
import { Fight } from '../fight.js';
import { leaveFight } from '../rules/damage.js';
import { resolveSurprise } from '../rules/surprise.js';
import { type Combatant, NOBODY, Status } from '../state/combatant.js';
import { Forbid } from '../state/forbid.js';
import { type ActionBudget, ActionCost, afterPaying, UNAFFORDABLE } from './action-cost.js';
import type { Battlefield } from './battlefield.js';
import { ActionKind, type Choice, ChoiceList, type Controller } from './choices.js';

/**
 * A fight whose turns are made of choices: the rules list them, a player picks, and the rules carry it out.
 * As it stands here, a turn is one action and everyone is in reach. A system adds what its book has beyond that.
 */
export abstract class FightInTurns<C extends Combatant = Combatant, E extends FightEvents = FightEvents> extends Fight<
  C,
  E
> {
  controller!: Controller;
  /** Null where nobody moves. */
  battlefield: Battlefield | null = null;
  /** Whose turn it is, and what is left of it. Nothing of a turn outlasts it, so none of this is in `cells`. */
  active = NOBODY;
  actions: ActionBudget = 0;
  /** The metres that it has come straight at its foes. */
  runUp = 0;
  private readonly offered = new ChoiceList();
  private readonly previewed = new ChoiceList();
  private readonly asked = new ChoiceList();

  /** Fills `order`, and does whatever else the system does before the first turn. */
  protected abstract rollInitiative(): void;

  start(ambusher = NOBODY): void {
    this.rolledHp.roll(this);
    this.rollInitiative();
    this.events?.orderDecided();
    resolveSurprise(this, ambusher);
    if (this.hooks === null) return;
    for (let place = 0; place < this.size; place++) {
      if (this.isStanding(this.order[place])) this.hooks.entered(this.order[place]);
    }
  }

  /** Pays `cost` out of the turn under way, if it can. */
  spend(cost: ActionCost): boolean {
    const left = afterPaying(this.actions, cost);
    if (left !== UNAFFORDABLE) this.actions = left;
    return left !== UNAFFORDABLE;
  }

  /** Those of `deeds` that whoever has the turn may do next. */
  offer(kinds: ActionKind): ChoiceList {
    const { active, actions } = this;
    const choices = this.offered.reset(active);
    if (actions === 0 || !this.mayAct(active)) return choices;
    this.listChoices(choices, actions, kinds);
    if (kinds & ActionKind.Surrender && this.isStanding(active)) choices.add(ActionKind.Surrender, actions);
    if (kinds & ActionKind.Pass) choices.add(ActionKind.Pass, actions);
    return choices;
  }

  /** What `who` could do if it had a whole turn now. These are for thinking ahead, and cannot be applied. */
  previewChoices(who: number, kinds: ActionKind): ChoiceList {
    this.listChoices(this.previewed.reset(who), this.fullTurnBudget(), kinds);
    return this.previewed;
  }

  /** Carries out one of the choices last offered. A move may be cut short to whole `metres`. */
  apply(choice: Choice, metres = choice.metres): void {
    const share = metres === choice.metres ? 1 : metres / choice.metres;
    const isCutShort = choice.kind === ActionKind.Move && share > 0 && share < 1 && Number.isInteger(metres);
    if (!this.offered.has(choice) || !(share === 1 || isCutShort))
      throw new Error('a player picked what the rules did not offer');
    this.offered.count = 0;
    this.execute(choice, metres | 0);
    this.hooks?.resolveTriggers();
  }

  /** A list for the rules to fill, and then to `ask` about. */
  newQuestion(who: number): ChoiceList {
    return this.asked.reset(who);
  }

  ask(choices: ChoiceList): Choice {
    const asked = choices.count;
    const choice = asked === 1 ? choices.at(0) : this.controller.choose(choices);
    if (!choices.has(choice, asked)) throw new Error('a player picked what the rules did not offer');
    return choice;
  }

  protected fullTurnBudget(): ActionBudget {
    return ActionCost.Standard;
  }

  protected act(who: number): void {
    this.playTurn(who, this.fullTurnBudget());
  }

  protected playTurn(who: number, actions: ActionBudget): void {
    this.active = who;
    this.actions = actions;
    this.controller.takeTurn(who);
    this.active = NOBODY;
    this.actions = this.runUp = 0;
  }

  protected listChoices(choices: ChoiceList, actions: ActionBudget, kinds: ActionKind): void {
    if (kinds & ActionKind.Flee && this.mayFlee(choices.who)) choices.add(ActionKind.Flee, actions);
  }

  protected mayFlee(who: number): boolean {
    return this.isStanding(who) && (this.forbidden[who] & Forbid.Move) === 0;
  }

  protected execute({ kind, who }: Choice, _metres: number): void {
    if (kind === ActionKind.Pass && this.actions >= ActionCost.Standard) this.events?.waited(who);
    else if (kind !== ActionKind.Pass)
      leaveFight(this, who, kind === ActionKind.Flee ? Status.Fled : Status.Surrendered);
    this.actions = 0;
  }
}
