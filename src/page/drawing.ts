import type * as Vega from 'vega';
import type * as VegaLite from 'vega-lite';
import { CONFIG, wrap } from '../report/chart.js';
import type { Chart } from '../report/report.js';

/** Draws a chart for the page's colours and the room that it has. */

/** A page embeds these as their makers have minified them. */
declare const vega: typeof Vega;
declare const vegaLite: typeof VegaLite;

/** The parts of a specification that are changed here. */
interface Layout {
  title?: { text: string[]; subtitle: string[] };
  width?: number;
  columns?: number;
  spec?: Layout;
  hconcat?: Layout[];
  vconcat?: Layout[];
  encoding?: { y?: { axis?: unknown } };
  [key: string]: unknown;
}

const WIDEST = 760;
const NARROW = 520;
const NARROW_TITLE = 30;
const NARROWEST_PLOT = 120;

const layoutOf = ({ spec }: Chart): Layout => structuredClone(spec) as unknown as Layout;

/** With little room, an axis's title is broken, and the labels of bars leave their intervals to the reading. */
const narrowLayoutOf = ({ spec }: Chart): Layout =>
  JSON.parse(JSON.stringify(spec), (key, value) => {
    if (key === 'text' && typeof value === 'string') return value.replace(/ \([-+\d.]+(–| to )[-+\d.]+%?\)/, '');
    return key === 'x' && typeof value?.title === 'string'
      ? { ...value, title: wrap(value.title, NARROW_TITLE) }
      : value;
  });

export function captionOf({ spec }: Chart): { title: string; subtitle: string } {
  const { text = [], subtitle = [] } = (spec as unknown as Layout).title ?? {};
  return { title: text.join(' '), subtitle: subtitle.join(' ') };
}

function configFor(room: number, isDark: boolean): object {
  const [ink, grid] = isDark ? ['#ececec', '#33373d'] : ['#222', CONFIG.axis.gridColor];
  const labels = { labelColor: ink, titleColor: ink };
  return {
    ...CONFIG,
    padding: 4,
    axis: { ...CONFIG.axis, ...labels, gridColor: grid, labelLimit: Math.floor(room * 0.42) },
    legend: { ...CONFIG.legend, ...labels, columns: room < NARROW ? 1 : 3, gradientLength: room / 2 },
    header: { ...CONFIG.header, ...labels, labelLimit: room },
    text: { ...CONFIG.text, color: ink },
    rule: { color: ink },
  };
}

const viewOf = (layout: Layout): Vega.View =>
  new vega.View(
    vega.parse(vegaLite.compile(layout as unknown as VegaLite.TopLevelSpec, { logger: vega.logger(vega.None) }).spec),
  );

/** As the command draws it: with its title, on white. */
export const pictureOf = (chart: Chart): Vega.View => viewOf({ ...layoutOf(chart), config: CONFIG });

export async function draw(element: HTMLElement, chart: Chart, isDark: boolean): Promise<void> {
  const room = Math.min(WIDEST, element.clientWidth);
  const layout: Layout = {
    ...(room < NARROW ? narrowLayoutOf : layoutOf)(chart),
    title: undefined,
    background: 'transparent',
    config: configFor(room, isDark),
  };
  const excess = async (): Promise<number> => {
    await viewOf(layout)
      .renderer('svg')
      .initialize(element)
      .runAsync()
      .then((view) => view.finalize());
    const picture = element.querySelector('svg');
    // The page labels the picture as a whole, and reads out its values itself.
    picture?.setAttribute('aria-hidden', 'true');
    return Number(picture?.getAttribute('width')) - room;
  };
  // Vega's own fitting cuts off the labels of bars when room is short.
  if (layout.width !== undefined && room >= NARROW)
    Object.assign(layout, { width: room, autosize: { type: 'fit-x', contains: 'padding' } });
  else if (layout.width !== undefined) layout.width = room;
  if ((await excess()) <= 0) return;
  if (layout.hconcat) {
    layout.vconcat = layout.hconcat;
    for (const part of layout.vconcat) delete part.encoding?.y?.axis;
    delete layout.hconcat;
  }
  if (layout.columns)
    layout.columns = Math.min(layout.columns - 1, Math.floor(room / ((layout.spec?.width ?? 0) + 40))) || 1;
  const over = await excess();
  if (over <= 0) return;
  for (const part of layout.vconcat ?? [layout.spec ?? layout])
    if (part.width !== undefined) part.width = Math.max(NARROWEST_PLOT, part.width - over / (layout.columns ?? 1));
  await excess();
}

/** A mark that has an exact value to tell. */
export interface Spot {
  mark: Element;
  tip: string;
}

/** Vega keeps on each mark of a picture the item that it was drawn from. A line or a band is no one value. */
export function spotsIn(element: HTMLElement): Spot[] {
  const marks = element.querySelectorAll<Element & { __data__?: { datum?: { tip?: string } } }>(
    ':is(.mark-rect, .mark-symbol).role-mark > *',
  );
  const spots = [...marks].flatMap((mark) => (mark.__data__?.datum?.tip ? { mark, tip: mark.__data__.datum.tip } : []));
  return [...new Map(spots.map((spot) => [spot.tip, spot])).values()];
}
