import type { MatchupSummary } from '../metrics/result.js';

/** One cell of the grid. `sweep --json` prints a list of them. */
export interface SweepResult extends MatchupSummary {
  /** Maps the YAML path of each `--vary` to its value in this cell. */
  values: Record<string, string>;
}
