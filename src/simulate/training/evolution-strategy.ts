/**
 * Fits weights by an evolution strategy with mirrored sampling (Salimans et al., 2017). Each fight is played twice on
 * the same dice: once with weights nudged up or down at random, and once with the opposite nudges. The difference
 * in reward, times the nudges, is a noisy estimate of the gradient.
 */

import { Factor, type Weights } from '../../ai/weights/features.js';
import { SeededDice } from '../../dice/seeded.js';
import { Outcome } from '../../engine/fight.js';
import { type Encounter, withSide } from '../../scenario/encounter.js';
import { createGame } from '../game/create-game.js';
import type { Game } from '../game/game.js';
import { sumsWidth, winningOutcome } from '../tally/sum-layout.js';
import { PairedDice } from './paired-dice.js';
import { DEATH_PENALTY, TRAINING_STREAM } from './score.js';

/** The reward counts the HP that each side has left, which is far less noisy than the win alone. */
const REWARD_PER_HP_SHARE = 1.2;
/** A timeout is worse than a loss, and each round costs a little, so that stalling is never learnt. */
const TIMEOUT_REWARD = -1.2;
const COST_PER_ROUND = 0.004;
/** A factor decides fewer choices than a feature does, so it needs a larger nudge to show its effect. */
const FACTOR_NUDGE = 2;
/** One pair in this many nudges only the factors, and the others only the features, whose noise would drown them. */
const FACTOR_PAIRS = 4;
const NUDGE_SEED = 2;

const isFactor = (index: number): boolean => index < Factor.Count;

export interface GradientRequest {
  weights: Weights;
  /** How far each weight is moved, up or down. */
  nudge: number;
  pairs: number;
  /** The index of the first fight within the sequence of training fights. */
  offset: number;
}

export interface GradientJob extends GradientRequest {
  encounter: Encounter;
  side: number;
}

export const estimateGradient = (job: GradientJob): Float64Array =>
  new GradientProbe(job.encounter, job.side, job.weights).estimate(job);

/** Estimates gradients for one side of one encounter. */
export class GradientProbe {
  private readonly trialWeights: Weights;
  private readonly dice: PairedDice;
  private readonly game: Game;
  private readonly nudges = new SeededDice(NUDGE_SEED);

  /** The AI's tables are built once, with the `initial` weights. */
  constructor(
    encounter: Encounter,
    private readonly side: number,
    initial: Weights,
  ) {
    this.trialWeights = initial.slice();
    this.dice = new PairedDice(TRAINING_STREAM.seed, () => this.game.finalFight.state.active);
    const trial = withSide(encounter, side, (original) => ({
      ...original,
      weights: this.trialWeights,
      areWeightsOnTrial: true,
    }));
    this.game = createGame(trial, { dice: this.dice, sums: new Float64Array(sumsWidth(encounter)) });
  }

  /** Returns the sum of the estimates from each pair of fights. */
  estimate({ weights, nudge, pairs, offset }: GradientRequest): Float64Array {
    const gradient = weights.map(() => 0);
    for (let pair = 0; pair < pairs; pair++) {
      const fight = TRAINING_STREAM.first + offset + pair;
      this.nudges.startFight(fight);
      const nudgesFactors = this.nudges.pick(FACTOR_PAIRS) === 0;
      const signs = weights.map((_, index) => (isFactor(index) === nudgesFactors ? 2 * this.nudges.pick(2) - 1 : 0));
      const size = nudgesFactors ? FACTOR_NUDGE * nudge : nudge;
      const [up, down] = [size, -size].map((step) => {
        for (let index = 0; index < weights.length; index++)
          this.trialWeights[index] = weights[index] + step * signs[index];
        return this.rewardOf(fight);
      });
      for (let index = 0; index < weights.length; index++) gradient[index] += (up - down) * signs[index];
    }
    return gradient;
  }

  private rewardOf(fight: number): number {
    const { game, side } = this;
    this.dice.startFight(fight);
    const outcome = game.play();
    if (outcome === Outcome.Timeout) return TIMEOUT_REWARD;
    const score = Number(outcome === winningOutcome(side)) - (game.casualties[side]?.deaths ? DEATH_PENALTY : 0);
    const margin = this.hpShareOf(side) - this.hpShareOf(1 - side);
    return score + REWARD_PER_HP_SHARE * margin - COST_PER_ROUND * game.rounds;
  }

  private hpShareOf(side: number): number {
    const { state } = this.game.finalFight;
    let left = 0;
    let full = 0;
    for (let who = state.sideStart[side]; who < state.sideEnd[side]; who++) {
      full += state.combatants[who].maxHp;
      if (state.isStanding(who)) left += state.hp[who];
    }
    return left / Math.max(1, full);
  }
}

export interface Schedule {
  steps: number;
  /** How far a typical weight moves in the first step. Later steps are shorter. */
  stepSize: number;
  /** Each step also takes the weights back towards `anchor`, by this multiple of its size. That keeps noise from adding up. */
  decay: number;
  anchor: Weights;
}

const typicalSize = (slopes: Float64Array): number => Math.hypot(...slopes) / Math.sqrt(slopes.length) || 1;

/** Climbs the gradient from `initial`. Returns the mean of the later half of the path, which averages out noise. */
export async function climb(
  initial: Weights,
  { steps, stepSize, decay, anchor }: Schedule,
  gradientAt: (weights: Weights, step: number) => Promise<Float64Array[]>,
): Promise<Weights> {
  const path = [initial];
  for (let step = 0; step < steps; step++) {
    const weights = path[step];
    const parts = await gradientAt(weights, step);
    const gradient = weights.map((_, index) => parts.reduce((sum, part) => sum + part[index], 0));
    const [ofFactors, ofFeatures] = [gradient.slice(0, Factor.Count), gradient.slice(Factor.Count)].map(typicalSize);
    const size = stepSize * (1 - step / (2 * steps));
    const change = (weight: number, index: number): number =>
      gradient[index] / (isFactor(index) ? ofFactors : ofFeatures) - decay * (weight - anchor[index]);
    path.push(weights.map((weight, index) => weight + size * change(weight, index)));
  }
  const later = path.slice(Math.ceil(path.length / 2));
  return initial.map((_, index) => later.reduce((sum, weights) => sum + weights[index], 0) / later.length);
}
