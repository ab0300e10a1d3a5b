import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { constants } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../scenario/input-error.js';

/** What a file is to hold, or null to remove it. */
export type Change = readonly [path: string, content: string | Uint8Array | null];

/** Runs `write`, and blames a failure of the file system on the place that was asked for. */
export function writingTo<T>(place: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    const { errno, code } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    // Node has no words for a quota.
    const cause = -errno === constants.errno.EDQUOT ? 'disk quota exceeded' : getSystemErrorMap().get(errno)?.[1];
    const advice = code === 'EBUSY' ? '; close the program that has it open' : '';
    throw new InputError(`cannot write to ${place}: ${cause ?? code}${advice}`);
  }
}

/** Those of `folder` and its parents that do not exist, the outermost first. */
export const missingFolders = (folder: string): string[] =>
  existsSync(folder) || dirname(folder) === folder ? [] : [...missingFolders(dirname(folder)), folder];

/** Fails if `folder` could not be made or written to, and leaves no trace. */
export function proveWritable(folder: string): void {
  const [missing] = missingFolders(resolve(folder));
  writingTo(folder, () => rmdirSync(mkdtempSync(join(missing ? dirname(missing) : folder, '.fairfight-'))));
}

const spareBeside = (file: string): string => join(dirname(file), `.fairfight-${randomUUID()}`);

type Undo = (() => void)[];

/** Writes the new content beside its file. A link stays a link, and a file keeps its permissions. */
function draft([path, content]: Change, undo: Undo) {
  const old = existsSync(path) ? statSync(path) : undefined;
  if (old && !old.isFile())
    throw new InputError(`cannot write to ${path}: it is a ${old.isDirectory() ? 'folder' : 'device'}, not a file`);
  if (content === null) return { path, file: path, spare: null };
  const file = old ? realpathSync(path) : resolve(path);
  for (const folder of missingFolders(dirname(file))) {
    // Another run may be making the same folder.
    if (mkdirSync(folder, { recursive: true })) undo.push(() => rmdirSync(folder));
  }
  const spare = spareBeside(file);
  undo.push(() => rmSync(spare, { force: true }));
  writeFileSync(spare, content, { flush: true });
  if (old && old.mode !== statSync(spare).mode) chmodSync(spare, old.mode);
  return { path, file, spare };
}

const ENDING_SIGNALS = ['SIGTERM', 'SIGHUP'] as const;
let holds = 0;

function obey(signal: NodeJS.Signals): void {
  process.off(signal, obey);
  // Windows cannot send SIGHUP.
  process.kill(process.pid, process.platform === 'win32' ? 'SIGTERM' : signal);
}

/** A signal that has a listener waits for the event loop, and so cannot end us between two files. */
function holdSignals(): void {
  if (holds++ === 0) for (const signal of ENDING_SIGNALS) process.on(signal, obey);
  const release = (): void => {
    if (--holds === 0) for (const signal of ENDING_SIGNALS) process.off(signal, obey);
  };
  // Only the second turn of the loop is sure to come after a look at the signals.
  setImmediate(() => setImmediate(release));
}

/** Makes all of the changes or none: no file is replaced until every one has been written in full. */
export function changeFiles(changes: readonly Change[]): void {
  holdSignals();
  const undo: Undo = [];
  const replaced: string[] = [];
  try {
    const drafts = changes.map((change) => writingTo(change[0], () => draft(change, undo)));
    for (const { path, file, spare } of drafts) {
      writingTo(path, () => {
        // A later file may yet refuse, as one that is open in a spreadsheet does on Windows.
        if (existsSync(file) && (drafts.length > 1 || spare === null)) {
          const aside = spareBeside(file);
          renameSync(file, aside);
          undo.push(() => renameSync(aside, file));
          replaced.push(aside);
        }
        if (spare === null) return;
        renameSync(spare, file);
        undo.push(() => rmSync(file));
      });
    }
  } catch (error) {
    for (const step of undo.reverse()) {
      try {
        step();
      } catch {
        // The other steps are still worth taking, and the first failure is the one to tell.
      }
    }
    throw error;
  }
  for (const aside of replaced) writingTo(aside, () => rmSync(aside));
}

export const replaceFile = (path: string, content: string | Uint8Array): void => changeFiles([[path, content]]);
