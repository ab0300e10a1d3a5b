/**
 * Learns a policy table by tabular, model-based reinforcement learning, for fights small enough that positions recur.
 * 1. Play ε-greedily (ε = 1/5), counting where each action leads. The counts form an empirical Markov decision process.
 * 2. After each stage, run in-place (Gauss-Seidel) value iteration on it.
 * 3. Keep the sensible player's choice, unless an action's lower confidence bound beats its value.
 * The table lists only the positions in which that choice was beaten.
 */

import type { Learner } from '../../ai/policies/expert.js';
import { SeededDice } from '../../dice/seeded.js';
import type { PolicyTable } from '../../engine/setup/fight-setup.js';
import { type Encounter, withSide } from '../../scenario/encounter.js';
import { createGame } from '../game/create-game.js';
import { sumsWidth, winningOutcome } from '../tally/sum-layout.js';
import { DEATH_PENALTY, TRAINING_STREAM } from './score.js';

export interface PolicyTableRequest {
  encounter: Encounter;
  side: number;
  fights: number;
  /** The index of the first fight within the sequence of training fights. */
  offset: number;
}

/** Value iteration runs when each of these fractions of the fights has been played. */
const STAGES = [0.05, 0.3, 0.6, 1];
/** Learning is abandoned if, after any stage, at least this fraction of all decisions were in new positions. */
const MAX_NEW_POSITION_RATE = 0.25;
const MAX_POSITIONS = 150_000;
/** One decision in this many is made at random, to explore. */
const EXPLORE_ONE_IN = 5;
const VALUE_SWEEPS = 12;
/** An action's lower confidence bound is its value minus this constant over the square root of its tries. */
const CONFIDENCE_PENALTY = 0.15;
const MIN_TRIES = 8;

class ActionStats {
  tries = 0;
  /** The number of times that the sensible player would have chosen this action. */
  sensibleCount = 0;
  /** The summed scores of the fights in which this action was the last decision. */
  terminalScore = 0;
  /** The mean value of what followed this action (its Q-value). */
  value = 0;
  /** The positions of the next decision, and how often each followed this action, as parallel arrays. */
  readonly successors: PositionStats[] = [];
  readonly successorCounts: number[] = [];

  constructor(readonly key: number) {}

  addSuccessor(position: PositionStats): void {
    const index = this.successors.indexOf(position);
    if (index >= 0) this.successorCounts[index]++;
    else {
      this.successors.push(position);
      this.successorCounts.push(1);
    }
  }
}

class PositionStats {
  value = 0;
  /** The best action, or null while none is known to beat the sensible player's choice. */
  improvement: ActionStats | null = null;

  constructor(readonly actions: readonly ActionStats[]) {}

  /** Performs one Bellman backup. The position's value is sensible play's, unless an action is confidently better. */
  updateValue(): void {
    let sensibleSum = 0;
    let sensibleCount = 0;
    let tries = 0;
    let totalScore = 0;
    for (const action of this.actions) {
      if (action.tries === 0) continue;
      let scores = action.terminalScore;
      for (let index = 0; index < action.successors.length; index++)
        scores += action.successorCounts[index] * action.successors[index].value;
      action.value = scores / action.tries;
      sensibleSum += action.sensibleCount * action.value;
      sensibleCount += action.sensibleCount;
      tries += action.tries;
      totalScore += scores;
    }
    this.value = sensibleCount > 0 ? sensibleSum / sensibleCount : totalScore / tries;
    this.improvement = null;
    let toBeat = this.value;
    for (const action of this.actions) {
      const lowerBound = action.value - CONFIDENCE_PENALTY / Math.sqrt(action.tries);
      if (action.tries < MIN_TRIES || lowerBound <= toBeat) continue;
      toBeat = lowerBound;
      this.improvement = action;
      this.value = action.value;
    }
  }
}

class TabularLearner implements Learner {
  readonly positions = new Map<number, PositionStats>();
  choicesMade = 0;
  private lastAction: ActionStats | null = null;

  constructor(private readonly dice: SeededDice) {}

  choose(positionKey: number, actionKeys: readonly number[], count: number, sensibleIndex: number): number {
    let position = this.positions.get(positionKey);
    if (position === undefined) {
      if (this.positions.size === MAX_POSITIONS) return sensibleIndex;
      position = new PositionStats(actionKeys.slice(0, count).map((key) => new ActionStats(key)));
      this.positions.set(positionKey, position);
    }
    const sensible = position.actions.find((action) => action.key === actionKeys[sensibleIndex]);
    // A position's key covers the choices on offer, so this happens only if two keys collide.
    if (sensible === undefined) return sensibleIndex;
    sensible.sensibleCount++;
    const explores = this.dice.pick(EXPLORE_ONE_IN) === 0;
    const action = explores ? position.actions[this.dice.pick(count)] : (position.improvement ?? sensible);
    this.lastAction?.addSuccessor(position);
    this.lastAction = action;
    this.choicesMade++;
    action.tries++;
    return actionKeys.indexOf(action.key);
  }

  endFight(score: number): void {
    if (this.lastAction !== null) this.lastAction.terminalScore += score;
    this.lastAction = null;
  }

  iterateValues(): void {
    // Positions found last tend to be nearest the end of a fight, so sweeping in reverse converges faster.
    const positions = [...this.positions.values()].reverse();
    for (let sweep = 0; sweep < VALUE_SWEEPS; sweep++) for (const position of positions) position.updateValue();
  }
}

/** Returns null if positions recur too seldom to learn, or if no action beats the sensible player's. */
export function learnPolicyTable({ encounter, side, fights, offset }: PolicyTableRequest): PolicyTable | null {
  const dice = new SeededDice(TRAINING_STREAM.seed);
  const learner = new TabularLearner(dice);
  // A side needs a table to be given the expert policy, which is what consults the learner.
  const withEmptyTable = withSide(encounter, side, (original) => ({ ...original, policyTable: new Map() }));
  const sums = new Float64Array(sumsWidth(encounter));
  const game = createGame(withEmptyTable, { dice, sums, training: { side, learner } });
  let played = 0;
  for (const stage of STAGES) {
    for (; played < stage * fights; played++) {
      dice.startFight(TRAINING_STREAM.first + offset + played);
      const hasWon = game.play() === winningOutcome(side);
      const penalty = game.casualties[side]?.deaths ? DEATH_PENALTY : 0;
      learner.endFight((hasWon ? 1 : 0) - penalty);
    }
    if (learner.positions.size >= MAX_NEW_POSITION_RATE * learner.choicesMade) return null;
    learner.iterateValues();
  }
  const table = new Map<number, number>();
  for (const [positionKey, { improvement, actions }] of learner.positions) {
    const differsFromSensible = actions.some((action) => action !== improvement && action.sensibleCount > 0);
    if (improvement !== null && differsFromSensible) table.set(positionKey, improvement.key);
  }
  return table.size > 0 ? table : null;
}
