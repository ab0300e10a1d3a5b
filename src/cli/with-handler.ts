import type { CommandModule, Options } from 'yargs';
import { InputError } from '../scenario/input-error.js';
import type { Command, Example, Given, SharedFlags } from './flags.js';
import type { Session } from './session.js';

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

/** A command as yargs takes it. Its handler is loaded only once it is called for. */
export function withHandler<Flags extends Record<string, Options>>(
  definition: Command<Flags>,
  load: () => Promise<{ handle(session: Session, flags: Given<Flags>): Promise<void> | void }>,
): CommandModule & { name: string; describe: string; flags: Record<string, Options> } {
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
        const [{ Session }, { handle }] = await Promise.all([import('./session.js'), load()]);
        const session = new Session(name, shared, Object.keys(flags), pool, definition.formats);
        try {
          await handle(session, argv as Given<Flags>);
        } finally {
          session.end();
        }
      } finally {
        await pool?.close();
      }
    },
  };
}
