/**
 * Vega-Lite building blocks that all charts share. Field names are fixed, and users' text goes only into values and
 * titles, because Vega-Lite reads a dot in a field name as a path.
 */

import type { TopLevelSpec } from 'vega-lite';
import type { Chart } from '../model/report.js';
import { formatCount } from '../text/format.js';
import { printable } from '../text/printable.js';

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
export const CHART_WIDTH = 460;
/** Charts by round stop once less than this fraction of fights is still going. Tables include every round. */
export const TAIL_CUTOFF = 0.005;
const TITLE_LINE_LENGTH = 58;
const SUBTITLE_LINE_LENGTH = 78;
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

/** Breaks text at spaces into lines of at most `length` characters. A longer word is split. */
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
export function buildChart(name: string, title: string, subtitle: string, rows: object[], body: object): Chart {
  const spec = {
    $schema: 'https://vega.github.io/schema/vega-lite/v6.json',
    description: `${title}. ${subtitle}`,
    title: { text: wrapText(title, TITLE_LINE_LENGTH), subtitle: wrapText(subtitle, SUBTITLE_LINE_LENGTH) },
    background: 'white',
    ...body,
    config: CHART_CONFIG,
    // Only a facet needs `panelOrder`. Leaving it out of other charts makes the page smaller.
    data: { values: 'facet' in body ? rows : rows.map((row) => ({ ...row, panelOrder: undefined })) },
  };
  return { kind: 'chart', name, spec: JSON.parse(JSON.stringify(spec, sanitiseForVega)) as TopLevelSpec };
}

/** Returns a sentence for a chart's subtitle if it leaves out some results, and otherwise an empty string. */
export const omissionNote = (shown: number, total: number): string =>
  shown < total ? `It shows ${shown} of ${formatCount(total)} results.` : '';

/** Draws at most `max` results. `draw` puts the note about any others into its subtitle. */
export const chartOfFirst = <T>(
  max: number,
  results: readonly T[],
  draw: (shown: readonly T[], note: string) => Chart,
): Chart => draw(results.slice(0, max), omissionNote(max, results.length));

/** Swaps backslashes and quotes for look-alikes, because Vega-Lite puts axis titles into an expression unescaped. */
export const escapeAxisTitle = (text: string): string => text.replaceAll('\\', '∖').replaceAll('"', '”');

/** Encodes a numeric field. */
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

/** Lays out `view` as one panel of the full width. */
export const wide = (view: object, height: number | object): object => ({ width: CHART_WIDTH, height, ...view });

interface PanelLayout {
  /** The axes on which each panel has its own scale. */
  independent?: readonly ('x' | 'y')[];
  height?: number | object;
  columns?: number;
}

/** Lays out `view` as small multiples, or as one wide view if there is only one panel. */
export function panels(panelCount: number, view: object, layout: PanelLayout): object {
  const { independent = [], height = 220, columns = 2 } = layout;
  if (panelCount <= 1) return wide(view, height);
  return {
    facet: PANEL_FACET,
    columns,
    spec: { width: columns === 1 ? CHART_WIDTH : 290, height, ...view },
    resolve: {
      scale: Object.fromEntries(independent.map((channel) => [channel, 'independent'])),
      axis: { x: 'independent', y: 'independent' },
    },
  };
}

/** Lays out many small panels, three or four to a row. */
export function smallPanels(panelCount: number, resolve: object, view: object): object {
  const columns = panelCount > 6 ? 4 : 3;
  const spec = { width: Math.floor((CHART_WIDTH + 60) / columns), ...view };
  return { facet: PANEL_FACET, columns, spacing: 16, resolve, spec };
}
