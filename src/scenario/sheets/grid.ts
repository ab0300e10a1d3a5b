import type { Origin } from '../problems.js';

/** One sheet as text. Row and column numbers are those that a spreadsheet shows, less one. */
export interface Grid {
  /** A CSV file has none. */
  name?: string;
  rows: readonly (readonly string[])[];
  /** Whether `1,250` is sure to be over a thousand. */
  hasDecimalPoints?: boolean;
}

export const isWorkbook = (file: string): boolean => /\.xlsx$/i.test(file);
export const isSpreadsheet = (file: string): boolean => /\.(csv|tsv|xlsx)$/i.test(file);

/** What a workbook's cell reads as, when it has a formula that was never worked out. */
export const NO_VALUE = '#NO_VALUE!';

export const cellOrigin = (source: string, { name }: Grid, row: number, column: number): Origin => ({
  source,
  line: row + 1,
  column: column + 1,
  start: 0,
  end: 0,
  sheet: { name },
});

/** A cell's text without stray spaces, or the marks that keep a spreadsheet from taking it for a formula. */
export const tidy = (typed = ''): string =>
  typed
    .normalize('NFC')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[^\S\n]+/g, ' ')
    .trim()
    .replace(/^="(.*)"$/, '$1')
    .replace(/^'(?=[-+=@\d])/, '');

export const isBlank = (text: string): boolean => /^([-–—−]*|n\/a)$/i.test(text);
