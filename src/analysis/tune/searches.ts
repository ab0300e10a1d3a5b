import { Unreadable } from '../../engine/fields.js';
import { InputError } from '../../scenario/input-error.js';
import { findMetric, readMetricValue } from '../../scenario/metrics.js';
import { type Axis, overridesFor } from '../../scenario/ranges.js';
import type { Case, Scenario } from '../../scenario/scenario.js';
import { doVary, type Grid, metricOfGrid, pointsOf } from '../grid.js';
import type { Goal, Search } from './tune.js';

/** What `tune` is asked, as searches. */

/** `typed` is `METRIC=VALUE`, or a bare value for `typedMetric`. */
export function searchForTarget(grid: Grid, typed: string, typedMetric?: string): Search {
  const equals = typed.lastIndexOf('=');
  if (equals >= 0 && typedMetric !== undefined)
    throw new InputError('name the metric in --target or in --metric, not in both');
  const metric =
    equals < 0 ? metricOfGrid(grid, typedMetric) : metricOfGrid(grid, typed.slice(0, equals).trim(), '--target');
  try {
    const target = readMetricValue(metric.metric, typed.slice(equals + 1).trim());
    const candidates = grid.cells.map(({ values, played }) => ({ values, cases: [played] }));
    return { kind: 'target', candidates, goals: [{ inCase: 0, metric, min: target, max: target }] };
  } catch (error) {
    throw error instanceof Unreadable ? new InputError(`--target ${typed}: ${error.message}`) : error;
  }
}

const goalsOf = ({ expectations, encounter }: Case, inCase: number): Goal[] =>
  expectations.flatMap(({ metric: name, min, max }) => {
    const metric = findMetric(encounter, name);
    return metric && (Number.isFinite(min) || Number.isFinite(max)) ? [{ inCase, metric, min, max }] : [];
  });

/** Each candidate stands as it would in the file, so a variant that sets the same path keeps its own value. */
export function searchForExpectations(scenario: Scenario, axes: readonly Axis[]): Search {
  const all = pointsOf(axes).map((values) => ({ values, cases: scenario.asIfWritten(overridesFor(axes, values)) }));
  const bounded = scenario.cases.flatMap((played, at) => (goalsOf(played, at).length > 0 ? [at] : []));
  if (bounded.length === 0) {
    throw new InputError(
      `${scenario.file} has no min or max under expect; add one, or give --target, such as party.win_rate=70%`,
    );
  }
  if (!bounded.some((at) => doVary(all.map(({ cases }) => cases[at])))) throw nothingVaries();
  const candidates = all.map(({ values, cases }) => ({ values, cases: bounded.map((at) => cases[at]) }));
  return { kind: 'expect', candidates, goals: bounded.flatMap((at, inCase) => goalsOf(scenario.cases[at], inCase)) };
}

export const nothingVaries = (): InputError =>
  new InputError(
    '--vary: these values all give the same encounter. Give two or more, for something that takes part under the system played.',
  );
