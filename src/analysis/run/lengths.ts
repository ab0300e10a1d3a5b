import { Outcome } from '../../engine/fight.js';
import { type Encounter, sidesOf } from '../../scenario/encounter.js';
import { lengthCell } from '../../simulate/sums.js';
import type { Tallies, Totals } from '../../simulate/tallies.js';
import { total } from '../../stats/blocks.js';
import { quantileIndex } from '../../stats/histograms.js';
import { chance, type Estimate } from '../../stats/intervals.js';

/** The share of all runs that ended so, after so many rounds. */
export interface LengthRow extends Estimate {
  outcome: 'win' | 'loss' | 'draw' | 'timeout';
  /** Empty unless the outcome is a win. */
  winner: string;
  rounds: number;
}

const OUTCOMES = [Outcome.FirstWins, Outcome.SecondWins, Outcome.Draw, Outcome.Timeout];

function nameOf(encounter: Encounter, outcome: Outcome): Pick<LengthRow, 'outcome' | 'winner'> {
  if (outcome >= Outcome.Draw) return { outcome: outcome === Outcome.Draw ? 'draw' : 'timeout', winner: '' };
  const winner = sidesOf(encounter)[outcome];
  return winner ? { outcome: 'win', winner: winner.name } : { outcome: 'loss', winner: '' };
}

const weightsOf = ({ lengths }: Totals, outcome: Outcome): Float64Array =>
  Float64Array.from(
    { length: lengths.length / Outcome.Undecided },
    (_, rounds) => lengths[lengthCell(rounds, outcome)],
  );

/** `figure` turns the weight of a row into its share. */
export function lengthRows(totals: Totals, figure: (weight: number) => Estimate): LengthRow[] {
  return OUTCOMES.flatMap((outcome) =>
    [...weightsOf(totals, outcome)].flatMap((weight, rounds) =>
      weight > 0 ? [{ ...nameOf(totals.encounter, outcome), rounds, ...figure(weight) }] : [],
    ),
  );
}

export const sampledLengths = (tallies: Tallies): LengthRow[] =>
  lengthRows(tallies, (fights) => chance(fights / tallies.runs, tallies.runs));

function commonestOutcome(tallies: Tallies): Outcome {
  const counts = OUTCOMES.map((outcome) => total(weightsOf(tallies, outcome)));
  return OUTCOMES[counts.indexOf(Math.max(...counts))];
}

/** The first fight that has this outcome, at that outcome's median length. Infinite if there was none. */
export const typicalFight = (tallies: Tallies, outcome = commonestOutcome(tallies)): number =>
  tallies.firstOfLength[lengthCell(quantileIndex(weightsOf(tallies, outcome), 0.5), outcome)];
