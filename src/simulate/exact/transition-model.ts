/**
 * Builds the transitions of a fight's Markov chain on demand. One transition is one turn. It is found by running the
 * same rules code that sampling uses, under `ExhaustiveDice`, so the solver has no rules of its own. A turn never
 * changes the turn order and seldom reads it, so its results are cached by core state. That is the state with zeros in
 * place of its schedule, the cells that hold the turn order. A turn that does read the order is cached with it.
 */

import { ExhaustiveDice } from '../../dice/exhaustive.js';
import type { Fight, Outcome } from '../../engine/fight.js';
import { NOBODY } from '../../engine/state/combatant.js';
import type { Encounter } from '../../scenario/encounter.js';
import { createFight } from '../game/create-game.js';
import { sumsWidth } from '../tally/sum-layout.js';
import { MAX_WORK, SolverBudget, TooLargeError } from './budget.js';
import { StateTable } from './state-table.js';

export type FightEncounter = Extract<Encounter, { kind: 'fight' }>;

/** The states that can come next, and the probability of each, as parallel arrays. */
export interface Transitions {
  targets: readonly number[];
  probabilities: readonly number[];
}

/** These costs are in the units of `budget.ts`. */
const WORK_PER_ROLL = 16;
const WORK_PER_TURN_START = 400;
/** If a single turn costs more than this, the whole fight is assumed to be too large. */
const MAX_WORK_PER_TURN = MAX_WORK / 5;
const BYTES_PER_LIST = 400;
const BYTES_PER_TRANSITION = 20;

export class TransitionModel {
  readonly budget = new SolverBudget();
  readonly fight: Fight;
  /** The row of sums that contains the fight's counters. */
  readonly sums: Float64Array;
  readonly states: StateTable;
  /** `outcomes`, `endsRounds` and `transitions` are indexed by state id. Transitions are null until expanded. */
  readonly outcomes: Outcome[] = [];
  readonly endsRounds: boolean[] = [];
  readonly transitions: (Transitions | null)[] = [];
  /** The states in which the fight can start, after its opening rolls. */
  readonly initial: Transitions;
  private readonly dice = new ExhaustiveDice();
  /** The states with their schedule zeroed, which is all that a combatant's turn changes. */
  private readonly coreStates: StateTable;
  /** The core states that a turn can lead to, indexed by combatant and then by the core state before the turn. */
  private readonly turnCache: Map<number | string, Transitions>[];
  private expandedCount = 0;
  private expansionWork = 0;

  constructor(encounter: FightEncounter) {
    this.sums = new Float64Array(sumsWidth(encounter));
    const fight = createFight(encounter, encounter.setup, { dice: this.dice, sums: this.sums });
    const { state } = fight;
    this.fight = fight;
    this.states = new StateTable(state.cells.length, this.budget);
    this.coreStates = new StateTable(state.cells.length, this.budget);
    this.turnCache = state.combatants.map(() => new Map());
    this.initial = this.enumerate(state.cells.slice(), () => {
      fight.start();
      return this.internCurrentState();
    });
  }

  /** Computes a state's transitions: first whose turn is next, and then every result of that turn. */
  expand(state: number): void {
    const { fight, budget } = this;
    const workBefore = budget.work;
    // Starting the next turn seldom needs dice, but arriving reinforcements may trigger abilities.
    const starts: { who: number; core: number; schedule: Int32Array }[] = [];
    const startTransitions = this.enumerate(this.states.cellsOf(state), () => {
      const who = fight.nextTurn();
      const schedule = fight.state.schedule.slice();
      fight.state.schedule.fill(0);
      budget.work += WORK_PER_TURN_START;
      starts.push({ who, core: this.coreStates.intern(fight.state.cells), schedule });
      return starts.length - 1;
    });
    const targets: number[] = [];
    const probabilities: number[] = [];
    for (const [start, { who, core, schedule }] of starts.entries()) {
      const turn = this.turnTransitions(who, core, schedule);
      for (let index = 0; index < turn.targets.length; index++) {
        fight.state.load(this.coreStates.cellsOf(turn.targets[index]));
        fight.state.schedule.set(schedule);
        targets.push(this.internCurrentState());
        probabilities.push(startTransitions.probabilities[start] * turn.probabilities[index]);
      }
      budget.work += turn.targets.length * fight.state.cells.length;
    }
    this.transitions[state] = this.chargeMemory({ targets, probabilities });
    this.expandedCount++;
    this.expansionWork += budget.work - workBefore;
  }

  /** Throws `TooLargeError` if expanding this many more states, at the average cost so far, would exceed the budget. */
  checkProjectedWork(remainingStates: number): void {
    if (this.budget.work + (remainingStates * this.expansionWork) / this.expandedCount > MAX_WORK)
      throw new TooLargeError();
  }

  private turnTransitions(who: number, core: number, schedule: Int32Array): Transitions {
    if (who === NOBODY) return { targets: [core], probabilities: [1] };
    const { fight, coreStates, turnCache } = this;
    const { state } = fight;
    const keyWithOrder = (): string => `${core} ${schedule}`;
    const cached = turnCache[who].get(core) ?? turnCache[who].get(keyWithOrder());
    if (cached !== undefined) return cached;
    // The cells are copied, because adding a core state may move the table's memory.
    const cells = coreStates.cellsOf(core).slice();
    cells.set(schedule, state.scheduleCells.start);
    state.wasOrderRead = false;
    const turn = this.enumerate(cells, () => {
      fight.takeTurn(who);
      state.schedule.fill(0);
      return coreStates.intern(state.cells);
    });
    turnCache[who].set(state.wasOrderRead ? keyWithOrder() : core, this.chargeMemory(turn));
    return turn;
  }

  /** Runs `play` from `cells` once for each sequence of rolls, and sums the probability of each id that it returns. */
  private enumerate(cells: Int32Array, play: () => number): Transitions {
    const { fight, dice, budget } = this;
    const workLimit = Math.min(MAX_WORK, budget.work + MAX_WORK_PER_TURN);
    const indexByTarget = new Map<number, number>();
    const probabilities: number[] = [];
    do {
      fight.state.load(cells);
      const target = play();
      const index = indexByTarget.get(target);
      if (index === undefined) {
        indexByTarget.set(target, probabilities.length);
        probabilities.push(dice.probability);
      } else probabilities[index] += dice.probability;
      budget.work += cells.length + WORK_PER_ROLL * dice.rollCount;
      if (budget.work > workLimit) throw new TooLargeError();
    } while (dice.advance());
    return { targets: [...indexByTarget.keys()], probabilities };
  }

  private chargeMemory(transitions: Transitions): Transitions {
    this.budget.allocate(BYTES_PER_LIST + BYTES_PER_TRANSITION * transitions.targets.length);
    return transitions;
  }

  private internCurrentState(): number {
    const { fight } = this;
    const state = this.states.intern(fight.state.cells);
    if (state === this.outcomes.length) {
      this.outcomes.push(fight.outcome());
      this.endsRounds.push(fight.state.isBetweenRounds());
      this.transitions.push(null);
    }
    return state;
  }
}
