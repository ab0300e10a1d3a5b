import { type Origin, originOf } from '../problems.js';

/** A block of merged cells. Its top left cell holds the value. */
export interface Merge {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** One sheet as text. Row and column numbers are those that a spreadsheet shows, less one. */
export interface Grid {
  /** A CSV file has none. */
  name?: string;
  rows: readonly (readonly string[])[];
  merges?: readonly Merge[];
  isHidden?: boolean;
  /** Whether rows and columns have been swapped, because the sheet has one creature in each column. */
  isTransposed?: boolean;
  /** Whether `1,250` is sure to be over a thousand. */
  hasDecimalPoints?: boolean;
}

/** The text of a cell whose formula was never calculated. */
export const NO_VALUE = '#NO_VALUE!';

/** Whether a cell shows a formula's error. */
export const isError = (text: string): boolean => /^(#[A-Z_/0]+[!?]|#N\/A|#NV|#{3,}|Err:\d+)$/.test(text);

/** A grid marks a cell that is wholly struck out in the way that Markdown does. */
export const markStruck = (text: string): string => `~~${text.trim()}~~`;

/** Returns the text of a struck-out cell, and nothing for any other cell. */
export const struckText = (text: string): string | undefined => /^~~(.+)~~$/s.exec(text)?.[1];

export const sheetOrigin = (source: string, { name }: Grid): Origin => ({ ...originOf(source), sheet: { name } });

export const cellOrigin = (source: string, { name, isTransposed }: Grid, row: number, column: number): Origin => ({
  source,
  line: (isTransposed ? column : row) + 1,
  column: (isTransposed ? row : column) + 1,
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

export const METRES = /m\.?|metres?|meters?/;
export const FEET = /ft\.?|feet|foot|'|′|’/;

export const isBlank = (text: string): boolean => /^([-–—−]*|n\/a)$/i.test(text);

/** Whether a cell starts like a number or a roll of dice. */
export const isFigure = (text: string): boolean => /^[-+−]?d?\d/i.test(text);
