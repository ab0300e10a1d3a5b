import { InputError } from '../../scenario/input-error.js';
import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import type { Scenario } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { buildGrid } from '../sweep/grid.js';
import { tuneResults } from './result.js';
import { tune } from './tune.js';
import { expectationsProblem, nothingVariesError, targetProblem } from './tuning-problem.js';

interface TuneOptions {
  axes: readonly SweepAxis[];
  /** `METRIC=VALUE`, or a value for `metric`. Without it, the goal is to meet the scenario's `expect`. */
  target?: string;
  metric?: string;
  /** True if the answer will be written into the file, so that there must be only one. */
  write?: boolean;
}

/** Returns the searches to run, and the matchups that the axes do not affect. */
function planSearches(scenario: Scenario, { axes, target, metric }: TuneOptions) {
  if (target === undefined) {
    if (metric !== undefined) throw new InputError('--metric needs a --target to aim at, such as --target 70%');
    return { searches: [expectationsProblem(scenario, axes)], unaffected: [] };
  }
  const grids = scenario.focusedMatchups.map((matchup) => buildGrid(scenario, matchup, axes));
  const searches = grids.filter(({ varies }) => varies).map((grid) => targetProblem(grid, target, metric));
  if (searches.length === 0) throw nothingVariesError();
  return { searches, unaffected: grids.filter(({ varies }) => !varies).map(({ matchup }) => matchup) };
}

/** Finds the values that best meet the target in each matchup, or the scenario's `expect` in all of them at once. */
export async function analyseTune(simulator: Simulator, scenario: Scenario, options: TuneOptions) {
  const { searches, unaffected } = planSearches(scenario, options);
  if (options.write && searches.length > 1) {
    throw new InputError(
      '--write takes one answer, and each system or variant would have its own. Choose with --system or --variant.',
    );
  }
  const tunings = await simulator.map(searches, (search) => tune(simulator, options.axes, search));
  return { result: tuneResults(options.axes, tunings), tunings, unaffected };
}
