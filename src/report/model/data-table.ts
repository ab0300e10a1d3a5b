/** Declares the tables that are saved as CSV and XLSX. Column names are public and must not change. */

import { type Difference, labelOf } from '../../analysis/metrics/result.js';
import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { DataCell, DataTable } from './report.js';

/** The keys of `Row` whose values can be written in a cell. */
type CellKey<Row> = { [Key in keyof Row & string]-?: Row[Key] extends DataCell ? Key : never }[keyof Row & string];

/** A column is the name of a field of the row, or a name with a function that reads its cell. */
export type Column<Row> = CellKey<Row> | readonly [name: string, read: (row: Row) => DataCell];

export function dataTable<Row>(
  name: string,
  rows: readonly Row[],
  columns: readonly Column<NoInfer<Row>>[],
): DataTable {
  const read = (row: Row, column: Column<Row>): DataCell =>
    typeof column === 'string' ? (row[column] as DataCell) : column[1](row);
  return {
    kind: 'data',
    name,
    columns: columns.map((column) => (typeof column === 'string' ? column : column[0])),
    rows: rows.map((row) => columns.map((column) => read(row, column))),
  };
}

export const hasRows = ({ rows }: DataTable): boolean => rows.length > 0;

// Many tables share these columns.
export const LABEL_COLUMNS = ['scenario', 'variant', 'system'] as const;
export const FIGURE_COLUMNS = ['value', 'low', 'high'] as const;
export const SUMMARY_COLUMNS = [...LABEL_COLUMNS, 'subject', 'metric', ...FIGURE_COLUMNS, 'runs'] as const;
export const BEYOND_NOISE_COLUMN = ['beyond_noise', (row: Partial<Difference>) => row.beyondNoise] as const;

/** `runs` is null for an exact result. */
export interface MatchupResult {
  matchup: Matchup;
  runs: number | null;
}

/** Collects the rows of all results, adding each result's scenario, variant, system and run count. */
export const labelledRows = <Result extends MatchupResult, Row>(
  results: readonly Result[],
  rowsOf: (result: Result) => readonly Row[],
) =>
  results.flatMap((result) =>
    rowsOf(result).map((row) => Object.assign(labelOf(result.matchup), row, { runs: result.runs })),
  );

/** Converts numeric text to a number, because a minus sign in text would be escaped as the start of a formula. */
export const valueCell = (value: string): string | number => (String(Number(value)) === value ? Number(value) : value);

/** Returns one column for each varied path. */
export const pathColumns = (axes: readonly SweepAxis[]) =>
  axes.map(({ path }, axis) => [path, (row: { values: readonly string[] }) => valueCell(row.values[axis])] as const);
