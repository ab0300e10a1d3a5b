/** Reads and writes baseline files, which store the results that a later check is compared with. */

import { z } from 'zod';
import { FileError, type FileSystem } from '../../scenario/files/file-system.js';
import { InputError } from '../../scenario/input-error.js';
import { isFraction } from '../../scenario/metrics.js';
import { fileProblem } from '../../scenario/problems.js';
import type { Scenario } from '../../scenario/scenario.js';
import { LIMITS } from '../../schema/limits.js';
import type { SampleStats } from '../../stats/intervals.js';
import type { FoeCount } from '../arena/arena.js';

/** The version of the baseline file format. Every later release must still read version 1. */
const VERSION = 1;

/** One matchup's stored results, and the scenario values that produced them. */
export interface BaselineSnapshot {
  variant: string;
  system: string;
  /** The creature that was played, and how many of it. It is set only in a bestiary's baseline. */
  held?: FoeCount;
  runs: number;
  seed: number;
  /** A hash of the tallies of the first `DIGEST_FIGHTS` fights. Absent if fewer were played. */
  opening?: string;
  metrics: ReadonlyMap<string, SampleStats>;
  /** The scenario's values that affect this matchup, by path. */
  values: ReadonlyMap<string, string>;
}

export interface Baseline {
  snapshots: BaselineSnapshot[];
  /** The bestiary's creatures that had no stats under any of the party's systems. */
  unplayable: string[];
}

export const isBestiaryBaseline = (snapshots: readonly BaselineSnapshot[]): boolean =>
  snapshots.some(({ held }) => held !== undefined);

const sampleSchema = z.object({
  value: z.number(),
  trials: z.number().positive().optional(),
  error: z.number().nonnegative().optional(),
  freedom: z.number().nonnegative().optional(),
});

const isValidSample = ([metric, { value, trials, error }]: [string, SampleStats]): boolean =>
  isFraction(metric) ? value >= 0 && value <= 1 && trials !== undefined : (trials ?? error) !== undefined;

const baselineSchema = z.object({
  version: z.literal(VERSION),
  unplayable: z.array(z.string()).default([]),
  results: z.array(
    z.object({
      variant: z.string(),
      system: z.string(),
      held: z.object({ creature: z.string(), count: z.int().positive().max(LIMITS.combatants) }).optional(),
      runs: z.int().positive(),
      seed: z.int(),
      opening: z.string().optional(),
      metrics: z.record(z.string(), sampleSchema).refine((metrics) => Object.entries(metrics).every(isValidSample)),
      values: z.record(z.string(), z.string()),
    }),
  ),
});

/** A check cannot use a damaged baseline, but `--update` may set it aside and write a new one. */
export class DamagedBaselineError extends InputError {}

export const baselineFile = ({ fileSystem, file, stem }: Scenario): string =>
  fileSystem.resolve(file, `${stem}.baseline.json`);

/** If the bestiary is also a scenario, the scenario's baseline keeps the plain file name. */
export const bestiaryBaselineFile = (bestiary: Scenario): string =>
  bestiary.matchups.length > 0
    ? bestiary.fileSystem.resolve(bestiary.file, `${bestiary.stem}.bestiary.baseline.json`)
    : baselineFile(bestiary);

/** Returns undefined if the file does not exist. */
export function readBaseline(fileSystem: FileSystem, file: string): Baseline | undefined {
  try {
    return parseBaseline(fileSystem.read(file), file);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    if (error.kind === 'missing') return undefined;
    throw new InputError([fileProblem(file, `cannot read this baseline: ${error.message}`)]);
  }
}

export function parseBaseline(bytes: Uint8Array, file: string): Baseline {
  const text = new TextDecoder().decode(bytes);
  const remedy = 'Restore it from version control, or take it anew with "fairfight check --update".';
  const damaged = (cause: string) =>
    new DamagedBaselineError([fileProblem(file, `this baseline is damaged: ${cause}. ${remedy}`)]);
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged(/^<{7} /m.test(text) ? 'it holds a merge conflict' : 'it is not whole JSON');
  }
  if (typeof json?.version === 'number' && json.version > VERSION) {
    const problem = `this baseline is of version ${json.version}, and this fairfight reads version ${VERSION}`;
    throw new InputError([fileProblem(file, `${problem}. Install a newer fairfight.`)]);
  }
  const { data, error } = baselineSchema.safeParse(json);
  if (error) throw damaged(`${error.issues[0].path.join('.') || 'its content'} is missing or wrong`);
  const snapshots = data.results.map((result) => ({
    ...result,
    metrics: new Map(Object.entries(result.metrics)),
    // Some baselines record the scenario's format version, which has no effect on a fight.
    values: new Map(Object.entries(result.values).filter(([path]) => path !== 'version')),
  }));
  return { snapshots, unplayable: data.unplayable };
}

/** Nine digits are far finer than sampling error, yet hide floating-point differences between machines. */
const roundSample = (sample: SampleStats) =>
  Object.fromEntries(Object.entries(sample).map(([key, value]) => [key, Number(value.toPrecision(9))]));

/** Returns true if `samples` reproduces every metric of the snapshot, to the stored precision. */
export const hasSameMetrics = ({ metrics }: BaselineSnapshot, samples: BaselineSnapshot['metrics']): boolean =>
  [...metrics].every(([name, old]) => {
    const now = samples.get(name);
    return now !== undefined && roundSample(now).value === roundSample(old).value;
  });

/** Writes one line for each metric and each value, so that a diff shows exactly what changed. */
export function formatBaseline({ snapshots, unplayable }: Baseline): string {
  const results = snapshots.map(({ variant, system, held, runs, seed, opening, metrics, values }) => ({
    variant,
    system,
    held,
    runs,
    seed,
    opening,
    metrics: Object.fromEntries([...metrics].map(([name, sample]) => [name, roundSample(sample)])),
    values: Object.fromEntries([...values].sort(([a], [b]) => (a < b ? -1 : 1))),
  }));
  const json = { version: VERSION, unplayable: unplayable.length > 0 ? unplayable : undefined, results };
  const text = JSON.stringify(json, null, 2);
  // A metric's statistics are indented by ten spaces. This joins each such object onto one line.
  return `${text.replace(/\{\n {10}"value"[^}]*\}/g, (figures) => figures.replace(/\s+/g, ' '))}\n`;
}
