/**
 * The public library API, which must stay backward compatible. Each function that plays fights takes `RunOptions`, and
 * rejects with the reason of an aborted `signal`. An unknown or ill-typed option is always an `InputError`.
 */

import { analyseCheck } from './analysis/check/analyse.js';
import { compareSideBySide } from './analysis/compare/side-by-side.js';
import { analyseEncounters } from './analysis/encounters/analyse.js';
import type { EncountersResult } from './analysis/encounters/result.js';
import { type Difficulty, labelOf } from './analysis/metrics/result.js';
import { summarise } from './analysis/metrics/summary.js';
import { analyseRank } from './analysis/rank/analyse.js';
import type { RankResult } from './analysis/rank/result.js';
import { analyseSweep } from './analysis/sweep/analyse.js';
import type { SweepResult } from './analysis/sweep/result.js';
import { analyseTune } from './analysis/tune/analyse.js';
import type { TuneResult } from './analysis/tune/result.js';
import {
  axesFrom,
  loadPlayable,
  parseText,
  partyAndFoesFrom,
  playableScenariosFrom,
  scenarioFrom,
  toHandle,
} from './library/inputs.js';
import { checkOptions, OPTION_RULES } from './library/options.js';
import type {
  CheckOptions,
  CheckResult,
  CompareOptions,
  Comparison,
  EncountersOptions,
  LoadOptions,
  ParseOptions,
  RankOptions,
  Result,
  RunOptions,
  Scenario,
  Source,
  SweepOptions,
  TuneOptions,
} from './library/types.js';
import { withPool } from './library/with-pool.js';
import { checkBlocks } from './report/check/check.js';
import { toTerminal } from './report/exporters/terminal.js';
import { InputError, type Problem } from './scenario/input-error.js';
import { sumOf } from './stats/lists.js';

export type * from './library/types.js';
export {
  type Difficulty as Grade,
  type EncountersResult,
  InputError,
  type Problem,
  type RankResult,
  type SweepResult,
  type TuneResult,
};

/**
 * Reads a scenario file and its includes.
 * @param file A path or a `file:` URL.
 * @param options What to select from the file, and what to change in it.
 * @returns A scenario for the other functions.
 * @throws {InputError} If the file is faulty or has nothing to play. The error lists every problem.
 */
export function loadScenario(file: string | URL, options: LoadOptions = {}): Scenario {
  checkOptions(options, OPTION_RULES.loadScenario);
  return toHandle(loadPlayable(file, options));
}

/**
 * Reads a scenario, a bestiary or a party from text, with no access to the disk.
 * @param text YAML or JSON, or a table if the option `file` ends in `.csv` or `.tsv`. It cannot include files.
 * @param options What to select from the text, what to change in it, and what to call it.
 * @returns A scenario for the other functions. If it has nothing to play, only `rank` and `encounters` take it.
 * @throws {InputError} If the text is faulty. The error lists every problem.
 */
export function parseScenario(text: string, options: ParseOptions = {}): Scenario {
  checkOptions(options, OPTION_RULES.parseScenario);
  return toHandle(parseText(text, options));
}

/**
 * Plays a scenario. The figures match those of `fairfight run`.
 * @param scenario A loaded or parsed scenario.
 * @returns One result for each variant and system.
 * @throws {InputError} If the scenario has nothing to play.
 */
export async function simulate(scenario: Scenario, options: RunOptions = {}): Promise<Result[]> {
  checkOptions(options, OPTION_RULES.simulate);
  const matchups = playableScenariosFrom(scenario).flatMap((loaded) => loaded.matchups);
  // `analyseRun` would also play a careless party and explain the experts' plans, which this result leaves out.
  return withPool(options, (simulator) => {
    simulator.expectFights(sumOf(matchups, ({ runs }) => runs));
    return simulator.map(matchups, async (matchup) => {
      const rows = summarise(await simulator.simulate(matchup, matchup.runs));
      const metrics = Object.fromEntries(
        rows.map(({ subject, metric, ...figure }) => [`${subject}.${metric}`, figure]),
      );
      return { ...labelOf(matchup), runs: matchup.runs, seed: matchup.seed, metrics };
    });
  });
}

/**
 * Compares systems, variants and scenarios with the first, on the same fights, as `fairfight compare` does.
 * @param scenarios One loaded or parsed scenario, or a list.
 * @param options `metric` adds a metric to compare.
 * @returns One comparison for each pair.
 * @throws {InputError} If there is only one matchup, or no such metric.
 */
export async function compare<Metric extends string>(
  scenarios: Scenario | readonly Scenario[],
  options: CompareOptions<Metric> = {},
): Promise<Comparison[]> {
  checkOptions(options, OPTION_RULES.compare);
  const loaded = playableScenariosFrom(scenarios);
  if (sumOf(loaded, ({ matchups }) => matchups.length) < 2)
    throw new InputError('there is only one thing to compare: give a second scenario');
  const { comparison } = await withPool(options, (simulator) => compareSideBySide(simulator, loaded, options));
  return comparison.pairs.map(({ before, after, gaps }) => ({
    before: labelOf(before),
    after: labelOf(after),
    differences: Object.fromEntries(
      gaps.flatMap(({ subject, metric, difference }) =>
        difference ? [[`${subject}.${metric}`, { ...difference }]] : [],
      ),
    ),
  }));
}

/**
 * Checks scenarios against their `expect` bounds and baselines, as `fairfight check` does, but writes no files.
 * @param scenarios One loaded or parsed scenario, or a list. A parsed one has no baseline.
 * @param options `strict` fails a figure that is too close to call.
 * @returns The verdicts. A failed check resolves too, with `passed` false.
 * @throws {InputError} If a scenario has nothing to be checked against, or its baseline is damaged.
 */
export async function check(
  scenarios: Scenario | readonly Scenario[],
  options: CheckOptions = {},
): Promise<CheckResult> {
  checkOptions(options, OPTION_RULES.check);
  const inputs = { scenarios: playableScenariosFrom(scenarios) };
  const { result, run } = await withPool(options, (simulator) => analyseCheck(simulator, inputs, options));
  const { reviews, verdict } = checkBlocks(run);
  return {
    passed: result.passed,
    message: toTerminal([verdict, reviews]),
    warnings: [...new Set(run.plan.warnings)],
    results: run.results.map(({ matchup, verdict }) => ({ ...labelOf(matchup), verdict })),
  };
}

/**
 * Finds how many of each creature make each grade of fight.
 * @param bestiaries One source of creatures, or a list. Load or parse a scenario for this with no options.
 * @param options The `party`, the `metric` and `maxFoes`. The load options apply to the party's scenario and the creatures.
 * @returns What `fairfight rank --json` prints: one ranking for each tier of the party and each system.
 * @throws {InputError} If a source is faulty, there is no party, or the metric cannot grade a fight.
 */
export async function rank(bestiaries: Source | readonly Source[], options: RankOptions = {}): Promise<RankResult[]> {
  checkOptions(options, OPTION_RULES.rank);
  const inputs = partyAndFoesFrom(bestiaries, options, { everyTier: true });
  return (await withPool(options, (simulator) => analyseRank(simulator, inputs, options))).result;
}

/**
 * Proposes line-ups for a fight of one grade.
 * @param bestiaries As for `rank`.
 * @param options The `party`, the `grade`, and limits on the line-ups.
 * @returns What `fairfight encounters --json` prints: one entry for each party and system. Its list may be empty.
 * @throws {InputError} If a source is faulty, there is no party, or `with` names a creature that cannot be played.
 */
export async function encounters(
  bestiaries: Source | readonly Source[],
  options: EncountersOptions = {},
): Promise<EncountersResult[]> {
  checkOptions(options, OPTION_RULES.encounters);
  const inputs = partyAndFoesFrom(bestiaries, options);
  const request = { ...options, with: [options.with ?? []].flat() };
  return (await withPool(options, (simulator) => analyseEncounters(simulator, inputs, request))).result;
}

/**
 * Plays every combination of the values of one or two paths.
 * @param source A file, which is loaded with the load options, or a loaded or parsed scenario, which takes none.
 * @param options `vary` is required. Only the variant `base` is played, unless others were selected.
 * @returns What `fairfight sweep --json` prints: one summary for each matchup and combination.
 * @throws {InputError} If the scenario, a path or a value is faulty.
 */
export async function sweep(source: Source, options: SweepOptions): Promise<SweepResult[]> {
  checkOptions(options, OPTION_RULES.sweep);
  const request = { axes: axesFrom(options), metric: options.metric };
  const scenario = scenarioFrom(source, options);
  return (await withPool(options, (simulator) => analyseSweep(simulator, scenario, request))).result;
}

/**
 * Finds the values that bring a metric nearest to a target, or that meet the scenario's `expect`.
 * @param source As for `sweep`. No file is changed.
 * @param options `vary` is required. `metric` needs a `target`.
 * @returns What `fairfight tune --json` prints: one entry for each search. `met` is false if no values will do.
 * @throws {InputError} If the scenario, a path or a value is faulty, there is no goal, or the values change nothing.
 */
export async function tune(source: Source, options: TuneOptions): Promise<TuneResult[]> {
  checkOptions(options, OPTION_RULES.tune);
  const request = { axes: axesFrom(options), metric: options.metric, target: options.target?.toString() };
  const scenario = scenarioFrom(source, options);
  return (await withPool(options, (simulator) => analyseTune(simulator, scenario, request))).result;
}
