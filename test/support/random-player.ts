import { NOBODY } from '../../src/engine/state/combatant.js';
import { ActionKind } from '../../src/engine/turn/choices.js';

/** A turn has at most three actions, so this many choices in one turn mean that some action cost nothing. */
const MAX_CHOICES_PER_TURN = 10;

/** Creates a controller that chooses at random among all legal actions, and cuts half of its moves short. */
export function randomPlayer(fight, onChoice = (_choice) => {}) {
  const { dice } = fight;
  function choose(choices) {
    const choice = choices.at(dice.pick(choices.count));
    onChoice(choice);
    return choice;
  }
  return {
    choose,
    fastPathTarget: () => NOBODY,
    wantsToDelay: () => dice.pick(2) === 0,
    takeTurn() {
      for (let made = 0; made < MAX_CHOICES_PER_TURN; made++) {
        const choices = fight.decisions.offer(ActionKind.Any);
        // Fleeing and surrendering are made rare, or most fights would end before much had been tested.
        if (dice.pick(10) > 0) choices.prefer(({ kind }) => kind !== ActionKind.Surrender && kind !== ActionKind.Flee);
        if (choices.count === 0) return;
        const choice = choose(choices);
        const { kind, metres } = choice;
        const isCutShort = kind === ActionKind.Move && dice.pick(2) === 0;
        fight.decisions.apply(choice, isCutShort ? Math.sign(metres) * (1 + dice.pick(Math.abs(metres))) : metres);
      }
      throw new Error('an endless turn');
    },
  };
}

/** Gives one side to a random player, and leaves the other side's controller in place. */
export function useRandomPlayer(fight, side) {
  const [original, random] = [fight.controller, randomPlayer(fight)];
  const controllerOf = (who) => (fight.state.combatants[who].side === side ? random : original);
  fight.controller = {
    takeTurn: (who) => controllerOf(who).takeTurn(who),
    choose: (choices) => controllerOf(choices.who).choose(choices),
    fastPathTarget: (who) => controllerOf(who).fastPathTarget(who),
    wantsToDelay: (who) => controllerOf(who).wantsToDelay(who),
  };
}
