import { mkdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { missingFolders, sleepSync, withWriteErrors } from './write-files.js';

/** The lock is a folder, because creating a folder is atomic on every file system. */
const LOCK_NAME = '.fairfight.lock';
/** A lock is held only while files are written, so one older than this was left by a killed process. */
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
      // ENOENT means that another process has just removed the folder, along with its own lock.
      if (code !== 'EEXIST' && code !== 'ENOENT') throw error;
    }
    const lockedAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - lockedAt) > STALE_MILLISECONDS) rmSync(lock, { recursive: true, force: true });
    else sleepSync(RETRY_MILLISECONDS);
  }
}

/** Runs `work` while no other fairfight process writes results into `folder`. */
export function withFolderLock<T>(folder: string, work: () => T): T {
  const lock = join(folder, LOCK_NAME);
  const createdFolders = missingFolders(resolve(folder));
  withWriteErrors(folder, () => acquire(folder, lock));
  try {
    return work();
  } finally {
    try {
      for (const path of [lock, ...createdFolders.toReversed()]) rmdirSync(path);
    } catch {
      // Removal stops at the first folder that is not empty, so only folders made just for the lock are deleted.
    }
  }
}
