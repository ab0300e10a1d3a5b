import type { MatchupLabel, SummaryRow } from '../metrics/result.js';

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
