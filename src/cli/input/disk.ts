import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { FileError, type FileSystem } from '../../scenario/files/file-system.js';
import type { Worksheet } from '../../scenario/files/worksheet.js';
import { Scenario, type ScenarioOptions } from '../../scenario/scenario.js';
import { LruCache } from '../../stats/lru-cache.js';
import { WORKBOOK_PROCESS } from '../package-files.js';

const MAX_CACHED_WORKBOOKS = 20;
/** A command loads its files many times, so parsed workbooks are cached by the hash of their content. */
const workbookCache = new LruCache<string, Worksheet[]>(MAX_CACHED_WORKBOOKS);

/** Scenario loading is synchronous but the workbook parser is not, so the parser runs in a child process. */
function parseWorkbook(workbook: Uint8Array): Worksheet[] {
  const { error, status, stdout } = spawnSync(process.execPath, ['--max-old-space-size=1024', WORKBOOK_PROCESS], {
    input: workbook,
    encoding: 'utf8',
    maxBuffer: 50_000_000,
    timeout: 30_000,
  });
  if (status !== 0) {
    const cause = error ? ` (${error.message})` : '';
    throw new FileError(`unpacking it failed${cause}; clear any cells far from the table, or save it as CSV`);
  }
  const worksheetsOrMessage: Worksheet[] | string = JSON.parse(stdout);
  if (typeof worksheetsOrMessage === 'string') throw new FileError(worksheetsOrMessage);
  return worksheetsOrMessage;
}

export const BROKEN_LINK = 'it is a link to something that cannot be found';

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

export function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

/** Returns true if `path` is inside the current working directory. */
export function isInProject(path: string): boolean {
  const relativePath = relative('.', path);
  return !isAbsolute(relativePath) && relativePath.split(sep)[0] !== '..';
}

/** The `FileSystem` that reads from the local disk. */
export const disk: FileSystem = {
  read(file, maxBytes = Number.POSITIVE_INFINITY) {
    try {
      const stats = statSync(file);
      if (!stats.isFile()) throw new FileError('it is not a file');
      if (stats.size > maxBytes) throw new FileError('it is too large', 'too_large');
      return readFileSync(file);
    } catch (error) {
      if (error instanceof FileError) throw error;
      const { code, message } = error as NodeJS.ErrnoException;
      if ((code === 'ENOENT' || code === 'ELOOP') && isLink(file)) throw new FileError(BROKEN_LINK);
      if (code === 'ENOENT') throw new FileError('there is no such file', 'missing');
      throw new FileError(code === 'EACCES' ? 'it may not be read' : message);
    }
  },
  readWorksheets: (workbook) =>
    workbookCache.getOrCreate(createHash('sha256').update(workbook).digest('hex'), () => parseWorkbook(workbook)),
  listSiblings(file) {
    try {
      return readdirSync(dirname(file));
    } catch {
      return [];
    }
  },
  baseName: (file) => basename(file),
  publicName: (file) => (isInProject(file) ? relative('.', file).replaceAll(sep, '/') : basename(file)),
  resolve: (file, name) => (isAbsolute(name) ? name : join(dirname(file), name)),
  fullPath: (file) => resolve(file),
  realPath: (file) => (existsSync(file) ? realpathSync(file) : resolve(file)),
};

export const openScenario = (file: string, selection?: ScenarioOptions): Scenario =>
  new Scenario(disk, file, selection);
