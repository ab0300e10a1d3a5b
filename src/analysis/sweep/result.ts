import type { MatchupSummary } from '../metrics/result.js';

/** One cell of the grid. `sweep --json` prints a list of them. */
export interface SweepResult extends MatchupSummary {
  /** The value of each varied path. */
  values: Record<string, string>;
}
