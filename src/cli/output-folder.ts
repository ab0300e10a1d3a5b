import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import type { Files } from '../report/formats/files.js';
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
function writingTo<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw cause ? new InputError(`cannot write to ${path}: ${cause}`) : error;
  }
}

/** Makes the file's folder if need be. */
export function replaceFile(path: string, content: string | Buffer, { durable = true } = {}): void {
  if (!existsSync(dirname(path))) {
    proveWritable(dirname(path));
    writingTo(path, () => mkdirSync(dirname(path), { recursive: true }));
  }
  writingTo(path, () => writeFileAtomic.sync(path, content, { fsync: durable }));
}

/** Fails if `folder` could not be made or written to, and leaves no trace. */
export function proveWritable(folder: string): void {
  let existing = resolve(folder);
  while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
  writingTo(folder, () => rmdirSync(mkdtempSync(join(existing, '.fairfight-'))));
}

/** By folder, the scenario that this process has given it to. Some file systems ignore letter case. */
const claims = new Map<string, string>();

/** `OUT/<scenario's name>`, or a folder in it. Making one proves that it can be written to. */
export class OutputFolder {
  readonly path: string;
  private readonly home: string;

  /** A second scenario of the same name gets `NAME-2`. */
  constructor(
    out: string,
    private readonly source: string,
    stem: string,
    within = '',
  ) {
    const name = /^\.*$/.test(stem) ? 'scenario' : stem;
    this.home = join(out, name);
    for (let copy = 2; this.belongsToAnother(this.home); copy++) this.home = join(out, `${name}-${copy}`);
    claims.set(this.home.toLowerCase(), resolve(source));
    this.path = join(this.home, within);
    proveWritable(this.path);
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
    if (this.home !== this.path) this.record(this.home, readManifest(this.home).files ?? {});
  }

  private belongsToAnother(folder: string): boolean {
    const source = claims.get(folder.toLowerCase()) ?? readManifest(folder).source;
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
