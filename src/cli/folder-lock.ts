import { mkdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { sleep } from './sleep.js';
import { missingFolders, writingTo } from './write-files.js';

/** Making a folder either succeeds or fails as a whole on every file system, so a folder serves as the lock. */
const LOCK = '.fairfight.lock';
/** A lock is held only while files are written. An older one was left by a process that was killed. */
const STALE_MILLISECONDS = 20_000;
const RETRY_MILLISECONDS = 20;

function acquire(folder: string, lock: string): void {
  for (;;) {
    mkdirSync(folder, { recursive: true });
    try {
      mkdirSync(lock);
      return;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'EEXIST' && code !== 'ENOENT') throw error;
    }
    const taken = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - taken) > STALE_MILLISECONDS) rmSync(lock, { recursive: true, force: true });
    else sleep(RETRY_MILLISECONDS);
  }
}

/** Runs `work` while no other fairfight process writes results into `folder`. */
export function withFolderLock<T>(folder: string, work: () => T): T {
  const lock = join(folder, LOCK);
  const made = missingFolders(resolve(folder));
  writingTo(folder, () => acquire(folder, lock));
  try {
    return work();
  } finally {
    try {
      for (const each of [lock, ...made.toReversed()]) rmdirSync(each);
    } catch {
      // Only a folder that was made for the lock alone is empty, and any other must stay.
    }
  }
}
