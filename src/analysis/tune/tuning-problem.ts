/** Builds a `TuningProblem` from `--target`, or from the scenario's `expect`. */

import { InputError } from '../../scenario/input-error.js';
import { findMetric, type Metric, readMetricValue } from '../../scenario/metrics.js';
import { readFlag } from '../../scenario/read-flag.js';
import { overridesFor, type SweepAxis } from '../../scenario/resolve/ranges.js';
import { isSameMatchup } from '../../scenario/resolve/variants.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import { anyDiffer, gridPoints, metricOfGrid, type VariationGrid } from '../sweep/grid.js';
import type { TuningCandidate, TuningGoal, TuningProblem } from './tune.js';

export const NOTHING_VARIES_ERROR =
  '--vary: these values all give the same encounter. Give two or more, for something that takes part under the system played.';

/** Poses the problem of bringing one metric as near as possible to `target`. */
export function targetProblem(grid: VariationGrid, metric: Metric, target: number): TuningProblem {
  const candidates = grid.cells.map(({ values, matchup }) => ({ values, matchups: [matchup] }));
  return { kind: 'target', candidates, goals: [{ matchupIndex: 0, metric, min: target, max: target }] };
}

/** Reads `--target`. `text` is `METRIC=VALUE`, or a bare value for the metric `metricName`. */
export function readTarget(grid: VariationGrid, text: string, metricName?: string): TuningProblem {
  const equals = text.lastIndexOf('=');
  if (equals >= 0 && metricName !== undefined)
    throw new InputError('name the metric in --target or in --metric, not in both');
  const metric =
    equals < 0 ? metricOfGrid(grid, metricName) : metricOfGrid(grid, text.slice(0, equals).trim(), '--target');
  const target = readFlag(`target ${text}`, text.slice(equals + 1).trim(), (value) =>
    readMetricValue(metric.metric, value),
  );
  return targetProblem(grid, metric, target);
}

/** `versions` is one matchup under every candidate. A bound on a member counts if any version has that member. */
function goalsOf(versions: readonly Matchup[]): Omit<TuningGoal, 'matchupIndex'>[] {
  const goals = new Map<string, Omit<TuningGoal, 'matchupIndex'>>();
  for (const { expectations, encounter } of versions) {
    for (const { metric: name, min, max } of expectations) {
      if (goals.has(name) || !(Number.isFinite(min) || Number.isFinite(max))) continue;
      const metric = findMetric(encounter, name);
      if (metric) goals.set(name, { metric, min, max });
    }
  }
  return [...goals.values()];
}

/** A candidate's values apply as if written in the file, so a variant that sets the same path keeps its own value. */
export function expectationsProblem(scenario: Scenario, axes: readonly SweepAxis[]): TuningProblem {
  const all = gridPoints(axes).map((values) => ({
    values,
    matchups: scenario.matchupsIfWritten(overridesFor(axes, values)),
  }));
  const hasSameMatchups = ({ matchups }: TuningCandidate): boolean =>
    matchups.length === scenario.matchups.length &&
    matchups.every((matchup, index) => isSameMatchup(matchup, scenario.matchups[index]));
  const mismatched = all.find((candidate) => !hasSameMatchups(candidate));
  if (mismatched !== undefined) {
    const settings = axes.map(({ path }, index) => `${path}=${mismatched.values[index]}`).join(' with ');
    throw new InputError(`--vary: ${settings} changes the systems played. Choose one with --system.`);
  }
  const versionsOf = (index: number): Matchup[] => all.map(({ matchups }) => matchups[index]);
  const goals = scenario.matchups.map((_, index) => goalsOf(versionsOf(index)));
  // A candidate plays only the matchups that have a goal. These are their indexes.
  const bounded = goals.flatMap((matchupGoals, index) => (matchupGoals.length > 0 ? [index] : []));
  if (bounded.length === 0) {
    throw new InputError(
      `${scenario.file} has no min or max under expect; add one, or give --target, such as party.win_rate=70%`,
    );
  }
  if (!bounded.some((index) => anyDiffer(versionsOf(index)))) throw new InputError(NOTHING_VARIES_ERROR);
  const candidates = all.map(({ values, matchups }) => ({ values, matchups: bounded.map((index) => matchups[index]) }));
  const allGoals = bounded.flatMap((index, matchupIndex) => goals[index].map((goal) => ({ ...goal, matchupIndex })));
  return { kind: 'expect', candidates, goals: allGoals };
}
