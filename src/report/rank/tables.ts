import { GRADES } from '../../analysis/grades.js';
import type { Ranked, Ranking } from '../../analysis/rank/rank.js';
import { labelOf } from '../../analysis/summary.js';
import type { CsvTable } from '../report.js';
import { csvTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../tables.js';
import { levelAt } from './words.js';

/** Leaves empty what is only known to be out of range. */
const inRange = (value: number | undefined): number | null => (value && Number.isFinite(value) ? value : null);
const bounded = ({ value, low, high }: { value?: number; low: number; high: number }) => ({
  value: inRange(value),
  low: inRange(low),
  high: inRange(high),
});
const breakEvenOf = ({ breakEven: { value, low, high }, most }: Ranked) =>
  bounded({ value, low: Math.min(low, most), high: Math.max(high, 1) });

export function rankTables(rankings: readonly Ranking[]): CsvTable[] {
  const all = rankings.flatMap(({ sample, metric, runs, creatures }) =>
    creatures.map((ranked) => ({
      ranked,
      row: { ...labelOf(sample), creature: ranked.creature, metric: metric.name, runs },
    })),
  );
  const start = [...LABEL_COLUMNS, 'creature'] as const;
  const grades = all.flatMap(({ ranked, row }) =>
    GRADES.map((grade) => {
      const { count, isClose } = ranked[grade];
      const level = levelAt(ranked, count);
      const runs = ranked.fights.find((fight) => fight.count === count)?.runs ?? row.runs;
      return {
        ...row,
        runs,
        grade,
        count,
        on_the_line: isClose,
        value: level?.value,
        low: level?.low,
        high: level?.high,
      };
    }),
  );
  const fights = all.flatMap(({ ranked, row }) =>
    ranked.fights.map(({ count, runs, level }) => ({ ...row, count, runs, ...level })),
  );
  const threats = all.flatMap(({ ranked, row }) => {
    const { price, threat } = ranked;
    const priced = { ...row, printed: price.measuresThreat ? price.value : null, outlier: threat?.outlier };
    return [
      { ...priced, measure: 'break_even', ...breakEvenOf(ranked) },
      ...(threat ? [{ ...priced, measure: 'threat', ...bounded(threat) }] : []),
    ];
  });
  return [
    csvTable('rank', [...start, 'grade', 'count', 'on_the_line', 'metric', ...FIGURE_COLUMNS, 'runs'], grades),
    csvTable('rank_fights', [...start, 'count', 'metric', ...FIGURE_COLUMNS, 'runs'], fights),
    csvTable('threat', [...start, 'printed', 'outlier', 'metric', 'measure', ...FIGURE_COLUMNS, 'runs'], threats),
  ];
}

export const rankJson = ({ sample, metric, runs, creatures, leftOut }: Ranking) => ({
  ...labelOf(sample),
  metric: metric.name,
  runs,
  seed: sample.seed,
  creatures: creatures.map((ranked) => ({
    creature: ranked.creature,
    ...Object.fromEntries(
      GRADES.map((grade) => {
        const { count = null, isClose } = ranked[grade];
        return [grade, { count, onTheLine: isClose }];
      }),
    ),
    breakEven: breakEvenOf(ranked),
    stalemate: ranked.stalemate ?? null,
    printed: ranked.price.measuresThreat ? ranked.price.value : null,
    threat: ranked.threat ? bounded(ranked.threat) : null,
    outlier: ranked.threat?.outlier ?? null,
    fights: ranked.fights.map(({ count, runs, level }) => ({ count, runs, ...level })),
  })),
  leftOut,
});
