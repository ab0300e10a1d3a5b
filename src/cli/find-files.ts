import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expand } from 'brace-expansion';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { InputError } from '../scenario/input-error.js';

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

const scenariosIn = (folder: string): string[] =>
  globSync('**/*.{yaml,yml,json}', { ...SEARCH, cwd: folder }).map((file) => join(folder, file));

/** A backslash parts folders on every system. Beside forward slashes it may also escape a bracket. */
const withSlashes = (name: string): string => name.replace(name.includes('/') ? /\\(?![()[\]{}])/g : /\\/g, '/');

/**
 * Searches from the last folder that the pattern names outright. From anywhere else, `..` would hide the current
 * folder, and brackets in a folder's name would be taken for a pattern.
 */
function matching(pattern: string): string[] {
  const folders = [...pattern.matchAll(/\/+/g)].map((slash) => pattern.slice(0, slash.index + slash[0].length));
  const base = folders.findLast(isFolder) ?? '';
  const options = { ...SEARCH, cwd: resolve(base), onlyFiles: false, onlyDirectories: pattern.endsWith('/') };
  // A folder that matches counts as it would if the shell had filled in the pattern.
  return globSync(pattern.slice(base.length), options).flatMap((match) =>
    match.endsWith('/') ? scenariosIn(join(base, match)) : join(base, match),
  );
}

/** What one name stands for at this moment, which may be nothing. */
export function filesOf(typed: string): Found[] {
  const name = existsSync(typed) ? typed : withSlashes(typed);
  if (!isFolder(name) && (existsSync(name) || !isDynamicPattern(name))) return [{ file: name, swept: false }];
  // Each choice in braces may start from a folder of its own.
  return (isFolder(name) ? [name] : expand(name))
    .flatMap((each) => (isFolder(each) ? scenariosIn(each) : matching(each)))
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
