import { isShare } from '../scenario/metrics.js';
import type { Axis } from '../scenario/ranges.js';
import type { Estimate } from '../stats/intervals.js';
import { axisTitle, chart, linesWithBands, names, panels, quantity, TIP, WHOLE_SHARE } from './chart.js';
import type { Chart } from './report.js';
import { IN_WORDS } from './settings.js';
import { bareFigure, capitalised, figure, marginWords, metricWords } from './words.js';

/** Charts of one metric over the values of one or two paths. */

export interface Plot {
  name: string;
  metric: { subject: string; metric: string };
  points: readonly { values: readonly string[]; figure: Estimate | undefined }[];
  /** What the metric was asked to be. A bound that is not given is infinite. */
  limits?: { min: number; max: number };
}

const MOST_PLOTS = 6;
/** In a grid with more columns, figures do not fit their cells. */
const MOST_LABELLED = 14;
const MOST_ROW_STEPS = 20;

function rowsOf(axes: readonly Axis[], plots: readonly Plot[]) {
  return plots.slice(0, MOST_PLOTS).flatMap(({ name, metric, points, limits }, panelOrder) =>
    points.flatMap(({ values, figure: own }) => {
      if (own === undefined) return [];
      const tip = `${name}, ${IN_WORDS.settings(axes, values)}: ${metricWords(metric)} ${figure(metric.metric, own)}`;
      return { name, limits, panelOrder, values, own, tip, text: bareFigure(metric.metric, own, true) };
    }),
  );
}

const firstFew = (plots: readonly Plot[]): string =>
  plots.length > MOST_PLOTS ? ` The first ${MOST_PLOTS} of ${plots.length} results.` : '';

export function curveChart(name: string, axes: readonly Axis[], plots: readonly Plot[], about: string): Chart {
  const [{ values }] = axes;
  const [title] = IN_WORDS.titles(axes);
  const [{ metric }] = plots;
  const isNumeric = values.every((value) => Number.isFinite(Number(value)));
  const rows = rowsOf(axes, plots).map(
    ({ name: series, panelOrder, limits, values: [x], own: { value, low, high }, tip }) => ({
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
  const whole = values.every((value) => Number.isInteger(Number(value))) && { format: 'd', tickMinStep: 1 };
  const x = isNumeric
    ? quantity('x', title, {
        axis: { grid: false, tickCount: Math.min(10, values.length), ...whole },
        scale: { nice: false, zero: false, padding: 8 },
      })
    : names('x', { title: axisTitle(title), axis: { labelAngle: values.join('').length > 40 ? -40 : 0 } });
  const words = capitalised(metricWords(metric));
  const series = plots.slice(0, MOST_PLOTS).map((plot) => plot.name);
  const limits = plots[0].limits !== undefined;
  const view = linesWithBands(x, words, isShare(metric.metric) ? WHOLE_SHARE : {}, series, {
    points: values.length <= 60,
    limits,
  });
  const isOneView = new Set(plots.map((plot) => JSON.stringify(plot.limits))).size === 1;
  const key = `The band is the 95% interval.${limits ? ' Dotted lines are what was asked for.' : ''}`;
  return chart(
    name,
    words,
    `${about} ${key}${firstFew(plots)}`,
    rows,
    panels(isOneView ? 1 : series.length, view, [], isOneView ? 280 : 180),
  );
}

export function heatMap(name: string, axes: readonly Axis[], plots: readonly Plot[], about: string): Chart {
  const [down, across] = axes;
  const [{ metric }] = plots;
  const cells = rowsOf(axes, plots);
  const rows = cells.map(({ name: panel, panelOrder, values: [y, x], own: { value }, text, tip }) => ({
    panel,
    panelOrder,
    y,
    x,
    value,
    text,
    tip,
  }));
  const share = isShare(metric.metric);
  const all = rows.map(({ value }) => value);
  const domain = share ? [0, 1] : [Math.min(...all), Math.max(...all)];
  const along = (field: string, axis: Axis, more: object) =>
    names(field, {
      title: axisTitle(IN_WORDS.titles(axes)[axes.indexOf(axis)]),
      scale: { domain: axis.values },
      axis: { labelOverlap: true, domain: false, ...more },
    });
  const isLabelled = across.values.length <= MOST_LABELLED && down.values.length <= MOST_ROW_STEPS;
  const legend = { ...(share && { format: '~%' }) };
  const view = {
    encoding: {
      x: along('x', across, { labelAngle: across.values.join('').length > 40 ? -40 : 0 }),
      y: along('y', down, {}),
      tooltip: TIP,
    },
    layer: [
      { mark: 'rect', encoding: { fill: quantity('value', null, { scale: { scheme: 'cividis', domain }, legend }) } },
      ...(isLabelled
        ? [
            {
              mark: { type: 'text', fontSize: across.values.length > 10 ? 9 : 11 },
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
  const figures = cells.map(({ own }) => own);
  const height = Math.min(down.values.length, MOST_ROW_STEPS) * 30;
  const subtitle = `${about} ${marginWords(metric.metric, figures)}${firstFew(plots)}`;
  const body = panels(Math.min(plots.length, MOST_PLOTS), view, [], height, across.values.length > 6 ? 1 : 2);
  return chart(name, capitalised(metricWords(metric)), subtitle, rows, body);
}
