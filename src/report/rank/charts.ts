import { GRADES } from '../../analysis/grades.js';
import type { Ranked, Ranking } from '../../analysis/rank/rank.js';
import { COLOURS, chart, names, quantity, smallPanels, TIP, WIDTH } from '../chart.js';
import type { Chart } from '../report.js';
import { variantInWords } from '../settings.js';
import { figure, metricWords, type Namer, systemTitle } from '../words.js';
import { gradeWords, levelAt, threatWords } from './words.js';

const TICKS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
const GRADE_COLOURS = [COLOURS.grey, COLOURS.green, COLOURS.orange, COLOURS.purple];
const GRADE_SHAPES = ['circle', 'diamond', 'square', 'triangle-up'];
/** Left, below, above and right, so that the numbers of close grades stay apart. */
const NUMBER_PLACES = [{ align: 'right', dx: -8 }, { dy: 13 }, { dy: -12 }, { align: 'left', dx: 8 }];

/** `name` says which ranking it is in a title, and `suffix` in a file's name. */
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

const gradeRows = ({ metric }: Ranking, ranked: Ranked, order: number) =>
  GRADES.flatMap((grade) => {
    const { count } = ranked[grade];
    const level = `${metricWords(metric)} ${figure(metric.metric, levelAt(ranked, count))}`;
    return count === undefined
      ? []
      : { label: ranked.creature, order, grade, count, tip: `${count} × ${ranked.creature}, ${grade}: ${level}` };
  });

function gradesView(rows: readonly { label: string; count: number }[]): object {
  const byGrade = (range: readonly string[]) =>
    names('grade', { scale: { domain: GRADES, range }, legend: { columns: GRADES.length } });
  return {
    height: { step: 38 },
    encoding: {
      y: names('label', { sort: { field: 'order', op: 'min' } }),
      x: quantity('count', 'How many the party faces', logAxis([1, 2, ...rows.map(({ count }) => count)])),
    },
    layer: [
      { mark: { type: 'line', color: '#999', strokeWidth: 2 }, encoding: { detail: { field: 'label' } } },
      {
        mark: { type: 'point', filled: true, size: 90, opacity: 1 },
        encoding: { color: byGrade(GRADE_COLOURS), shape: byGrade(GRADE_SHAPES), tooltip: TIP },
      },
      ...GRADES.map((grade, at) => ({
        transform: [{ filter: { field: 'grade', equal: grade } }],
        mark: { type: 'text', ...NUMBER_PLACES[at] },
        encoding: { text: { field: 'count' } },
      })),
    ],
  };
}

function gradesChart(ranking: Ranking, name: string, suffix: string): Chart {
  const rows = ranking.creatures.flatMap((ranked, order) => gradeRows(ranking, ranked, order));
  return chart(`rank_${suffix}`, `How many make a fight: ${name}`, gradeWords(ranking), rows, {
    width: WIDTH,
    ...gradesView(rows),
  });
}

/** Rankings side by side, in the order of the first. */
export function tiersChart(tiers: readonly Ranking[], nameOf: Namer = ({ variant }) => variantInWords(variant)): Chart {
  const [{ sample, creatures }] = tiers;
  const order = creatures.map(({ creature }) => creature);
  const rows = tiers.flatMap((tier, panelOrder) =>
    tier.creatures
      .flatMap((ranked) => gradeRows(tier, ranked, order.indexOf(ranked.creature)))
      .map((row) => ({ ...row, panel: nameOf(tier.sample), panelOrder, tip: `${nameOf(tier.sample)}: ${row.tip}` })),
  );
  const isOneSystem = tiers.every((tier) => tier.sample.system === sample.system);
  const title = `How many make a fight${isOneSystem ? `: ${systemTitle(sample.system)}` : ''}`;
  return chart(
    `rank_tiers_${sample.system}`,
    title,
    gradeWords(tiers[0]),
    rows,
    smallPanels(tiers.length, {}, { ...gradesView(rows), width: 230 }),
  );
}

function curvesChart({ creatures, metric }: Ranking, name: string, suffix: string): Chart {
  const rows = creatures.flatMap(({ creature, fights }, panelOrder) =>
    fights.map(({ count, level }) => ({
      panel: creature,
      panelOrder,
      count,
      ...level,
      tip: `${count} × ${creature}: ${metricWords(metric)} ${figure(metric.metric, level)}`,
    })),
  );
  const y = (field: string) =>
    quantity(field, null, { scale: { domain: [0, 1], padding: 5 }, axis: { format: '%', values: [0, 0.5, 1] } });
  return chart(
    `rank_fights_${suffix}`,
    `What one more does: ${name}`,
    `The ${metricWords(metric)} against each number that was played, with 95% intervals. ` +
      'Each creature has its own scale of numbers.',
    rows,
    smallPanels(
      creatures.length,
      { scale: { x: 'independent' } },
      {
        height: 80,
        encoding: {
          x: quantity('count', 'How many', {
            axis: { format: 'd', tickMinStep: 1, tickCount: 4, grid: false, labelFlush: false },
            scale: { nice: false, zero: false, padding: 8 },
          }),
          tooltip: TIP,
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
    const tip = `${creature}: printed ${price.value} ${unit}, threat ${threatWords(threat)}`;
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
    const isUsed = (_: string, at: number): boolean => rows.some(({ kind }) => kind === kinds[at]);
    return names('kind', { scale: { domain: kinds.filter(isUsed), range: range.filter(isUsed) } });
  };
  const title = `${unit} for one of them`;
  const x = quantity('value', title, logAxis(rows.map(({ value }) => value)));
  return chart(
    `threat_${suffix}`,
    `Threat beside printed ${unit}: ${name}`,
    `Threat is the ${unit} at which a creature would pay as the others do, with its 95% interval.`,
    rows,
    {
      width: WIDTH - 60,
      height: { step: 24 },
      encoding: { y: names('label', { axis: { grid: true } }) },
      layer: [
        {
          mark: { type: 'point', filled: true, size: 90, opacity: 0.85 },
          encoding: {
            x,
            color: byKind([COLOURS.grey, COLOURS.vermilion, COLOURS.vermilion, COLOURS.vermilion]),
            shape: byKind(['square', 'circle', 'triangle-right', 'triangle-left']),
            tooltip: TIP,
          },
        },
        {
          transform: [{ filter: 'datum.low > 0' }],
          mark: { type: 'rule', strokeWidth: 1.5 },
          encoding: { x: quantity('low', title), x2: { field: 'high' } },
        },
      ],
    },
  );
}
