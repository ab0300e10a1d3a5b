import { ExhaustiveDice } from '../../dice/exhaustive.js';
import { NOBODY } from '../../engine/combatant.js';
import type { Fight, Outcome } from '../../engine/fight.js';
import type { Encounter } from '../../scenario/encounter.js';
import { createFight } from '../game.js';
import { sumsWidth } from '../sums.js';
import { Budget, MOST_WORK, TooLarge } from './budget.js';
import { States } from './states.js';

export type FightEncounter = Extract<Encounter, { kind: 'fight' }>;

/** Where the dice can lead, with what chance. */
export interface Branches {
  targets: readonly number[];
  chances: readonly number[];
}

const WORK_OF_A_ROLL = 16;
const WORK_OF_A_CALL = 400;
/** A single turn that takes more belongs to a fight that will not be solved. */
const MOST_WORK_OF_A_TURN = MOST_WORK / 5;
const BYTES_OF_A_LIST = 400;
const BYTES_OF_A_BRANCH = 20;

/** Every way that each turn can go, found by playing it with the same code as is sampled, and remembered. */
export class Turns {
  readonly budget = new Budget();
  readonly fight: Fight;
  /** What the fight's ledger is part of. */
  readonly sums: Float64Array;
  readonly states: States;
  /** These three are by state. */
  readonly outcomes: Outcome[] = [];
  readonly endsRounds: boolean[] = [];
  readonly known: (Branches | null)[] = [];
  readonly opening: Branches;
  private readonly dice = new ExhaustiveDice();
  /** States less their schedule, which is all that a combatant's turn depends on and all that it changes. */
  private readonly boards: States;
  /** By combatant and board, the boards to which that one's turn can lead. */
  private readonly moves: Map<number, Branches>[];
  private explored = 0;
  private workOfTurns = 0;

  constructor(encounter: FightEncounter) {
    this.sums = new Float64Array(sumsWidth(encounter));
    const fight = createFight(encounter, encounter.matchup, { dice: this.dice, sums: this.sums });
    this.fight = fight;
    this.states = new States(fight.cells.length, this.budget);
    this.boards = new States(fight.cells.length, this.budget);
    this.moves = fight.combatants.map(() => new Map());
    this.opening = this.everyWay(fight.cells.slice(), () => {
      fight.start();
      return this.stateReached();
    });
  }

  explore(state: number): void {
    const { fight, budget } = this;
    const before = budget.work;
    // Calling the next combatant seldom takes dice, but those who arrive may set off abilities.
    const calls: { who: number; board: number; schedule: Int32Array }[] = [];
    const called = this.everyWay(this.states.at(state), () => {
      const who = fight.callNext();
      const schedule = fight.schedule.slice();
      fight.schedule.fill(0);
      budget.work += WORK_OF_A_CALL;
      return calls.push({ who, board: this.boards.numberOf(fight.cells), schedule }) - 1;
    });
    const targets: number[] = [];
    const chances: number[] = [];
    for (const [call, { who, board, schedule }] of calls.entries()) {
      const move = this.moveOf(who, board);
      for (let at = 0; at < move.targets.length; at++) {
        fight.load(this.boards.at(move.targets[at]));
        fight.schedule.set(schedule);
        targets.push(this.stateReached());
        chances.push(called.chances[call] * move.chances[at]);
      }
      budget.work += move.targets.length * fight.cells.length;
    }
    this.known[state] = this.kept({ targets, chances });
    this.explored++;
    this.workOfTurns += budget.work - before;
  }

  /** Gives up now if exploring so many more states looks like costing too much. */
  foresee(states: number): void {
    if (this.budget.work + (states * this.workOfTurns) / this.explored > MOST_WORK) throw new TooLarge();
  }

  private moveOf(who: number, board: number): Branches {
    if (who === NOBODY) return { targets: [board], chances: [1] };
    const { fight, boards, moves } = this;
    const move =
      moves[who].get(board) ??
      this.kept(
        this.everyWay(boards.at(board).slice(), () => {
          fight.takeTurn(who);
          return boards.numberOf(fight.cells);
        }),
      );
    moves[who].set(board, move);
    return move;
  }

  /** Plays from `cells` once for each way that the dice can fall, and adds up the ways that lead to one target. */
  private everyWay(cells: Int32Array, play: () => number): Branches {
    const { fight, dice, budget } = this;
    const mostWork = Math.min(MOST_WORK, budget.work + MOST_WORK_OF_A_TURN);
    const places = new Map<number, number>();
    const chances: number[] = [];
    do {
      fight.load(cells);
      const target = play();
      const place = places.get(target);
      if (place === undefined) places.set(target, chances.push(dice.probability) - 1);
      else chances[place] += dice.probability;
      budget.work += cells.length + WORK_OF_A_ROLL * dice.rolls;
      if (budget.work > mostWork) throw new TooLarge();
    } while (dice.advance());
    return { targets: [...places.keys()], chances };
  }

  private kept(branches: Branches): Branches {
    this.budget.keep(BYTES_OF_A_LIST + BYTES_OF_A_BRANCH * branches.targets.length);
    return branches;
  }

  private stateReached(): number {
    const { fight } = this;
    const state = this.states.numberOf(fight.cells);
    if (state === this.outcomes.length) {
      this.outcomes.push(fight.outcome());
      this.endsRounds.push(fight.isBetweenRounds());
      this.known.push(null);
    }
    return state;
  }
}
