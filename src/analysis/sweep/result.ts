import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import { labelOf, type MatchupSummary, valuesByPath } from '../metrics/result.js';
import type { Sweep } from './sweep.js';

/** One cell of the grid. `sweep --json` prints a list of them. */
export interface SweepResult extends MatchupSummary {
  /** The value of each varied path. */
  values: Record<string, string>;
}

/** @internal */
export const sweepResults = (axes: readonly SweepAxis[], sweeps: readonly Sweep[]): SweepResult[] =>
  sweeps.flatMap(({ cells }) =>
    cells.map(({ matchup, values, summary }) => ({
      ...labelOf(matchup),
      values: valuesByPath(axes, values),
      runs: matchup.runs,
      seed: matchup.seed,
      summary,
    })),
  );
