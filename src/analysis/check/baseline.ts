import { z } from 'zod';
import { FileFault } from '../../scenario/file-system.js';
import { InputError } from '../../scenario/input-error.js';
import { isShare } from '../../scenario/metrics.js';
import type { Scenario } from '../../scenario/scenario.js';
import { LIMITS } from '../../schema/fields.js';
import type { Sample } from '../../stats/intervals.js';

/** The stored file. Every later release must still read version 1. */
const VERSION = 1;

/** A creature of a bestiary, and how many of it the party meets. */
export interface Held {
  creature: string;
  count: number;
}

/** How one variant came out under one system, and the values that it had then. */
export interface Snapshot {
  variant: string;
  system: string;
  held?: Held;
  runs: number;
  seed: number;
  /** A digest of all that happened in its first fights, if it had enough of them. */
  opening?: string;
  metrics: ReadonlyMap<string, Sample>;
  values: ReadonlyMap<string, string>;
}

export interface Baseline {
  snapshots: Snapshot[];
  /** The creatures of a bestiary that had no stats under any system that the party was played under. */
  unplayable: string[];
}

export const isOfBestiary = (snapshots: readonly Snapshot[]): boolean =>
  snapshots.some(({ held }) => held !== undefined);

const sample = z.object({
  value: z.number(),
  trials: z.number().positive().optional(),
  error: z.number().nonnegative().optional(),
  freedom: z.number().nonnegative().optional(),
});

const isPossible = ([metric, { value, trials, error }]: [string, Sample]): boolean =>
  isShare(metric) ? value >= 0 && value <= 1 && trials !== undefined : (trials ?? error) !== undefined;

const stored = z.object({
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
      metrics: z.record(z.string(), sample).refine((metrics) => Object.entries(metrics).every(isPossible)),
      values: z.record(z.string(), z.string()),
    }),
  ),
});

/** It cannot be checked against, but `--update` may set it aside and take a new one. */
export class DamagedBaseline extends InputError {}

export const baselineFile = ({ fileSystem, file, stem }: Scenario): string =>
  fileSystem.beside(file, `${stem}.baseline.json`);

/** A file that is a scenario too keeps the plain name for that. */
export const bestiaryBaselineFile = (bestiary: Scenario): string =>
  bestiary.cases.length > 0
    ? bestiary.fileSystem.beside(bestiary.file, `${bestiary.stem}.bestiary.baseline.json`)
    : baselineFile(bestiary);

/** Nothing, if there is no such file. */
export function readBaseline(scenario: Scenario, file = baselineFile(scenario)): Baseline | undefined {
  try {
    return parseBaseline(scenario.fileSystem.read(file), file);
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    if (error.kind === 'missing') return undefined;
    throw new InputError(`${file}: cannot read this baseline: ${error.message}`);
  }
}

export function parseBaseline(bytes: Uint8Array, file: string): Baseline {
  const text = new TextDecoder().decode(bytes);
  const damaged = (cause: string) =>
    new DamagedBaseline(
      `${file}: this baseline is damaged: ${cause}. ` +
        'Restore it from version control, or take it anew with "fairfight check --update".',
    );
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged(/^<{7} /m.test(text) ? 'it holds a merge conflict' : 'it is not whole JSON');
  }
  if (typeof json?.version === 'number' && json.version > VERSION) {
    throw new InputError(
      `${file}: this baseline is of version ${json.version}, and this fairfight reads version ${VERSION}. ` +
        'Install a newer fairfight.',
    );
  }
  const { data, error } = stored.safeParse(json);
  if (error) throw damaged(`${error.issues[0].path.join('.') || 'its content'} is missing or wrong`);
  const snapshots = data.results.map((result) => ({
    ...result,
    metrics: new Map(Object.entries(result.metrics)),
    // Some baselines record the scenario's format version, which has no effect on a fight.
    values: new Map(Object.entries(result.values).filter(([path]) => path !== 'version')),
  }));
  return { snapshots, unplayable: data.unplayable };
}

/** Far finer than the noise, and coarse enough that no machine's last digit shows in a diff. */
const rounded = (sample: Sample) =>
  Object.fromEntries(Object.entries(sample).map(([key, figure]) => [key, Number(figure.toPrecision(9))]));

/** Whether these figures are the very ones that a snapshot holds. */
export const hasSameFigures = ({ metrics }: Snapshot, samples: Snapshot['metrics']): boolean =>
  [...metrics].every(([name, old]) => {
    const now = samples.get(name);
    return now !== undefined && rounded(now).value === rounded(old).value;
  });

/** One line for each metric and each value, so that a diff shows just what moved. */
export function formatBaseline({ snapshots, unplayable }: Baseline): string {
  const results = snapshots.map(({ variant, system, held, runs, seed, opening, metrics, values }) => ({
    variant,
    system,
    held,
    runs,
    seed,
    opening,
    metrics: Object.fromEntries([...metrics].map(([name, each]) => [name, rounded(each)])),
    values: Object.fromEntries([...values].sort(([one], [other]) => (one < other ? -1 : 1))),
  }));
  const text = JSON.stringify(
    { version: VERSION, unplayable: unplayable.length > 0 ? unplayable : undefined, results },
    null,
    2,
  );
  return `${text.replace(/\{\n {10}"value"[^}]*\}/g, (figures) => figures.replace(/\s+/g, ' '))}\n`;
}
