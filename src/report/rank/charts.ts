import { GRADES } from '../../analysis/metrics/grades.js';
import type { RankedCreature, Ranking } from '../../analysis/rank/rank.js';
import { buildChart, CHART_WIDTH, COLOURS, nominal, quantitative, smallPanels, TOOLTIP } from '../charts/chart.js';
import type { Chart } from '../model/report.js';
import { formatFigure, type MatchupNamer, metricLabel, systemTitle } from '../text/format.js';
import { describeVariant } from '../text/paths.js';
import { explainGrades, formatThreat, metricAtCount } from './format.js';

const TICKS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
const GRADE_COLOURS = [COLOURS.grey, COLOURS.green, COLOURS.orange, COLOURS.purple];
const GRADE_SHAPES = ['circle', 'diamond', 'square', 'triangle-up'];
/** Each grade's label goes on a different side of its point, so that the labels of close grades do not overlap. */
const LABEL_OFFSETS = [{ align: 'right', dx: -8 }, { dy: 13 }, { dy: -12 }, { align: 'left', dx: 8 }];

/** `name` identifies the ranking in chart titles, and `suffix` identifies it in file names. */
export const rankCharts = (ranking: Ranking, name: string, suffix: string): Chart[] => [
  gradesChart(ranking, name, suffix),
  curvesChart(ranking, name, suffix),
  ...(ranking.creatures.every(({ threat }) => threat === undefined) ? [] : [threatChart(ranking, name, suffix)]),
];

function logAxis(values: readonly number[]): object {
  const domain = [Math.min(...values) / 1.4, Math.max(...values) * 1.4];
  return {
    scale: { type: 'log', domain, nice: false },
    axis: { values: TICKS.filter((tick) => tick >= domain[0] && tick <= domain[1]), format: '~f' },
  };
}

const gradeRows = ({ metric }: Ranking, ranked: RankedCreature, order: number) =>
  GRADES.flatMap((grade) => {
    const { count } = ranked[grade];
    const resultText = `${metricLabel(metric)} ${formatFigure(metric.metric, metricAtCount(ranked, count))}`;
    return count === undefined
      ? []
      : { label: ranked.creature, order, grade, count, tip: `${count} × ${ranked.creature}, ${grade}: ${resultText}` };
  });

function gradesView(rows: readonly { label: string; count: number }[]): object {
  const byGrade = (range: readonly string[]) =>
    nominal('grade', { scale: { domain: GRADES, range }, legend: { columns: GRADES.length } });
  return {
    height: { step: 38 },
    encoding: {
      y: nominal('label', { sort: { field: 'order', op: 'min' } }),
      x: quantitative('count', 'How many the party faces', logAxis([1, 2, ...rows.map(({ count }) => count)])),
    },
    layer: [
      { mark: { type: 'line', color: '#999', strokeWidth: 2 }, encoding: { detail: { field: 'label' } } },
      {
        mark: { type: 'point', filled: true, size: 90, opacity: 1 },
        encoding: { color: byGrade(GRADE_COLOURS), shape: byGrade(GRADE_SHAPES), tooltip: TOOLTIP },
      },
      ...GRADES.map((grade, index) => ({
        transform: [{ filter: { field: 'grade', equal: grade } }],
        mark: { type: 'text', ...LABEL_OFFSETS[index] },
        encoding: { text: { field: 'count' } },
      })),
    ],
  };
}

function gradesChart(ranking: Ranking, name: string, suffix: string): Chart {
  const rows = ranking.creatures.flatMap((ranked, order) => gradeRows(ranking, ranked, order));
  return buildChart(`rank_${suffix}`, `How many make a fight: ${name}`, explainGrades(ranking), rows, {
    width: CHART_WIDTH,
    ...gradesView(rows),
  });
}

/** Draws several rankings side by side, with creatures in the order of the first. */
export function tiersChart(
  tiers: readonly Ranking[],
  nameOf: MatchupNamer = ({ variant }) => describeVariant(variant),
): Chart {
  const [{ sampleMatchup, creatures }] = tiers;
  const order = creatures.map(({ creature }) => creature);
  const rows = tiers.flatMap((tier, panelOrder) =>
    tier.creatures
      .flatMap((ranked) => gradeRows(tier, ranked, order.indexOf(ranked.creature)))
      .map((row) => ({
        ...row,
        panel: nameOf(tier.sampleMatchup),
        panelOrder,
        tip: `${nameOf(tier.sampleMatchup)}: ${row.tip}`,
      })),
  );
  const isOneSystem = tiers.every((tier) => tier.sampleMatchup.system === sampleMatchup.system);
  const title = `How many make a fight${isOneSystem ? `: ${systemTitle(sampleMatchup.system)}` : ''}`;
  return buildChart(
    `rank_tiers_${sampleMatchup.system}`,
    title,
    explainGrades(tiers[0]),
    rows,
    smallPanels(tiers.length, {}, { ...gradesView(rows), width: 230 }),
  );
}

function curvesChart({ creatures, metric }: Ranking, name: string, suffix: string): Chart {
  const rows = creatures.flatMap(({ creature, fights }, panelOrder) =>
    fights.map(({ count, result }) => ({
      panel: creature,
      panelOrder,
      count,
      ...result,
      tip: `${count} × ${creature}: ${metricLabel(metric)} ${formatFigure(metric.metric, result)}`,
    })),
  );
  const y = (field: string) =>
    quantitative(field, null, { scale: { domain: [0, 1], padding: 5 }, axis: { format: '%', values: [0, 0.5, 1] } });
  return buildChart(
    `rank_fights_${suffix}`,
    `What one more does: ${name}`,
    `The ${metricLabel(metric)} against each number that was played, with 95% intervals. ` +
      'Each creature has its own scale of numbers.',
    rows,
    smallPanels(
      creatures.length,
      { scale: { x: 'independent' } },
      {
        height: 80,
        encoding: {
          x: quantitative('count', 'How many', {
            axis: { format: 'd', tickMinStep: 1, tickCount: 4, grid: false, labelFlush: false },
            scale: { nice: false, zero: false, padding: 8 },
          }),
          tooltip: TOOLTIP,
        },
        layer: [
          { mark: { type: 'line', point: { color: COLOURS.blue }, color: COLOURS.blue }, encoding: { y: y('value') } },
          { mark: 'rule', encoding: { y: y('low'), y2: { field: 'high' } } },
        ],
      },
    ),
  );
}

function threatChart({ creatures }: Ranking, name: string, suffix: string): Chart {
  const { unit } = creatures[0].price;
  const kinds = [`printed ${unit}`, 'measured threat', 'at least this', 'at most this'];
  const rows = creatures.flatMap(({ creature, price, threat }) => {
    if (threat === undefined) return [];
    const label = `${creature}${threat.outlier ? ` (${threat.outlier})` : ''}`;
    const tip = `${creature}: printed ${price.value} ${unit}, threat ${formatThreat(threat)}`;
    const { value, low, high } = threat;
    const isMeasured = value !== undefined && low > 0 && Number.isFinite(high);
    const measured = isMeasured
      ? { kind: kinds[1], value, low, high }
      : low > 0
        ? { kind: kinds[2], value: low }
        : { kind: kinds[3], value: high };
    return [{ kind: kinds[0], value: price.value }, measured]
      .filter((row) => Number.isFinite(row.value))
      .map((row) => ({ label, tip, ...row }));
  });
  const byKind = (range: readonly string[]) => {
    const isUsed = (_: string, index: number): boolean => rows.some(({ kind }) => kind === kinds[index]);
    return nominal('kind', { scale: { domain: kinds.filter(isUsed), range: range.filter(isUsed) } });
  };
  const title = `${unit} for one of them`;
  const x = quantitative('value', title, logAxis(rows.map(({ value }) => value)));
  return buildChart(
    `threat_${suffix}`,
    `Threat beside printed ${unit}: ${name}`,
    `Threat is the ${unit} at which a creature would pay as the others do, with its 95% interval.`,
    rows,
    {
      width: CHART_WIDTH - 60,
      height: { step: 24 },
      encoding: { y: nominal('label', { axis: { grid: true } }) },
      layer: [
        {
          mark: { type: 'point', filled: true, size: 90, opacity: 0.85 },
          encoding: {
            x,
            color: byKind([COLOURS.grey, COLOURS.vermilion, COLOURS.vermilion, COLOURS.vermilion]),
            shape: byKind(['square', 'circle', 'triangle-right', 'triangle-left']),
            tooltip: TOOLTIP,
          },
        },
        {
          transform: [{ filter: 'datum.low > 0' }],
          mark: { type: 'rule', strokeWidth: 1.5 },
          encoding: { x: quantitative('low', title), x2: { field: 'high' } },
        },
      ],
    },
  );
}
