import { SeededDice } from '../../dice/seeded.js';
import type { Drills } from '../../engine/matchup.js';
import type { Pupil } from '../../play/expert.js';
import { type Encounter, withSide } from '../../scenario/encounter.js';
import { createGame } from '../game.js';
import { sumsWidth } from '../sums.js';
import { COST_OF_A_DEATH, PRACTICE, winOf } from './score.js';

/**
 * Where the same positions come up again and again, an expert tries every choice in each, and counts where it leads.
 * That makes a map of the fight, on which the best choices can be worked out backward from the endings.
 */

export interface DrillOrder {
  encounter: Encounter;
  side: number;
  fights: number;
  /** Their place among the fights of practice. */
  from: number;
}

/** The map is solved anew when these shares of the fights have been played. */
const STAGES = [0.05, 0.3, 0.6, 1];
/** After the first stage it gives up if more than this share of the positions that it met were new. */
const MOST_NEW = 0.25;
const MOST_POSITIONS = 150_000;
/** One choice in this many is made to see where it leads. */
const CURIOSITY = 5;
const SWEEPS = 12;
/** A choice is trusted to be this much worse than it looked, over the root of the times that it was tried. */
const DOUBT = 0.15;
const FEWEST_TRIES = 8;

class Option {
  tries = 0;
  /** The times that the sensible player would have taken it. */
  usual = 0;
  /** The sum of the scores of the fights that ended with no further choice. */
  endings = 0;
  worth = 0;
  readonly next: Position[] = [];
  readonly times: number[] = [];

  constructor(readonly number: number) {}

  ledTo(position: Position): void {
    const at = this.next.indexOf(position);
    if (at >= 0) this.times[at]++;
    else this.times[this.next.push(position) - 1] = 1;
  }
}

class Position {
  worth = 0;
  /** Null while nothing is known to beat the sensible player. */
  better: Option | null = null;

  constructor(readonly options: readonly Option[]) {}

  solve(): void {
    let usual = 0;
    let times = 0;
    let tries = 0;
    let sum = 0;
    for (const option of this.options) {
      if (option.tries === 0) continue;
      let scores = option.endings;
      for (let at = 0; at < option.next.length; at++) scores += option.times[at] * option.next[at].worth;
      option.worth = scores / option.tries;
      usual += option.usual * option.worth;
      times += option.usual;
      tries += option.tries;
      sum += scores;
    }
    this.worth = times > 0 ? usual / times : sum / tries;
    this.better = null;
    let toBeat = this.worth;
    for (const option of this.options) {
      const trusted = option.worth - DOUBT / Math.sqrt(option.tries);
      if (option.tries < FEWEST_TRIES || trusted <= toBeat) continue;
      toBeat = trusted;
      this.better = option;
      this.worth = option.worth;
    }
  }
}

class Mapmaker implements Pupil {
  readonly positions = new Map<number, Position>();
  choicesMade = 0;
  private last: Option | null = null;

  constructor(private readonly dice: SeededDice) {}

  pick(number: number, numbers: readonly number[], count: number, usual: number): number {
    let position = this.positions.get(number);
    if (position === undefined) {
      if (this.positions.size === MOST_POSITIONS) return usual;
      position = new Position(numbers.slice(0, count).map((each) => new Option(each)));
      this.positions.set(number, position);
    }
    const habit = position.options.find((option) => option.number === numbers[usual]);
    if (habit === undefined) return usual;
    habit.usual++;
    const option =
      this.dice.pick(CURIOSITY) === 0 ? position.options[this.dice.pick(count)] : (position.better ?? habit);
    this.last?.ledTo(position);
    this.last = option;
    this.choicesMade++;
    option.tries++;
    return numbers.indexOf(option.number);
  }

  ended(score: number): void {
    if (this.last !== null) this.last.endings += score;
    this.last = null;
  }

  solve(): void {
    // Those that were met last are mostly the nearest to an ending.
    const positions = [...this.positions.values()].reverse();
    for (let sweep = 0; sweep < SWEEPS; sweep++) for (const position of positions) position.solve();
  }
}

/** Null if there is nothing to choose, or the positions are too many to learn. */
export function drill({ encounter, side, fights, from }: DrillOrder): Drills | null {
  const dice = new SeededDice(PRACTICE.seed);
  const pupil = new Mapmaker(dice);
  const drilled = withSide(encounter, side, (old) => ({ ...old, drills: new Map() }));
  const game = createGame(drilled, { dice, sums: new Float64Array(sumsWidth(encounter)), drilling: { side, pupil } });
  let played = 0;
  for (const stage of STAGES) {
    for (; played < stage * fights; played++) {
      dice.startFight(PRACTICE.first + from + played);
      const wins = game.play() === winOf(side);
      pupil.ended(Number(wins) - (game.casualties[side]?.deaths ? COST_OF_A_DEATH : 0));
    }
    if (pupil.positions.size >= MOST_NEW * pupil.choicesMade) return null;
    pupil.solve();
  }
  const drills = new Map<number, number>();
  for (const [number, { better, options }] of pupil.positions) {
    if (better !== null && options.some((other) => other !== better && other.usual > 0))
      drills.set(number, better.number);
  }
  return drills.size > 0 ? drills : null;
}
