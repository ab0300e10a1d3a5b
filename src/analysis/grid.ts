import { InputError } from '../scenario/input-error.js';
import type { Metric } from '../scenario/metrics.js';
import { type Axis, combinations, overridesFor } from '../scenario/ranges.js';
import type { Case, Scenario } from '../scenario/scenario.js';
import { fold } from '../schema/spelling.js';
import { chooseMetric, encounterWith } from './chosen-metric.js';
import { playAlike } from './differences.js';

/** One case under every combination of the values of `--vary`, in the order of `combinations`. */
export interface Grid {
  played: Case;
  cells: { values: string[]; played: Case }[];
  /** False if the paths change nothing here, as when they belong to another system. */
  varies: boolean;
  /** Of the first cell that has any which the case as written has not. Later ones would mostly repeat them. */
  warnings: string[];
}

export function pointsOf(axes: readonly Axis[]): string[][] {
  const fixed = axes.map(({ path }) => fold(path)).find((path) => path === 'runs' || path === 'system');
  if (fixed) throw new InputError(`--vary: ${fixed} cannot be varied; use --${fixed}`);
  return combinations(axes.map(({ values }) => values));
}

export const doVary = (cases: readonly Case[]): boolean => cases.some((each) => !playAlike(cases[0], each));

/** Every cell is read before any is played, so that a bad value fails at once. */
export function gridOf(scenario: Scenario, played: Case, axes: readonly Axis[]): Grid {
  const known: string[] = [];
  scenario.vary(played.variant, [], played.system, known);
  let warnings: string[] = [];
  const cells = pointsOf(axes).map((values) => {
    const own: string[] = [];
    const [cell] = scenario.vary(played.variant, overridesFor(axes, values), played.system, own);
    if (warnings.length === 0) warnings = own.filter((each) => !known.includes(each));
    return { values, played: cell };
  });
  return {
    played,
    cells,
    warnings,
    varies: doVary(cells.map((cell) => cell.played)) || !playAlike(played, cells[0].played),
  };
}

export function metricOfGrid({ cells }: Grid, typed: string | undefined, flag?: string): Metric {
  const cases = cells.map(({ played }) => played);
  return chooseMetric(encounterWith(cases, typed), typed, flag);
}

/** How far apart in the order of `combinations` two cells are that differ by one step along each axis. */
const stridesOf = (axes: readonly Axis[]): number[] =>
  axes.map((_, at) => axes.slice(at + 1).reduce((stride, { values }) => stride * values.length, 1));

/** The cell `by` steps along an axis from `cell`, if there is one. */
export function neighbourOf(axes: readonly Axis[], cell: number, axis: number, by: number): number | undefined {
  const stride = stridesOf(axes)[axis];
  const { length } = axes[axis].values;
  const place = (Math.floor(cell / stride) % length) + by;
  return place >= 0 && place < length ? cell + by * stride : undefined;
}
