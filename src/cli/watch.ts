import { resolve } from 'node:path';
import { watch as watchFiles } from 'chokidar';
import { InputError } from '../scenario/input-error.js';
import type { Selection } from '../scenario/scenario.js';
import { reportFailure } from './exit.js';
import { findFiles } from './find-files.js';
import type { Session } from './session.js';

/** Calls `run` now and after each save of a file that it read, until interrupted. */
export async function watch(session: Session, run: (selection: Selection) => Promise<void>): Promise<never> {
  const watched = new Set(findFiles(session.flags.files).map(({ file }) => resolve(file)));
  // Editors save in several writes; waiting for the last spares an error about half a file.
  const watcher = watchFiles([...watched], {
    ignoreInitial: true,
    awaitWriteFinish: { stabilityThreshold: 80, pollInterval: 20 },
  });
  let isStale = false;
  let wake = (): void => {};
  watcher.on('all', () => {
    isStale = true;
    wake();
  });
  await new Promise<void>((ready) => watcher.once('ready', ready));
  const onFile = (file: string): void => {
    if (!watched.has(file)) watcher.add(file);
    watched.add(file);
  };
  try {
    for (;;) {
      isStale = false;
      try {
        await run({ onFile });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        reportFailure(error);
      }
      if (!session.flags.quiet) process.stderr.write('\nWatching for changes; Ctrl-C stops.\n\n');
      if (!isStale)
        await new Promise<void>((saved) => {
          wake = saved;
        });
    }
  } finally {
    await watcher.close();
  }
}
