import type { Session } from '../session.js';
import type { CommandDefinition, Flag, ParsedArgs, SharedFlags } from './flags.js';

export type Command = CommandDefinition & { run(values: SharedFlags): Promise<void> };

/** Joins a definition to its handler, whose module is imported only when the command runs. */
export const lazyCommand = <Flags extends Record<string, Flag>>(
  definition: CommandDefinition<Flags>,
  loadHandler: () => Promise<{ handle: (session: Session, flags: ParsedArgs<NoInfer<Flags>>) => Promise<void> | void }>,
): Command => ({
  ...definition,
  async run(values) {
    const options = { tunesV8: true };
    // The pool is created first, so that its workers start up while the other modules load.
    const pool =
      'workers' in definition.flags
        ? new (await import('../../simulate/pool.js')).WorkerPool(values.workers, options)
        : null;
    try {
      const [{ Session }, { handle }] = await Promise.all([import('../session.js'), loadHandler()]);
      await handle(new Session(definition, values, pool), values as ParsedArgs<Flags>);
    } finally {
      await pool?.close();
    }
  },
});
