import { expect } from 'vitest';
import { createFight, createGame } from '../../src/simulate/game.js';
import { sumsWidth } from '../../src/simulate/sums.js';
import { load } from './scenarios.js';

/** Dice that fall as told. A number is a roll's total; `pick(n)` is a choice among equals. */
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

  pick(options) {
    const next = this.script.shift();
    if (!(next?.pick < options))
      throw new Error(`asked to pick 1 of ${options}, but the script has ${JSON.stringify(next)}`);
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

function table(yaml) {
  const { encounter } = load(yaml).cases[0];
  const lines = [];
  const setup = {
    dice: new ScriptedDice(),
    sums: new Float64Array(sumsWidth(encounter)),
    say: (line) => lines.push(line),
  };
  return { encounter, lines, setup };
}

/** Starts a scenario's fight with the rolls in `opening`. Combatants are numbered from 0, as listed. */
export function scriptedFight(yaml, ...opening) {
  const { encounter, lines, setup } = table(yaml);
  const fight = createFight(encounter, encounter.matchup, setup);
  setup.dice.during(opening, () => fight.start());
  return {
    fight,
    lines,
    dice: setup.dice,
    /** Plays the next turn that anyone has, with exactly these rolls. */
    turn: (...rolls) =>
      setup.dice.during(rolls, () => {
        const waiting = [...fight.order.slice(fight.place[0])].some(
          (who) => fight.mayAct(who) || (fight.hooks && fight.isOnField(who)),
        );
        if (!waiting && fight.place[0] > 0) playTurn(fight);
        playTurn(fight);
      }),
    hp: () => [...fight.hp],
  };
}

/** Plays a whole fight or adventure with exactly these rolls. */
export function scriptedGame(yaml, ...rolls) {
  const { encounter, lines, setup } = table(yaml);
  const game = createGame(encounter, setup);
  const outcome = setup.dice.during(rolls, () => game.play());
  return { outcome, game, lines, sums: setup.sums, hp: [...game.ending.hp] };
}

/** One turn, as the exact solver steps through a fight. */
export function playTurn(fight) {
  const who = fight.callNext();
  if (who >= 0) fight.takeTurn(who);
}
