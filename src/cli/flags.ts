import type { CommandModule, InferredOptionTypes, Options } from 'yargs';
import { InputError } from '../scenario/input-error.js';
import type { Session } from './session.js';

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

export const FORMATS = ['csv', 'vega', 'svg', 'html', 'png'];

export const SCENARIO_FLAGS = {
  system: many('Only this system: arse or smart'),
  variant: many('Only this variant (may be repeated)'),
  set: many('PATH=VALUE: change any value of the scenario (may be repeated)'),
  json: toggle('Print the result as JSON, and nothing else'),
  quiet: toggle('Print only warnings and errors'),
};

export const SEED_FLAG = { seed: one("Decides the dice (default: the scenario's, or 1)") };

export const SHARED_FLAGS = {
  runs: one("How many fights to play (default: the scenario's, or 100,000)"),
  ...SEED_FLAG,
  workers: one('How many threads play (default: one for each core)'),
  ...SCENARIO_FLAGS,
  out: one('The folder for results (default: reports)'),
  formats: many(`Any of ${FORMATS} (default: all but png)`),
};

export const METRIC_FLAG = {
  metric: one("What to measure, such as party.death_or_wipe_rate (default: the first side's win rate)"),
};

export const VARY_FLAG = {
  vary: {
    ...many('PATH=A..B, PATH=A..B:STEP or PATH=x,y,z: the values to try (required; may be repeated)'),
    demandOption: 'Say what to vary, as in --vary sides.foes.members.ogre=1..6.',
  },
} as const;

export type SharedFlags = Partial<InferredOptionTypes<typeof SHARED_FLAGS>> & { files: string[] };

type Example = [command: string, about: string];

interface Command<Flags extends Record<string, Options>> {
  name: string;
  /** How the files are written in the usage line: `<files..>`, `<file>` or `[file]`. */
  files: string;
  describe: string;
  flags: Flags;
  examples: Example[];
  handler(): Promise<{ handle(session: Session, flags: InferredOptionTypes<Flags>): Promise<void> | void }>;
}

/** The values that were given for these flags. */
export type Given<Flags extends Record<string, Options>> = InferredOptionTypes<Flags>;

const MOST_WORKERS = 256;

function readWorkers(typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  if (/^[1-9]\d*$/.test(typed) && Number(typed) <= MOST_WORKERS) return Number(typed);
  throw new InputError(`--workers ${typed}: give a whole number from 1 to ${MOST_WORKERS}`);
}

/** Each command on a line of its own, so that it can be copied whole. */
const exampleLines = (name: string, examples: readonly Example[]): [string, string][] =>
  examples.flatMap(([line, about]) => [
    [`# ${about}`, ''],
    [`$0 ${name} ${line}`.trim(), ''],
  ]);

export function command<Flags extends Record<string, Options>>(
  definition: Command<Flags>,
): CommandModule & { name: string; flags: Record<string, Options> } {
  const { name, files, describe, flags, examples } = definition;
  return {
    name,
    flags,
    command: `${name} ${files}`,
    describe,
    builder: (yargs) =>
      yargs
        .positional(files.replace(/\W/g, ''), {
          type: 'string',
          describe: files.includes('..') ? 'Scenario files, folders or patterns' : 'A scenario file',
        })
        .options(flags)
        .example(exampleLines(name, examples)),
    async handler(argv) {
      const shared = { ...argv, files: [argv.files ?? argv.file ?? []].flat().map(String) } as SharedFlags;
      // The workers start first, and get ready while the rest loads.
      const pool =
        'workers' in flags ? new (await import('../simulate/pool.js')).Pool(readWorkers(shared.workers)) : null;
      try {
        const [{ Session }, { handle }] = await Promise.all([import('./session.js'), definition.handler()]);
        const session = new Session(name, shared, Object.keys(flags), pool);
        try {
          await handle(session, argv as InferredOptionTypes<Flags>);
        } finally {
          session.end();
        }
      } finally {
        await pool?.close();
      }
    },
  };
}
