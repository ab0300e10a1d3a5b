/** Simulates every cell of a `--vary` grid, and tests each step between adjacent cells for a cliff. */

import { findMetric, isFraction, type Metric } from '../../scenario/metrics.js';
import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { type Estimate, strictlyContains } from '../../stats/intervals.js';
import { mapInTurn } from '../../stats/lists.js';
import { difference, NO_DIFFERENCE, playIdentically } from '../metrics/differences.js';
import { metricRatio } from '../metrics/ratios.js';
import type { Difference, SummaryRow } from '../metrics/result.js';
import { estimateOf, summarise } from '../metrics/summary.js';
import { metricOfGrid, neighbourOf, type VariationGrid } from './grid.js';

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

export interface Sweep {
  matchup: Matchup;
  metric: Metric;
  varies: boolean;
  cells: SweepCell[];
  steps: SweepStep[];
}

/** `ends` are the cells on either side of the step. */
function judgeCliff({ metric }: Metric, change: Difference, ends: readonly SweepCell[]) {
  const size = Math.max(...ends.map(({ figure }) => Math.abs(figure?.value ?? 0)));
  const threshold = isFraction(metric) ? RATE_CLIFF : MEAN_CLIFF * size;
  const isSteep = Math.abs(change.value) >= threshold;
  const isCliff = change.beyondNoise && isSteep;
  const mayCross = strictlyContains(change, threshold) || strictlyContains(change, -threshold);
  return { isCliff, isBorderline: threshold > 0 && (mayCross || isSteep !== isCliff) };
}

export async function sweep(
  simulator: Simulator,
  axes: readonly SweepAxis[],
  grids: readonly VariationGrid[],
  metricName?: string,
): Promise<Sweep[]> {
  const metrics = grids.map((grid) => metricOfGrid(grid, metricName));
  const adjacentPairs = grids[0].cells.flatMap((_, from) =>
    axes.flatMap((_axis, axis) => {
      const to = neighbourOf(axes, from, axis, 1);
      return to === undefined ? [] : [{ axis, from, to }];
    }),
  );
  const comparisons = adjacentPairs.length * grids.filter(({ varies }) => varies).length;
  return mapInTurn(grids, async (grid, index) => {
    const metric = metrics[index];
    const results = await simulator.map(grid.varies ? grid.cells : [grid.cells[0]], async (cell) => {
      const tallies = await simulator.simulate(cell.matchup, cell.matchup.runs);
      const cellMetric = findMetric(cell.matchup.encounter, metric.name);
      return { summary: summarise(tallies), ratio: cellMetric && metricRatio(tallies, cellMetric) };
    });
    const cells = grid.cells.map((cell, index) => {
      const { summary, ratio } = results[grid.varies ? index : 0];
      return { ...cell, summary, figure: estimateOf(ratio) };
    });
    const steps = (grid.varies ? adjacentPairs : []).flatMap(({ axis, from, to }): SweepStep[] => {
      const [before, after] = [results[from].ratio, results[to].ratio];
      const change = playIdentically(cells[from].matchup, cells[to].matchup)
        ? NO_DIFFERENCE
        : before && after && difference(before, after, comparisons);
      if (change === undefined) return [];
      const cliff = judgeCliff(metric, change, [cells[from], cells[to]]);
      return [{ axis, from: cells[from], to: cells[to], difference: change, ...cliff }];
    });
    return { matchup: grid.matchup, metric, varies: grid.varies, cells, steps };
  });
}
