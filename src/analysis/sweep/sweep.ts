import { findMetric, isShare, type Metric } from '../../scenario/metrics.js';
import type { Axis } from '../../scenario/ranges.js';
import type { Case } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { type Estimate, holds } from '../../stats/intervals.js';
import { type Difference, difference, NO_DIFFERENCE, playAlike } from '../differences.js';
import { type Grid, metricOfGrid, neighbourOf } from '../grid.js';
import { ratioOf } from '../ratios.js';
import { estimate, type SummaryRow, summarise } from '../summary.js';

/** A step is a cliff if it moves a rate by this much, or a mean by `CLIFF_OF_MEAN` of its size. */
export const CLIFF_OF_RATE = 0.15;
export const CLIFF_OF_MEAN = 0.25;

export interface SweepCell {
  values: string[];
  played: Case;
  summary: SummaryRow[];
  /** The chosen metric. */
  figure: Estimate | undefined;
}

/** From one value of an axis to the next, with the other held. */
export interface SweepStep {
  axis: number;
  from: SweepCell;
  to: SweepCell;
  difference: Difference;
  isCliff: boolean;
  /** Its interval reaches across the line, so more runs could change whether it is a cliff. */
  isOnTheLine: boolean;
}

export interface Sweep {
  played: Case;
  metric: Metric;
  varies: boolean;
  cells: SweepCell[];
  steps: SweepStep[];
}

export async function sweep(
  pool: Simulator,
  axes: readonly Axis[],
  grids: readonly Grid[],
  typedMetric?: string,
): Promise<Sweep[]> {
  const metrics = grids.map((grid) => metricOfGrid(grid, typedMetric));
  const strides = grids[0].cells.flatMap((_, from) =>
    axes.flatMap((_axis, axis) => {
      const to = neighbourOf(axes, from, axis, 1);
      return to === undefined ? [] : [{ axis, from, to }];
    }),
  );
  const shown = strides.length * grids.filter(({ varies }) => varies).length;
  const sweeps: Sweep[] = [];
  for (const [index, grid] of grids.entries()) {
    const metric = metrics[index];
    const played = await pool.map(grid.varies ? grid.cells : [grid.cells[0]], async (cell) => {
      const tallies = await pool.simulate(cell.played, cell.played.runs);
      const own = findMetric(cell.played.encounter, metric.name);
      return { summary: summarise(tallies), ratio: own && ratioOf(tallies, own) };
    });
    const cells = grid.cells.map((cell, at) => {
      const { summary, ratio } = played[grid.varies ? at : 0];
      return { ...cell, summary, figure: ratio && estimate(ratio) };
    });
    const steps = (grid.varies ? strides : []).flatMap(({ axis, from, to }): SweepStep[] => {
      const [before, after] = [played[from].ratio, played[to].ratio];
      const moved = playAlike(cells[from].played, cells[to].played)
        ? NO_DIFFERENCE
        : before && after && difference(before, after, shown);
      if (moved === undefined) return [];
      const size = Math.max(...[from, to].map((at) => Math.abs(cells[at].figure?.value ?? 0)));
      const line = isShare(metric.metric) ? CLIFF_OF_RATE : CLIFF_OF_MEAN * size;
      const isSteep = Math.abs(moved.value) >= line;
      const isCliff = moved.beyondNoise && isSteep;
      const isOnTheLine = line > 0 && (holds(moved, line) || holds(moved, -line) || isSteep !== isCliff);
      return [{ axis, from: cells[from], to: cells[to], difference: moved, isCliff, isOnTheLine }];
    });
    sweeps.push({ played: grid.played, metric, varies: grid.varies, cells, steps });
  }
  return sweeps;
}
