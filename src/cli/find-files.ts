import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { InputError } from '../scenario/input-error.js';

export interface Found {
  file: string;
  /** It was in a folder or matched a pattern, and so may be a bestiary with nothing to play. */
  swept: boolean;
}

const NOT_SCENARIOS = [
  '**/*.{baseline,schema,vl}.json',
  '**/{package,package-lock,tsconfig,biome}.json',
  '**/node_modules/**',
];

/** A folder stands for the scenarios in it and in its folders. A pattern or a folder with none is an error. */
export function findFiles(typed: readonly string[]): Found[] {
  const found = typed.flatMap((name): Found[] => {
    const isFolder = existsSync(name) && statSync(name).isDirectory();
    if (!isFolder && (existsSync(name) || !isDynamicPattern(name))) return [{ file: name, swept: false }];
    const options = { ignore: NOT_SCENARIOS, caseSensitiveMatch: false };
    const files = isFolder
      ? globSync('**/*.{yaml,yml,json}', { ...options, cwd: name }).map((file) => join(name, file))
      : globSync(name, options);
    if (files.length === 0)
      throw new InputError(`${name}: ${isFolder ? 'this folder holds no scenario' : 'no file matches this pattern'}`);
    return files.sort().map((file) => ({ file, swept: true }));
  });
  return found.filter(
    ({ file, swept }, at) => !swept || found.findIndex((other) => resolve(other.file) === resolve(file)) === at,
  );
}
