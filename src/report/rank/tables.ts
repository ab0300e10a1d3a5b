import { GRADES } from '../../analysis/metrics/grades.js';
import { labelOf } from '../../analysis/metrics/summary.js';
import type { RankedCreature, Ranking } from '../../analysis/rank/rank.js';
import { csvTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../model/csv-tables.js';
import type { CsvTable } from '../model/report.js';
import { metricAtCount } from './format.js';

/** Zero and infinity only mean that a value is outside the searched range, so they are exported as null. */
const measuredOrNull = (value: number | undefined): number | null => (value && Number.isFinite(value) ? value : null);
const measuredInterval = ({ value, low, high }: { value?: number; low: number; high: number }) => ({
  value: measuredOrNull(value),
  low: measuredOrNull(low),
  high: measuredOrNull(high),
});
const breakEvenInterval = ({ breakEven: { value, low, high }, maxCount }: RankedCreature) =>
  measuredInterval({ value, low: Math.min(low, maxCount), high: Math.max(high, 1) });

export function rankTables(rankings: readonly Ranking[]): CsvTable[] {
  const entries = rankings.flatMap(({ sampleMatchup, metric, runs, creatures }) =>
    creatures.map((ranked) => ({
      ranked,
      row: { ...labelOf(sampleMatchup), creature: ranked.creature, metric: metric.name, runs },
    })),
  );
  const leadingColumns = [...LABEL_COLUMNS, 'creature'] as const;
  const grades = entries.flatMap(({ ranked, row }) =>
    GRADES.map((grade) => {
      const { count, isBorderline } = ranked[grade];
      const estimate = metricAtCount(ranked, count);
      const runs = ranked.fights.find((fight) => fight.count === count)?.runs ?? row.runs;
      return {
        ...row,
        runs,
        grade,
        count,
        on_the_line: isBorderline,
        value: estimate?.value,
        low: estimate?.low,
        high: estimate?.high,
      };
    }),
  );
  const fights = entries.flatMap(({ ranked, row }) =>
    ranked.fights.map(({ count, runs, result }) => ({ ...row, count, runs, ...result })),
  );
  const threats = entries.flatMap(({ ranked, row }) => {
    const { price, threat } = ranked;
    const pricedRow = { ...row, printed: price.measuresThreat ? price.value : null, outlier: threat?.outlier };
    return [
      { ...pricedRow, measure: 'break_even', ...breakEvenInterval(ranked) },
      ...(threat ? [{ ...pricedRow, measure: 'threat', ...measuredInterval(threat) }] : []),
    ];
  });
  return [
    csvTable('rank', [...leadingColumns, 'grade', 'count', 'on_the_line', 'metric', ...FIGURE_COLUMNS, 'runs'], grades),
    csvTable('rank_fights', [...leadingColumns, 'count', 'metric', ...FIGURE_COLUMNS, 'runs'], fights),
    csvTable(
      'threat',
      [...leadingColumns, 'printed', 'outlier', 'metric', 'measure', ...FIGURE_COLUMNS, 'runs'],
      threats,
    ),
  ];
}

export const rankJson = ({ sampleMatchup, metric, runs, creatures, leftOut }: Ranking) => ({
  ...labelOf(sampleMatchup),
  metric: metric.name,
  runs,
  seed: sampleMatchup.seed,
  creatures: creatures.map((ranked) => ({
    creature: ranked.creature,
    ...Object.fromEntries(
      GRADES.map((grade) => {
        const { count = null, isBorderline } = ranked[grade];
        return [grade, { count, onTheLine: isBorderline }];
      }),
    ),
    breakEven: breakEvenInterval(ranked),
    stalemate: ranked.stalemate ?? null,
    printed: ranked.price.measuresThreat ? ranked.price.value : null,
    threat: ranked.threat ? measuredInterval(ranked.threat) : null,
    outlier: ranked.threat?.outlier ?? null,
    fights: ranked.fights.map(({ count, runs, result }) => ({ count, runs, ...result })),
  })),
  leftOut,
});
