/** The objective that training maximises: P(the side wins) - 0.2 · P(at least one of its members dies). */

import { totalOf } from '../../stats/block-ratios.js';
import { SideSum, Sum, sideOffset, winningOutcome } from '../tally/sum-layout.js';
import type { Tallies } from '../tally/tallies.js';

/** One point of win rate is worth five points of the probability that an ally dies. */
export const DEATH_PENALTY = 0.2;
/** The seed and the first fight number of training. Its fights lie beyond any that a report plays, so share no dice. */
export const TRAINING_STREAM = { seed: 1, first: 1_500_000_001 };

/** Returns a side's total score in each block. */
function blockScores(tallies: Tallies, side: number, deathPenalty: number): Float64Array {
  const deaths = tallies.blocks(sideOffset(side) + SideSum.AnyDeath);
  return tallies.blocks(Sum.Outcomes + winningOutcome(side)).map((wins, block) => wins - deathPenalty * deaths[block]);
}

/** Returns the mean score per fight by which `after` beats `before` on the same fights, and its standard error. */
export function pairedGain(before: Tallies, after: Tallies, side: number, deathPenalty = DEATH_PENALTY) {
  const beforeScores = blockScores(before, side, deathPenalty);
  const gains = blockScores(after, side, deathPenalty).map((score, block) => score - beforeScores[block]);
  const gain = totalOf(gains) / after.runs;
  const sumOfSquares = totalOf(after.blocks(Sum.Fights).map((fights, block) => (gains[block] - gain * fights) ** 2));
  return { gain, error: Math.sqrt(sumOfSquares) / after.runs };
}
