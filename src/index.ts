import { fileURLToPath } from 'node:url';
import { runCheck, wasCompared } from './analysis/check/check.js';
import { planCheck } from './analysis/check/plan.js';
import { compareCases } from './analysis/compare/compare.js';
import { labelOf, summarise } from './analysis/summary.js';
import { openScenario } from './cli/disk.js';
import { checkBlocks, hasPassed } from './report/check/check.js';
import { toTerminal } from './report/formats/terminal.js';
import { InputError } from './scenario/input-error.js';
import { casesOfAll } from './scenario/many-scenarios.js';
import { override } from './scenario/overrides.js';
import type { Scenario as Loaded } from './scenario/scenario.js';
import { quote, remedy } from './schema/spelling.js';
import { Pool } from './simulate/pool.js';
import { SYSTEM_NAMES } from './systems/all-readers.js';

/** The library. All of it is promised for good, so its types are its own and borrow nothing from within. */

export { InputError };

export interface LoadOptions {
  /** New values by path, as with `--set`. Text is read as YAML. */
  set?: Readonly<Record<string, unknown>>;
  /** Only this system. */
  system?: string;
  /** Only this variant; the file as written is `base`. */
  variant?: string;
  /** Default: the scenario's, or 100,000. */
  runs?: number;
  /** Default: the scenario's, or 1. */
  seed?: number;
}

/** A scenario file, read and checked. Only `loadScenario` makes one. */
export interface Scenario {
  readonly name: string;
  readonly file: string;
  readonly warnings: readonly string[];
}

/** A figure with the bounds of its 95% interval. Rates are fractions. */
export interface Figure {
  value: number;
  low: number;
  high: number;
}

/** One variant of a scenario under one system. */
export interface Matchup {
  scenario: string;
  variant: string;
  system: string;
}

export interface Result extends Matchup {
  runs: number;
  seed: number;
  /** By name, such as `party.win_rate`. */
  metrics: Record<string, Figure>;
}

export interface Comparison {
  before: Matchup;
  after: Matchup;
  /** `after` less `before`, by name. `beyondNoise` allows for the number of differences taken. */
  differences: Record<string, Figure & { beyondNoise: boolean }>;
}

export interface CheckResult {
  passed: boolean;
  /** What the command would print. */
  message: string;
  warnings: string[];
  results: (Matchup & { verdict: 'passed' | 'too_close' | 'failed' })[];
}

const loaded = new WeakMap<Scenario, Loaded>();

function open(given: Scenario | readonly Scenario[]): Loaded[] {
  const scenarios = [given].flat().map((scenario) => {
    const found = loaded.get(scenario);
    if (found === undefined) throw new InputError('give a scenario that loadScenario has returned');
    return found;
  });
  if (scenarios.length === 0) throw new InputError('give at least one scenario');
  return scenarios;
}

/** A misspelt option that was passed over would give a plausible wrong number. */
function refuseUnknown(options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new InputError(`there is no option ${quote(unknown)}. ${remedy(unknown, known)}`);
}

async function withPool<T>(work: (pool: Pool) => Promise<T>): Promise<T> {
  const pool = new Pool();
  try {
    return await work(pool);
  } finally {
    await pool.close();
  }
}

/** Reads a scenario file and its includes. Throws an `InputError` that tells every problem. */
export function loadScenario(file: string | URL, options: LoadOptions = {}): Scenario {
  refuseUnknown(options, ['set', 'system', 'variant', 'runs', 'seed']);
  const { set = {}, system, variant, runs, seed } = options;
  if (system !== undefined && !SYSTEM_NAMES.includes(system))
    throw new InputError(`there is no system ${quote(system)}. ${remedy(system, SYSTEM_NAMES)}`);
  const overrides = [...Object.entries(set), ...Object.entries({ runs, seed })]
    .filter(([, value]) => value !== undefined)
    .map(([path, value]) => override(path, typeof value === 'object' ? JSON.stringify(value) : String(value)));
  const scenario = openScenario(typeof file === 'string' ? file : fileURLToPath(file), {
    overrides,
    systems: system === undefined ? [] : [system],
    variants: variant === undefined ? [] : [variant],
  });
  scenario.playable();
  const handle = Object.freeze({ name: scenario.name, file: scenario.file, warnings: scenario.warnings });
  loaded.set(handle, scenario);
  return handle;
}

/** Plays each variant under each system. The figures are those of `fairfight run`. */
export async function simulate(scenario: Scenario): Promise<Result[]> {
  const cases = open(scenario).flatMap((each) => each.cases);
  return withPool((pool) =>
    pool.map(cases, async (played) => {
      const rows = summarise(await pool.simulate(played, played.runs));
      const metrics = Object.fromEntries(
        rows.map(({ subject, metric, ...figure }) => [`${subject}.${metric}`, figure]),
      );
      return { ...labelOf(played), runs: played.runs, seed: played.seed, metrics };
    }),
  );
}

/** Sets systems, variants and scenarios against the first, on the same fights. `metric` adds one to those compared. */
export async function compare(
  scenarios: Scenario | readonly Scenario[],
  options: { metric?: string } = {},
): Promise<Comparison[]> {
  refuseUnknown(options, ['metric']);
  const cases = casesOfAll(open(scenarios)).map(({ played }) => played);
  if (cases.length < 2) throw new InputError('there is only one thing to compare: give a second scenario');
  const { pairs } = await withPool((pool) => compareCases(pool, cases, options.metric));
  return pairs.map(({ before, after, gaps }) => ({
    before: labelOf(before),
    after: labelOf(after),
    differences: Object.fromEntries(
      gaps.flatMap(({ subject, metric, difference }) =>
        difference ? [[`${subject}.${metric}`, { ...difference }]] : [],
      ),
    ),
  }));
}

/** Holds scenarios to their `expect` and their baselines, as `fairfight check` does. It writes nothing. */
export async function check(
  scenarios: Scenario | readonly Scenario[],
  options: { strict?: boolean } = {},
): Promise<CheckResult> {
  refuseUnknown(options, ['strict']);
  const plan = planCheck(open(scenarios));
  const results = (await withPool((pool) => runCheck(pool, plan))).filter(wasCompared);
  const run = { plan, results, strict: options.strict ?? false, unused: [] };
  const { reviews, verdict } = checkBlocks(run);
  return {
    passed: hasPassed(run),
    message: toTerminal([...verdict, ...reviews], false),
    warnings: [...new Set(plan.warnings)],
    results: results.map(({ played, verdict }) => ({ ...labelOf(played), verdict })),
  };
}
