/** Flag and command definitions. Neither this file nor `commands/` imports anything heavy, so that `--help` is fast. */

import type { InferredOptionTypes, Options } from 'yargs';
import { REGISTRY } from '../../systems/registry.js';

/** Defines a flag with one value. The value stays a string, to be parsed later by the same rules as in a scenario. */
export const valueFlag = (describe: string) =>
  ({
    type: 'string',
    requiresArg: true,
    describe,
    coerce: (value: string | string[]): string => (Array.isArray(value) ? value[value.length - 1] : value),
  }) as const;

/** Defines a flag that can be repeated. */
export const listFlag = (describe: string) => ({ type: 'string', array: true, requiresArg: true, describe }) as const;

export const booleanFlag = (describe: string) => ({ type: 'boolean', describe }) as const;

export const DEFAULT_FORMATS = ['csv', 'vega', 'svg', 'html'];
export const FORMATS = [...DEFAULT_FORMATS, 'png', 'xlsx'];
export const BOOK_FORMATS = ['html', 'md'];

export const SCENARIO_FLAGS = {
  system: listFlag(`Only this system: ${Object.keys(REGISTRY).join(' or ')}`),
  variant: listFlag('Only this variant (may be repeated)'),
  set: listFlag('PATH=VALUE: change any value of the scenario (may be repeated)'),
  json: booleanFlag('Print the result as JSON, and nothing else'),
  quiet: booleanFlag('Print only warnings and errors'),
};

export const SEED_FLAG = { seed: valueFlag("Decides the dice (default: the scenario's, or 1)") };

export const WORKERS_FLAG = { workers: valueFlag('How many threads play (default: one for each core)') };

export const SHARED_FLAGS = {
  runs: valueFlag("How many fights to play (default: the scenario's, or 100,000)"),
  ...SEED_FLAG,
  ...WORKERS_FLAG,
  ...SCENARIO_FLAGS,
  out: valueFlag('The folder for results (default: reports)'),
  formats: listFlag(`Any of ${FORMATS} (default: all but png and xlsx)`),
};

export const METRIC_FLAG = {
  metric: valueFlag("What to measure, such as party.death_or_wipe_rate (default: the first side's win rate)"),
};

export const PARTY_FLAG = {
  party: valueFlag('A file whose first side is the party, or a group (default: the one file that has sides)'),
};

export const VARY_FLAG = {
  vary: {
    ...listFlag('PATH=A..B, PATH=A..B:STEP or PATH=x,y,z: the values to try (required; may be repeated)'),
    demandOption: 'Say what to vary, as in --vary sides.foes.members.ogre=1..6.',
  },
} as const;

export type SharedFlags = Partial<InferredOptionTypes<typeof SHARED_FLAGS>> & { files: string[] };

export type CommandExample = [command: string, about: string];

export interface CommandDefinition<Flags extends Record<string, Options>> {
  name: string;
  /** The file arguments as they appear in the usage line: `<files..>`, `<file>` or `[file]`. */
  files: string;
  describe: string;
  flags: Flags;
  /** The choices and default for `--formats`, if the command does not write the usual report files. */
  formats?: readonly string[];
  examples: CommandExample[];
}

/** The parsed values of a command's flags. */
export type ParsedArgs<Flags extends Record<string, Options>> = InferredOptionTypes<Flags>;

export const defineCommand = <Flags extends Record<string, Options>>(definition: CommandDefinition<Flags>) =>
  definition;
