import type { LengthRow } from '../../analysis/run/lengths.js';
import type { RunResult } from '../../analysis/run/run.js';
import { labelOf, type SummaryRow } from '../../analysis/summary.js';
import type { Case } from '../../scenario/scenario.js';
import { type CsvTable, csvTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../report.js';

export const SUMMARY_COLUMNS = [...LABEL_COLUMNS, 'subject', 'metric', ...FIGURE_COLUMNS, 'runs'] as const;

/** `runs` is null for a result that was not sampled. */
interface Result {
  played: Case;
  runs: number | null;
}

const labelled = <R extends Result, Row>(results: readonly R[], rows: (result: R) => readonly Row[]) =>
  results.flatMap((result) => rows(result).map((row) => ({ ...labelOf(result.played), ...row, runs: result.runs })));

export const summaryTable = (results: readonly (Result & { summary: readonly SummaryRow[] })[]): CsvTable =>
  csvTable(
    'summary',
    SUMMARY_COLUMNS,
    labelled(results, ({ summary }) => summary),
  );

export const roundsTable = (results: readonly (Result & { lengths: readonly LengthRow[] })[]): CsvTable =>
  csvTable(
    'rounds',
    [...LABEL_COLUMNS, 'outcome', 'winner', 'rounds', ...FIGURE_COLUMNS, 'runs'],
    labelled(results, ({ lengths }) => lengths),
  );

export function runTables(results: readonly RunResult[]): CsvTable[] {
  const figures = ['metric', ...FIGURE_COLUMNS, 'runs'] as const;
  const spread = ['mean', 'p5', 'p25', 'p50', 'p75', 'p95', 'still_going'] as const;
  const optional = [
    csvTable(
      'damage_curve',
      [...LABEL_COLUMNS, 'side', 'round', 'metric', ...spread],
      labelled(results, ({ curves }) => curves),
    ),
    csvTable(
      'abilities',
      [...LABEL_COLUMNS, 'side', 'member', 'ability', ...figures],
      labelled(results, ({ abilities }) => abilities),
    ),
    csvTable(
      'steps',
      [...LABEL_COLUMNS, 'step', ...figures],
      labelled(results, ({ steps }) => steps),
    ),
  ];
  return [
    summaryTable(results),
    csvTable(
      'combatants',
      [...LABEL_COLUMNS, 'side', 'combatant', ...figures],
      labelled(results, ({ combatants }) => combatants),
    ),
    roundsTable(results),
    ...optional.filter(({ rows }) => rows.length > 0),
  ];
}
