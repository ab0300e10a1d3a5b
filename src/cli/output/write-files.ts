/**
 * Writes a set of files as one transaction. Each new file is first written under a temporary name, then all are renamed
 * into place. If any step fails, an undo log restores the old files.
 */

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
import { InputError } from '../../scenario/input-error.js';

/** A file's path and its new content. Null content deletes the file. */
export type FileChange = readonly [path: string, content: string | Uint8Array | null];

/** Runs `write`, and turns a file system error into an `InputError` that names `destination`. */
export function withWriteErrors<T>(destination: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    const { errno, code } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    // Node has no message for EDQUOT.
    const cause = -errno === constants.errno.EDQUOT ? 'disk quota exceeded' : getSystemErrorMap().get(errno)?.[1];
    const advice = code === 'EBUSY' ? '; close the program that has it open' : '';
    throw new InputError(`cannot write to ${destination}: ${cause ?? code}${advice}`);
  }
}

/** Waits before a write is retried. It blocks the event loop, so that no signal handler runs in the meantime. */
export function sleepSync(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Returns those of `folder` and its ancestors that do not exist, outermost first. */
export const missingFolders = (folder: string): string[] =>
  existsSync(folder) || dirname(folder) === folder ? [] : [...missingFolders(dirname(folder)), folder];

/** Throws if `folder` could not be created or written to. It leaves nothing on disk. */
export function assertWritable(folder: string): void {
  const [missing] = missingFolders(resolve(folder));
  withWriteErrors(folder, () => rmdirSync(mkdtempSync(join(missing ? dirname(missing) : folder, '.fairfight-'))));
}

const tempPathBeside = (file: string): string => join(dirname(file), `.fairfight-${randomUUID()}`);

type UndoLog = (() => void)[];

interface StagedChange {
  /** The path as it was given, for error messages. */
  path: string;
  /** The file to replace, after following any symbolic link. */
  file: string;
  /** The temporary file that holds the new content, or null if the file is to be deleted. */
  temp: string | null;
}

/** Writes the new content to a temporary file beside its target. Symbolic links and permissions are preserved. */
function stageChange([path, content]: FileChange, undo: UndoLog): StagedChange {
  const old = existsSync(path) ? statSync(path) : undefined;
  if (old && !old.isFile())
    throw new InputError(`cannot write to ${path}: it is a ${old.isDirectory() ? 'folder' : 'device'}, not a file`);
  if (content === null) return { path, file: path, temp: null };
  const file = old ? realpathSync(path) : resolve(path);
  for (const folder of missingFolders(dirname(file))) {
    // Another process may be creating the same folder.
    if (mkdirSync(folder, { recursive: true })) undo.push(() => rmdirSync(folder));
  }
  const temp = tempPathBeside(file);
  undo.push(() => rmSync(temp, { force: true }));
  writeFileSync(temp, content, { flush: true });
  if (old && old.mode !== statSync(temp).mode) chmodSync(temp, old.mode);
  return { path, file, temp };
}

const TERMINATION_SIGNALS = ['SIGTERM', 'SIGHUP'] as const;
let deferralCount = 0;

function reraiseSignal(signal: NodeJS.Signals): void {
  process.off(signal, reraiseSignal);
  // Windows cannot send SIGHUP.
  process.kill(process.pid, process.platform === 'win32' ? 'SIGTERM' : signal);
}

/**
 * Holds back termination signals until the current synchronous work is done. A signal that has a listener waits for the
 * event loop, so it cannot end the process between two file writes.
 */
function deferSignals(): void {
  if (deferralCount++ === 0) for (const signal of TERMINATION_SIGNALS) process.on(signal, reraiseSignal);
  const release = (): void => {
    if (--deferralCount === 0) for (const signal of TERMINATION_SIGNALS) process.off(signal, reraiseSignal);
  };
  // Only the second turn of the event loop is certain to come after pending signals have been handled.
  setImmediate(() => setImmediate(release));
}

/** Makes all of the changes or none: no file is replaced until every one has been written in full. */
export function changeFiles(changes: readonly FileChange[]): void {
  deferSignals();
  const undo: UndoLog = [];
  const backups: string[] = [];
  try {
    const staged = changes.map((change) => withWriteErrors(change[0], () => stageChange(change, undo)));
    for (const { path, file, temp } of staged) {
      withWriteErrors(path, () => {
        // Keep the old file for rollback: a later rename may fail, as it does on Windows for a file open in Excel.
        // A lone replacement needs no backup, because it is one atomic rename.
        if (existsSync(file) && (staged.length > 1 || temp === null)) {
          const backup = tempPathBeside(file);
          renameSync(file, backup);
          undo.push(() => renameSync(backup, file));
          backups.push(backup);
        }
        if (temp === null) return;
        renameSync(temp, file);
        undo.push(() => rmSync(file));
      });
    }
  } catch (error) {
    for (const step of undo.reverse()) {
      try {
        step();
      } catch {
        // The remaining undo steps should still run, and the original error is the one to report.
      }
    }
    throw error;
  }
  for (const backup of backups) withWriteErrors(backup, () => rmSync(backup));
}
