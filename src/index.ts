/** The public library API. It must stay backward compatible, so it declares its own types and exposes no internals. */

import { fileURLToPath } from 'node:url';
import { runCheck, wasCompared } from './analysis/check/check.js';
import { planCheck } from './analysis/check/plan.js';
import { compareMatchups } from './analysis/compare/compare.js';
import { labelOf, summarise } from './analysis/metrics/summary.js';
import { openScenario } from './cli/input/disk.js';
import { checkBlocks } from './report/check/check.js';
import { hasPassed } from './report/check/json.js';
import { toTerminal } from './report/exporters/terminal.js';
import { allMatchups } from './scenario/all-matchups.js';
import { InputError } from './scenario/input-error.js';
import { parseOverride } from './scenario/resolve/overrides.js';
import type { Scenario as InternalScenario } from './scenario/scenario.js';
import { quote, suggestFix } from './schema/spelling.js';
import { WorkerPool } from './simulate/pool.js';
import { SYSTEM_NAMES } from './systems/all-readers.js';

export { InputError };

export interface LoadOptions {
  /** Values to override, keyed by dotted path, as with `--set`. Strings are parsed as YAML. */
  set?: Readonly<Record<string, unknown>>;
  /** Loads only this system. */
  system?: string;
  /** Loads only this variant. The scenario without any variant applied is called `base`. */
  variant?: string;
  /** The number of fights for each matchup. The default is the scenario's, or 100,000. */
  runs?: number;
  /** The random seed. The default is the scenario's, or 1. */
  seed?: number;
}

/** A parsed and validated scenario file. Only `loadScenario` can create one. */
export interface Scenario {
  readonly name: string;
  readonly file: string;
  readonly warnings: readonly string[];
}

/** An estimate with the bounds of its 95% confidence interval. Rates are fractions from 0 to 1. */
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
  /** Keyed by metric name, such as `party.win_rate`. */
  metrics: Record<string, Figure>;
}

export interface Comparison {
  before: Matchup;
  after: Matchup;
  /**
   * `after` minus `before`, keyed by metric name. `beyondNoise` is true if the difference is statistically significant,
   * after correcting for multiple comparisons.
   */
  differences: Record<string, Figure & { beyondNoise: boolean }>;
}

export interface CheckResult {
  passed: boolean;
  /** The text that `fairfight check` would print. */
  message: string;
  warnings: string[];
  results: (Matchup & { verdict: 'passed' | 'too_close' | 'failed' })[];
}

const internals = new WeakMap<Scenario, InternalScenario>();

function unwrap(handles: Scenario | readonly Scenario[]): InternalScenario[] {
  const scenarios = [handles].flat().map((scenario) => {
    const found = internals.get(scenario);
    if (found === undefined) throw new InputError('give a scenario that loadScenario has returned');
    return found;
  });
  if (scenarios.length === 0) throw new InputError('give at least one scenario');
  return scenarios;
}

/** Ignoring a misspelt option would give a plausible but wrong result. */
function rejectUnknownOptions(options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined)
    throw new InputError(`there is no option ${quote(unknown)}. ${suggestFix(unknown, known)}`);
}

async function withPool<T>(work: (pool: WorkerPool) => Promise<T>): Promise<T> {
  const pool = new WorkerPool();
  try {
    return await work(pool);
  } finally {
    await pool.close();
  }
}

/** Reads a scenario file and its includes. Throws an `InputError` that lists every problem. */
export function loadScenario(file: string | URL, options: LoadOptions = {}): Scenario {
  rejectUnknownOptions(options, ['set', 'system', 'variant', 'runs', 'seed']);
  const { set = {}, system, variant, runs, seed } = options;
  if (system !== undefined && !SYSTEM_NAMES.includes(system))
    throw new InputError(`there is no system ${quote(system)}. ${suggestFix(system, SYSTEM_NAMES)}`);
  const overrides = [...Object.entries(set), ...Object.entries({ runs, seed })]
    .filter(([, value]) => value !== undefined)
    .map(([path, value]) => parseOverride(path, typeof value === 'object' ? JSON.stringify(value) : String(value)));
  const scenario = openScenario(typeof file === 'string' ? file : fileURLToPath(file), {
    overrides,
    systems: system === undefined ? [] : [system],
    variants: variant === undefined ? [] : [variant],
  });
  scenario.requireMatchups();
  const handle = Object.freeze({ name: scenario.name, file: scenario.file, warnings: scenario.warnings });
  internals.set(handle, scenario);
  return handle;
}

/** Simulates each variant under each system. The figures match those of `fairfight run`. */
export async function simulate(scenario: Scenario): Promise<Result[]> {
  const matchups = unwrap(scenario).flatMap((internal) => internal.matchups);
  return withPool((pool) =>
    pool.map(matchups, async (matchup) => {
      const rows = summarise(await pool.simulate(matchup, matchup.runs));
      const metrics = Object.fromEntries(
        rows.map(({ subject, metric, ...figure }) => [`${subject}.${metric}`, figure]),
      );
      return { ...labelOf(matchup), runs: matchup.runs, seed: matchup.seed, metrics };
    }),
  );
}

/** Compares systems, variants and scenarios with the first, on the same fights. `metric` adds a metric to compare. */
export async function compare(
  scenarios: Scenario | readonly Scenario[],
  options: { metric?: string } = {},
): Promise<Comparison[]> {
  rejectUnknownOptions(options, ['metric']);
  const matchups = allMatchups(unwrap(scenarios)).map(({ matchup }) => matchup);
  if (matchups.length < 2) throw new InputError('there is only one thing to compare: give a second scenario');
  const { pairs } = await withPool((pool) => compareMatchups(pool, matchups, options.metric));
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

/** Checks scenarios against their `expect` bounds and baselines, as `fairfight check` does, but writes no files. */
export async function check(
  scenarios: Scenario | readonly Scenario[],
  options: { strict?: boolean } = {},
): Promise<CheckResult> {
  rejectUnknownOptions(options, ['strict']);
  const plan = planCheck(unwrap(scenarios));
  const results = (await withPool((pool) => runCheck(pool, plan))).filter(wasCompared);
  const run = { plan, results, strict: options.strict ?? false, unused: [] };
  const { reviews, verdict } = checkBlocks(run);
  return {
    passed: hasPassed(run),
    message: toTerminal([verdict, reviews]),
    warnings: [...new Set(plan.warnings)],
    results: results.map(({ matchup, verdict }) => ({ ...labelOf(matchup), verdict })),
  };
}
