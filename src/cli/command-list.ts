import type { CommandDefinition, Flag, ParsedArgs, SharedFlags } from './args/flags.js';
import * as commands from './commands.js';
import type { Session } from './session.js';

export type Command = CommandDefinition & { run(values: SharedFlags): Promise<void> };

/** A module of `handlers/`. */
interface Handler<Flags extends Record<string, Flag>> {
  handle: (session: Session, args: ParsedArgs<Flags>) => Promise<void> | void;
}

async function startWorkers(flags: SharedFlags) {
  const { WorkerPool } = await import('../simulate/pool.js');
  return new WorkerPool(flags.workers, { tunesV8: true, usesCache: !flags['no-cache'] });
}

/** Joins a definition to its handler, whose module is imported only when the command runs. */
const lazyCommand = <Flags extends Record<string, Flag>>(
  definition: CommandDefinition<Flags>,
  loadHandler: () => Promise<Handler<NoInfer<Flags>>>,
): Command => ({
  ...definition,
  async run(values) {
    // The pool is created first, so that its workers start up while the other modules load.
    const pool = 'workers' in definition.flags ? await startWorkers(values) : null;
    try {
      const [{ Session }, { handle }] = await Promise.all([import('./session.js'), loadHandler()]);
      await handle(new Session(definition, values, pool), values as ParsedArgs<Flags>);
    } finally {
      await pool?.close();
    }
  },
});

/** Every command, under the question that `--help` shows above it. */
export const COMMAND_GROUPS: Readonly<Record<string, readonly Command[]>> = {
  'How do I start?': [
    lazyCommand(commands.init, () => import('./handlers/init.js')),
    lazyCommand(commands.validate, () => import('./handlers/validate.js')),
  ],
  'How does this fight go?': [
    lazyCommand(commands.run, () => import('./handlers/run.js')),
    lazyCommand(commands.replay, () => import('./handlers/replay.js')),
    lazyCommand(commands.compare, () => import('./handlers/compare.js')),
  ],
  'What should this number be?': [
    lazyCommand(commands.sweep, () => import('./handlers/sweep.js')),
    lazyCommand(commands.tune, () => import('./handlers/tune.js')),
  ],
  'Which monsters suit this party?': [
    lazyCommand(commands.rank, () => import('./handlers/rank.js')),
    lazyCommand(commands.encounters, () => import('./handlers/encounters.js')),
    lazyCommand(commands.convert, () => import('./handlers/convert.js')),
    lazyCommand(commands.book, () => import('./handlers/book.js')),
  ],
  'What is each skill worth?': [lazyCommand(commands.skills, () => import('./handlers/skills.js'))],
  'Did my change move the balance?': [lazyCommand(commands.check, () => import('./handlers/check.js'))],
};
