import type { Worksheet } from './worksheet.js';

/** Reads scenarios and baselines. The front end supplies it, so that loading also works in a browser. */
export interface FileSystem {
  /** Throws a `FileError` if the file cannot be read or is larger than `maxBytes`. */
  read(file: string, maxBytes?: number): Uint8Array;
  /** Returns the result of the asynchronous `readWorkbook`, so the front end must block on it or run it first. */
  readWorksheets?(workbook: Uint8Array): Worksheet[];
  /** Lists the names in the folder that holds `file`. Returns an empty list if the folder cannot be read. */
  listSiblings(file: string): string[];
  baseName(file: string): string;
  /** Returns the name to use in output files: the path within the project, or only the base name if it is outside. */
  publicName(file: string): string;
  /** Resolves `name` relative to the folder of `file`. */
  resolve(file: string, name: string): string;
  fullPath(file: string): string;
  /** Returns the full path with symbolic links resolved, so that each file has exactly one path. */
  realPath(file: string): string;
}

/** A file cannot be read. The message is worded to follow "cannot read this file:". */
export class FileError extends Error {
  constructor(
    message: string,
    readonly kind: 'missing' | 'too_large' | 'other' = 'other',
  ) {
    super(message);
  }
}
