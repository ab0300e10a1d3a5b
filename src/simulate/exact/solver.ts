/**
 * Computes a fight's odds exactly, by treating it as a finite absorbing Markov chain with a round limit.
 * 1. `TransitionModel` finds a state's transitions by playing its next turn under every possible sequence of rolls.
 * 2. `StateTable` merges identical states.
 * 3. `ForwardPass` propagates probability from the start until it is absorbed or negligible.
 * 4. The final states, weighted by probability, are added into the same sums that sampling fills.
 */

import { OUTCOME_COUNT, Outcome } from '../../engine/fight.js';
import { totalOf } from '../../stats/block-ratios.js';
import { Casualties } from '../tally/casualties.js';
import { Sum } from '../tally/sum-layout.js';
import type { Totals } from '../tally/tallies.js';
import { ForwardPass } from './forward-pass.js';
import { type FightEncounter, TransitionModel } from './transition-model.js';

export interface ExactSolution {
  /** The expected sums of one fight: each final state is weighted by its probability. */
  totals: Totals;
  /**
   * The sums with each final state counted once. Being integers, they tell "never" from "rarely" without rounding. Use
   * them only for fractions, since the rounds and `lengths` are still weighted by probability.
   */
  possibilities: Totals;
  /** The total probability of the paths that were pruned before the fight ended. */
  leftOut: number;
  /** The number of distinct states that were found. */
  states: number;
  /** Has a bit for each `SpaceLimit` that holds somebody back on some path. */
  limitsMet: number;
}

/** Keeps the transitions that it finds, so that solving again with a lower cutoff reuses them. */
export class ExactSolver {
  private readonly model: TransitionModel;

  constructor(private readonly encounter: FightEncounter) {
    this.model = new TransitionModel(encounter);
  }

  /** Prunes states whose probability is at most `cutoff`. Throws `TooLargeError` if the budget runs out. */
  async solve(cutoff: number): Promise<ExactSolution> {
    const pass = await new ForwardPass(this.model, this.encounter.maxRounds, cutoff).run();
    return {
      totals: this.totalsOf(pass, (state) => pass.endings.probability[state]),
      possibilities: this.totalsOf(pass, () => 1),
      leftOut: pass.leftOut.total,
      states: this.model.states.count,
      limitsMet: this.model.fight.state.limitsMet,
    };
  }

  private totalsOf({ endings, lengths }: ForwardPass, weightOf: (state: number) => number): Totals {
    const { fight, states, outcomes, sums } = this.model;
    const casualties = new Casualties();
    sums.fill(0);
    for (const state of endings.states) {
      const weight = weightOf(state);
      fight.state.load(states.cellsOf(state));
      const outcome = outcomes[state] === Outcome.Undecided ? Outcome.Timeout : outcomes[state];
      sums[Sum.Outcomes + outcome] += weight;
      sums[Sum.Fights] += weight;
      for (const side of [0, 1]) casualties.record(fight, side, outcome, sums, weight);
    }
    sums[Sum.Rounds] = totalOf(lengths.map((probability, index) => probability * Math.floor(index / OUTCOME_COUNT)));
    const snapshot = sums.slice();
    return {
      encounter: this.encounter,
      lengths,
      blocks: (...cells) => Float64Array.of(cells.reduce((sum, cell) => sum + snapshot[cell], 0)),
    };
  }
}
