import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { FileFault, type FileSystem } from '../scenario/file-system.js';
import { Scenario, type Selection } from '../scenario/scenario.js';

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
      if (code === 'ENOENT') throw new FileFault('there is no such file', 'missing');
      throw new FileFault(code === 'EACCES' ? 'it may not be read' : message);
    }
  },
  neighbours(file) {
    try {
      return readdirSync(dirname(file));
    } catch {
      return [];
    }
  },
  nameOf: (file) => basename(file),
  beside: (file, name) => (isAbsolute(name) ? name : join(dirname(file), name)),
  fullPath: (file) => resolve(file),
  realPath: (file) => (existsSync(file) ? realpathSync(file) : resolve(file)),
};

export const openScenario = (file: string, selection?: Selection): Scenario => new Scenario(disk, file, selection);
