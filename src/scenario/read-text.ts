import { LIMITS } from '../schema/fields.js';
import { didYouMean, nearest } from '../schema/spelling.js';
import { FileFault, type FileSystem } from './file-system.js';
import type { Origin, Problems } from './problems.js';

/** Notepad adds `.txt` unasked. */
const SCENARIO_ENDING = /\.(ya?ml|json|csv|tsv|xlsx)(\.txt)?$/i;

/** For a name that is misspelt, or has the wrong extension or none. */
function similarFile(fileSystem: FileSystem, file: string): string {
  const base = fileSystem.nameOf(file);
  const others = fileSystem.neighbours(file).filter((each) => each !== base && SCENARIO_ENDING.test(each));
  const stemOf = (each: string): string => each.replace(SCENARIO_ENDING, '');
  const stem = nearest(stemOf(base), others.map(stemOf));
  const near = others.find((each) => stemOf(each) === stem);
  return near === undefined ? '' : `. ${didYouMean([near])}`;
}

export function decode(bytes: Uint8Array, file: string): string {
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // Told below, like the zeros of UTF-16.
  }
  if (/\.(xls[bm]?|ods|numbers)$/i.test(file)) throw new FileFault('save this spreadsheet as .xlsx or .csv');
  throw new FileFault('it is not UTF-8 text; save it again with the encoding UTF-8');
}

/** What `convert` makes of a file's bytes; nothing, if that fails. `wantedAt` is where the file was asked for. */
export function readAs<T>(
  fileSystem: FileSystem,
  file: string,
  mostBytes: number,
  wantedAt: Origin,
  problems: Problems,
  convert: (bytes: Uint8Array) => T,
): T | undefined {
  try {
    return convert(fileSystem.read(file, mostBytes));
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    const fault =
      error.kind === 'too_large'
        ? `it is over the limit of ${mostBytes / 1e6} MB; split it, and use include`
        : error.message;
    const hint = error.kind === 'missing' ? similarFile(fileSystem, file) : '';
    problems.add(wantedAt, `cannot read ${wantedAt.source === file ? 'this file' : file}: ${fault}${hint}`);
    return undefined;
  }
}

/** A file's text, with its byte-order mark if it has one. */
export const readText = (fileSystem: FileSystem, file: string, wantedAt: Origin, problems: Problems) =>
  readAs(fileSystem, file, LIMITS.fileBytes, wantedAt, problems, (bytes) => decode(bytes, file));
