import { stringify } from 'csv-stringify/sync';
import type { CsvTable } from '../report.js';
import { printable } from './printable.js';

export function toCsv({ columns, rows }: CsvTable): string {
  return stringify([[...columns], ...rows.map((row) => [...row])], {
    escape_formulas: true,
    cast: {
      number: (value) =>
        Number.isFinite(value) ? String(Number.isInteger(value) ? value : Number(value.toPrecision(10))) : '',
      boolean: String,
      string: printable,
    },
  });
}
