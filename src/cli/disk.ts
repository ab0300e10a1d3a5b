import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { FileFault, type FileSystem } from '../scenario/file-system.js';
import { Scenario, type Selection } from '../scenario/scenario.js';
import type { Grid } from '../scenario/sheets/grid.js';
import { WORKBOOK_PROCESS } from './package-files.js';

/** A command loads its files many times over. */
const workbooks: { bytes: Buffer; sheets: Grid[] }[] = [];
const WORKBOOKS_KEPT = 20;

/** Loading is synchronous and the library is not, so it runs in a process that can be waited for. */
function sheetsOf(workbook: Uint8Array): Grid[] {
  const known = workbooks.find(({ bytes }) => bytes.equals(workbook));
  if (known !== undefined) return known.sheets;
  const { error, status, stdout } = spawnSync(process.execPath, ['--max-old-space-size=1024', WORKBOOK_PROCESS], {
    input: workbook,
    encoding: 'utf8',
    maxBuffer: 50_000_000,
    timeout: 30_000,
  });
  if (status !== 0)
    throw new FileFault(
      `unpacking it failed${error ? ` (${error.message})` : ''}; clear any cells far from the table, or save it as CSV`,
    );
  const sheets: Grid[] | string = JSON.parse(stdout);
  if (typeof sheets === 'string') throw new FileFault(sheets);
  workbooks.unshift({ bytes: Buffer.from(workbook), sheets });
  workbooks.splice(WORKBOOKS_KEPT);
  return sheets;
}

export const BROKEN_LINK = 'it is a link to something that cannot be found';

export function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

/** The project is the folder in which the command runs. */
export function isInProject(path: string): boolean {
  const within = relative('.', path);
  return !isAbsolute(within) && within.split(sep)[0] !== '..';
}

/** The files of this computer. */
export const disk: FileSystem = {
  read(file, mostBytes = Number.POSITIVE_INFINITY) {
    try {
      const stats = statSync(file);
      if (!stats.isFile()) throw new FileFault('it is not a file');
      if (stats.size > mostBytes) throw new FileFault('it is too large', 'too_large');
      return readFileSync(file);
    } catch (error) {
      if (error instanceof FileFault) throw error;
      const { code, message } = error as NodeJS.ErrnoException;
      if ((code === 'ENOENT' || code === 'ELOOP') && isLink(file)) throw new FileFault(BROKEN_LINK);
      if (code === 'ENOENT') throw new FileFault('there is no such file', 'missing');
      throw new FileFault(code === 'EACCES' ? 'it may not be read' : message);
    }
  },
  sheetsOf,
  neighbours(file) {
    try {
      return readdirSync(dirname(file));
    } catch {
      return [];
    }
  },
  nameOf: (file) => basename(file),
  publicName: (file) => (isInProject(file) ? relative('.', file).replaceAll(sep, '/') : basename(file)),
  beside: (file, name) => (isAbsolute(name) ? name : join(dirname(file), name)),
  fullPath: (file) => resolve(file),
  realPath: (file) => (existsSync(file) ? realpathSync(file) : resolve(file)),
};

export const openScenario = (file: string, selection?: Selection): Scenario => new Scenario(disk, file, selection);
