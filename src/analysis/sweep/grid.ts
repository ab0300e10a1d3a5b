/** The grid of values that `sweep` and `tune` explore. Each `--vary` is an axis, and each combination is a cell. */

import { InputError } from '../../scenario/input-error.js';
import type { Metric } from '../../scenario/metrics.js';
import { combinations, overridesFor, type SweepAxis } from '../../scenario/resolve/ranges.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import { foldSpelling } from '../../schema/spelling.js';
import { chooseMetric, encounterWithMetric } from '../metrics/choose-metric.js';
import { playIdentically } from '../metrics/differences.js';

/** One matchup under every combination of the `--vary` values, in the order of `gridPoints`. */
export interface VariationGrid {
  matchup: Matchup;
  cells: { values: string[]; matchup: Matchup }[];
  /** False if the varied paths do not affect this matchup, as when they belong to another system. */
  varies: boolean;
  /** The new warnings of the first cell that has any. Later cells would mostly repeat them. */
  warnings: string[];
}

/** Lists every combination of one value from each axis. The last axis changes fastest. */
export function gridPoints(axes: readonly SweepAxis[]): string[][] {
  const fixed = axes.map(({ path }) => foldSpelling(path)).find((path) => path === 'runs' || path === 'system');
  if (fixed) throw new InputError(`--vary: ${fixed} cannot be varied; use --${fixed}`);
  return combinations(axes.map(({ values }) => values));
}

export const valuesByPath = (axes: readonly SweepAxis[], values: readonly string[]): Record<string, string> =>
  Object.fromEntries(axes.map(({ path }, axis) => [path, values[axis]]));

export const anyDiffer = (matchups: readonly Matchup[]): boolean =>
  matchups.some((matchup) => !playIdentically(matchups[0], matchup));

/** Loads every cell before any is simulated, so that a bad value fails at once. */
export function buildGrid(scenario: Scenario, matchup: Matchup, axes: readonly SweepAxis[]): VariationGrid {
  const baseWarnings: string[] = [];
  scenario.matchupsWith(matchup.variant, [], matchup.system, baseWarnings);
  let warnings: string[] = [];
  const cells = gridPoints(axes).map((values) => {
    const cellWarnings: string[] = [];
    const [cell] = scenario.matchupsWith(matchup.variant, overridesFor(axes, values), matchup.system, cellWarnings);
    if (warnings.length === 0) warnings = cellWarnings.filter((warning) => !baseWarnings.includes(warning));
    return { values, matchup: cell };
  });
  const varies = anyDiffer([matchup, ...cells.map((cell) => cell.matchup)]);
  return { matchup, cells, warnings, varies };
}

export function metricOfGrid({ cells }: VariationGrid, text: string | undefined, flag?: string): Metric {
  const matchups = cells.map(({ matchup }) => matchup);
  return chooseMetric(encounterWithMetric(matchups, text), text, flag);
}

/** Returns the index of the cell that is `steps` along `axis` from `cell`, or undefined if that is off the grid. */
export function neighbourOf(axes: readonly SweepAxis[], cell: number, axis: number, steps: number): number | undefined {
  const stride = axes.slice(axis + 1).reduce((cells, { values }) => cells * values.length, 1);
  const { length } = axes[axis].values;
  const position = (Math.floor(cell / stride) % length) + steps;
  return position >= 0 && position < length ? cell + steps * stride : undefined;
}
