/** The analysis behind `tune`: it poses the problems, solves each, and builds the result. */

import { InputError } from '../../scenario/input-error.js';
import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import type { Scenario } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { labelOf } from '../metrics/result.js';
import { buildGrid, valuesByPath } from '../sweep/grid.js';
import type { CandidateResult, TuneResult } from './result.js';
import { type CompletedSearch, type TriedCandidate, type TuningGoal, tune } from './tune.js';
import { expectationsProblem, NOTHING_VARIES_ERROR, readTarget } from './tuning-problem.js';

interface TuneOptions {
  axes: readonly SweepAxis[];
  /** `METRIC=VALUE`, or a value for `metric`. Without it, the goal is to meet the scenario's `expect`. */
  target?: string;
  metric?: string;
  /** True if the answer will be written into the file, so that there must be only one. */
  write?: boolean;
}

/** Returns the problems to solve, and the matchups that the axes do not affect. */
function poseProblems(scenario: Scenario, { axes, target, metric }: TuneOptions) {
  if (target === undefined) {
    if (metric !== undefined) throw new InputError('--metric needs a --target to aim at, such as --target 70%');
    return { problems: [expectationsProblem(scenario, axes)], unaffected: [] };
  }
  const grids = scenario.focusedMatchups.map((matchup) => buildGrid(scenario, matchup, axes));
  const problems = grids.filter(({ varies }) => varies).map((grid) => readTarget(grid, target, metric));
  if (problems.length === 0) throw new InputError(NOTHING_VARIES_ERROR);
  return { problems, unaffected: grids.filter(({ varies }) => !varies).map(({ matchup }) => matchup) };
}

/** Returns a labelled row for each goal that could be measured for the candidate. */
export const goalFigures = ({ matchups, figures }: TriedCandidate, goals: readonly TuningGoal[]) =>
  goals.flatMap(({ matchupIndex, metric: { subject, metric } }, index) => {
    const figure = figures[index];
    return figure ? { ...labelOf(matchups[matchupIndex]), subject, metric, ...figure } : [];
  });

function toTuneResult(axes: readonly SweepAxis[], { met, best, neighbours, goals }: CompletedSearch): TuneResult {
  const candidateResult = (tried: TriedCandidate): CandidateResult => ({
    values: valuesByPath(axes, tried.values),
    runs: tried.runs,
    figures: goalFigures(tried, goals),
  });
  const others = neighbours.filter((other) => other !== best);
  return { met, best: candidateResult(best), neighbours: others.map(candidateResult) };
}

/** Finds the values that best meet the target in each matchup, or the scenario's `expect` in all of them at once. */
export async function analyseTune(simulator: Simulator, scenario: Scenario, options: TuneOptions) {
  const { problems, unaffected } = poseProblems(scenario, options);
  if (options.write && problems.length > 1) {
    throw new InputError(
      '--write takes one answer, and each system or variant would have its own. Choose with --system or --variant.',
    );
  }
  const searches = await simulator.map(problems, (problem) => tune(simulator, options.axes, problem));
  return { result: searches.map((search) => toTuneResult(options.axes, search)), searches, unaffected };
}
