import type { MatchupLabel, SummaryRow } from '../metrics/result.js';

/** The outcome of one search. `tune --json` prints a list of them. */
export interface TuneResult {
  /** For a target: the candidates bracket it, and the best is near it. For `expect`: every goal is met. */
  met: boolean;
  best: CandidateResult;
  /** The candidates that are one step from the best, in grid order. */
  neighbours: CandidateResult[];
}

export interface CandidateResult {
  /** The value of each varied path. */
  values: Record<string, string>;
  runs: number;
  /** One figure for each goal that could be measured. */
  figures: (MatchupLabel & SummaryRow)[];
}
