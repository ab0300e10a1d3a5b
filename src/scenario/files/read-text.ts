import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { utf16fromString } from '@exodus/bytes/utf16.js';
import { LIMITS } from '../../schema/limits.js';
import { didYouMean, nearestName } from '../../schema/spelling.js';
import type { Origin, Problems } from '../problems.js';
import { INPUT_EXTENSIONS, isWorkbook } from './file-kinds.js';
import { FileError, type FileSystem } from './file-system.js';

/** Matches an input file's extension, and the `.txt` that Notepad may add after it. */
const EXTENSION_PATTERN = new RegExp(`(${INPUT_EXTENSIONS.join('|').replaceAll('.', '\\.')})(\\.txt)?$`, 'i');

/** Returns a "Did you mean" hint for a misspelt file name or a wrong extension, or '' if no file is similar. */
function suggestSimilarFile(fileSystem: FileSystem, file: string): string {
  const base = fileSystem.baseName(file);
  const others = fileSystem.listSiblings(file).filter((name) => name !== base && EXTENSION_PATTERN.test(name));
  const stemOf = (name: string): string => name.replace(EXTENSION_PATTERN, '');
  const stem = nearestName(stemOf(base), others.map(stemOf));
  const match = others.find((name) => stemOf(name) === stem);
  return match === undefined ? '' : `. ${didYouMean([match])}`;
}

/** Decodes UTF-8, or UTF-16 with a byte-order mark. Throws a `FileError` for anything else. */
export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // The message below covers this case too.
  }
  if (/\.(xlsb|fods|numbers)$/i.test(file)) throw new FileError('save this spreadsheet as .xlsx or .csv');
  throw new FileError('it is not UTF-8 text; save it again with the encoding UTF-8');
}

/** Encodes `text` in the same encoding as `original`, so that an edit changes nothing else in the file. */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = getBOMEncoding(original) ?? 'utf-8';
  if (encoding === 'utf-8') return new TextEncoder().encode(text);
  return encoding === 'utf-16le' ? utf16fromString(text, 'uint8-le') : utf16fromString(text, 'uint8-be');
}

/** Reads a file and converts its bytes. On a `FileError`, reports it at `requestedAt` and returns undefined. */
export function readFileWith<T>(
  fileSystem: FileSystem,
  file: string,
  requestedAt: Origin,
  problems: Problems,
  convert: (bytes: Uint8Array) => T,
): T | undefined {
  const maxBytes = isWorkbook(file) ? LIMITS.workbookBytes : LIMITS.fileBytes;
  try {
    return convert(fileSystem.read(file, maxBytes));
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    const overLimit = `it is over the limit of ${maxBytes / 1e6} MB; split it, and use include`;
    const reason = error.kind === 'too_large' ? overLimit : error.message;
    const hint = error.kind === 'missing' ? suggestSimilarFile(fileSystem, file) : '';
    problems.add(requestedAt, `cannot read ${requestedAt.source === file ? 'this file' : file}: ${reason}${hint}`);
    return undefined;
  }
}

/** Reads a file as text, keeping its byte-order mark if it has one. */
export const readText = (fileSystem: FileSystem, file: string, requestedAt: Origin, problems: Problems) =>
  readFileWith(fileSystem, file, requestedAt, problems, (bytes) => decodeText(bytes, file));
