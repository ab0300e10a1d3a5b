import { figureOf } from '../../analysis/metrics/result.js';
import type { RankedCreature, Ranking } from '../../analysis/rank/analyse.js';
import { GRADES, type Grade } from '../../scenario/grade-scale.js';
import {
  buildChart,
  CHART_WIDTH,
  COLOURS,
  chartOfFirst,
  nominal,
  quantitative,
  smallPanels,
  TOOLTIP,
} from '../charts/chart.js';
import {
  type Category,
  CONNECTING_LINE,
  categoriesIn,
  categoryPoints,
  categoryText,
  intervalRule,
} from '../charts/marks.js';
import type { Chart } from '../model/report.js';
import { sentences, systemTitle } from '../text/format.js';
import { metricLabel } from '../text/metrics.js';
import type { MatchupNamer } from '../text/names.js';
import { describeResult, explainGrades, fightAt, formatThreat, isMeasured } from './format.js';

const TICKS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
const LOG_AXIS_MARGIN = 1.4;
/** Vega needs over half a megabyte for each panel with its own axis. */
const MAX_CURVES = 60;
/** Each grade's count is printed on a different side of its point, so that those of close grades do not overlap. */
const GRADE_STYLES: Record<Grade, Category & { offset: object }> = {
  easy: { label: 'easy', colour: COLOURS.grey, shape: 'circle', offset: { align: 'right', dx: -8 } },
  tense: { label: 'tense', colour: COLOURS.green, shape: 'diamond', offset: { dy: 13 } },
  hard: { label: 'hard', colour: COLOURS.orange, shape: 'square', offset: { dy: -12 } },
  deadly: { label: 'deadly', colour: COLOURS.purple, shape: 'triangle-up', offset: { align: 'left', dx: 8 } },
};

export interface RankCharts {
  grades: Chart;
  curves: Chart;
  threat?: Chart;
}

/** `name` identifies the ranking in chart titles, and `suffix` identifies it in file names. */
export function rankCharts(ranking: Ranking, name: string, suffix: string): RankCharts {
  const rows = ranking.creatures.flatMap((ranked, order) => gradeRows(ranking, ranked, order));
  const view = { width: CHART_WIDTH, ...gradesView(rows) };
  return {
    grades: buildChart(`rank_${suffix}`, `How many make a fight: ${name}`, explainGrades(ranking), rows, view),
    curves: chartOfFirst(MAX_CURVES, ranking.creatures, (creatures, note) =>
      curvesChart({ ...ranking, creatures }, name, suffix, note),
    ),
    ...(ranking.creatures.some(({ threat }) => threat) && { threat: threatChart(ranking, name, suffix) }),
  };
}

function logAxis(values: readonly number[]): object {
  const domain = [Math.min(...values) / LOG_AXIS_MARGIN, Math.max(...values) * LOG_AXIS_MARGIN];
  return {
    scale: { type: 'log', domain, nice: false },
    axis: { values: TICKS.filter((tick) => tick >= domain[0] && tick <= domain[1]), format: '~f' },
  };
}

const gradeRows = (ranking: Ranking, ranked: RankedCreature, order: number) =>
  GRADES.flatMap((grade) => {
    const fight = fightAt(ranked, ranked[grade].count);
    if (fight === undefined) return [];
    const { count } = fight;
    const tip = `${count} × ${ranked.creature}, ${grade}: ${describeResult(ranking, fight)}`;
    return { label: ranked.creature, order, group: GRADE_STYLES[grade].label, count, tip };
  });

function gradesView(rows: readonly { count: number }[]): object {
  const styles = Object.values(GRADE_STYLES);
  return {
    height: { step: 38 },
    encoding: {
      y: nominal('label', { sort: { field: 'order', op: 'min' } }),
      x: quantitative('count', 'How many the party faces', logAxis([1, 2, ...rows.map(({ count }) => count)])),
    },
    layer: [
      CONNECTING_LINE,
      categoryPoints(styles, {}, { legend: { columns: styles.length, orient: 'top' } }),
      ...styles.map((style) => categoryText(style, style.offset, { text: { field: 'count' } })),
    ],
  };
}

/** Draws several rankings side by side, with creatures in the order of the first. */
export function tiersChart(tiers: readonly Ranking[], nameOf: MatchupNamer, note = ''): Chart {
  const { system } = tiers[0].matchup;
  const order = tiers[0].creatures.map(({ creature }) => creature);
  const rows = tiers.flatMap((tier, panelOrder) => {
    const panel = nameOf(tier.matchup);
    return tier.creatures
      .flatMap((ranked) => gradeRows(tier, ranked, order.indexOf(ranked.creature)))
      .map((row) => ({ ...row, panel, panelOrder, tip: `${panel}: ${row.tip}` }));
  });
  const isOneSystem = tiers.every(({ matchup }) => matchup.system === system);
  const title = `How many make a fight${isOneSystem ? `: ${systemTitle(system)}` : ''}`;
  const view = smallPanels(tiers.length, {}, { ...gradesView(rows), width: 230 });
  return buildChart(`rank_tiers_${system}`, title, sentences(explainGrades(...tiers), note), rows, view);
}

/** Draws the metric against the number of foes, with one panel for each creature. */
function curvesChart(ranking: Ranking, name: string, suffix: string, note: string): Chart {
  const rows = ranking.creatures.flatMap(({ creature: panel, fights }, panelOrder) =>
    fights.map((fight) => {
      const { count } = fight;
      const tip = `${count} × ${panel}: ${describeResult(ranking, fight)}`;
      return { panel, panelOrder, count, ...figureOf(fight), tip };
    }),
  );
  const x = quantitative('count', 'How many', {
    axis: { format: 'd', tickMinStep: 1, tickCount: 4, grid: false, labelFlush: false },
    scale: { nice: false, zero: false, padding: 8 },
  });
  const y = quantitative('value', null, {
    scale: { domain: [0, 1], padding: 5 },
    axis: { format: '%', values: [0, 0.5, 1] },
  });
  const line = { mark: { type: 'line', point: { color: COLOURS.blue }, color: COLOURS.blue }, encoding: { y } };
  const panel = { height: 80, encoding: { x, tooltip: TOOLTIP }, layer: [line, intervalRule(null, 'y')] };
  const subtitle = sentences(
    `The ${metricLabel(ranking.metric)} against each number that was played, with 95% intervals.`,
    'Each creature has its own scale of numbers.',
    note,
  );
  const view = smallPanels(ranking.creatures.length, { scale: { x: 'independent' } }, panel);
  return buildChart(`rank_fights_${suffix}`, `What one more does: ${name}`, subtitle, rows, view);
}

/** Draws each creature's printed price beside its measured threat, or beside the one bound that is known. */
function threatChart({ creatures }: Ranking, name: string, suffix: string): Chart {
  const { unit } = creatures[0].price;
  const kinds = {
    printed: { label: `printed ${unit}`, colour: COLOURS.grey, shape: 'square' },
    measured: { label: 'measured threat', colour: COLOURS.vermilion, shape: 'circle' },
    atLeast: { label: 'at least this', colour: COLOURS.vermilion, shape: 'triangle-right' },
    atMost: { label: 'at most this', colour: COLOURS.vermilion, shape: 'triangle-left' },
  };
  const rows = creatures.flatMap(({ creature, price, threat }) => {
    if (threat === undefined) return [];
    const label = `${creature}${threat.outlier ? ` (${threat.outlier})` : ''}`;
    const tip = `${creature}: printed ${price.value} ${unit}, threat ${formatThreat(threat)}`;
    const { low, high } = threat;
    const bound = low > 0 ? { group: kinds.atLeast.label, value: low } : { group: kinds.atMost.label, value: high };
    const found = isMeasured(threat) ? { group: kinds.measured.label, value: threat.value, low, high } : bound;
    return [{ group: kinds.printed.label, value: price.value }, found]
      .filter(({ value }) => Number.isFinite(value))
      .map((row) => ({ label, tip, ...row }));
  });
  const title = `${unit} for one of them`;
  const x = quantitative('value', title, logAxis(rows.map(({ value }) => value)));
  const view = {
    width: CHART_WIDTH - 60,
    height: { step: 24 },
    encoding: { y: nominal('label', { axis: { grid: true } }) },
    layer: [
      categoryPoints(categoriesIn(rows, kinds), { x }),
      { transform: [{ filter: 'datum.low > 0' }], ...intervalRule(title) },
    ],
  };
  const subtitle = `Threat is the ${unit} at which a creature would pay as the others do, with its 95% interval.`;
  return buildChart(`threat_${suffix}`, `Threat beside printed ${unit}: ${name}`, subtitle, rows, view);
}
