import { isFraction } from '../../scenario/metrics.js';
import type { SweepAxis } from '../../scenario/tree/ranges.js';
import type { Estimate } from '../../stats/intervals.js';
import type { Chart } from '../model/report.js';
import { capitalise, describeMargin, formatCompact, formatFigure, metricLabel } from '../text/format.js';
import { READABLE_PATHS } from '../text/paths.js';
import {
  buildChart,
  escapeAxisTitle,
  FULL_PERCENT_AXIS,
  linesWithBands,
  nominal,
  panels,
  quantitative,
  TOOLTIP,
} from './chart.js';

/** The charts of `sweep` and `tune`: one metric against the values of one path (a curve) or two (a heat map). */

export interface AxisPlot {
  name: string;
  metric: { subject: string; metric: string };
  points: readonly { values: readonly string[]; figure: Estimate | undefined }[];
  /** The range that the metric should stay within. A missing bound is infinite. */
  limits?: { min: number; max: number };
}

const MAX_PLOTS = 6;
/** A heat map with more columns than this has no room for a figure in each cell. */
const MAX_LABELLED_COLUMNS = 14;
const MAX_FULL_HEIGHT_ROWS = 20;

function plotPoints(axes: readonly SweepAxis[], plots: readonly AxisPlot[]) {
  return plots.slice(0, MAX_PLOTS).flatMap(({ name, metric, points, limits }, panelOrder) =>
    points.flatMap(({ values, figure: estimate }) => {
      if (estimate === undefined) return [];
      const tip = `${name}, ${READABLE_PATHS.settings(axes, values)}: ${metricLabel(metric)} ${formatFigure(metric.metric, estimate)}`;
      return { name, limits, panelOrder, values, estimate, tip, text: formatCompact(metric.metric, estimate, true) };
    }),
  );
}

const truncationNote = (plots: readonly AxisPlot[]): string =>
  plots.length > MAX_PLOTS ? ` The first ${MAX_PLOTS} of ${plots.length} results.` : '';

export function curveChart(
  name: string,
  axes: readonly SweepAxis[],
  plots: readonly AxisPlot[],
  context: string,
): Chart {
  const [{ values }] = axes;
  const [title] = READABLE_PATHS.titles(axes);
  const [{ metric }] = plots;
  const isNumeric = values.every((value) => Number.isFinite(Number(value)));
  const rows = plotPoints(axes, plots).map(
    ({ name: series, panelOrder, limits, values: [x], estimate: { value, low, high }, tip }) => ({
      series,
      panel: series,
      panelOrder,
      ...limits,
      x: isNumeric ? Number(x) : x,
      value,
      low,
      high,
      tip,
    }),
  );
  const integerTicks = values.every((value) => Number.isInteger(Number(value))) && { format: 'd', tickMinStep: 1 };
  const x = isNumeric
    ? quantitative('x', title, {
        axis: { grid: false, tickCount: Math.min(10, values.length), ...integerTicks },
        scale: { nice: false, zero: false, padding: 8 },
      })
    : nominal('x', { title: escapeAxisTitle(title), axis: { labelAngle: values.join('').length > 40 ? -40 : 0 } });
  const metricTitle = capitalise(metricLabel(metric));
  const series = plots.slice(0, MAX_PLOTS).map((plot) => plot.name);
  const hasLimits = plots[0].limits !== undefined;
  const view = linesWithBands(x, metricTitle, isFraction(metric.metric) ? FULL_PERCENT_AXIS : {}, series, {
    points: values.length <= 60,
    limits: hasLimits,
  });
  const isOneView = new Set(plots.map((plot) => JSON.stringify(plot.limits))).size === 1;
  const legendNote = `The band is the 95% interval.${hasLimits ? ' Dotted lines are what was asked for.' : ''}`;
  return buildChart(
    name,
    metricTitle,
    `${context} ${legendNote}${truncationNote(plots)}`,
    rows,
    panels(isOneView ? 1 : series.length, view, [], isOneView ? 280 : 180),
  );
}

export function heatMap(name: string, axes: readonly SweepAxis[], plots: readonly AxisPlot[], context: string): Chart {
  const [rowAxis, columnAxis] = axes;
  const [{ metric }] = plots;
  const cells = plotPoints(axes, plots);
  const rows = cells.map(({ name: panel, panelOrder, values: [y, x], estimate: { value }, text, tip }) => ({
    panel,
    panelOrder,
    y,
    x,
    value,
    text,
    tip,
  }));
  const isRate = isFraction(metric.metric);
  const cellValues = rows.map(({ value }) => value);
  const domain = isRate ? [0, 1] : [Math.min(...cellValues), Math.max(...cellValues)];
  const encodeAxis = (field: string, axis: SweepAxis, overrides: object) =>
    nominal(field, {
      title: escapeAxisTitle(READABLE_PATHS.titles(axes)[axes.indexOf(axis)]),
      scale: { domain: axis.values },
      axis: { labelOverlap: true, domain: false, ...overrides },
    });
  const isLabelled = columnAxis.values.length <= MAX_LABELLED_COLUMNS && rowAxis.values.length <= MAX_FULL_HEIGHT_ROWS;
  const legend = { ...(isRate && { format: '~%' }) };
  const view = {
    encoding: {
      x: encodeAxis('x', columnAxis, { labelAngle: columnAxis.values.join('').length > 40 ? -40 : 0 }),
      y: encodeAxis('y', rowAxis, {}),
      tooltip: TOOLTIP,
    },
    layer: [
      {
        mark: 'rect',
        encoding: { fill: quantitative('value', null, { scale: { scheme: 'cividis', domain }, legend }) },
      },
      ...(isLabelled
        ? [
            {
              mark: { type: 'text', fontSize: columnAxis.values.length > 10 ? 9 : 11 },
              encoding: {
                text: { field: 'text' },
                color: {
                  condition: { test: `datum.value < ${(domain[0] + domain[1]) / 2}`, value: 'white' },
                  value: 'black',
                },
              },
            },
          ]
        : []),
    ],
  };
  const figures = cells.map(({ estimate }) => estimate);
  const height = Math.min(rowAxis.values.length, MAX_FULL_HEIGHT_ROWS) * 30;
  const subtitle = `${context} ${describeMargin(metric.metric, figures)}${truncationNote(plots)}`;
  const body = panels(Math.min(plots.length, MAX_PLOTS), view, [], height, columnAxis.values.length > 6 ? 1 : 2);
  return buildChart(name, capitalise(metricLabel(metric)), subtitle, rows, body);
}
