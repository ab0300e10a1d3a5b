/** Turns a workbook's cells into text, in the same way for every file format. */

import type { CellValue, Sheet } from 'hucre/xlsx';
import { LIMITS } from '../../schema/limits.js';
import { quote } from '../../schema/spelling.js';
import { FileError } from '../files/file-system.js';
import { FEET, markStruck, NO_VALUE, type Worksheet } from '../files/worksheet.js';

/** A run of a cell's text in one style. */
export interface TextRun {
  text: string;
  isStruck: boolean;
}

/** Drops struck-out runs. If nothing else is left, it keeps the whole text and marks it as struck out. */
export function textOfRuns(runs: readonly TextRun[]): string {
  const joined = (parts: readonly TextRun[]): string => parts.map(({ text }) => text).join('');
  const all = joined(runs);
  const kept = joined(runs.filter(({ isStruck }) => !isStruck));
  return kept.trim() === '' && all.trim() !== '' ? markStruck(all) : kept;
}

function textOfValue(value: CellValue): string {
  // An invalid date has no JSON, and a spreadsheet shows it as ###.
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? '###';
  // A spreadsheet shows 15 digits, so that 0.1 * 30 is 3.
  return String(typeof value === 'number' ? Number(value.toPrecision(15)) : (value ?? ''));
}

const ENDS_IN_FEET = new RegExp(`[\\d#]\\s*(${FEET.source})\\s*$`, 'i');

/** Returns true if `shown`, a number format or a cell's displayed text, ends in a unit of feet. */
export const showsFeet = (shown: string): boolean => ENDS_IN_FEET.test(shown.replace(/["\\]/g, ''));

/** A number that is shown in feet keeps its unit, so that it is not read as metres. */
export const textOfNumber = (value: number, shown = ''): string => textOfValue(value) + (showsFeet(shown) ? ' ft' : '');

/** Throws if a worksheet would be too large for memory, as one stray cell in a far corner can make it. */
export function checkWorksheetSize(name: string, rows: number, columns: number): void {
  if (rows * columns > LIMITS.sheetCells)
    throw new FileError(`${quote(name)} has a value far from its table; clear that cell, or save the table as CSV`);
}

/** Converts a sheet from hucre, the library that reads Excel files. */
export function toWorksheet({ name, rows, cells, merges = [], hidden, veryHidden }: Sheet): Worksheet {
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
    merges: merges.map((range) => ({
      top: range.startRow,
      left: range.startCol,
      bottom: range.endRow,
      right: range.endCol,
    })),
    isHidden: hidden || veryHidden,
  };
}
