import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { utf16fromString } from '@exodus/bytes/utf16.js';
import { LIMITS } from '../schema/fields.js';
import { didYouMean, nearest } from '../schema/spelling.js';
import { INPUT_ENDINGS } from './file-kinds.js';
import { FileFault, type FileSystem } from './file-system.js';
import type { Origin, Problems } from './problems.js';

/** Notepad adds `.txt` unasked. */
const SCENARIO_ENDING = new RegExp(`(${INPUT_ENDINGS.map((ending) => `\\${ending}`).join('|')})(\\.txt)?$`, 'i');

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
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // The message below covers this case too.
  }
  if (/\.(xlsb|fods|numbers)$/i.test(file)) throw new FileFault('save this spreadsheet as .xlsx or .csv');
  throw new FileFault('it is not UTF-8 text; save it again with the encoding UTF-8');
}

/** Encodes the new text of a file in the way that the file was, so that an edit changes nothing else. */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = getBOMEncoding(original) ?? 'utf-8';
  if (encoding === 'utf-8') return new TextEncoder().encode(text);
  return encoding === 'utf-16le' ? utf16fromString(text, 'uint8-le') : utf16fromString(text, 'uint8-be');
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
