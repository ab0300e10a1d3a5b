import { InputError } from '../../scenario/input-error.js';
import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import type { Scenario } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { sumOf } from '../../stats/lists.js';
import { buildGrid } from './grid.js';
import { sweepResults } from './result.js';
import { sweep } from './sweep.js';

interface SweepOptions {
  axes: readonly SweepAxis[];
  metric?: string;
  /** Called before the first fight, with the warnings that the varied values cause. */
  onWarnings?(warnings: string[]): void;
}

/** Plays every combination of the axes' values. */
export async function analyseSweep(simulator: Simulator, scenario: Scenario, options: SweepOptions) {
  const { axes, metric, onWarnings } = options;
  if (axes.length > 2) throw new InputError('sweep takes one or two --vary; tune takes more');
  const grids = scenario.focusedMatchups.map((matchup) => buildGrid(scenario, matchup, axes));
  onWarnings?.(grids.flatMap(({ varies, warnings }) => (varies || grids.length === 1 ? warnings : [])));
  simulator.expectFights(sumOf(grids, ({ matchup, cells, varies }) => matchup.runs * (varies ? cells.length : 1)));
  const sweeps = await sweep(simulator, axes, grids, metric);
  return { result: sweepResults(axes, sweeps), sweeps };
}
