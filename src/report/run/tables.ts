import type { LengthRow } from '../../analysis/run/lengths.js';
import type { RunResult } from '../../analysis/run/run.js';
import type { CsvTable } from '../report.js';
import { csvTable, FIGURE_COLUMNS, LABEL_COLUMNS, labelled, type Result, summaryTable } from '../tables.js';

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
