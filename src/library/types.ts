/** The library's own options and results. Those that a command also prints are in its `analysis/NAME/result.ts`. */

import type { Difficulty } from '../analysis/metrics/result.js';
import type {
  FightMetric,
  MemberMetric,
  PACE_METRICS,
  ROUND_PERCENTILES,
  SideMetric,
} from '../scenario/metric-names.js';

type RateOrMean = SideMetric | MemberMetric | FightMetric;

/** A metric's full name, such as `party.win_rate`, `party.cleric.death_rate` or `fight.rounds_p95`. */
export type MetricName = `${string}.${RateOrMean | keyof typeof ROUND_PERCENTILES | (typeof PACE_METRICS)[number]}`;

/** A value for the option `metric`. A name with no subject, such as `win_rate`, is about the first side. */
export type MetricChoice = `${string}.${RateOrMean}` | SideMetric;

/** This is an interface so that `Object.values` and `Object.entries` do not infer `unknown` from it. */
interface MisspeltMetrics {
  [name: `${string}.${string}_${string}`]: unknown;
}

/**
 * Values by metric name. A name such as `party.win_rat` matches only `MisspeltMetrics`, so its value is `unknown` and
 * cannot be used. A plain `string` matches neither pattern, and is not checked.
 */
export type ByMetric<Value> = Record<MetricName, Value> & MisspeltMetrics & Record<string, Value>;

export interface LoadOptions {
  /** Values to override, keyed by dotted path, as with `--set`. Strings are parsed as YAML. */
  set?: Readonly<Record<string, unknown>>;
  /** Loads only this system, or these. */
  system?: string | readonly string[];
  /** Loads only this variant, or these. The scenario without any variant applied is called `base`. */
  variant?: string | readonly string[];
  /** The number of fights for each matchup. The default is the scenario's, or 10,000. */
  runs?: number;
  /** The random seed. The default is the scenario's, or 1. */
  seed?: number;
}

export interface ParseOptions extends LoadOptions {
  /** What to call the text in messages. Its ending gives the format. The default is `scenario.yaml`. */
  file?: string;
}

/** A validated scenario. Only `loadScenario` and `parseScenario` can create one. */
export interface Scenario {
  readonly name: string;
  readonly file: string;
  readonly warnings: readonly string[];
}

/** A path, a `file:` URL, or a scenario that is already loaded or parsed. */
export type Source = string | URL | Scenario;

/** Counts fights. `total` is an estimate, which can change, until the last report makes it equal to `done`. */
export interface Progress {
  done: number;
  total: number;
}

/** The options of every function that plays fights. None of them changes a result. */
export interface RunOptions {
  /** How many threads play, from 1 to 256. The default is one for each core. */
  workers?: number;
  /** Aborting stops the threads, and rejects the call with the signal's reason. */
  signal?: AbortSignal;
  /** True to reuse and add to the fights that the command stores on disk. The default is false. */
  cache?: boolean;
  /** Called after each batch of fights. If it throws, the call rejects with that error. */
  onProgress?: (progress: Progress) => void;
}

export interface CompareOptions<Metric extends string = string> extends RunOptions {
  /** One more metric to compare. A literal must be a `MetricChoice`. */
  metric?: string extends Metric ? Metric : Metric extends MetricChoice ? Metric : MetricChoice;
}

export interface CheckOptions extends RunOptions {
  /** Fails a figure that is too close to call. */
  strict?: boolean;
}

export interface PartyOptions extends LoadOptions, RunOptions {
  /** A scenario whose first side is the party, or a group's name. The default is the one bestiary that has sides. */
  party?: Source;
}

export interface RankOptions extends PartyOptions {
  /** The rate that decides the grades. The default is the party's risk. */
  metric?: MetricChoice;
  /** The most of one creature to try, up to 100. The default is 30. */
  maxFoes?: number;
}

export interface EncountersOptions extends PartyOptions {
  /** The default is `tense`. */
  grade?: Difficulty;
  /** The creatures that every line-up must have. */
  with?: string | readonly string[];
  /** The most foes in a line-up, up to 100. The default is 20. */
  maxFoes?: number;
}

export interface SweepOptions extends LoadOptions, RunOptions {
  /** The values to try, by dotted path: a list of values as for `set`, or a range as text, such as `'10..60:5'`. */
  vary: Readonly<Record<string, string | readonly unknown[]>>;
  /** The default is the first side's win rate. */
  metric?: MetricChoice;
}

export interface TuneOptions extends SweepOptions {
  /** The value that `metric` should have, such as `0.7` or `'70%'`. Without it, the goal is the scenario's `expect`. */
  target?: number | string;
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
  metrics: ByMetric<Figure>;
}

export interface Comparison {
  before: Matchup;
  after: Matchup;
  /**
   * `after` minus `before`, keyed by metric name. `beyondNoise` is true if the difference is statistically significant,
   * after correcting for multiple comparisons.
   */
  differences: ByMetric<Figure & { beyondNoise: boolean }>;
}

export interface CheckResult {
  passed: boolean;
  /** The text that `fairfight check` would print. */
  message: string;
  warnings: string[];
  results: (Matchup & { verdict: 'passed' | 'too_close' | 'failed' })[];
}
