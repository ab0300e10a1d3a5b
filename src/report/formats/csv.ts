import { type Options, stringify } from 'csv-stringify/sync';
import type { CsvTable } from '../report.js';
import { printable } from './printable.js';

export const rounded = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(10)));

const OPTIONS: Options = {
  escape_formulas: true,
  cast: {
    number: (value) => (Number.isFinite(value) ? String(rounded(value)) : ''),
    boolean: String,
    string: printable,
  },
};

/** The library holds every field of a call apart until the end, which for a million rows takes gigabytes. */
const ROWS_AT_ONCE = 2000;

export function toCsv({ columns, rows }: CsvTable): string {
  const parts = [stringify([columns], OPTIONS)];
  for (let from = 0; from < rows.length; from += ROWS_AT_ONCE)
    parts.push(stringify(rows.slice(from, from + ROWS_AT_ONCE), OPTIONS));
  return parts.join('');
}
