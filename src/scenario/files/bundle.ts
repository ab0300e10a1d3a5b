import { isWorkbook } from './file-kinds.js';
import { FileError, type FileSystem } from './file-system.js';
import { decodeText } from './read-text.js';

/** The files that a web page holds in memory: a scenario, and any others that the user has opened with it. */
export interface ScenarioBundle {
  main: string;
  /** File contents by path, relative to the main file's folder. A workbook is stored as its worksheets, in JSON. */
  files: Readonly<Record<string, string>>;
}

const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
const isAbsolute = (path: string): boolean => /^([a-z]:)?\//i.test(path);

/** Resolves `name` from the folder of `file`. A page has no disk, so an absolute path counts as its base name. */
function resolve(file: string, name: string): string {
  const folders = file.split('/').slice(0, -1);
  for (const part of isAbsolute(name) ? [baseName(name)] : name.split('/')) {
    if (part === '..' && folders.length > 0 && folders.at(-1) !== '..') folders.pop();
    else if (part !== '.' && part !== '') folders.push(part);
  }
  return folders.join('/');
}

/** A browser supplies files without their folders, so a file that is not found by path is looked up by base name. */
export function bundleFileSystem({ files }: ScenarioBundle, onMissing?: (name: string) => void): FileSystem {
  const find = (file: string): string | undefined => [file, baseName(file)].find((path) => Object.hasOwn(files, path));
  return {
    read(file, maxBytes = Number.POSITIVE_INFINITY) {
      const found = find(file);
      if (found === undefined) {
        onMissing?.(baseName(file));
        throw new FileError('it has not been opened', 'missing');
      }
      const bytes = new TextEncoder().encode(files[found]);
      // A workbook's limit is for the original file, which was checked when it was opened, and not for this JSON.
      if (bytes.length > maxBytes && !isWorkbook(file)) throw new FileError('it is too large', 'too_large');
      return bytes;
    },
    readWorksheets: (json) => JSON.parse(decodeText(json, '')),
    listSiblings: () => [],
    baseName,
    publicName: baseName,
    resolve,
    fullPath: (file) => find(file) ?? file,
    realPath: (file) => find(file) ?? file,
  };
}
