import { runInNewContext } from 'node:vm';
import { printable } from '../report/text/printable.js';
import { InputError } from '../scenario/input-error.js';

export const ExitCode = { Success: 0, GoalNotMet: 1, BadInput: 2, InternalError: 3, Interrupted: 130 } as const;

/** Prints an error to stderr, and returns the exit code for it. */
export function reportError(error: unknown): number {
  if (error instanceof InputError) {
    process.stderr.write(`${error.problems.map(({ message }) => printable(message)).join('\n')}\n`);
    return ExitCode.BadInput;
  }
  const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
  process.stderr.write(`fairfight has failed through no fault of yours. Please report this:\n${detail}\n`);
  return ExitCode.InternalError;
}

/**
 * Runs long synchronous work so that Ctrl-C can interrupt it. A signal handler would not run until the work had
 * finished. Do not write files inside `work`, because it can be stopped at any point.
 */
export function interruptibly<T>(work: () => T): T {
  try {
    return runInNewContext('work()', { work }, { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED')
      process.exit(ExitCode.Interrupted);
    throw error;
  }
}
