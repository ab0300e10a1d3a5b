import type { CommandModule, Options } from 'yargs';
import { InputError } from '../../scenario/input-error.js';
import type { Session } from '../session.js';
import type { CommandDefinition, CommandExample, ParsedArgs, SharedFlags } from './flags.js';

const MAX_WORKERS = 256;

function readWorkers(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_WORKERS) return Number(text);
  throw new InputError(`--workers ${text}: give a whole number from 1 to ${MAX_WORKERS}`);
}

/** Puts each example command on its own line, below its description, so that it can be copied whole. */
const exampleLines = (name: string, examples: readonly CommandExample[]): [string, string][] =>
  examples.flatMap(([line, description]) => [
    [`# ${description}`, ''],
    [`$0 ${name} ${line}`.trim(), ''],
  ]);

/** Builds a yargs command whose handler module is imported only when the command runs. */
export function lazyCommand<Flags extends Record<string, Options>>(
  definition: CommandDefinition<Flags>,
  loadHandler: () => Promise<{ handle(session: Session, flags: ParsedArgs<Flags>): Promise<void> | void }>,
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
      // The pool is created first, so that its workers start up while the other modules load.
      const pool =
        'workers' in flags
          ? new (await import('../../simulate/pool.js')).WorkerPool(readWorkers(shared.workers))
          : null;
      try {
        const [{ Session }, { handle }] = await Promise.all([import('../session.js'), loadHandler()]);
        const session = new Session(name, shared, Object.keys(flags), pool, definition.formats);
        try {
          await handle(session, argv as ParsedArgs<Flags>);
        } finally {
          session.close();
        }
      } finally {
        await pool?.close();
      }
    },
  };
}
