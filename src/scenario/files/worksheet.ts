/** A worksheet as text, which is what the readers of CSV files and workbooks produce, and helpers for its cells. */

import { type Origin, sourceOrigin } from '../problems.js';

/** A block of merged cells. Its top left cell holds the value. */
export interface MergedRange {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** One worksheet as text. Rows and columns are indexed from 0. */
export interface Worksheet {
  /** The name of the tab. A CSV file has none. */
  name?: string;
  rows: readonly (readonly string[])[];
  merges?: readonly MergedRange[];
  isHidden?: boolean;
  /** True if rows and columns have been swapped, because the original has one creature in each column. */
  isTransposed?: boolean;
  /** True if the file is known to use decimal points, so that the comma in `1,250` separates thousands. */
  hasDecimalPoints?: boolean;
}

/** The text of a cell whose formula was never calculated. */
export const NO_VALUE = '#NO_VALUE!';

/** Matches what a spreadsheet shows for a failed formula, such as `#REF!` or `Err:502`. */
export const isFormulaError = (text: string): boolean => /^(#[A-Z_/0]+[!?]|#N\/A|#NV|#{3,}|Err:\d+)$/.test(text);

/** Marks a cell that is entirely struck out, using Markdown's `~~text~~`. */
export const markStruck = (text: string): string => `~~${text.trim()}~~`;

/** Returns the text of a struck-out cell, or undefined for any other cell. */
export const struckText = (text: string): string | undefined => /^~~(.+)~~$/s.exec(text)?.[1];

export const worksheetOrigin = (source: string, { name }: Worksheet): Origin => ({
  ...sourceOrigin(source),
  worksheet: { name },
});

/** Returns a cell's position as the user sees it, undoing any transposition. */
export function cellOrigin(source: string, worksheet: Worksheet, row: number, column: number): Origin {
  const [down, across] = worksheet.isTransposed ? [column, row] : [row, column];
  return { ...worksheetOrigin(source, worksheet), line: down + 1, column: across + 1 };
}

/** Removes stray spaces, and the `'` or `="…"` that stops a spreadsheet from treating text as a formula. */
export const cleanCell = (text = ''): string =>
  text
    .normalize('NFC')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[^\S\n]+/g, ' ')
    .trim()
    .replace(/^="(.*)"$/, '$1')
    .replace(/^'(?=[-+=@\d])/, '');

export const METRES = /m\.?|metres?|meters?/;
export const FEET = /ft\.?|feet|foot|'|′|’/;

/** Returns true if a cell is empty, or holds only dashes or `n/a`. */
export const isBlank = (text: string): boolean => /^([-–—−]*|n\/a)$/i.test(text);

/** Returns true if a cell starts like a number or a dice expression. */
export const looksNumeric = (text: string): boolean => /^[-+−]?d?\d/i.test(text);
