import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import type { Files } from '../report/formats/files.js';
import { type Change, changeFiles, proveWritable, writingTo } from './write-files.js';

/** Lists what we wrote into a folder, so that a rerun can clear away what is stale and nothing else. */
const MANIFEST = '.fairfight.json';

interface Manifest {
  /** The scenario, relative to the folder. */
  source?: string;
  /** By name, the hash of each file as we wrote it. */
  files?: Record<string, string>;
}

const hashOf = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

function readManifest(folder: string): Manifest {
  try {
    return { ...JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8')) };
  } catch {
    return {};
  }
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
    const changes = [...files].map(([name, content]): Change => [join(this.path, name), content]);
    for (const [name, hash] of Object.entries(earlier)) {
      const path = join(this.path, basename(name));
      if (!files.has(name) && existsSync(path) && writingTo(path, () => hashOf(readFileSync(path))) === hash)
        changes.push([path, null]);
    }
    changes.push(this.manifest(this.path, hashes));
    if (this.home !== this.path) changes.push(this.manifest(this.home, readManifest(this.home).files ?? {}));
    changeFiles(changes);
  }

  private belongsToAnother(folder: string): boolean {
    const source = claims.get(folder.toLowerCase()) ?? readManifest(folder).source;
    return (
      typeof source === 'string' &&
      resolve(folder, source) !== resolve(this.source) &&
      existsSync(resolve(folder, source))
    );
  }

  private manifest(folder: string, files: Record<string, string>): Change {
    return [join(folder, MANIFEST), `${JSON.stringify({ source: relative(folder, this.source), files }, null, 2)}\n`];
  }
}
