import type { Sweep } from '../../analysis/sweep/sweep.js';
import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import { labelJson, metricJson, type SampleJson, valuesJson } from '../model/json.js';

/** One cell of the grid. `sweep --json` prints a list of them. */
export interface SweepJson extends SampleJson {
  /** The value of each varied path. */
  values: Record<string, string>;
}

export const sweepJson = (axes: readonly SweepAxis[], sweeps: readonly Sweep[]): SweepJson[] =>
  sweeps.flatMap(({ cells }) =>
    cells.map(({ matchup, values, summary }) => ({
      ...labelJson(matchup),
      values: valuesJson(axes, values),
      runs: matchup.runs,
      seed: matchup.seed,
      summary: summary.map(metricJson),
    })),
  );
