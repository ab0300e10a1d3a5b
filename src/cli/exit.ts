import { runInNewContext } from 'node:vm';
import { printable } from '../report/formats/printable.js';
import { InputError } from '../scenario/input-error.js';

export const Exit = { Fine: 0, Missed: 1, BadInput: 2, OurFault: 3, Interrupted: 130 } as const;

/** Tells of an error, and returns the exit code for it. */
export function reportFailure(error: unknown): number {
  if (error instanceof InputError) {
    process.stderr.write(`${error.message.split('\n').map(printable).join('\n')}\n`);
    return Exit.BadInput;
  }
  const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
  process.stderr.write(`fairfight has failed through no fault of yours. Please report this:\n${detail}\n`);
  return Exit.OurFault;
}

/** Lets Ctrl-C cut into long work, which would otherwise not hear of it until it was done. Not for writing files. */
export function interruptibly<T>(work: () => T): T {
  try {
    return runInNewContext('work()', { work }, { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') process.exit(Exit.Interrupted);
    throw error;
  }
}
