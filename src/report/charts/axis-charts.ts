/** The charts of `sweep` and `tune`: one metric against the values of one path (a curve) or two (a heat map). */

import { isFraction } from '../../scenario/metrics.js';
import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import type { Estimate } from '../../stats/intervals.js';
import type { Chart } from '../model/report.js';
import { describeMargin, formatCoarse, formatFigure, sentences, withFullStop } from '../text/format.js';
import { metricLabel, metricTitle, type NamedMetric } from '../text/metrics.js';
import { type Axes, READABLE_PATHS } from '../text/paths.js';
import {
  buildChart,
  chartOfFirst,
  escapeAxisTitle,
  FULL_PERCENT_AXIS,
  nominal,
  panels,
  quantitative,
  TOOLTIP,
  wide,
} from './chart.js';
import { linesWithBands } from './marks.js';

/** One curve or one heat map. Each point has a value for each axis, and the figure that was measured there. */
interface AxisPlot {
  name: string;
  metric: NamedMetric;
  points: readonly { values: readonly string[]; figure: Estimate | undefined }[];
  /** The range that the metric should stay within. A missing bound is infinite. */
  limits?: { min: number; max: number };
}

const MAX_PLOTS = 6;
/** A heat map with more columns than this has no room for a figure in each cell. */
const MAX_LABELLED_COLUMNS = 14;
/** A heat map with more rows than this gets thinner rows, and no figures. */
const MAX_FULL_HEIGHT_ROWS = 20;
/** A curve with more points than this is drawn without dots. */
const MAX_DOTS = 60;

/** Draws a curve for one axis, or a heat map for two. `note` follows the scenario's name in the subtitle. */
export function axisChart(name: string, axes: Axes, plots: readonly AxisPlot[], scenario: string, note: string): Chart {
  return chartOfFirst(MAX_PLOTS, plots, (shown, omitted) => {
    const { rows, body, caption } = axes.length === 1 ? curves(axes, shown) : heatMap(axes, shown);
    const subject = withFullStop(plots.length === 1 ? `${scenario}, ${plots[0].name}` : scenario);
    return buildChart(name, metricTitle(plots[0].metric), sentences(subject, note, caption, omitted), rows, body);
  });
}

/** Lists the points that have a figure. `row` holds the data fields that both kinds of chart need. */
const plotPoints = (axes: Axes, plots: readonly AxisPlot[]) =>
  plots.flatMap(({ name: panel, metric, points, limits }, panelOrder) =>
    points.flatMap(({ values, figure }) => {
      if (figure === undefined) return [];
      const settings = READABLE_PATHS.settings(axes, values);
      const tip = `${panel}, ${settings}: ${metricLabel(metric)} ${formatFigure(metric.metric, figure)}`;
      return { row: { panel, panelOrder, value: figure.value, tip }, limits, values, figure };
    }),
  );

/** Slants an axis's labels if they are too long to fit side by side. */
const labelAngleFor = ({ values }: SweepAxis): number => (values.join('').length > 40 ? -40 : 0);

function curves(axes: Axes, plots: readonly AxisPlot[]) {
  const [{ values }] = axes;
  const [title] = READABLE_PATHS.titles(axes);
  const [{ metric }] = plots;
  const isNumeric = values.every((value) => Number.isFinite(Number(value)));
  const rows = plotPoints(axes, plots).map(({ row, limits, values: [x], figure }) => ({
    series: row.panel,
    x: isNumeric ? Number(x) : x,
    ...row,
    ...figure,
    ...limits,
  }));
  const integerTicks = values.every((value) => Number.isInteger(Number(value))) && { format: 'd', tickMinStep: 1 };
  const x = isNumeric
    ? quantitative('x', title, {
        axis: { grid: false, tickCount: Math.min(10, values.length), ...integerTicks },
        scale: { nice: false, zero: false, padding: 8 },
      })
    : nominal('x', { title: escapeAxisTitle(title), axis: { labelAngle: labelAngleFor(axes[0]) } });
  const series = plots.map((plot) => plot.name);
  const showsLimits = plots[0].limits !== undefined;
  const yAxis = isFraction(metric.metric) ? FULL_PERCENT_AXIS : {};
  const view = linesWithBands(x, metricTitle(metric), yAxis, series, {
    showsPoints: values.length <= MAX_DOTS,
    showsLimits,
  });
  // Curves can share one view only if they have the same limits.
  const isOneView = new Set(plots.map((plot) => JSON.stringify(plot.limits))).size === 1;
  const caption = sentences('The band is the 95% interval.', showsLimits && 'Dotted lines are what was asked for.');
  return { rows, body: isOneView ? wide(view, 280) : panels(series.length, view, { height: 180 }), caption };
}

function heatMap(axes: Axes, plots: readonly AxisPlot[]) {
  const [rowCount, columnCount] = axes.map(({ values }) => values.length);
  const { metric } = plots[0].metric;
  const cells = plotPoints(axes, plots);
  const textOf = (figure: Estimate): string => formatCoarse(metric, figure);
  const rows = cells.map(({ row, values: [y, x], figure }) => ({ y, x, ...row, text: textOf(figure) }));
  const cellValues = rows.map(({ value }) => value);
  const domain = isFraction(metric) ? [0, 1] : [Math.min(...cellValues), Math.max(...cellValues)];
  const encodeAxis = (field: string, axis: number, labelAngle?: number) =>
    nominal(field, {
      title: escapeAxisTitle(READABLE_PATHS.titles(axes)[axis]),
      scale: { domain: axes[axis].values },
      axis: { labelOverlap: true, domain: false, labelAngle },
    });
  const legend = isFraction(metric) ? { format: '~%' } : {};
  const shades = {
    mark: 'rect',
    encoding: { fill: quantitative('value', null, { scale: { scheme: 'cividis', domain }, legend }) },
  };
  // The lower half of the colour scale is dark, so it needs white text.
  const midpoint = (domain[0] + domain[1]) / 2;
  const color = { condition: { test: `datum.value < ${midpoint}`, value: 'white' }, value: 'black' };
  const labels = {
    mark: { type: 'text', fontSize: columnCount > 10 ? 9 : 11 },
    encoding: { text: { field: 'text' }, color },
  };
  const view = {
    encoding: { x: encodeAxis('x', 1, labelAngleFor(axes[1])), y: encodeAxis('y', 0), tooltip: TOOLTIP },
    layer: columnCount <= MAX_LABELLED_COLUMNS && rowCount <= MAX_FULL_HEIGHT_ROWS ? [shades, labels] : [shades],
  };
  const figures = cells.map(({ figure }) => figure);
  const height = Math.min(rowCount, MAX_FULL_HEIGHT_ROWS) * 30;
  const body = panels(plots.length, view, { height, columns: columnCount > 6 ? 1 : 2 });
  return { rows, body, caption: describeMargin(metric, figures) };
}
