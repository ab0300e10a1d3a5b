import { type Options, stringify } from 'csv-stringify/sync';
import type { DataTable } from '../model/report.js';
import { printable } from '../text/printable.js';

/** Keeps ten significant digits, which hides floating-point error such as that in 0.30000000000000004. */
export const roundForExport = (value: number): number =>
  Number.isInteger(value) ? value : Number(value.toPrecision(10));

const OPTIONS: Options = {
  escape_formulas: true,
  cast: {
    number: (value) => (Number.isFinite(value) ? String(roundForExport(value)) : ''),
    boolean: String,
    string: printable,
  },
};

/** The CSV library buffers every field until a call ends, which would take gigabytes for a million rows. */
const ROWS_PER_CHUNK = 2000;

export function toCsv({ columns, rows }: Pick<DataTable, 'columns' | 'rows'>): string {
  const chunks = [stringify([columns], OPTIONS)];
  for (let start = 0; start < rows.length; start += ROWS_PER_CHUNK)
    chunks.push(stringify(rows.slice(start, start + ROWS_PER_CHUNK), OPTIONS));
  return chunks.join('');
}
