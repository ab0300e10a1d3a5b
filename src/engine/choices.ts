import type { Actions } from './actions.js';
import { NOBODY, type Weapon } from './combatant.js';

/** As bits, so that a player can ask for several kinds of choice at once. */
export const enum Deed {
  /** Ends the turn, or declines what is offered. */
  Stop = 1,
  Attack = 2,
  /** An attack on a fallen foe. */
  Finish = 4,
  /** An ability or a spell. Its targets are picked once it is under way. */
  Use = 8,
  Move = 16,
  Draw = 32,
  PickUp = 64,
  Reload = 128,
  Flee = 256,
  Surrender = 512,
  /** Makes someone a target of the ability that is under way. */
  Aim = 1024,
  /** An effort to end a state, its own or a friend's. */
  Escape = 2048,
  Any = 4095,
}

/** Something that the rules allow now. Lists reuse these, so one is good only until its list is next filled. */
export class Choice {
  deed = Deed.Stop;
  who = NOBODY;
  target = NOBODY;
  weapon: Weapon | null = null;
  /** For `Use` and `Aim`: the ability's number in the fight. For `Aim`, which of its forms is under way. */
  ability = -1;
  form = 0;
  /** For `Escape`: the slot of the target's state. */
  slot = 0;
  /** For a blow that is carried over: the points that it has left. */
  points = 0;
  /** The actions that it takes, those for drawing, loading and stepping up included. */
  cost: Actions = 0;
  /** The step that comes first or, for `Move`, the farthest that it can go. Forward is positive. */
  metres = 0;
  /** What that step takes from its defence until its next turn. */
  guardLost = 0;
  /** For the player's own use. It starts as `NaN`. */
  worth = Number.NaN;
}

export class Choices {
  count = 0;
  who = NOBODY;
  private readonly all: Choice[] = [];

  at(place: number): Choice {
    return this.all[place];
  }

  /** Narrowing only reorders, so all that was listed is among the first so many as there were then. */
  has(choice: Choice, count = this.count): boolean {
    for (let at = 0; at < count; at++) if (this.all[at] === choice) return true;
    return false;
  }

  /** The first that is this deed, with this weapon if one is named. */
  find(deed: Deed, weapon: Weapon | null = null): Choice | null {
    for (let at = 0; at < this.count; at++) {
      const choice = this.all[at];
      if ((choice.deed & deed) !== 0 && (weapon === null || choice.weapon?.index === weapon.index)) return choice;
    }
    return null;
  }

  open(who: number): this {
    this.who = who;
    this.count = 0;
    return this;
  }

  add(deed: Deed, cost: Actions, target = NOBODY, weapon: Weapon | null = null): Choice {
    if (this.count === this.all.length) this.all.push(new Choice());
    const choice = this.all[this.count++];
    choice.deed = deed;
    choice.who = this.who;
    choice.cost = cost;
    choice.target = target;
    choice.weapon = weapon;
    choice.ability = -1;
    choice.form = choice.slot = choice.points = choice.metres = choice.guardLost = 0;
    choice.worth = Number.NaN;
    return choice;
  }

  /** Undoes all narrowing of a list that had `count` choices, and takes one out. */
  reopenWithout(choice: Choice, count: number): void {
    const { all } = this;
    this.count = count - 1;
    all[all.indexOf(choice)] = all[this.count];
    all[this.count] = choice;
  }

  /** Narrows the list, and keeps its order. */
  keep(test: (choice: Choice) => boolean): void {
    const { all } = this;
    let kept = 0;
    for (let at = 0; at < this.count; at++) {
      const choice = all[at];
      if (!test(choice)) continue;
      all[at] = all[kept];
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
export interface Player {
  /** Has the fight `offer` choices and `apply` some, for as long as it likes: each costs an action. */
  takeTurn(who: number): void;
  /** Decides what the rules ask in passing, such as the weapon to start with or an action's next target. No list is empty. */
  pick(choices: Choices): Choice;
  /** Whether it gives up its place in the order for a later one. */
  delays(who: number): boolean;
  /** Whom it attacks when every standing foe is in reach, if it can say without a list. Otherwise `NOBODY`. */
  plainTarget(who: number): number;
}
