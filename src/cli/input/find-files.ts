/** Expands the files, folders and glob patterns on the command line into a list of files. */

import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { expand } from 'brace-expansion';
import { type GlobOptions, globSync, isDynamicPattern } from 'tinyglobby';
import { InputError } from '../../scenario/input-error.js';
import { BROKEN_LINK, isFolder, isLink } from './disk.js';

export interface FoundFile {
  file: string;
  /** True if the file was found through a folder or a pattern, and so may be a bestiary with nothing to simulate. */
  isDiscovered: boolean;
}

const GLOB_OPTIONS = {
  ignore: [
    '**/*.{baseline,schema,vl}.json',
    '**/{package,package-lock,tsconfig,biome}.json',
    '**/node_modules/**',
    // Microsoft Office gives its lock files such names.
    '**/~$*',
  ],
  caseSensitiveMatch: false,
  expandDirectories: false,
};

/** Marks broken links as folders, so that the glob tries to open (and so reports) those that the pattern can reach. */
const withBrokenLinksAsFolders = (folder: string, entries: Dirent[]): Dirent[] =>
  entries.map((entry) =>
    entry.isSymbolicLink() && !existsSync(join(folder, entry.name))
      ? Object.assign(entry, { isSymbolicLink: () => false, isDirectory: () => true })
      : entry,
  );

/** Finds the matches below `folder`. tinyglobby silently skips what it cannot read, so its reads are checked here. */
function glob(folder: string, pattern: string, options: GlobOptions = {}): string[] {
  const problems: string[] = [];
  const addProblem = (path: string, problem: string): void => {
    const relativePath = relative(folder, path);
    // Hidden paths are ignored: the search skips hidden folders, and editors leave hidden links as lock files.
    if (!/(^|[\\/])\.[^.]/.test(relativePath)) problems.push(`${join(folder, relativePath)}: ${problem}`);
  };
  const readFolder = (path: string): Dirent[] => {
    try {
      return withBrokenLinksAsFolders(path, readdirSync(path, { withFileTypes: true }));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (!existsSync(path) && isLink(resolve(path))) addProblem(path, `${BROKEN_LINK}; repair or remove it`);
      else if (code !== 'ENOENT' && code !== 'ENOTDIR')
        addProblem(path, `this folder cannot be read (${code}), and may hold scenarios`);
      return [];
    }
  };
  const fs = { readdirSync: readFolder as unknown as typeof readdirSync };
  const matches = globSync(pattern, { ...GLOB_OPTIONS, ...options, cwd: resolve(folder), fs });
  if (problems.length > 0) throw new InputError(problems.join('\n'));
  return matches.map((match) => join(folder, match));
}

const scenariosIn = (folder: string): string[] => glob(folder, '**/*.{yaml,yml,json}');

/** Lists the baselines below the inputs that are folders, except the `.kept` copies that `--update` makes. */
export const baselinesIn = (inputs: readonly string[]): string[] =>
  inputs
    .filter(isFolder)
    .flatMap((folder) => glob(folder, '**/*.baseline.json', { ignore: ['**/node_modules/**', '**/*.kept{,-*}.*'] }));

/** Turns backslashes into slashes, except one that escapes a bracket in a name that already has slashes. */
const normaliseSlashes = (name: string): string => name.replace(name.includes('/') ? /\\(?![()[\]{}])/g : /\\/g, '/');

/**
 * Searches from the deepest existing folder that the pattern starts with. From anywhere else, a `..` in the pattern
 * would hide the current folder, and brackets in a folder's name would be read as glob syntax.
 */
function expandPattern(pattern: string): string[] {
  const prefixes = [...pattern.matchAll(/\/+/g)].map((slash) => pattern.slice(0, slash.index + slash[0].length));
  const base = prefixes.findLast(isFolder) ?? '';
  const options = { onlyFiles: false, onlyDirectories: pattern.endsWith('/') };
  // A matching folder is searched for scenarios, as it would be if the shell had expanded the pattern.
  return glob(base, pattern.slice(base.length), options).flatMap((match) =>
    match.endsWith(sep) ? scenariosIn(match) : match,
  );
}

/** Expands a name or a pattern that has no braces. A plain file name is kept even if there is no such file. */
function expandAlternative(name: string): string[] {
  if (isFolder(name)) return scenariosIn(name);
  return isDynamicPattern(name) ? expandPattern(name) : [name];
}

/** Returns the files that one file name, folder or pattern currently refers to. The list may be empty. */
export function expandInput(input: string): FoundFile[] {
  const name = existsSync(input) ? input : normaliseSlashes(input);
  const isPattern = !existsSync(name) && isDynamicPattern(name);
  if (!isPattern && !isFolder(name)) return [{ file: name, isDiscovered: false }];
  // Braces are expanded first, because each alternative may start in a different folder.
  const files = isPattern ? expand(name).flatMap(expandAlternative) : scenariosIn(name);
  return files.sort().map((file) => ({ file, isDiscovered: true }));
}

/**
 * Expands all inputs, and throws if one matches nothing. A folder gives the scenarios below it but no spreadsheets,
 * because fairfight's own results are spreadsheets too.
 */
export function findFiles(inputs: readonly string[]): FoundFile[] {
  const found = inputs.flatMap((name) => {
    const files = expandInput(name);
    if (files.length > 0) return files;
    const cause = isFolder(normaliseSlashes(name))
      ? 'this folder holds no scenario (a spreadsheet counts only if it is named)'
      : 'no file matches this pattern';
    throw new InputError(`${name}: ${cause}`);
  });
  // A file that is named twice on purpose is kept twice, but one that is merely found again is not.
  const seen = new Set<string>();
  return found.filter(({ file, isDiscovered }) => {
    const isRepeat = isDiscovered && seen.has(resolve(file));
    seen.add(resolve(file));
    return !isRepeat;
  });
}
