import { type Dirent, existsSync, readdirSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { expand } from 'brace-expansion';
import { type GlobOptions, globSync, isDynamicPattern } from 'tinyglobby';
import { InputError } from '../scenario/input-error.js';
import { BROKEN_LINK, isLink } from './disk.js';

export interface Found {
  file: string;
  /** It was in a folder or matched a pattern, and so may be a bestiary with nothing to play. */
  swept: boolean;
}

const SEARCH = {
  ignore: [
    '**/*.{baseline,schema,vl}.json',
    '**/{package,package-lock,tsconfig,biome}.json',
    '**/node_modules/**',
    '**/~$*',
  ],
  caseSensitiveMatch: false,
  expandDirectories: false,
};

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** A broken link may have been a file or a folder. As a folder, it is opened just when the pattern could reach it. */
const withBrokenLinksAsFolders = (folder: string, entries: Dirent[]): Dirent[] =>
  entries.map((entry) =>
    entry.isSymbolicLink() && !existsSync(join(folder, entry.name))
      ? Object.assign(entry, { isSymbolicLink: () => false, isDirectory: () => true })
      : entry,
  );

/** Finds what matches below `folder`. tinyglobby skips in silence what it cannot read, so its reads are watched. */
function search(folder: string, pattern: string, options: GlobOptions = {}): string[] {
  const faults: string[] = [];
  const note = (path: string, fault: string): void => {
    const within = relative(folder, path);
    // A search takes nothing from hidden folders, and editors leave hidden links as locks.
    if (!/(^|[\\/])\.[^.]/.test(within)) faults.push(`${join(folder, within)}: ${fault}`);
  };
  const readFolder = (path: string): Dirent[] => {
    try {
      return withBrokenLinksAsFolders(path, readdirSync(path, { withFileTypes: true }));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (!existsSync(path) && isLink(resolve(path))) note(path, `${BROKEN_LINK}; repair or remove it`);
      else if (code !== 'ENOENT' && code !== 'ENOTDIR')
        note(path, `this folder cannot be read (${code}), and may hold scenarios`);
      return [];
    }
  };
  const fs = { readdirSync: readFolder as unknown as typeof readdirSync };
  const matches = globSync(pattern, { ...SEARCH, ...options, cwd: resolve(folder), fs });
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  return matches;
}

const scenariosIn = (folder: string): string[] =>
  search(folder, '**/*.{yaml,yml,json}').map((file) => join(folder, file));

/** Lists the baselines below those of these names that are folders, less any that `--update` has set aside. */
export const baselinesIn = (typed: readonly string[]): string[] =>
  typed
    .filter(isFolder)
    .flatMap((folder) =>
      search(folder, '**/*.baseline.json', { ignore: ['**/node_modules/**', '**/*.kept{,-*}.*'] }).map((file) =>
        join(folder, file),
      ),
    );

/** A backslash parts folders on every system. Beside forward slashes it may also escape a bracket. */
const withSlashes = (name: string): string => name.replace(name.includes('/') ? /\\(?![()[\]{}])/g : /\\/g, '/');

/**
 * Searches from the last folder that the pattern names outright. From anywhere else, `..` would hide the current
 * folder, and brackets in a folder's name would be taken for a pattern.
 */
function matching(pattern: string): string[] {
  const folders = [...pattern.matchAll(/\/+/g)].map((slash) => pattern.slice(0, slash.index + slash[0].length));
  const base = folders.findLast(isFolder) ?? '';
  const options = { onlyFiles: false, onlyDirectories: pattern.endsWith('/') };
  // A folder that matches counts as it would if the shell had filled in the pattern.
  return search(base, pattern.slice(base.length), options).flatMap((match) =>
    match.endsWith('/') ? scenariosIn(join(base, match)) : join(base, match),
  );
}

/** What one name stands for at this moment, which may be nothing. */
export function filesOf(typed: string): Found[] {
  const name = existsSync(typed) ? typed : withSlashes(typed);
  if (!isFolder(name) && (existsSync(name) || !isDynamicPattern(name))) return [{ file: name, swept: false }];
  // Each choice in braces may start from a folder of its own, and one that is a plain name must exist.
  return (isFolder(name) ? [name] : expand(name))
    .flatMap((each) => (isFolder(each) ? scenariosIn(each) : isDynamicPattern(each) ? matching(each) : each))
    .sort()
    .map((file) => ({ file, swept: true }));
}

/** A folder stands for the scenarios below it, and for no spreadsheet: our own results are such. */
export function findFiles(typed: readonly string[]): Found[] {
  const found = typed.flatMap((name) => {
    const files = filesOf(name);
    if (files.length > 0) return files;
    const cause = isFolder(withSlashes(name))
      ? 'this folder holds no scenario (a spreadsheet counts only if it is named)'
      : 'no file matches this pattern';
    throw new InputError(`${name}: ${cause}`);
  });
  const seen = new Set<string>();
  return found.filter(({ file, swept }) => {
    const isRepeat = swept && seen.has(resolve(file));
    seen.add(resolve(file));
    return !isRepeat;
  });
}
