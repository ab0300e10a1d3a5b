import { createHash } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Files } from '../report/formats.js';
import { InputError } from '../scenario/input-error.js';

/** Lists what we wrote into a folder, so that a rerun can clear away what is stale and nothing else. */
const MANIFEST = '.fairfight.json';

interface Manifest {
  /** The scenario, relative to the folder. */
  source?: string;
  /** By name, the hash of each file as we wrote it. */
  files?: Record<string, string>;
}

const hashOf = (content: string | Buffer): string => createHash('sha256').update(content).digest('hex');

function readManifest(folder: string): Manifest {
  try {
    return { ...JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8')) };
  } catch {
    return {};
  }
}

/** Runs `write`, and blames a failure of the file system on the place that was asked for. */
export function writingTo<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code ? new InputError(`cannot write to ${path}: ${message}`) : error;
  }
}

export function replaceFile(path: string, content: string | Buffer, { durable = true } = {}): void {
  writingTo(path, () => writeFileAtomic.sync(path, content, { fsync: durable }));
}

/** Makes a folder if need be, and fails if it cannot be written to. */
export function makeWritable(folder: string): void {
  writingTo(folder, () => {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  });
}

/** `OUT/<scenario's name>`, or a folder in it. Making one proves that it can be written to. */
export class OutputFolder {
  readonly path: string;

  /** A second scenario of the same name gets `NAME-2`. */
  constructor(
    out: string,
    private readonly source: string,
    stem: string,
    within = '',
  ) {
    const name = /^\.*$/.test(stem) ? 'scenario' : stem;
    let home = join(out, name);
    for (let copy = 2; this.belongsToAnother(home); copy++) home = join(out, `${name}-${copy}`);
    this.path = join(home, within);
    makeWritable(this.path);
    this.record(home, readManifest(home).files ?? {});
  }

  /** Replaces our earlier files with these. One that has been changed since we wrote it is no longer ours to delete. */
  write(files: Files): void {
    const earlier = readManifest(this.path).files ?? {};
    const hashes = Object.fromEntries([...files].map(([name, content]) => [name, hashOf(content)]));
    for (const [name, content] of files) replaceFile(join(this.path, name), content, { durable: false });
    for (const [name, hash] of Object.entries(earlier)) {
      const path = join(this.path, basename(name));
      if (!files.has(name) && existsSync(path))
        writingTo(path, () => hashOf(readFileSync(path)) === hash && rmSync(path));
    }
    this.record(this.path, hashes);
  }

  private belongsToAnother(folder: string): boolean {
    const { source } = readManifest(folder);
    return (
      typeof source === 'string' &&
      resolve(folder, source) !== resolve(this.source) &&
      existsSync(resolve(folder, source))
    );
  }

  private record(folder: string, files: Record<string, string>): void {
    replaceFile(
      join(folder, MANIFEST),
      `${JSON.stringify({ source: relative(folder, this.source), files }, null, 2)}\n`,
      { durable: false },
    );
  }
}
