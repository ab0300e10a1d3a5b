/** Reads the distribution of run lengths for each outcome. */

import { OUTCOME_COUNT, Outcome } from '../../engine/fight.js';
import { type Encounter, sidesOf } from '../../scenario/encounter.js';
import { lengthIndex } from '../../simulate/tally/sum-layout.js';
import type { Tallies, Totals } from '../../simulate/tally/tallies.js';
import { totalOf } from '../../stats/block-ratios.js';
import { quantileIndex } from '../../stats/histograms.js';
import type { Estimate } from '../../stats/intervals.js';

/** The fraction of all runs that ended with this outcome after this many rounds. */
export interface LengthRow extends Estimate {
  outcome: 'win' | 'loss' | 'draw' | 'timeout';
  /** Empty unless the outcome is a win. */
  winner: string;
  rounds: number;
}

const OUTCOMES = [Outcome.FirstWins, Outcome.SecondWins, Outcome.Draw, Outcome.Timeout];

function describeOutcome(encounter: Encounter, outcome: Outcome): Pick<LengthRow, 'outcome' | 'winner'> {
  if (outcome === Outcome.Draw) return { outcome: 'draw', winner: '' };
  if (outcome === Outcome.Timeout) return { outcome: 'timeout', winner: '' };
  // A win's outcome is the index of its side. An adventure has no second side, so there the party has simply lost.
  const winner = sidesOf(encounter)[outcome];
  return winner ? { outcome: 'win', winner: winner.name } : { outcome: 'loss', winner: '' };
}

/** Returns the number (or the probability) of runs with this outcome, indexed by rounds. */
const weightsOf = ({ lengths }: Totals, outcome: Outcome): Float64Array =>
  Float64Array.from({ length: lengths.length / OUTCOME_COUNT }, (_, rounds) => lengths[lengthIndex(rounds, outcome)]);

/** `toEstimate` converts a row's weight (a number of fights, or a probability) to a fraction of all runs. */
export function lengthRows(totals: Totals, toEstimate: (weight: number) => Estimate): LengthRow[] {
  return OUTCOMES.flatMap((outcome) =>
    [...weightsOf(totals, outcome)].flatMap((weight, rounds) =>
      weight > 0 ? [{ ...describeOutcome(totals.encounter, outcome), rounds, ...toEstimate(weight) }] : [],
    ),
  );
}

function commonestOutcome(tallies: Tallies): Outcome {
  const counts = OUTCOMES.map((outcome) => totalOf(weightsOf(tallies, outcome)));
  return OUTCOMES[counts.indexOf(Math.max(...counts))];
}

/** Returns the number of the first fight with this outcome and its median length, or Infinity if there was none. */
export const typicalFight = (tallies: Tallies, outcome = commonestOutcome(tallies)): number =>
  tallies.firstFightOfLength[lengthIndex(quantileIndex(weightsOf(tallies, outcome), 0.5), outcome)];
