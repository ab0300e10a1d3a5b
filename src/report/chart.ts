import type { TopLevelSpec } from 'vega-lite';
import { printable } from './formats/printable.js';
import type { Chart } from './report.js';

/**
 * What all charts share. Field names are fixed, and users' text goes only into values and titles:
 * Vega-Lite reads a dot in a field name as a path.
 */

/** Okabe and Ito's colours, which the colour-blind can tell apart. */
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
/** For lines that are not sides: blue is the party's, and vermilion the foes'. */
const NO_SIDE = [COLOURS.green, COLOURS.orange, COLOURS.purple, COLOURS.grey, '#8a6bd6', '#a39b00'];
const DASHES = [
  [1, 0],
  [6, 3],
  [2, 2],
  [8, 3, 2, 3],
];
export const WIDTH = 460;
/** Charts stop where all but this share of fights is over; the tables go on. */
export const RARE = 0.005;
const LINE_LENGTH = 78;
const LONGEST_LABEL = 260;

export const CONFIG = {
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
    labelLimit: LONGEST_LABEL,
    maxExtent: LONGEST_LABEL + 20,
  },
  axisBand: { ticks: false, labelPadding: 6 },
  legend: {
    orient: 'bottom',
    labelFontSize: 12,
    titleFontSize: 12,
    titleFontWeight: 'normal',
    labelLimit: LONGEST_LABEL,
    columns: 3,
  },
  header: { labelFontSize: 13, labelFontWeight: 'bold', labelAnchor: 'start', labelLimit: 400, title: null },
  facet: { spacing: 26 },
  text: { fontSize: 12, color: '#222' },
  rule: { color: '#222' },
  range: { category: PALETTE },
};

export const wrap = (text: string, length: number): string[] =>
  text.match(new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S{${length}}`, 'gu')) ?? [];

/** Vega keeps values as the keys of plain objects, where `constructor` is taken; a joiner of no width frees it. */
function harmless(_key: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return value in Object.prototype ? `${value}\u200d` : printable(value);
}

/** A self-contained chart. `body` is a Vega-Lite view: a mark, layers or a facet. */
export function chart(name: string, title: string, subtitle: string, values: readonly object[], body: object): Chart {
  const spec = {
    $schema: 'https://vega.github.io/schema/vega-lite/v6.json',
    description: `${title}. ${subtitle}`,
    title: { text: wrap(title, (LINE_LENGTH * 0.75) | 0), subtitle: wrap(subtitle, LINE_LENGTH) },
    background: 'white',
    ...body,
    config: CONFIG,
    data: { values },
  };
  return { name, spec: JSON.parse(JSON.stringify(spec, harmless)) as TopLevelSpec };
}

/** A chart of no more than `most` results, which says so if it leaves any out. */
export function chartOfFirst<T>(most: number, results: readonly T[], draw: (some: readonly T[]) => Chart): Chart {
  const drawn = draw(results.slice(0, most));
  if (results.length > most)
    (drawn.spec.title as { subtitle: string[] }).subtitle.push(`It shows ${most} of ${results.length} results.`);
  return drawn;
}

/** An axis's title: Vega-Lite puts it into an expression, where a backslash or a quote would act. */
export const axisTitle = (text: string): string => text.replaceAll('\\', '∖').replaceAll('"', '”');

export const quantity = (field: string, title: string | null, more: object = {}) => ({
  field,
  type: 'quantitative',
  title: title && axisTitle(title),
  ...more,
});

/** Names in the order of the data. */
export const names = (field: string, more: object = {}) => ({
  field,
  type: 'nominal',
  sort: null,
  title: null,
  ...more,
});

export const PERCENT_AXIS = { axis: { format: '~%', tickCount: 5 } };
export const WHOLE_SHARE = { ...PERCENT_AXIS, scale: { domain: [0, 1] } };
export const ROUND_AXIS = {
  axis: { format: 'd', tickMinStep: 1, tickCount: 8, grid: false, labelFlush: false },
  scale: { nice: false, zero: false },
};

/** Each row's `tip` is its tooltip. */
export const TIP = { field: 'tip', type: 'nominal' };

/** A facet by the rows' `panel` and `panelOrder`. */
const BY_PANEL = { field: 'panel', type: 'nominal', sort: { field: 'panelOrder', op: 'min' }, title: null };

/** Small multiples, or one wide view if there is one panel. */
export function panels(
  count: number,
  view: object,
  independent: readonly ('x' | 'y')[],
  height: number | object = 220,
  columns = 2,
): object {
  if (count <= 1) return { width: WIDTH, height, ...view };
  return {
    facet: BY_PANEL,
    columns,
    spec: { width: columns === 1 ? WIDTH : 290, height, ...view },
    resolve: {
      scale: Object.fromEntries(independent.map((channel) => [channel, 'independent'])),
      axis: { x: 'independent', y: 'independent' },
    },
  };
}

/** Many small panels, three or four to a row. */
export function smallPanels(count: number, resolve: object, view: object): object {
  const columns = count > 6 ? 4 : 3;
  return {
    facet: BY_PANEL,
    columns,
    spacing: 16,
    resolve,
    spec: { width: Math.floor((WIDTH + 60) / columns), ...view },
  };
}

/**
 * Horizontal bars with their intervals. Rows have `label`, `value`, `low`, `high` and `tip`; with `group` they
 * are drawn side by side in colours, and with `text` that is written beside them.
 */
export function barsWithIntervals(
  title: string,
  axis: object,
  groups: readonly string[] = [],
  colours = PALETTE,
): object {
  const grouped = groups.length > 1;
  return {
    transform: [{ calculate: 'max(datum.high, 0)', as: 'end' }],
    encoding: {
      y: names('label'),
      ...(grouped && { yOffset: names('group', { scale: { domain: groups } }) }),
      tooltip: TIP,
    },
    layer: [
      {
        mark: { type: 'bar', color: colours[0] },
        encoding: {
          x: quantity('value', title, { ...axis, stack: null }),
          ...(grouped && { color: names('group', { scale: { domain: groups, range: colours } }) }),
        },
      },
      { mark: { type: 'rule', strokeWidth: 1.5 }, encoding: { x: quantity('low', title), x2: { field: 'high' } } },
      {
        mark: { type: 'text', align: 'left', dx: 5 },
        encoding: { x: quantity('end', title), text: { field: 'text' } },
      },
    ],
  };
}

/** A colour and a dash for each of `series`, under one legend, so that a print in grey can still be read. */
export function seriesStyle(series: readonly string[], colours = PALETTE): { color: object; strokeDash: object } {
  const symbol = { symbolType: 'stroke', symbolSize: 900, symbolOpacity: 1, symbolStrokeWidth: 2.5 };
  const legend = series.length > 1 ? symbol : null;
  return {
    color: names('series', { scale: { domain: series, range: colours }, legend }),
    strokeDash: names('series', { scale: { domain: series, range: DASHES }, legend }),
  };
}

/** A band between two fields, in the colour of its series. */
export const band = (
  from: object,
  to: string,
  series: readonly string[],
  opacity: number,
  colours = PALETTE,
): object => ({
  mark: { type: 'area', opacity },
  encoding: { y: from, y2: { field: to }, color: seriesStyle(series, colours).color },
});

/** Lines with intervals. Rows have `series`, `value`, `low`, `high`, `tip`, and perhaps a dotted `min` and `max`. */
export function linesWithBands(
  x: object,
  title: string,
  axis: object,
  series: readonly string[],
  { points = false, limits = false } = {},
): object {
  const style = seriesStyle(series, NO_SIDE);
  const y = quantity('value', title, axis);
  const dots = { type: 'point', filled: true, size: 36, opacity: points ? 1 : 0 };
  return {
    layer: [
      {
        encoding: { x, tooltip: TIP },
        layer: [
          { mark: { type: 'line', strokeWidth: 2 }, encoding: { y, ...style } },
          band(quantity('low', title), 'high', series, series.length > 2 ? 0.12 : 0.25, NO_SIDE),
          { mark: dots, encoding: { y, color: style.color } },
        ],
      },
      ...(limits ? ['min', 'max'] : []).map((field) => ({
        transform: [{ filter: { field, valid: true } }],
        mark: { type: 'rule', strokeDash: [2, 3] },
        encoding: { y: quantity(field, title) },
      })),
    ],
  };
}
