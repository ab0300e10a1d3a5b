import { InputError } from '../../scenario/input-error.js';
import { findMetric, readMetricValue } from '../../scenario/metrics.js';
import { type Axis, overridesFor } from '../../scenario/ranges.js';
import type { Case, Scenario } from '../../scenario/scenario.js';
import { isSameCase } from '../../scenario/variants.js';
import { Unreadable } from '../../schema/fields.js';
import { doVary, type Grid, metricOfGrid, pointsOf } from '../grid.js';
import type { Candidate, Goal, Search } from './tune.js';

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

/** A line about a member counts if any of these versions of a case has that member. */
function goalsOf(versions: readonly Case[]): Omit<Goal, 'inCase'>[] {
  const goals = new Map<string, Omit<Goal, 'inCase'>>();
  for (const { expectations, encounter } of versions) {
    for (const { metric: name, min, max } of expectations.filter((line) => !goals.has(line.metric))) {
      const metric = Number.isFinite(min) || Number.isFinite(max) ? findMetric(encounter, name) : undefined;
      if (metric) goals.set(name, { metric, min, max });
    }
  }
  return [...goals.values()];
}

/** Each candidate stands as it would in the file, so a variant that sets the same path keeps its own value. */
export function searchForExpectations(scenario: Scenario, axes: readonly Axis[]): Search {
  const all = pointsOf(axes).map((values) => ({ values, cases: scenario.asIfWritten(overridesFor(axes, values)) }));
  const isWhole = ({ cases }: Candidate): boolean =>
    cases.length === scenario.cases.length && cases.every((each, at) => isSameCase(each, scenario.cases[at]));
  const odd = all.find((candidate) => !isWhole(candidate));
  if (odd !== undefined)
    throw new InputError(
      `--vary: ${axes.map(({ path }, at) => `${path}=${odd.values[at]}`).join(' with ')} changes the systems played. Choose one with --system.`,
    );
  const versionsOf = (at: number): Case[] => all.map(({ cases }) => cases[at]);
  const goals = scenario.cases.map((_, at) => goalsOf(versionsOf(at)));
  const bounded = goals.flatMap((own, at) => (own.length > 0 ? [at] : []));
  if (bounded.length === 0) {
    throw new InputError(
      `${scenario.file} has no min or max under expect; add one, or give --target, such as party.win_rate=70%`,
    );
  }
  if (!bounded.some((at) => doVary(versionsOf(at)))) throw nothingVaries();
  const candidates = all.map(({ values, cases }) => ({ values, cases: bounded.map((at) => cases[at]) }));
  return {
    kind: 'expect',
    candidates,
    goals: bounded.flatMap((at, inCase) => goals[at].map((goal) => ({ ...goal, inCase }))),
  };
}

export const nothingVaries = (): InputError =>
  new InputError(
    '--vary: these values all give the same encounter. ' +
      'Give two or more, for something that takes part under the system played.',
  );
