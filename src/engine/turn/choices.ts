import { NOBODY, type RoutineAction, type Weapon } from '../state/combatant.js';
import type { ActionBudget } from './action-cost.js';

/** The kinds are bits, so that a controller can ask for several at once. */
export const enum ActionKind {
  /** Ends the turn, or declines what is offered. */
  Pass = 1,
  Attack = 2,
  /** Attacks a fallen foe. */
  Finish = 4,
  /** Uses an ability or a spell. Its targets are picked afterwards. */
  UseAbility = 8,
  Move = 16,
  Draw = 32,
  PickUp = 64,
  Reload = 128,
  Flee = 256,
  Surrender = 512,
  /** Picks a target for the ability that is being used. */
  PickTarget = 1024,
  /** Tries to end a state, on the combatant itself or on an ally. */
  Escape = 2048,
  /** Takes the alternative that a foe's ability offers its target. */
  Accept = 4096,
  /** An attack or an ability of a combatant who has been turned against its own side. Its master picks one. */
  Command = 8192,
  Any = 16383,
}

/** The ways to end a state by an action. */
export const enum EscapeKind {
  /** The action that the state's `escapes` or `helped` names. */
  Action,
  /** Attacking what holds the bearer. */
  Cut,
  /** Attacking an ally who has been turned against its own side. */
  Subdue,
}

export const ATTACK_KINDS = ActionKind.Attack | ActionKind.Finish;

/**
 * Something that the rules allow now. Lists reuse these objects, so a choice is valid only until its list is refilled.
 */
export class Choice {
  kind = ActionKind.Pass;
  who = NOBODY;
  target = NOBODY;
  weapon: Weapon | null = null;
  /** For `UseAbility`, `PickTarget` and `Accept`, this is the ability's id. `form` is the form that is being used. */
  ability = -1;
  form = 0;
  /** For `Escape`, these are the slot of the target's state, and the way to end it. */
  slot = 0;
  escapeKind = EscapeKind.Action;
  /** For a hit whose excess damage carries over, these are the points left. */
  carriedDamage = 0;
  /** The actions that it takes, including those for drawing, loading and moving first. */
  cost: ActionBudget = 0;
  /** The metres forward of the move that comes first. For `Move`, it is the farthest that the move can go. */
  metres = 0;
  /** The defence that this move costs, until the next turn. */
  defenceLost = 0;
  /** The controller may use this as it likes. It starts as `NaN`. */
  score = Number.NaN;
}

/** Of two moves of one length, the forward one counts as the shorter. */
export const movesLess = (a: Choice, b: Choice): boolean =>
  Math.abs(a.metres) < Math.abs(b.metres) || (a.metres > 0 && a.metres === -b.metres);

/** A reusable list of choices for one combatant, so that a turn allocates nothing. */
export class ChoiceList {
  count = 0;
  who = NOBODY;
  /** If the choice is for one step of a routine, these are all its steps, and the index of that one. */
  routine: readonly RoutineAction[] | null = null;
  step = 0;
  private readonly all: Choice[] = [];

  /** A preview is only for planning, so listing its choices must leave no trace in the fight. */
  constructor(readonly isPreview = false) {}

  at(index: number): Choice {
    return this.all[index];
  }

  /** Filtering only reorders the choices, so passing the earlier `count` finds one that has been filtered out. */
  has(choice: Choice, count = this.count): boolean {
    for (let index = 0; index < count; index++) if (this.all[index] === choice) return true;
    return false;
  }

  /** Returns the first choice of these kinds, with `weapon` if one is given. */
  find(kind: ActionKind, weapon: Weapon | null = null): Choice | null {
    for (let index = 0; index < this.count; index++) {
      const choice = this.all[index];
      if ((choice.kind & kind) !== 0 && (weapon === null || choice.weapon?.index === weapon.index)) return choice;
    }
    return null;
  }

  /** Returns true if any choice from index `first` on begins with a move of this many metres. */
  hasMove(metres: number, first = 0): boolean {
    for (let index = first; index < this.count; index++) if (this.all[index].metres === metres) return true;
    return false;
  }

  /** Puts the choices from index `first` on in order of their moves, so that their targets' order favours none. */
  sortByMove(first: number): void {
    const { all } = this;
    for (let index = first + 1; index < this.count; index++)
      for (let place = index; place > first && movesLess(all[place], all[place - 1]); place--)
        [all[place], all[place - 1]] = [all[place - 1], all[place]];
  }

  reset(who: number): this {
    this.who = who;
    this.count = 0;
    this.routine = null;
    return this;
  }

  add(kind: ActionKind, cost: ActionBudget, target = NOBODY, weapon: Weapon | null = null): Choice {
    if (this.count === this.all.length) this.all.push(new Choice());
    const choice = this.all[this.count++];
    choice.kind = kind;
    choice.who = this.who;
    choice.cost = cost;
    choice.target = target;
    choice.weapon = weapon;
    choice.ability = -1;
    choice.form = choice.slot = choice.carriedDamage = choice.metres = choice.defenceLost = 0;
    choice.score = Number.NaN;
    return choice;
  }

  /** Undoes all filtering of a list that had `count` choices, and then removes one. */
  restoreWithout(choice: Choice, count: number): void {
    const { all } = this;
    this.count = count - 1;
    all[all.indexOf(choice)] = all[this.count];
    all[this.count] = choice;
  }

  /** Keeps the choices that pass the test, in their order. */
  keep(test: (choice: Choice) => boolean): void {
    const { all } = this;
    let kept = 0;
    for (let index = 0; index < this.count; index++) {
      const choice = all[index];
      if (!test(choice)) continue;
      all[index] = all[kept];
      all[kept++] = choice;
    }
    this.count = kept;
  }

  /** Keeps the choices that pass the test, unless none does. Returns true if any does. */
  prefer(test: (choice: Choice) => boolean): boolean {
    const before = this.count;
    this.keep(test);
    if (this.count > 0) return true;
    this.count = before;
    return false;
  }
}

/** Makes the decisions for all the combatants of a fight. */
export interface Controller {
  /** Plays a turn, by calling `Decisions.offer` and `apply` as often as it likes. Each choice costs an action. */
  takeTurn(who: number): void;
  /** Answers a question in the middle of an action, such as its next target. The list is never empty. */
  choose(choices: ChoiceList): Choice;
  /** Returns true to give up this place in the turn order for a later one. */
  wantsToDelay(who: number): boolean;
  /** Returns whom to attack when every standing foe is in reach, or `NOBODY` if that needs a list of choices. */
  fastPathTarget(who: number): number;
}
