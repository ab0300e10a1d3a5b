import type { LengthRow } from '../../analysis/run/lengths.js';
import type { RunResult } from '../../analysis/run/run.js';
import {
  csvTable,
  FIGURE_COLUMNS,
  LABEL_COLUMNS,
  labelledRows,
  type MatchupResult,
  summaryTable,
} from '../model/csv-tables.js';
import type { CsvTable } from '../model/report.js';

export const roundsTable = (results: readonly (MatchupResult & { lengths: readonly LengthRow[] })[]): CsvTable =>
  csvTable(
    'rounds',
    [...LABEL_COLUMNS, 'outcome', 'winner', 'rounds', ...FIGURE_COLUMNS, 'runs'],
    labelledRows(results, ({ lengths }) => lengths),
  );

export function runTables(results: readonly RunResult[]): CsvTable[] {
  const figureColumns = ['metric', ...FIGURE_COLUMNS, 'runs'] as const;
  const distributionColumns = ['mean', 'p5', 'p25', 'p50', 'p75', 'p95', 'still_going'] as const;
  const optional = [
    csvTable(
      'damage_curve',
      [...LABEL_COLUMNS, 'side', 'round', 'metric', ...distributionColumns],
      labelledRows(results, ({ curves }) => curves),
    ),
    csvTable(
      'abilities',
      [...LABEL_COLUMNS, 'side', 'member', 'ability', ...figureColumns],
      labelledRows(results, ({ abilities }) => abilities),
    ),
    csvTable(
      'steps',
      [...LABEL_COLUMNS, 'step', ...figureColumns],
      labelledRows(results, ({ steps }) => steps),
    ),
  ];
  return [
    summaryTable(results),
    csvTable(
      'combatants',
      [...LABEL_COLUMNS, 'side', 'combatant', ...figureColumns],
      labelledRows(results, ({ combatants }) => combatants),
    ),
    roundsTable(results),
    ...optional.filter(({ rows }) => rows.length > 0),
  ];
}
