import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import { labelOf, type MatchupLabel, type SummaryRow, valuesByPath } from '../metrics/result.js';
import type { TriedCandidate, TuningGoal, TuningResult } from './tune.js';

/** The outcome of one search. `tune --json` prints a list of them. */
export interface TuneResult {
  met: boolean;
  best: CandidateResult;
  neighbours: CandidateResult[];
}

export interface CandidateResult {
  /** The value of each varied path. */
  values: Record<string, string>;
  runs: number;
  /** One figure for each goal that could be measured. */
  figures: (MatchupLabel & SummaryRow)[];
}

/** @internal */
export const goalFigures = (
  { matchups, figures }: TriedCandidate,
  goals: readonly TuningGoal[],
): CandidateResult['figures'] =>
  goals.flatMap(({ matchupIndex, metric: { subject, metric } }, index) => {
    const figure = figures[index];
    return figure ? { ...labelOf(matchups[matchupIndex]), subject, metric, ...figure } : [];
  });

/** @internal */
export const tuneResults = (axes: readonly SweepAxis[], tunings: readonly TuningResult[]): TuneResult[] =>
  tunings.map(({ met, best, neighbours, goals }) => {
    const candidateResult = (tried: TriedCandidate): CandidateResult => ({
      values: valuesByPath(axes, tried.values),
      runs: tried.runs,
      figures: goalFigures(tried, goals),
    });
    const others = neighbours.filter((other) => other !== best);
    return { met, best: candidateResult(best), neighbours: others.map(candidateResult) };
  });
