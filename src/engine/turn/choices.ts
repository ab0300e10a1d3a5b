import { NOBODY, type Weapon } from '../state/combatant.js';
import type { ActionBudget } from './action-cost.js';

/** As bits, so that a player can ask for several kinds of choice at once. */
export const enum ActionKind {
  /** Ends the turn, or declines what is offered. */
  Pass = 1,
  Attack = 2,
  /** An attack on a fallen foe. */
  Finish = 4,
  /** An ability or a spell. Its targets are picked once it is under way. */
  UseAbility = 8,
  Move = 16,
  Draw = 32,
  PickUp = 64,
  Reload = 128,
  Flee = 256,
  Surrender = 512,
  /** Makes someone a target of the ability that is under way. */
  PickTarget = 1024,
  /** An effort to end a state, its own or a friend's. */
  Escape = 2048,
  Any = 4095,
}

/** Something that the rules allow now. Lists reuse these, so one is good only until its list is next filled. */
export class Choice {
  kind = ActionKind.Pass;
  who = NOBODY;
  target = NOBODY;
  weapon: Weapon | null = null;
  /** For `Use` and `Aim`: the ability's number in the fight. For `Aim`, which of its forms is under way. */
  ability = -1;
  form = 0;
  /** For `Escape`: the slot of the target's state. */
  slot = 0;
  /** For a blow that is carried over: the points that it has left. */
  carriedDamage = 0;
  /** The actions that it takes, those for drawing, loading and stepping up included. */
  cost: ActionBudget = 0;
  /** The step that comes first or, for `Move`, the farthest that it can go. Forward is positive. */
  metres = 0;
  /** What that step takes from its defence until its next turn. */
  defenceLost = 0;
  /** For the player's own use. It starts as `NaN`. */
  score = Number.NaN;
}

export class ChoiceList {
  count = 0;
  who = NOBODY;
  private readonly all: Choice[] = [];

  at(index: number): Choice {
    return this.all[index];
  }

  /** Narrowing only reorders, so all that was listed is among the first so many as there were then. */
  has(choice: Choice, count = this.count): boolean {
    for (let index = 0; index < count; index++) if (this.all[index] === choice) return true;
    return false;
  }

  /** The first that is this deed, with this weapon if one is named. */
  find(kind: ActionKind, weapon: Weapon | null = null): Choice | null {
    for (let index = 0; index < this.count; index++) {
      const choice = this.all[index];
      if ((choice.kind & kind) !== 0 && (weapon === null || choice.weapon?.index === weapon.index)) return choice;
    }
    return null;
  }

  reset(who: number): this {
    this.who = who;
    this.count = 0;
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

  /** Undoes all narrowing of a list that had `count` choices, and takes one out. */
  restoreWithout(choice: Choice, count: number): void {
    const { all } = this;
    this.count = count - 1;
    all[all.indexOf(choice)] = all[this.count];
    all[this.count] = choice;
  }

  /** Narrows the list, and keeps its order. */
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

  /** The same, unless that would leave nothing. */
  prefer(test: (choice: Choice) => boolean): void {
    const before = this.count;
    this.keep(test);
    if (this.count === 0) this.count = before;
  }
}

/** Whoever decides for the combatants of a fight. */
export interface Controller {
  /** Has the fight `offer` choices and `apply` some, for as long as it likes: each costs an action. */
  takeTurn(who: number): void;
  /** Decides what the rules ask in passing, such as the weapon to start with or an action's next target. No list is empty. */
  choose(choices: ChoiceList): Choice;
  /** Whether it gives up its place in the order for a later one. */
  wantsToDelay(who: number): boolean;
  /** Whom it attacks when every standing foe is in reach, if it can say without a list. Otherwise `NOBODY`. */
  fastPathTarget(who: number): number;
}
