import type { TopLevelSpec } from 'vega-lite';
import { printable } from '../exporters/printable.js';
import type { Chart } from '../model/report.js';

/**
 * Vega-Lite building blocks that all charts share. Field names are fixed, and users' text goes only into values and
 * titles, because Vega-Lite reads a dot in a field name as a path.
 */

/** The Okabe–Ito palette, which colour-blind readers can tell apart. */
export const COLOURS = {
  blue: '#0072b2',
  vermilion: '#d55e00',
  green: '#009e73',
  orange: '#e69f00',
  sky: '#56b4e9',
  purple: '#cc79a7',
  grey: '#8c8c8c',
};
export const PALETTE = Object.values(COLOURS);
/** Colours for series that are not sides. Blue is reserved for the party, and vermilion for the foes. */
const NEUTRAL_COLOURS = [COLOURS.green, COLOURS.orange, COLOURS.purple, COLOURS.grey, '#8a6bd6', '#a39b00'];
const DASHES = [
  [1, 0],
  [6, 3],
  [2, 2],
  [8, 3, 2, 3],
];
export const CHART_WIDTH = 460;
/** Charts by round stop once less than this fraction of fights is still going. Tables include every round. */
export const TAIL_CUTOFF = 0.005;
const WRAP_LENGTH = 78;
const MAX_LABEL_WIDTH = 260;

export const CHART_CONFIG = {
  font: 'Helvetica, Arial, DejaVu Sans, sans-serif',
  padding: 14,
  view: { stroke: null },
  title: { anchor: 'start', fontSize: 16, subtitleFontSize: 12, subtitleColor: '#555', subtitlePadding: 6, offset: 14 },
  axis: {
    labelFontSize: 12,
    titleFontSize: 12,
    titleFontWeight: 'normal',
    titlePadding: 8,
    gridColor: '#e6e6e6',
    domainColor: '#999',
    tickColor: '#999',
    labelLimit: MAX_LABEL_WIDTH,
    maxExtent: MAX_LABEL_WIDTH + 20,
  },
  axisBand: { ticks: false, labelPadding: 6 },
  legend: {
    orient: 'bottom',
    labelFontSize: 12,
    titleFontSize: 12,
    titleFontWeight: 'normal',
    labelLimit: MAX_LABEL_WIDTH,
    columns: 3,
  },
  header: { labelFontSize: 13, labelFontWeight: 'bold', labelAnchor: 'start', labelLimit: 400, title: null },
  facet: { spacing: 26 },
  text: { fontSize: 12, color: '#222' },
  rule: { color: '#222' },
  range: { category: PALETTE },
};

export const wrapText = (text: string, length: number): string[] =>
  text.match(new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S{${length}}`, 'gu')) ?? [];

/**
 * A JSON replacer that makes strings safe for Vega. Vega uses values as keys of plain objects, so a name such as
 * `constructor` gets a zero-width joiner to keep it from clashing with `Object.prototype`.
 */
function sanitiseForVega(_key: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return value in Object.prototype ? `${value}\u200d` : printable(value);
}

/** Builds a chart with its data inline. `body` is a Vega-Lite view: a mark, layers or a facet. */
export function buildChart(
  name: string,
  title: string,
  subtitle: string,
  values: readonly object[],
  body: object,
): Chart {
  const spec = {
    $schema: 'https://vega.github.io/schema/vega-lite/v6.json',
    description: `${title}. ${subtitle}`,
    title: { text: wrapText(title, (WRAP_LENGTH * 0.75) | 0), subtitle: wrapText(subtitle, WRAP_LENGTH) },
    background: 'white',
    ...body,
    config: CHART_CONFIG,
    data: { values },
  };
  return { name, spec: JSON.parse(JSON.stringify(spec, sanitiseForVega)) as TopLevelSpec };
}

/** Draws at most `max` results, and adds a line to the subtitle if any were left out. */
export function chartOfFirst<T>(max: number, results: readonly T[], draw: (shown: readonly T[]) => Chart): Chart {
  const chart = draw(results.slice(0, max));
  if (results.length > max)
    (chart.spec.title as { subtitle: string[] }).subtitle.push(`It shows ${max} of ${results.length} results.`);
  return chart;
}

/** Swaps backslashes and quotes for look-alikes, because Vega-Lite puts axis titles into an expression unescaped. */
export const escapeAxisTitle = (text: string): string => text.replaceAll('\\', '∖').replaceAll('"', '”');

export const quantitative = (field: string, title: string | null, overrides: object = {}) => ({
  field,
  type: 'quantitative',
  title: title && escapeAxisTitle(title),
  ...overrides,
});

/** Encodes a categorical field, keeping the order of the data. */
export const nominal = (field: string, overrides: object = {}) => ({
  field,
  type: 'nominal',
  sort: null,
  title: null,
  ...overrides,
});

export const PERCENT_AXIS = { axis: { format: '~%', tickCount: 5 } };
export const FULL_PERCENT_AXIS = { ...PERCENT_AXIS, scale: { domain: [0, 1] } };
export const ROUND_AXIS = {
  axis: { format: 'd', tickMinStep: 1, tickCount: 8, grid: false, labelFlush: false },
  scale: { nice: false, zero: false },
};

/** Shows each row's `tip` field as its tooltip. */
export const TOOLTIP = { field: 'tip', type: 'nominal' };

/** Facets by each row's `panel` field, sorted by `panelOrder`. */
const PANEL_FACET = { field: 'panel', type: 'nominal', sort: { field: 'panelOrder', op: 'min' }, title: null };

/** Lays out `view` as small multiples, or as one wide view if there is only one panel. */
export function panels(
  panelCount: number,
  view: object,
  independentScales: readonly ('x' | 'y')[],
  height: number | object = 220,
  columns = 2,
): object {
  if (panelCount <= 1) return { width: CHART_WIDTH, height, ...view };
  return {
    facet: PANEL_FACET,
    columns,
    spec: { width: columns === 1 ? CHART_WIDTH : 290, height, ...view },
    resolve: {
      scale: Object.fromEntries(independentScales.map((channel) => [channel, 'independent'])),
      axis: { x: 'independent', y: 'independent' },
    },
  };
}

/** Lays out many small panels, three or four to a row. */
export function smallPanels(panelCount: number, resolve: object, view: object): object {
  const columns = panelCount > 6 ? 4 : 3;
  return {
    facet: PANEL_FACET,
    columns,
    spacing: 16,
    resolve,
    spec: { width: Math.floor((CHART_WIDTH + 60) / columns), ...view },
  };
}

/**
 * Draws horizontal bars with confidence intervals. Rows need `label`, `value`, `low`, `high` and `tip`. An optional
 * `group` draws coloured bars side by side, and an optional `text` is printed beside the bar.
 */
export function barsWithIntervals(
  title: string,
  axis: object,
  groups: readonly string[] = [],
  colours = PALETTE,
): object {
  const isGrouped = groups.length > 1;
  return {
    transform: [{ calculate: 'max(datum.high, 0)', as: 'end' }],
    encoding: {
      y: nominal('label'),
      ...(isGrouped && { yOffset: nominal('group', { scale: { domain: groups } }) }),
      tooltip: TOOLTIP,
    },
    layer: [
      {
        mark: { type: 'bar', color: colours[0] },
        encoding: {
          x: quantitative('value', title, { ...axis, stack: null }),
          ...(isGrouped && { color: nominal('group', { scale: { domain: groups, range: colours } }) }),
        },
      },
      { mark: { type: 'rule', strokeWidth: 1.5 }, encoding: { x: quantitative('low', title), x2: { field: 'high' } } },
      {
        mark: { type: 'text', align: 'left', dx: 5 },
        encoding: { x: quantitative('end', title), text: { field: 'text' } },
      },
    ],
  };
}

/** Gives each series a colour and a dash pattern under one legend, so that a greyscale print is still readable. */
export function seriesStyle(series: readonly string[], colours = PALETTE): { color: object; strokeDash: object } {
  const symbol = { symbolType: 'stroke', symbolSize: 900, symbolOpacity: 1, symbolStrokeWidth: 2.5 };
  const legend = series.length > 1 ? symbol : null;
  return {
    color: nominal('series', { scale: { domain: series, range: colours }, legend }),
    strokeDash: nominal('series', { scale: { domain: series, range: DASHES }, legend }),
  };
}

/** Shades the area between two fields in the colour of its series. */
export const bandLayer = (
  from: object,
  to: string,
  series: readonly string[],
  opacity: number,
  colours = PALETTE,
): object => ({
  mark: { type: 'area', opacity },
  encoding: { y: from, y2: { field: to }, color: seriesStyle(series, colours).color },
});

/**
 * Draws lines with confidence bands. Rows need `series`, `value`, `low`, `high` and `tip`. With `limits`, each row's
 * `min` and `max` are drawn as dotted lines.
 */
export function linesWithBands(
  x: object,
  title: string,
  axis: object,
  series: readonly string[],
  { points = false, limits = false } = {},
): object {
  const style = seriesStyle(series, NEUTRAL_COLOURS);
  const y = quantitative('value', title, axis);
  const dots = { type: 'point', filled: true, size: 36, opacity: points ? 1 : 0 };
  return {
    layer: [
      {
        encoding: { x, tooltip: TOOLTIP },
        layer: [
          { mark: { type: 'line', strokeWidth: 2 }, encoding: { y, ...style } },
          bandLayer(quantitative('low', title), 'high', series, series.length > 2 ? 0.12 : 0.25, NEUTRAL_COLOURS),
          { mark: dots, encoding: { y, color: style.color } },
        ],
      },
      ...(limits ? ['min', 'max'] : []).map((field) => ({
        transform: [{ filter: { field, valid: true } }],
        mark: { type: 'rule', strokeDash: [2, 3] },
        encoding: { y: quantitative(field, title) },
      })),
    ],
  };
}
