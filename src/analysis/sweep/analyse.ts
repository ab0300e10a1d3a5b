/** Simulates every cell of a `--vary` grid, and tests each step between adjacent cells for a cliff. */

import { InputError } from '../../scenario/input-error.js';
import { isFraction, type Metric } from '../../scenario/metrics.js';
import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { type Estimate, strictlyContains } from '../../stats/intervals.js';
import { mapSequentially, sumOf } from '../../stats/lists.js';
import { matchupDifference } from '../metrics/differences.js';
import { ratioNamed } from '../metrics/ratios.js';
import { type Difference, labelOf, type SummaryRow } from '../metrics/result.js';
import { estimateOf, summarise } from '../metrics/summary.js';
import { buildGrid, metricOfGrid, neighbourOf, type VariationGrid, valuesByPath } from './grid.js';
import type { SweepResult } from './result.js';

/** A significant step is a cliff if it moves a rate by this much, or a mean by `MEAN_CLIFF` of its size. */
export const RATE_CLIFF = 0.15;
export const MEAN_CLIFF = 0.25;

export interface SweepCell {
  values: string[];
  matchup: Matchup;
  summary: SummaryRow[];
  /** The value of the chosen metric, or undefined if this cell has none. */
  figure: Estimate | undefined;
}

/** The change from one value of an axis to the next, with any other axis held fixed. */
export interface SweepStep {
  axis: number;
  from: SweepCell;
  to: SweepCell;
  difference: Difference;
  isCliff: boolean;
  /** True if more runs could change whether this step is a cliff. */
  isBorderline: boolean;
}

/** A `VariationGrid` with its figures. If it does not vary, its cells share one sample and it has no steps. */
export interface Sweep {
  matchup: Matchup;
  metric: Metric;
  varies: boolean;
  cells: SweepCell[];
  steps: SweepStep[];
}

/** Decides whether a step is a cliff. `ends` are the cells on either side of it. */
function judgeCliff({ metric }: Metric, change: Difference, ends: readonly SweepCell[]) {
  const size = Math.max(...ends.map(({ figure }) => Math.abs(figure?.value ?? 0)));
  const threshold = isFraction(metric) ? RATE_CLIFF : MEAN_CLIFF * size;
  const isSteep = Math.abs(change.value) >= threshold;
  const isCliff = change.beyondNoise && isSteep;
  const mayCross = strictlyContains(change, threshold) || strictlyContains(change, -threshold);
  return { isCliff, isBorderline: threshold > 0 && (mayCross || isSteep !== isCliff) };
}

/** Lists every step of the grid, as the indexes of the cells that it joins. */
const adjacentCells = (axes: readonly SweepAxis[], { cells }: VariationGrid) =>
  cells.flatMap((_cell, from) =>
    axes.flatMap((_axis, axis) => {
      const to = neighbourOf(axes, from, axis, 1);
      return to === undefined ? [] : [{ axis, from, to }];
    }),
  );

interface SweepOptions {
  axes: readonly SweepAxis[];
  metric?: string;
  /** It is called before the first fight, with the warnings that the varied values cause. */
  onWarnings?(warnings: string[]): void;
}

export async function analyseSweep(simulator: Simulator, scenario: Scenario, options: SweepOptions) {
  const { axes, onWarnings } = options;
  if (axes.length > 2) throw new InputError('sweep takes one or two --vary; tune takes more');
  const grids = scenario.focusedMatchups.map((matchup) => buildGrid(scenario, matchup, axes));
  onWarnings?.(grids.flatMap(({ varies, warnings }) => (varies || grids.length === 1 ? warnings : [])));
  simulator.expectFights(sumOf(grids, ({ matchup, cells, varies }) => matchup.runs * (varies ? cells.length : 1)));
  // An unknown metric must be reported before any fight is played.
  const metrics = grids.map((grid) => metricOfGrid(grid, options.metric));
  const adjacent = adjacentCells(axes, grids[0]);
  const comparisons = adjacent.length * grids.filter(({ varies }) => varies).length;

  async function sweepGrid(grid: VariationGrid, metric: Metric): Promise<Sweep> {
    const measured = await simulator.map(grid.varies ? grid.cells : [grid.cells[0]], async ({ matchup }) => {
      const tallies = await simulator.simulate(matchup, matchup.runs);
      return { matchup, summary: summarise(tallies), ratio: ratioNamed(tallies, metric.name) };
    });
    const cells = grid.cells.map((cell, index) => {
      const { summary, ratio } = measured[grid.varies ? index : 0];
      return { ...cell, summary, figure: estimateOf(ratio) };
    });
    const steps = (grid.varies ? adjacent : []).flatMap(({ axis, from, to }): SweepStep[] => {
      const difference = matchupDifference(measured[from], measured[to], comparisons);
      if (difference === undefined) return [];
      const cliff = judgeCliff(metric, difference, [cells[from], cells[to]]);
      return [{ axis, from: cells[from], to: cells[to], difference, ...cliff }];
    });
    return { matchup: grid.matchup, metric, varies: grid.varies, cells, steps };
  }

  const cellResult = ({ matchup, values, summary }: SweepCell): SweepResult => {
    const { runs, seed } = matchup;
    return { ...labelOf(matchup), values: valuesByPath(axes, values), runs, seed, summary };
  };
  const sweeps = await mapSequentially(grids, (grid, index) => sweepGrid(grid, metrics[index]));
  return { result: sweeps.flatMap(({ cells }) => cells.map(cellResult)), sweeps };
}
