/**
 * Propagates a probability distribution over fight states forward through the Markov chain, one turn at a time (the
 * Chapman-Kolmogorov equation): P'(t) = Σ P(s) · P(s → t). Probability that reaches a decided state, or the round
 * limit, is absorbed into `endings`. Very unlikely states are pruned, and their probability is added to `leftOut`,
 * which bounds the error.
 */

import { Outcome } from '../../engine/fight.js';
import { emptyLengths, lengthIndex } from '../tally/sum-layout.js';
import { MAX_WORK, TooLargeError } from './budget.js';
import type { TransitionModel } from './transition-model.js';

/** Probabilities are raised to this floor, because underflow to 0 would make a rare outcome look impossible. */
const MIN_PROBABILITY = 1e-200;
/** The cost of following a transition that has already been computed. */
const WORK_PER_TRANSITION = 0.7;
/** Once nearly all probability is absorbed, this much more work goes into finding whether a timeout is possible. */
const MAX_TAIL_WORK = MAX_WORK / 8;
const WORK_BETWEEN_YIELDS = 2e7;
/** Following an expanded state is far cheaper than expanding one, so its threshold is this many times lower. */
const EXPANDED_DISCOUNT = 1000;
/** A state is among the likeliest if its probability is within this factor of the largest. */
const LIKELIEST_SPREAD = 10;

export const NEGLIGIBLE_PROBABILITY = 1e-12;

/** A sparse distribution. `probability` is indexed by state id, and `states` lists the ids where it is not zero. */
class StateDistribution {
  states: number[] = [];
  probability = new Float64Array(0);

  ensureCapacity(stateCount: number): void {
    if (stateCount <= this.probability.length) return;
    const old = this.probability;
    this.probability = new Float64Array(2 * stateCount);
    this.probability.set(old);
  }

  add(state: number, mass: number): void {
    if (this.probability[state] === 0) this.states.push(state);
    this.probability[state] += Math.max(mass, MIN_PROBABILITY);
  }

  clear(): void {
    for (const state of this.states) this.probability[state] = 0;
    this.states = [];
  }

  get largest(): number {
    return this.states.reduce((max, state) => Math.max(max, this.probability[state]), 0);
  }

  get total(): number {
    return this.states.reduce((sum, state) => sum + this.probability[state], 0);
  }
}

export class ForwardPass {
  /** The probability that the fight ends in each state. An undecided state here is a timeout. */
  readonly endings = new StateDistribution();
  /** The probability of each length and outcome, indexed by `lengthIndex`. */
  readonly lengths: Float64Array;
  /** The probability that was pruned at each state. */
  readonly leftOut = new StateDistribution();
  private current = new StateDistribution();
  private nextTurn = new StateDistribution();
  private nextRound = new StateDistribution();
  private workAtLastYield = 0;

  /** A state is expanded once the total probability of reaching it exceeds `cutoff`. */
  constructor(
    private readonly model: TransitionModel,
    private readonly maxRounds: number,
    private readonly cutoff: number,
  ) {
    this.lengths = emptyLengths(maxRounds);
  }

  async run(): Promise<this> {
    const { model } = this;
    this.ensureCapacity();
    for (const [index, target] of model.initial.targets.entries())
      this.current.add(target, model.initial.probabilities[index]);
    let workLimit = Number.POSITIVE_INFINITY;
    for (let round = 1; round <= this.maxRounds; round++) {
      if (this.current.states.length === 0 || model.budget.work >= workLimit) break;
      while (this.current.states.length > 0) {
        await this.expandStates();
        this.propagateTurn(round);
        [this.current, this.nextTurn] = [this.nextTurn, this.current];
      }
      [this.current, this.nextRound] = [this.nextRound, this.current];
      // Once little probability is left, running out of work only ends the pass, and is no longer a failure.
      if (this.current.total < this.cutoff) workLimit = Math.min(workLimit, model.budget.work + MAX_TAIL_WORK);
      else if (model.budget.work > MAX_WORK) throw new TooLargeError();
    }
    for (const state of this.current.states) this.leftOut.add(state, this.current.probability[state]);
    return this;
  }

  /** Has the model compute the transitions of each current state that lacks them and is likely enough to matter. */
  private async expandStates(): Promise<void> {
    const { model, current, leftOut, cutoff } = this;
    // Probability pruned here earlier counts too, so that a state reached often in small amounts is expanded in the end.
    const toExpand = current.states.filter(
      (state) => !model.transitions[state] && current.probability[state] + leftOut.probability[state] > cutoff,
    );
    if (this.shouldYield()) await this.yieldToEventLoop();
    for (const [done, state] of toExpand.entries()) {
      model.expand(state);
      // The cost is projected only after 20 states, because the first few may not be typical.
      if (done >= 20) model.checkProjectedWork(toExpand.length - done - 1);
      if (this.shouldYield()) await this.yieldToEventLoop();
    }
    this.ensureCapacity();
  }

  private shouldYield(): boolean {
    return this.model.budget.work > this.workAtLastYield + WORK_BETWEEN_YIELDS;
  }

  /** Pauses so that Ctrl-C can be handled. */
  private async yieldToEventLoop(): Promise<void> {
    this.workAtLastYield = this.model.budget.work;
    await new Promise((resume) => setTimeout(resume));
  }

  /** Moves the probability of each current state along its transitions: to the next turn, next round or an ending. */
  private propagateTurn(round: number): void {
    const { model, current, nextTurn, nextRound, endings, lengths } = this;
    const { outcomes, endsRounds, transitions } = model;
    const isLastRound = round === this.maxRounds;
    // The likeliest expanded states are followed however improbable, because they show whether a timeout is possible.
    const pruneBelow = Math.min(this.cutoff / EXPANDED_DISCOUNT, current.largest / LIKELIEST_SPREAD);
    for (const state of current.states) {
      const reached = current.probability[state];
      const outgoing = transitions[state];
      if (outgoing === null || reached < pruneBelow) {
        this.leftOut.add(state, reached);
        continue;
      }
      const { targets, probabilities } = outgoing;
      for (let index = 0; index < targets.length; index++) {
        const target = targets[index];
        const endsRound = endsRounds[target];
        const mass = reached * probabilities[index];
        const outcome = outcomes[target];
        if (outcome === Outcome.Undecided && !(endsRound && isLastRound)) {
          (endsRound ? nextRound : nextTurn).add(target, mass);
        } else {
          endings.add(target, mass);
          lengths[lengthIndex(round, outcome === Outcome.Undecided ? Outcome.Timeout : outcome)] += mass;
        }
      }
      model.budget.work += WORK_PER_TRANSITION * targets.length;
    }
    current.clear();
  }

  private ensureCapacity(): void {
    for (const distribution of [this.endings, this.leftOut, this.current, this.nextTurn, this.nextRound])
      distribution.ensureCapacity(this.model.states.count);
  }
}
