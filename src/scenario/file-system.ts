import type { Grid } from './sheets/grid.js';

/** Where scenarios and baselines are read from. A front end supplies it, so that nothing here needs a disk. */
export interface FileSystem {
  /** Throws a `FileFault`. */
  read(file: string, mostBytes?: number): Uint8Array;
  /** What `readWorkbook` makes of these bytes. That is asynchronous, so a front end waits for it or calls it beforehand. */
  sheetsOf?(workbook: Uint8Array): Grid[];
  /** The names of what lies in the same folder; none, if that cannot be listed. */
  neighbours(file: string): string[];
  /** The path without its folders. */
  nameOf(file: string): string;
  /** What an output file may call it: its path within the project or, if it is outside, only its name. */
  publicName(file: string): string;
  /** The path that `name` stands for when it is written in `file`. */
  beside(file: string, name: string): string;
  fullPath(file: string): string;
  /** The same with links followed, so that one file has one path. */
  realPath(file: string): string;
}

/** Why a file cannot be read, in words that follow "cannot read this file:". */
export class FileFault extends Error {
  constructor(
    message: string,
    readonly kind: 'missing' | 'too_large' | 'other' = 'other',
  ) {
    super(message);
  }
}
