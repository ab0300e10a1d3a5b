/** The CSV tables of `rank`. */

import { type Ranking, rankResults } from '../../analysis/rank/analyse.js';
import type { CountResult } from '../../analysis/rank/result.js';
import { dataTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../model/data-table.js';
import type { DataTable } from '../model/report.js';
import { fightAt } from './format.js';

const DIFFICULTIES = ['easy', 'tense', 'hard', 'even', 'deadly'] as const;
const RATE_COLUMNS = [
  ['any_death_rate', ({ deathRate }: Partial<Pick<CountResult, 'winRate' | 'deathRate'>>) => deathRate?.value],
  ['win_rate', ({ winRate }: Partial<Pick<CountResult, 'winRate' | 'deathRate'>>) => winRate?.value],
] as const;

export function rankTables(rankings: readonly Ranking[]): DataTable[] {
  const entries = rankResults(rankings).flatMap((result, index) => {
    const { creatures, evenMetric } = rankings[index];
    return result.creatures.map((creature, place) => ({
      ...result,
      ...creature,
      ranked: creatures[place],
      evenMetric,
    }));
  });
  const grades = entries.flatMap((entry) =>
    DIFFICULTIES.map((grade) => {
      const { count, onTheLine, tooFewRuns } = entry[grade];
      const fight = fightAt(entry.ranked, count);
      const stalemate = entry.ranked[grade].isStalemate === true;
      const ofEvenFight = grade === 'even' && { metric: entry.evenMetric.name, ...fight?.evenFigure };
      return {
        ...entry,
        ...fight,
        ...ofEvenFight,
        grade,
        count,
        stalemate,
        on_the_line: onTheLine,
        too_few_runs: tooFewRuns,
      };
    }),
  );
  const fights = entries.flatMap((entry) => entry.fights.map((fight) => ({ ...entry, ...fight })));
  const threats = entries.flatMap((entry) => {
    const { ranked, evenMetric } = entry;
    const aroundBreakEven = ranked.fights.filter(({ count }) => Math.abs(count - ranked.crossings.even + 0.5) < 1);
    const common = { ...entry, metric: evenMetric.name, runs: Math.min(...aroundBreakEven.map(({ runs }) => runs)) };
    return [
      { ...common, measure: 'break_even', ...entry.breakEven },
      ...(entry.threat ? [{ ...common, measure: 'threat', ...entry.threat }] : []),
    ];
  });
  const leading = [...LABEL_COLUMNS, 'creature'] as const;
  const figures = [...FIGURE_COLUMNS, 'runs'] as const;
  return [
    dataTable('rank', grades, [
      ...leading,
      'grade',
      'count',
      'on_the_line',
      'metric',
      ...figures,
      ...RATE_COLUMNS,
      'too_few_runs',
      'stalemate',
    ]),
    dataTable('rank_fights', fights, [...leading, 'count', 'metric', ...figures, ...RATE_COLUMNS]),
    dataTable('threat', threats, [...leading, 'printed', 'outlier', 'metric', 'measure', ...figures]),
  ];
}
