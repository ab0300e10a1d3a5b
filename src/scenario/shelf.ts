import { isWorkbook } from './file-kinds.js';
import { FileFault, type FileSystem } from './file-system.js';
import { decode } from './read-text.js';

/** The files that a page has in memory: a scenario, and whatever its reader has opened beside it. */
export interface Shelf {
  main: string;
  /** By path from the main file's folder. Of a workbook it has only the cells, as JSON. */
  files: Readonly<Record<string, string>>;
}

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
const isAbsolute = (path: string): boolean => /^([a-z]:)?\//i.test(path);

function beside(file: string, name: string): string {
  const folders = file.split('/').slice(0, -1);
  for (const part of isAbsolute(name) ? [nameOf(name)] : name.split('/')) {
    if (part === '..' && folders.length > 0 && folders.at(-1) !== '..') folders.pop();
    else if (part !== '.' && part !== '') folders.push(part);
  }
  return folders.join('/');
}

/** A browser hands over files without their folders, so one that is not at its path is looked for by its name. */
export function fileSystemOf({ files }: Shelf, onMissing?: (name: string) => void): FileSystem {
  const find = (file: string): string | undefined => [file, nameOf(file)].find((each) => Object.hasOwn(files, each));
  return {
    read(file, mostBytes = Number.POSITIVE_INFINITY) {
      const found = find(file);
      if (found === undefined) {
        onMissing?.(nameOf(file));
        throw new FileFault('it has not been opened', 'missing');
      }
      const bytes = new TextEncoder().encode(files[found]);
      if (bytes.length > mostBytes && !isWorkbook(file)) throw new FileFault('it is too large', 'too_large');
      return bytes;
    },
    sheetsOf: (cells) => JSON.parse(decode(cells, '')),
    neighbours: () => [],
    nameOf,
    publicName: nameOf,
    beside,
    fullPath: (file) => find(file) ?? file,
    realPath: (file) => find(file) ?? file,
  };
}
