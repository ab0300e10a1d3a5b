import type { InferredOptionTypes, Options } from 'yargs';
import { REGISTRY } from '../systems/registry.js';

/** Nothing heavy is imported here or in `commands`, so that `--help` is quick. */

/** A flag with one value. Values stay text until they are read as a scenario's would be. */
export const one = (describe: string) =>
  ({
    type: 'string',
    requiresArg: true,
    describe,
    coerce: (value: string | string[]): string => (Array.isArray(value) ? value[value.length - 1] : value),
  }) as const;

/** A flag that may be given again. */
export const many = (describe: string) => ({ type: 'string', array: true, requiresArg: true, describe }) as const;

export const toggle = (describe: string) => ({ type: 'boolean', describe }) as const;

export const USUAL_FORMATS = ['csv', 'vega', 'svg', 'html'];
export const FORMATS = [...USUAL_FORMATS, 'png', 'xlsx'];
export const BOOK_FORMATS = ['html', 'md'];

export const SCENARIO_FLAGS = {
  system: many(`Only this system: ${Object.keys(REGISTRY).join(' or ')}`),
  variant: many('Only this variant (may be repeated)'),
  set: many('PATH=VALUE: change any value of the scenario (may be repeated)'),
  json: toggle('Print the result as JSON, and nothing else'),
  quiet: toggle('Print only warnings and errors'),
};

export const SEED_FLAG = { seed: one("Decides the dice (default: the scenario's, or 1)") };

export const WORKERS_FLAG = { workers: one('How many threads play (default: one for each core)') };

export const SHARED_FLAGS = {
  runs: one("How many fights to play (default: the scenario's, or 100,000)"),
  ...SEED_FLAG,
  ...WORKERS_FLAG,
  ...SCENARIO_FLAGS,
  out: one('The folder for results (default: reports)'),
  formats: many(`Any of ${FORMATS} (default: all but png and xlsx)`),
};

export const METRIC_FLAG = {
  metric: one("What to measure, such as party.death_or_wipe_rate (default: the first side's win rate)"),
};

export const PARTY_FLAG = {
  party: one('A file whose first side is the party, or a group (default: the one file that has sides)'),
};

export const VARY_FLAG = {
  vary: {
    ...many('PATH=A..B, PATH=A..B:STEP or PATH=x,y,z: the values to try (required; may be repeated)'),
    demandOption: 'Say what to vary, as in --vary sides.foes.members.ogre=1..6.',
  },
} as const;

export type SharedFlags = Partial<InferredOptionTypes<typeof SHARED_FLAGS>> & { files: string[] };

export type Example = [command: string, about: string];

export interface Command<Flags extends Record<string, Options>> {
  name: string;
  /** How the files are written in the usage line: `<files..>`, `<file>` or `[file]`. */
  files: string;
  describe: string;
  flags: Flags;
  /** What `--formats` takes and defaults to, if it writes other files than a report's. */
  formats?: readonly string[];
  examples: Example[];
}

/** The values that were given for these flags. */
export type Given<Flags extends Record<string, Options>> = InferredOptionTypes<Flags>;

export const command = <Flags extends Record<string, Options>>(definition: Command<Flags>) => definition;
