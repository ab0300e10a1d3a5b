/** The data tables that `run` saves as CSV and XLSX. */

import type { RunResult } from '../../analysis/run/analyse.js';
import {
  dataTable,
  FIGURE_COLUMNS,
  hasRows,
  LABEL_COLUMNS,
  labelledRows,
  type MatchupResult,
  SUMMARY_COLUMNS,
} from '../model/data-table.js';
import type { DataTable } from '../model/report.js';

const METRIC = ['metric', ...FIGURE_COLUMNS, 'runs'] as const;
const DISTRIBUTION = ['mean', 'p5', 'p25', 'p50', 'p75', 'p95', 'still_going'] as const;

export function summaryTable(name: string, results: readonly (MatchupResult & Pick<RunResult, 'summary'>)[]) {
  const rows = labelledRows(results, ({ summary }) => summary);
  return dataTable(name, rows, SUMMARY_COLUMNS);
}

export function roundsTable(results: readonly (MatchupResult & Pick<RunResult, 'lengths'>)[]): DataTable {
  const rows = labelledRows(results, ({ lengths }) => lengths);
  return dataTable('rounds', rows, [...LABEL_COLUMNS, 'outcome', 'winner', 'rounds', ...FIGURE_COLUMNS, 'runs']);
}

export function runTables(results: readonly RunResult[]): DataTable[] {
  const combatants = labelledRows(results, (result) => result.combatants);
  const curves = labelledRows(results, (result) => result.curves);
  const abilities = labelledRows(results, (result) => result.abilities);
  const steps = labelledRows(results, (result) => result.steps);
  const optional = [
    dataTable('damage_curve', curves, [...LABEL_COLUMNS, 'side', 'round', 'metric', ...DISTRIBUTION]),
    dataTable('abilities', abilities, [...LABEL_COLUMNS, 'side', 'member', 'ability', ...METRIC]),
    dataTable('steps', steps, [...LABEL_COLUMNS, 'step', ...METRIC]),
  ];
  return [
    summaryTable('summary', results),
    dataTable('combatants', combatants, [...LABEL_COLUMNS, 'side', 'combatant', ...METRIC]),
    roundsTable(results),
    ...optional.filter(hasRows),
  ];
}
