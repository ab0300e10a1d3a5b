/**
 * Chooses the folder for a scenario's results, and replaces the files in it. A hidden manifest there names the scenario
 * and lists the files that fairfight wrote, so that a rerun can tell them from the user's.
 */

import { existsSync, readFileSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import type { OutputFiles } from '../../report/exporters/render-files.js';
import type { Scenario } from '../../scenario/scenario.js';
import { isInProject } from '../input/disk.js';
import { withFolderLock } from './folder-lock.js';
import { firstFreePath, hashOf, mergePlans, planReplace, readIfExists, type WritePlan } from './keep-edits.js';
import { assertWritable, changeFiles, type FileChange } from './write-files.js';

const MANIFEST_NAME = '.fairfight.json';
const HASH_PREFIX = 'sha256:';

const manifestSchema = z.object({
  /** The scenario's path relative to the folder. It is hashed if either of the two is outside the project. */
  source: z.string().optional(),
  /** The hash of each file as it was written, keyed by file name. */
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

const formatManifest = ({ source, files }: Manifest): string => `${JSON.stringify({ source, files }, null, 2)}\n`;

/** Plans to replace the files in a manifest with `files`. Only files that are unedited are overwritten or deleted. */
export function planOutput(folder: string, manifestName: string, files: OutputFiles, source?: string): WritePlan {
  const manifest = join(folder, manifestName);
  const previousHashes = readManifest(manifest).files;
  const isUnedited = (name: string, old: Buffer | undefined): boolean =>
    old !== undefined && hashOf(old) === previousHashes[name];
  const outdated = Object.keys(previousHashes)
    // Anyone can edit a manifest, so a name in it must not reach a file outside the folder.
    .map((name) => basename(name))
    .filter((name) => !files.has(name) && isUnedited(name, readIfExists(join(folder, name))))
    .map((name): FileChange => [join(folder, name), null]);
  const hashes = Object.fromEntries([...files].map(([name, content]) => [name, hashOf(content)]));
  return mergePlans([
    ...[...files].map(([name, content]) => planReplace(join(folder, name), content, (old) => isUnedited(name, old))),
    { changes: [...outdated, [manifest, formatManifest({ source, files: hashes })]], notices: [] },
  ]);
}

/** The folder `OUT/<scenario name>`, or a subfolder of it. The constructor throws if it is not writable. */
export class OutputFolder {
  constructor(
    private readonly outDir: string,
    private readonly scenario: Scenario,
    private readonly subfolder: string,
  ) {
    assertWritable(join(this.findRoot(), subfolder));
  }

  /** Returns a file that is in the folder now, if there is one. */
  read(name: string): Buffer | undefined {
    return readIfExists(join(this.findRoot(), this.subfolder, name));
  }

  /** The folder is chosen here, under a lock, because another process may have claimed the name since construction. */
  write(files: OutputFiles): { path: string; notices: string[] } {
    return withFolderLock(this.outDir, () => {
      const root = this.findRoot();
      const path = join(root, this.subfolder);
      const { changes, notices } = planOutput(path, MANIFEST_NAME, files, this.manifestSource(path));
      if (path !== root) {
        // The top-level folder is claimed too, so that another scenario of the same name does not take it.
        const claim = { ...readManifest(join(root, MANIFEST_NAME)), source: this.manifestSource(root) };
        changes.push([join(root, MANIFEST_NAME), formatManifest(claim)]);
      }
      changeFiles(changes);
      return { path, notices };
    });
  }

  /** Returns the scenario's top-level folder. A second scenario with the same name gets `NAME-2`, and so on. */
  private findRoot(): string {
    const { stem } = this.scenario;
    // A stem such as `..` would name some other folder.
    const name = /^\.*$/.test(stem) ? 'scenario' : stem;
    const rootWith = (suffix: string): string => join(this.outDir, name + suffix);
    return firstFreePath(rootWith, (root) => this.belongsToAnother(root));
  }

  private sourcePathFrom(folder: string): string {
    return relative(folder, this.scenario.file).replaceAll(sep, '/');
  }

  private manifestSource(folder: string): string {
    const path = this.sourcePathFrom(folder);
    return isInProject(folder) && isInProject(this.scenario.file) ? path : HASH_PREFIX + hashOf(path);
  }

  /** A moved or deleted scenario no longer owns its folder, unless its path was hashed and so cannot be checked. */
  private belongsToAnother(folder: string): boolean {
    const { source } = readManifest(join(folder, MANIFEST_NAME));
    if (source === undefined) return false;
    if (source.startsWith(HASH_PREFIX)) return source !== HASH_PREFIX + hashOf(this.sourcePathFrom(folder));
    return resolve(folder, source) !== resolve(this.scenario.file) && existsSync(resolve(folder, source));
  }
}
