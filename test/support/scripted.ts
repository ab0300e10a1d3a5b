import { expect } from 'vitest';
import { createFight, createGame } from '../../src/simulate/game/create-game.js';
import { sumsWidth } from '../../src/simulate/tally/sum-layout.js';
import { load } from './scenarios.js';

/** Dice that return scripted results. In a script, a number is a roll's total, and `pick(n)` answers a random pick. */
export class ScriptedDice {
  script = [];

  roll(roll) {
    if (roll.count === 0) return roll.bonus;
    const total = this.script.shift();
    const fits = typeof total === 'number' && total >= roll.min && total <= roll.max;
    if (!fits) throw new Error(`asked for ${roll.count}d${roll.sides}, but the script has ${JSON.stringify(total)}`);
    return total;
  }

  rollAgainst(roll) {
    return this.roll(roll);
  }

  pick(optionCount) {
    const next = this.script.shift();
    if (!(next?.pick < optionCount))
      throw new Error(`asked to pick 1 of ${optionCount}, but the script has ${JSON.stringify(next)}`);
    return next.pick;
  }

  /** Runs `play`, which must use exactly these rolls. */
  during(script, play) {
    this.script = [...script];
    const result = play();
    expect(this.script, 'rolls left over').toEqual([]);
    return result;
  }
}

export const pick = (index) => ({ pick: index });

function prepareScripted(yaml) {
  const { encounter } = load(yaml).matchups[0];
  const lines = [];
  const options = {
    dice: new ScriptedDice(),
    sums: new Float64Array(sumsWidth(encounter)),
    log: (line) => lines.push(line),
  };
  return { encounter, lines, options };
}

/** Starts a scenario's fight, using `openingRolls`. Combatants are numbered from 0, in the order listed. */
export function scriptedFight(yaml, ...openingRolls) {
  const { encounter, lines, options } = prepareScripted(yaml);
  const fight = createFight(encounter, encounter.setup, options);
  options.dice.during(openingRolls, () => fight.start());
  return {
    fight,
    lines,
    dice: options.dice,
    /** Plays the next combatant's turn with exactly these rolls, moving on to a new round if necessary. */
    turn: (...rolls) =>
      options.dice.during(rolls, () => {
        const waiting = [...fight.state.order.slice(fight.state.orderPosition[0])].some(
          (who) => fight.state.mayAct(who) || (fight.turnHooks && fight.state.isOnField(who)),
        );
        if (!waiting && fight.state.orderPosition[0] > 0) playTurn(fight);
        playTurn(fight);
      }),
    hp: () => [...fight.state.hp],
  };
}

/** Plays a whole fight or adventure with exactly these rolls. */
export function scriptedGame(yaml, ...rolls) {
  const { encounter, lines, options } = prepareScripted(yaml);
  const game = createGame(encounter, options);
  const outcome = options.dice.during(rolls, () => game.play());
  return { outcome, game, lines, sums: options.sums, hp: [...game.finalFight.state.hp] };
}

/** Plays one turn, in the same way that the exact solver steps through a fight. */
export function playTurn(fight) {
  const who = fight.nextTurn();
  if (who >= 0) fight.takeTurn(who);
}
