import { labelOf, type SummaryRow } from '../../analysis/metrics/summary.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { CsvCell, CsvTable } from './report.js';

/** Columns and helpers that the CSV tables of all commands share. Column names are public and must not change. */

export const LABEL_COLUMNS = ['scenario', 'variant', 'system'] as const;
export const FIGURE_COLUMNS = ['value', 'low', 'high'] as const;

/** Builds a table by reading each column's name as a key of each row. */
export function csvTable<Key extends string>(
  name: string,
  columns: readonly Key[],
  rows: readonly Record<NoInfer<Key>, CsvCell>[],
): CsvTable {
  return { name, columns, rows: rows.map((row) => columns.map((column) => row[column])) };
}

export const SUMMARY_COLUMNS = [...LABEL_COLUMNS, 'subject', 'metric', ...FIGURE_COLUMNS, 'runs'] as const;

export const summaryCells = (row: Record<(typeof SUMMARY_COLUMNS)[number], CsvCell>): CsvCell[] =>
  SUMMARY_COLUMNS.map((column) => row[column]);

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

export const summaryTable = (results: readonly (MatchupResult & { summary: readonly SummaryRow[] })[]): CsvTable =>
  csvTable(
    'summary',
    SUMMARY_COLUMNS,
    labelledRows(results, ({ summary }) => summary),
  );

/** Converts numeric text to numbers, because a minus sign in text would be escaped as the start of a formula. */
export const valueCells = (values: readonly string[]): (string | number)[] =>
  values.map((value) => (String(Number(value)) === value ? Number(value) : value));
