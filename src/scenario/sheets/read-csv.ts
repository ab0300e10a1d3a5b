import Papa from 'papaparse';
import type { Problems } from '../problems.js';
import type { Columns } from './columns.js';
import { cellOrigin, type Grid } from './grid.js';
import { bestHeaderIn, leftColumnsOf } from './orientation.js';

const DELIMITERS = [',', ';', '\t', '|'];

function parse(text: string, delimiter: string) {
  // Typed by hand, a quoted cell may have a space before it.
  const closed = text.replace(new RegExp(`(?<=[${delimiter}]) +(?="[^"])`, 'g'), '');
  return { delimiter, ...Papa.parse<string[]>(closed, { delimiter, newline: '\n' }) };
}

/** The delimiter is the one that yields the best header: a title, or decimal commas, would mislead a guess by counting. */
export function readCsv(typed: string, source: string, columns: Columns, problems: Problems): Grid | undefined {
  // Excel obeys a first line of `sep=;`, and does not show it as a row.
  const text = typed.replace(/\r\n?/g, '\n').replace(/^\ufeff?sep=.\n/i, '');
  const [{ delimiter, data: rows, errors }] = DELIMITERS.map((each) => parse(text, each))
    .map((each) => ({ ...each, known: bestHeaderIn([...each.data, ...leftColumnsOf(each.data)], columns) }))
    .sort((a, b) => b.known - a.known);
  const grid = { rows, hasDecimalPoints: delimiter === ',' };
  if (errors.length === 0) return grid;
  const { row = 0 } = errors[0];
  const cause = 'a quotation mark is out of place in this row; within a quoted cell, write it twice';
  problems.add(cellOrigin(source, grid, row, rows[row].length - 1), cause);
  return undefined;
}
