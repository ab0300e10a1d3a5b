import type { CellValue, Sheet } from 'hucre/xlsx';
import { LIMITS } from '../../schema/fields.js';
import { quote } from '../../schema/spelling.js';
import { FileFault } from '../file-system.js';
import { FEET, type Grid, markStruck, NO_VALUE } from '../sheets/grid.js';

/** A stretch of a cell's text in one style. */
export interface Run {
  text: string;
  isStruck: boolean;
}

/** Drops what is struck out. If nothing else is left, the whole text is kept and marked as struck out. */
export function textOfRuns(runs: readonly Run[]): string {
  const joined = (some: readonly Run[]): string => some.map(({ text }) => text).join('');
  const [all, kept] = [joined(runs), joined(runs.filter(({ isStruck }) => !isStruck))];
  return kept.trim() === '' && all.trim() !== '' ? markStruck(all) : kept;
}

function textOfValue(value: CellValue): string {
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? '###';
  // A spreadsheet shows 15 digits, so that 0.1 * 30 is 3.
  return String(typeof value === 'number' ? Number(value.toPrecision(15)) : (value ?? ''));
}

const ENDS_IN_FEET = new RegExp(`[\\d#]\\s*(${FEET.source})\\s*$`, 'i');

/** `shown` is a number format, or a cell's text on screen. */
export const showsFeet = (shown: string): boolean => ENDS_IN_FEET.test(shown.replace(/["\\]/g, ''));

/** A number that is shown in feet keeps its unit, so that it is not read as metres. */
export const textOfNumber = (value: number, shown = ''): string => textOfValue(value) + (showsFeet(shown) ? ' ft' : '');

/** One stray cell in a far corner would make a grid too large for memory. */
export function refuseOversizedSheet(sheet: string, rows: number, columns: number): void {
  if (rows * columns > LIMITS.sheetCells)
    throw new FileFault(`${quote(sheet)} has a value far from its table; clear that cell, or save the table as CSV`);
}

/** Converts a sheet that hucre has read. */
export function gridOf({ name, rows, cells, merges = [], hidden, veryHidden }: Sheet): Grid {
  const textAt = (value: CellValue, row: number, column: number): string => {
    const cell = cells?.get(`${row},${column}`);
    if (cell?.formula !== undefined && value === null) return NO_VALUE;
    const plain = typeof value === 'number' ? textOfNumber(value, cell?.style?.numFmt) : textOfValue(value);
    const runs = cell?.richText ?? [{ text: plain, font: undefined }];
    return textOfRuns(
      runs.map(({ text, font = cell?.style?.font }) => ({ text, isStruck: font?.strikethrough === true })),
    );
  };
  return {
    name,
    rows: Array.from(rows, (values = [], row) => {
      const end = values.findLastIndex((value, column) => value !== null || cells?.has(`${row},${column}`)) + 1;
      return values.slice(0, end).map((value, column) => textAt(value, row, column));
    }),
    merges: merges.map((each) => ({
      top: each.startRow,
      left: each.startCol,
      bottom: each.endRow,
      right: each.endCol,
    })),
    isHidden: hidden || veryHidden,
  };
}
