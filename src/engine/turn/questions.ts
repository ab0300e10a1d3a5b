import { type Choice, ChoiceList, type Controller } from './choices.js';

export const NOT_OFFERED = 'the controller picked a choice that the rules did not offer';

/** Lets a rule ask the controller for a decision in the middle of an action, such as its next target. */
export class Questions {
  private readonly asked = new ChoiceList();

  constructor(private readonly fight: { readonly controller: Controller }) {}

  /** Returns an empty list, for a rule to fill and then pass to `ask`. The next `open` empties the same list. */
  open(who: number): ChoiceList {
    return this.asked.reset(who);
  }

  ask(choices: ChoiceList): Choice {
    const { count } = choices;
    const choice = count === 1 ? choices.at(0) : this.fight.controller.choose(choices);
    if (!choices.has(choice, count)) throw new Error(NOT_OFFERED);
    return choice;
  }
}
