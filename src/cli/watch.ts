import { resolve } from 'node:path';
import { watch as watchFiles } from 'chokidar';
import { InputError, ignoringInputError } from '../scenario/input-error.js';
import type { ScenarioOptions } from '../scenario/scenario.js';
import { reportError } from './exit.js';
import { expandInput, findFiles } from './input/find-files.js';
import type { Session } from './session.js';

const POLL_MILLISECONDS = 400;

/** Calls `run` now, and again whenever a file that it read is saved or a scenario is added or removed, until Ctrl-C. */
export async function watch(session: Session, run: (selection: ScenarioOptions) => Promise<void>): Promise<never> {
  const watched = new Set(findFiles(session.flags.files).map(({ file }) => resolve(file)));
  // Editors save in several writes. Waiting for the last one avoids an error about a half-written file.
  const watcher = watchFiles([...watched], {
    ignoreInitial: true,
    awaitWriteFinish: { stabilityThreshold: 80, pollInterval: 20 },
  });
  /** Each run replaces this with the function that starts the next run. */
  let onChange = (): void => {};
  watcher.on('all', () => onChange());
  // Without an error listener, a symbolic link that loops would end the process.
  watcher.on('error', (error) => session.warn([`A file cannot be watched: ${(error as Error).message}`]));
  await new Promise<void>((ready) => watcher.once('ready', ready));
  /** A run calls this with each file that it reads, so that includes are watched too. */
  const onFile = (file: string): void => {
    if (!watched.has(file)) watcher.add(file);
    watched.add(file);
  };

  // New and removed scenarios are found by polling, since watching their folder would react to every file in it.
  // A folder that cannot be searched counts as a change, and the run then reports the cause.
  const listFiles = (): string[] =>
    ignoringInputError(() => session.flags.files.flatMap(expandInput).map(({ file }) => resolve(file))) ?? [];
  let filesAtLastRun = listFiles();
  let filesAtLastPoll = filesAtLastRun;
  const pollTimer = setInterval(() => {
    const files = listFiles();
    for (const file of files) if (!filesAtLastPoll.includes(file)) watcher.add(file);
    // The list must be the same for two polls, which gives a new file time to be written in full.
    if (String(files) === String(filesAtLastPoll) && String(files) !== String(filesAtLastRun)) onChange();
    filesAtLastPoll = files;
  }, POLL_MILLISECONDS);

  try {
    for (;;) {
      // This is set up before the run, so that a change during the run is not missed.
      const nextChange = new Promise<void>((changed) => {
        onChange = changed;
      });
      filesAtLastRun = listFiles();
      try {
        await run({ onFile });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        reportError(error);
      }
      if (!session.flags.quiet) process.stderr.write('\nWatching for changes; Ctrl-C stops.\n\n');
      await nextChange;
    }
  } finally {
    clearInterval(pollTimer);
    await watcher.close();
  }
}
