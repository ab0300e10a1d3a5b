import { labelOf, type SummaryRow } from '../analysis/summary.js';
import type { Case } from '../scenario/scenario.js';
import type { Cell, CsvTable } from './report.js';

/** What the CSV tables of all commands share. */

export const LABEL_COLUMNS = ['scenario', 'variant', 'system'] as const;
export const FIGURE_COLUMNS = ['value', 'low', 'high'] as const;

/** A table whose columns are the rows' own keys. */
export function csvTable<Key extends string>(
  name: string,
  columns: readonly Key[],
  rows: readonly Record<NoInfer<Key>, Cell>[],
): CsvTable {
  return { name, columns, rows: rows.map((row) => columns.map((column) => row[column])) };
}

export const SUMMARY_COLUMNS = [...LABEL_COLUMNS, 'subject', 'metric', ...FIGURE_COLUMNS, 'runs'] as const;

export const summaryCells = (row: Record<(typeof SUMMARY_COLUMNS)[number], Cell>): Cell[] =>
  SUMMARY_COLUMNS.map((column) => row[column]);

/** `runs` is null for a result that was not sampled. */
export interface Result {
  played: Case;
  runs: number | null;
}

export const labelled = <R extends Result, Row>(results: readonly R[], rows: (result: R) => readonly Row[]) =>
  results.flatMap((result) =>
    rows(result).map((row) => Object.assign(labelOf(result.played), row, { runs: result.runs })),
  );

export const summaryTable = (results: readonly (Result & { summary: readonly SummaryRow[] })[]): CsvTable =>
  csvTable(
    'summary',
    SUMMARY_COLUMNS,
    labelled(results, ({ summary }) => summary),
  );

/** A number goes out as a number, or a minus sign would be escaped as the start of a formula. */
export const valueCells = (values: readonly string[]): (string | number)[] =>
  values.map((value) => (String(Number(value)) === value ? Number(value) : value));
