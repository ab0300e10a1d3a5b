/**
 * Draws a Vega-Lite chart in the page's colour scheme, and fits it to the available width. If the chart overflows, its
 * panels are stacked or put in fewer columns. If it still overflows, the plots are narrowed.
 */

import type * as Vega from 'vega';
import type * as VegaLite from 'vega-lite';
import { CHART_CONFIG, wrapText } from '../../report/charts/chart.js';
import type { Chart } from '../../report/model/report.js';
import { INTERVAL } from '../components/interval-text.js';

/** These are globals, because the page embeds each library's own minified build. */
declare const vega: typeof Vega;
declare const vegaLite: typeof VegaLite;

/** The parts of a Vega-Lite specification that this module changes. */
interface ChartSpec {
  title?: { text: string[]; subtitle: string[] };
  width?: number;
  columns?: number;
  spec?: ChartSpec;
  hconcat?: ChartSpec[];
  vconcat?: ChartSpec[];
  encoding?: { y?: { axis?: unknown } };
  [key: string]: unknown;
}

const MAX_WIDTH = 760;
const NARROW_WIDTH = 520;
const NARROW_TITLE_CHARS = 30;
const MIN_PLOT_WIDTH = 120;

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
  const [textColour, gridColour] = isDark ? ['#ececec', '#33373d'] : ['#222', CHART_CONFIG.axis.gridColor];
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

export async function drawChart(element: HTMLElement, chart: Chart, isDark: boolean): Promise<void> {
  const width = Math.min(MAX_WIDTH, element.clientWidth);
  const spec: ChartSpec = {
    ...(width < NARROW_WIDTH ? cloneNarrowSpec : cloneSpec)(chart),
    title: undefined,
    background: 'transparent',
    config: configFor(width, isDark),
  };
  /** Draws the chart, and returns by how many pixels it is too wide. */
  const renderForOverflow = async (): Promise<number> => {
    const view = await createView(spec).renderer('svg').initialize(element).runAsync();
    view.finalize();
    const svg = element.querySelector('svg');
    // The container has the accessible label and `ChartView` announces the values, so screen readers skip the SVG.
    svg?.setAttribute('aria-hidden', 'true');
    return Number(svg?.getAttribute('width')) - width;
  };
  // Vega's autosize cuts off bar labels on a narrow screen.
  if (spec.width !== undefined && width >= NARROW_WIDTH)
    Object.assign(spec, { width, autosize: { type: 'fit-x', contains: 'padding' } });
  else if (spec.width !== undefined) spec.width = width;
  if ((await renderForOverflow()) <= 0) return;
  if (spec.hconcat) {
    spec.vconcat = spec.hconcat;
    for (const panel of spec.vconcat) delete panel.encoding?.y?.axis;
    delete spec.hconcat;
  }
  if (spec.columns) spec.columns = Math.min(spec.columns - 1, Math.floor(width / ((spec.spec?.width ?? 0) + 40))) || 1;
  const overflow = await renderForOverflow();
  if (overflow <= 0) return;
  for (const panel of spec.vconcat ?? [spec.spec ?? spec])
    if (panel.width !== undefined) panel.width = Math.max(MIN_PLOT_WIDTH, panel.width - overflow / (spec.columns ?? 1));
  await renderForOverflow();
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
  return [...new Map(points.map((point) => [point.tip, point])).values()];
}
