/** The CSV and XLSX tables of `rank`. */

import { GRADES } from '../../analysis/metrics/grades.js';
import type { RankResult } from '../../analysis/rank/result.js';
import { dataTable, FIGURE, LABEL } from '../model/data-table.js';
import type { DataTable } from '../model/report.js';

const LEADING = [...LABEL, 'creature'] as const;

export function rankTables(rankings: readonly RankResult[]): DataTable[] {
  const entries = rankings.flatMap((ranking) => ranking.creatures.map((creature) => ({ ...ranking, ...creature })));
  const grades = entries.flatMap((entry) =>
    GRADES.map((grade) => {
      const { count, onTheLine } = entry[grade];
      return { ...entry, ...entry.fights.find((fight) => fight.count === count), grade, count, on_the_line: onTheLine };
    }),
  );
  const fights = entries.flatMap((entry) => entry.fights.map((fight) => ({ ...entry, ...fight })));
  const threats = entries.flatMap((entry) => [
    { ...entry, measure: 'break_even', ...entry.breakEven },
    ...(entry.threat ? [{ ...entry, measure: 'threat', ...entry.threat }] : []),
  ]);
  return [
    dataTable('rank', grades, [...LEADING, 'grade', 'count', 'on_the_line', 'metric', ...FIGURE, 'runs']),
    dataTable('rank_fights', fights, [...LEADING, 'count', 'metric', ...FIGURE, 'runs']),
    dataTable('threat', threats, [...LEADING, 'printed', 'outlier', 'metric', 'measure', ...FIGURE, 'runs']),
  ];
}
