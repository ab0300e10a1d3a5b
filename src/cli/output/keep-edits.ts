/** Plans file writes that never destroy the user's work: a file that may have been edited is first copied aside. */

import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type FileChange, withWriteErrors } from './write-files.js';

/** The file changes to make, and the notices to show the user once they are made. */
export interface WritePlan {
  changes: FileChange[];
  notices: string[];
}

export const mergePlans = (plans: readonly WritePlan[]): WritePlan => ({
  changes: plans.flatMap(({ changes }) => changes),
  notices: plans.flatMap(({ notices }) => notices),
});

export const hashOf = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** Reads a file that is about to be replaced. A failure is reported as a failure to write it. */
export const readIfExists = (path: string): Buffer | undefined =>
  existsSync(path) && statSync(path).isFile() ? withWriteErrors(path, () => readFileSync(path)) : undefined;

/** Tries the path with no suffix, then with `-2`, `-3` and so on, and returns the first that is not taken. */
export function firstFreePath(pathWith: (suffix: string) => string, isTaken: (path: string) => boolean): string {
  for (let copy = 1; ; copy++) {
    const path = pathWith(copy === 1 ? '' : `-${copy}`);
    if (!isTaken(path)) return path;
  }
}

/** `.kept` goes before the first dot, to preserve an extension such as `.baseline.json`. */
const backupPathFor = (path: string): string =>
  firstFreePath((suffix) => join(dirname(path), basename(path).replace(/(?=\.)|$/, `.kept${suffix}`)), existsSync);

/** Plans to write a file. Different existing content is kept under another name, unless `isReplaceable` accepts it. */
export function planReplace(
  path: string,
  content: string | Uint8Array,
  isReplaceable: (old: Buffer) => boolean,
): WritePlan {
  const old = readIfExists(path);
  if (old === undefined || old.equals(Buffer.from(content)) || isReplaceable(old))
    return { changes: [[path, content]], notices: [] };
  const backup = backupPathFor(path);
  return {
    changes: [
      [backup, old],
      [path, content],
    ],
    notices: [`${path} had been edited, or was not written by this command, so it is kept as ${backup}.`],
  };
}
