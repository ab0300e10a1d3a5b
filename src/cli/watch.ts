import { resolve } from 'node:path';
import { watch as watchFiles } from 'chokidar';
import { InputError, unlessRefused } from '../scenario/input-error.js';
import type { Selection } from '../scenario/scenario.js';
import { reportFailure } from './exit.js';
import { filesOf, findFiles } from './find-files.js';
import type { Session } from './session.js';

const LOOK_MILLISECONDS = 400;

/** Calls `run` now, after each save of a file that it read, and when a scenario comes or goes, until interrupted. */
export async function watch(session: Session, run: (selection: Selection) => Promise<void>): Promise<never> {
  const watched = new Set(findFiles(session.flags.files).map(({ file }) => resolve(file)));
  // Editors save in several writes; waiting for the last spares an error about half a file.
  const watcher = watchFiles([...watched], {
    ignoreInitial: true,
    awaitWriteFinish: { stabilityThreshold: 80, pollInterval: 20 },
  });
  let isStale = false;
  let wake = (): void => {};
  const onChange = (): void => {
    isStale = true;
    wake();
  };
  watcher.on('all', onChange);
  // Without a listener, a link that loops would end the process.
  watcher.on('error', (error) => session.warn([`A file cannot be watched: ${(error as Error).message}`]));
  await new Promise<void>((ready) => watcher.once('ready', ready));
  const onFile = (file: string): void => {
    if (!watched.has(file)) watcher.add(file);
    watched.add(file);
  };

  // Searching again finds just what a run would. Watching a pattern's folder would take in all that lies below it.
  // A folder that cannot be searched counts as a change, and the run then reports the cause.
  const list = (): string[] =>
    unlessRefused(() => session.flags.files.flatMap(filesOf).map(({ file }) => resolve(file))) ?? [];
  let played = list();
  let seen = played;
  const looking = setInterval(() => {
    const now = list();
    for (const file of now) if (!seen.includes(file)) watcher.add(file);
    // A new file gets until the next look to be written in full.
    if (String(now) === String(seen) && String(now) !== String(played)) onChange();
    seen = now;
  }, LOOK_MILLISECONDS);

  try {
    for (;;) {
      isStale = false;
      played = list();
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
    clearInterval(looking);
    await watcher.close();
  }
}
