import { existsSync, readFileSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import type { Files } from '../report/formats/files.js';
import { isInProject } from './disk.js';
import { withFolderLock } from './folder-lock.js';
import { combined, contentAt, hashOf, replacing, type WritePlan } from './keep-edits.js';
import { type Change, changeFiles, proveWritable } from './write-files.js';

/** A manifest lists what we wrote into a folder, so that a rerun can tell our files from the user's. */
const MANIFEST = '.fairfight.json';
const HASHED = 'sha256:';

const manifestSchema = z.object({
  /** The scenario's path from the folder or, if that would name a folder outside the project, its hash. */
  source: z.string().optional(),
  /** By name, the hash of each file as we wrote it. */
  files: z.record(z.string(), z.string()).default({}),
});

type Manifest = z.infer<typeof manifestSchema>;

function readManifest(path: string): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    // With no manifest, every file in the folder counts as the user's.
    return { files: {} };
  }
}

const manifestChange = (path: string, manifest: Manifest): Change => [path, `${JSON.stringify(manifest, null, 2)}\n`];

/** Plans to replace the files that a manifest lists with these. Only files that are as we wrote them are lost. */
export function planOutput(folder: string, manifestName: string, files: Files, source?: string): WritePlan {
  const manifest = join(folder, manifestName);
  const earlier = readManifest(manifest).files;
  const isAsWritten = (name: string, old: Buffer | undefined): boolean =>
    old !== undefined && hashOf(old) === earlier[name];
  const outdated = Object.keys(earlier)
    .map((name) => basename(name))
    .filter((name) => !files.has(name) && isAsWritten(name, contentAt(join(folder, name))))
    .map((name): Change => [join(folder, name), null]);
  const hashes = Object.fromEntries([...files].map(([name, content]) => [name, hashOf(content)]));
  return combined([
    ...[...files].map(([name, content]) => replacing(join(folder, name), content, (old) => isAsWritten(name, old))),
    { changes: [...outdated, manifestChange(manifest, { source, files: hashes })], notices: [] },
  ]);
}

/** `OUT/<scenario's name>`, or a folder in it. Making one proves that it can be written to. */
export class OutputFolder {
  constructor(
    private readonly out: string,
    private readonly source: string,
    private readonly stem: string,
    private readonly within = '',
  ) {
    proveWritable(join(this.findHome(), within));
  }

  /** The folder is chosen only now, under a lock, because another run may have taken the name in the meantime. */
  write(files: Files): { path: string; notices: string[] } {
    return withFolderLock(this.out, () => {
      const home = this.findHome();
      const path = join(home, this.within);
      const { changes, notices } = planOutput(path, MANIFEST, files, this.sourceSeenFrom(path));
      if (path !== home) {
        const claim = { ...readManifest(join(home, MANIFEST)), source: this.sourceSeenFrom(home) };
        changes.push(manifestChange(join(home, MANIFEST), claim));
      }
      changeFiles(changes);
      return { path, notices };
    });
  }

  /** A second scenario of the same name gets `NAME-2`. */
  private findHome(): string {
    const name = /^\.*$/.test(this.stem) ? 'scenario' : this.stem;
    for (let copy = 1; ; copy++) {
      const home = join(this.out, copy === 1 ? name : `${name}-${copy}`);
      if (!this.belongsToAnother(home)) return home;
    }
  }

  private pathFrom(folder: string): string {
    return relative(folder, this.source).replaceAll(sep, '/');
  }

  private sourceSeenFrom(folder: string): string {
    const path = this.pathFrom(folder);
    return isInProject(folder) && isInProject(this.source) ? path : HASHED + hashOf(path);
  }

  /** A scenario that has been moved or deleted gives up its folder, if the manifest says where it was. */
  private belongsToAnother(folder: string): boolean {
    const { source } = readManifest(join(folder, MANIFEST));
    if (source === undefined) return false;
    if (source.startsWith(HASHED)) return source !== HASHED + hashOf(this.pathFrom(folder));
    return resolve(folder, source) !== resolve(this.source) && existsSync(resolve(folder, source));
  }
}
