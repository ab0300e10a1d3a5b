import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Change, writingTo } from './write-files.js';

/** Changes to make, and what the user must be told once they are made. */
export interface WritePlan {
  changes: Change[];
  notices: string[];
}

export const combined = (plans: readonly WritePlan[]): WritePlan => ({
  changes: plans.flatMap(({ changes }) => changes),
  notices: plans.flatMap(({ notices }) => notices),
});

export const hashOf = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** Reads a file that is about to be replaced, if there is one. */
export const contentAt = (path: string): Buffer | undefined =>
  existsSync(path) && statSync(path).isFile() ? writingTo(path, () => readFileSync(path)) : undefined;

/** The mark goes before the first dot, so that an ending such as `.baseline.json` still says what the file is. */
function unusedNameFor(path: string): string {
  for (let copy = 1; ; copy++) {
    const mark = copy === 1 ? '.kept' : `.kept-${copy}`;
    const kept = join(dirname(path), basename(path).replace(/(?=\.)|$/, mark));
    if (!existsSync(kept)) return kept;
  }
}

/** Plans to write a file. What it holds now is kept under another name, unless `isReplaceable` accepts it. */
export function replacing(
  path: string,
  content: string | Uint8Array,
  isReplaceable: (old: Buffer) => boolean,
): WritePlan {
  const old = contentAt(path);
  if (old === undefined || old.equals(Buffer.from(content)) || isReplaceable(old))
    return { changes: [[path, content]], notices: [] };
  const kept = unusedNameFor(path);
  return {
    changes: [
      [kept, old],
      [path, content],
    ],
    notices: [`${path} had been edited, or was not written by this command, so it is kept as ${kept}.`],
  };
}
