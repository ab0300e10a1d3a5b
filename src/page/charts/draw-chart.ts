/**
 * Draws a Vega-Lite chart in the page's colour scheme, and fits it to the available width. If the chart overflows, its
 * panels are stacked or put in fewer columns. If it still overflows, the plots are narrowed.
 */

import type * as Vega from 'vega';
import type * as VegaLite from 'vega-lite';
import { CHART_CONFIG, wrapText } from '../../report/charts/chart.js';
import type { Chart } from '../../report/model/report.js';
import { INTERVAL } from '../components/common.js';

/** These are globals, because the page embeds each library's own minified build. */
declare const vega: typeof Vega;
declare const vegaLite: typeof VegaLite;

/** The parts of a Vega-Lite specification that this module changes. */
interface ChartSpec {
  title?: { text: string[]; subtitle: string[] };
  width?: number;
  /** A faceted chart repeats the view `spec` in this many columns. */
  columns?: number;
  spec?: ChartSpec;
  /** These hold views that are placed side by side, or one above another. */
  hconcat?: ChartSpec[];
  vconcat?: ChartSpec[];
  encoding?: { y?: { axis?: unknown } };
  [key: string]: unknown;
}

// These widths are in pixels.
const MAX_WIDTH = 760;
const NARROW_WIDTH = 520;
const MIN_PLOT_WIDTH = 120;
/** A panel needs about this much room beside its plot, for its axis and spacing. */
const PANEL_MARGIN = 40;
const NARROW_TITLE_CHARS = 30;

const cloneSpec = ({ spec }: Chart): ChartSpec => structuredClone(spec) as unknown as ChartSpec;

/** Copies the specification for a narrow screen: wraps x-axis titles, and drops the intervals from bar labels. */
const cloneNarrowSpec = ({ spec }: Chart): ChartSpec =>
  JSON.parse(JSON.stringify(spec), (key, value) => {
    if (key === 'text' && typeof value === 'string') return value.replace(new RegExp(` ${INTERVAL.source}`), '');
    return key === 'x' && typeof value?.title === 'string'
      ? { ...value, title: wrapText(value.title, NARROW_TITLE_CHARS) }
      : value;
  });

export function captionOf({ spec }: Chart): { title: string; subtitle: string } {
  const { text = [], subtitle = [] } = (spec as unknown as ChartSpec).title ?? {};
  return { title: text.join(' '), subtitle: subtitle.join(' ') };
}

function configFor(width: number, isDark: boolean): object {
  const textColour = isDark ? '#ececec' : CHART_CONFIG.text.color;
  const gridColour = isDark ? '#33373d' : CHART_CONFIG.axis.gridColor;
  const labels = { labelColor: textColour, titleColor: textColour };
  return {
    ...CHART_CONFIG,
    padding: 4,
    axis: { ...CHART_CONFIG.axis, ...labels, gridColor: gridColour, labelLimit: Math.floor(width * 0.42) },
    legend: { ...CHART_CONFIG.legend, ...labels, columns: width < NARROW_WIDTH ? 1 : 3, gradientLength: width / 2 },
    header: { ...CHART_CONFIG.header, ...labels, labelLimit: width },
    text: { ...CHART_CONFIG.text, color: textColour },
    rule: { color: textColour },
  };
}

const createView = (spec: ChartSpec): Vega.View =>
  new vega.View(
    vega.parse(vegaLite.compile(spec as unknown as VegaLite.TopLevelSpec, { logger: vega.logger(vega.None) }).spec),
  );

/** Creates a view that matches the command line's image files: it has a title and a white background. */
export const createExportView = (chart: Chart): Vega.View => createView({ ...cloneSpec(chart), config: CHART_CONFIG });

/** Draws the chart into `element`, and returns its width. */
async function render(element: HTMLElement, spec: ChartSpec): Promise<number> {
  const view = await createView(spec).renderer('svg').initialize(element).runAsync();
  view.finalize();
  const svg = element.querySelector('svg');
  // The container has the accessible label and `ChartView` announces the values, so screen readers skip the SVG.
  svg?.setAttribute('aria-hidden', 'true');
  return Number(svg?.getAttribute('width'));
}

/** Stacks views that are side by side, and puts a faceted chart in fewer columns. */
function stackPanels(spec: ChartSpec, width: number): void {
  if (spec.hconcat) {
    spec.vconcat = spec.hconcat;
    delete spec.hconcat;
    // Views that are side by side share one set of labels. Removing the axis settings gives each its own.
    for (const panel of spec.vconcat) delete panel.encoding?.y?.axis;
  }
  if (spec.columns) {
    const columnsThatFit = Math.floor(width / ((spec.spec?.width ?? 0) + PANEL_MARGIN));
    spec.columns = Math.max(1, Math.min(spec.columns - 1, columnsThatFit));
  }
}

function narrowPlots(spec: ChartSpec, overflow: number): void {
  const excess = overflow / (spec.columns ?? 1);
  for (const panel of spec.vconcat ?? [spec.spec ?? spec])
    if (panel.width !== undefined) panel.width = Math.max(MIN_PLOT_WIDTH, panel.width - excess);
}

export async function drawChart(element: HTMLElement, chart: Chart, isDark: boolean): Promise<void> {
  const width = Math.min(MAX_WIDTH, element.clientWidth);
  const isNarrow = width < NARROW_WIDTH;
  const spec = isNarrow ? cloneNarrowSpec(chart) : cloneSpec(chart);
  // The page shows the title as a caption.
  Object.assign(spec, { title: undefined, background: 'transparent', config: configFor(width, isDark) });
  const isSingleView = spec.width !== undefined;
  if (isSingleView) spec.width = width;
  // Vega's autosize cuts off bar labels on a narrow screen.
  if (isSingleView && !isNarrow) spec.autosize = { type: 'fit-x', contains: 'padding' };
  if ((await render(element, spec)) <= width) return;
  stackPanels(spec, width);
  const overflow = (await render(element, spec)) - width;
  if (overflow <= 0) return;
  narrowPlots(spec, overflow);
  await render(element, spec);
}

/** A mark in a drawn chart, with the text that gives its exact value. */
export interface ChartPoint {
  mark: Element;
  tip: string;
}

/**
 * Finds the bars and symbols that have a value to show. Lines and bands have no single value, so are skipped. Vega
 * stores each mark's source item in `__data__`.
 */
export function chartPointsIn(element: HTMLElement): ChartPoint[] {
  const marks = element.querySelectorAll<Element & { __data__?: { datum?: { tip?: string } } }>(
    ':is(.mark-rect, .mark-symbol).role-mark > *',
  );
  const points = [...marks].flatMap((mark) =>
    mark.__data__?.datum?.tip ? { mark, tip: mark.__data__.datum.tip } : [],
  );
  // Several layers may draw the same row, so only one mark is kept for each value.
  return [...new Map(points.map((point) => [point.tip, point])).values()];
}
