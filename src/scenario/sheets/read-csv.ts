import Papa from 'papaparse';
import type { Problems } from '../problems.js';
import { cellOrigin, type Grid } from './grid.js';

const DELIMITERS = [',', ';', '\t', '|'];

/** The delimiter is the one that yields a header: a title, or decimal commas, would mislead a guess by counting. */
export function readCsv(
  typed: string,
  source: string,
  isHeader: (row: readonly string[]) => boolean,
  problems: Problems,
): Grid | undefined {
  // Excel obeys a first line of `sep=;`, and does not show it as a row.
  const text = typed.replace(/\r\n?/g, '\n').replace(/^\ufeff?sep=.\n/i, '');
  for (const delimiter of DELIMITERS) {
    const { data: rows, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
    const grid = { rows, hasDecimalPoints: delimiter === ',' };
    if (!rows.some(isHeader)) continue;
    if (errors.length === 0) return grid;
    const { row = 0 } = errors[0];
    const cause = 'a quotation mark is out of place in this row; within a quoted cell, write it twice';
    problems.add(cellOrigin(source, grid, row, rows[row].length - 1), cause);
    return undefined;
  }
  return { rows: [] };
}
