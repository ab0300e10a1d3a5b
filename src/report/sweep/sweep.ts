import { figureOf, labelOf } from '../../analysis/summary.js';
import { CLIFF_OF_MEAN, CLIFF_OF_RATE, type Sweep, type SweepStep } from '../../analysis/sweep/sweep.js';
import { FIGHT, isShare } from '../../scenario/metrics.js';
import type { Axis } from '../../scenario/ranges.js';
import { assumed, groundsOf, sampleNote, timeoutWarning } from '../assumptions.js';
import { curveChart, heatMap, type Plot } from '../axis-charts.js';
import { type Block, type CsvTable, FIGURE_COLUMNS, LABEL_COLUMNS, type Report } from '../report.js';
import { SUMMARY_COLUMNS } from '../run/tables.js';
import {
  bareFigure,
  capitalised,
  caseNamer,
  change,
  count,
  figure,
  metricWords,
  noiseMark,
  settingsOf,
} from '../words.js';

const MOST_CLIFFS = 5;
/** A wider table does not fit a terminal. */
const MOST_COLUMNS = 12;

export function sweepReport(axes: readonly Axis[], sweeps: readonly Sweep[]): Report {
  const cases = sweeps.map(({ played }) => played);
  const nameOf = caseNamer(cases);
  const [{ metric, played }] = sweeps;
  const paths = axes.map(({ path }) => path);
  const drawn = sweeps.some(({ varies }) => varies) ? sweeps.filter(({ varies }) => varies) : sweeps;
  const plots = drawn.map((each): Plot => ({ name: nameOf(each.played), metric, points: each.cells }));
  const about = `${played.scenario}${plots.length === 1 ? `, ${plots[0].name}` : ''}; ${count(played.runs)} runs for each value.`;
  return {
    title: played.scenario,
    answer: sweeps.flatMap((each) => [
      { heading: `${played.scenario}: ${nameOf(each.played)}` },
      ...section(axes, each),
    ]),
    details: [
      ...(axes.length === 1 ? [] : drawn).flatMap((each) => [
        { heading: `Every cell: ${nameOf(each.played)}` },
        list(axes, each),
      ]),
      ...groundsOf(cases),
    ],
    warnings: sweeps.flatMap((each) => {
      const rates = each.cells.map(({ summary }) => figureOf(summary, FIGHT, 'timeout_rate')?.value ?? 0);
      const worst = each.cells[rates.indexOf(Math.max(...rates))];
      const name = `${nameOf(each.played)}, ${settingsOf(axes, worst.values)}`;
      return timeoutWarning(name, Math.max(...rates), worst.played.encounter.maxRounds);
    }),
    tables: [sweepTable(paths, sweeps), stepsTable(paths, sweeps)],
    charts: [(axes.length === 1 ? curveChart : heatMap)('sweep', axes, plots, about)],
    json: sweeps.flatMap(({ cells }) =>
      cells.map(({ played: cell, values, summary }) => ({
        ...labelOf(cell),
        values: Object.fromEntries(paths.map((path, at) => [path, values[at]])),
        runs: cell.runs,
        seed: cell.seed,
        summary,
      })),
    ),
  };
}

/** A number goes out as a number, or a minus sign would be escaped as the start of a formula. */
export const valueCells = (values: readonly string[]): (string | number)[] =>
  values.map((value) => (String(Number(value)) === value ? Number(value) : value));

const sweepTable = (paths: readonly string[], sweeps: readonly Sweep[]): CsvTable => ({
  name: 'sweep',
  columns: [...SUMMARY_COLUMNS, ...paths],
  rows: sweeps.flatMap(({ cells }) =>
    cells.flatMap(({ played, values, summary }) =>
      summary.map((row) => {
        const whole = { ...labelOf(played), ...row, runs: played.runs };
        return [...SUMMARY_COLUMNS.map((column) => whole[column]), ...valueCells(values)];
      }),
    ),
  ),
});

const stepsTable = (paths: readonly string[], sweeps: readonly Sweep[]): CsvTable => ({
  name: 'cliffs',
  columns: [
    ...LABEL_COLUMNS,
    'subject',
    'metric',
    'path',
    'from',
    'to',
    'held',
    ...FIGURE_COLUMNS,
    'beyond_noise',
    'cliff',
    'runs',
  ],
  rows: sweeps.flatMap(({ played, metric, steps }) =>
    steps.map(({ axis, from, to, difference: { value, low, high, beyondNoise }, isCliff }) => [
      ...Object.values(labelOf(played)),
      metric.subject,
      metric.metric,
      paths[axis],
      ...valueCells([from.values[axis], to.values[axis], from.values[1 - axis] ?? '']),
      ...[value, low, high, beyondNoise, isCliff, played.runs],
    ]),
  ),
});

function section(axes: readonly Axis[], sweep: Sweep): Block[] {
  const { metric, played, cells, steps } = sweep;
  const show = (at: (typeof cells)[number]): string => figure(metric.metric, at.figure);
  const words = capitalised(metricWords(metric));
  if (!sweep.varies) return [{ text: `What is varied changes nothing here. ${words}: ${show(cells[0])}.` }];
  const sorted = cells.filter((cell) => cell.figure).sort((a, b) => (a.figure?.value ?? 0) - (b.figure?.value ?? 0));
  const [lowest, highest] = [sorted[0], sorted[sorted.length - 1]];
  const steepest = steps.toSorted((a, b) => Math.abs(b.difference.value) - Math.abs(a.difference.value));
  const cliffs = steepest.filter(({ isCliff }) => isCliff);
  const real = steepest.find(({ difference }) => difference.beyondNoise);
  const stepWords = ({ axis, from, to, difference }: SweepStep): string => {
    const held = axes.length === 1 ? '' : `, with ${axes[1 - axis].path}=${from.values[1 - axis]}`;
    return `${axes[axis].path} from ${from.values[axis]} to ${to.values[axis]}${held}: ${change(metric.metric, difference)}`;
  };
  const limit = isShare(metric.metric) ? `${CLIFF_OF_RATE * 100} points` : `${CLIFF_OF_MEAN * 100}% of its size`;
  const which = cliffs.length > MOST_CLIFFS ? `; the steepest ${MOST_CLIFFS} of ${cliffs.length}` : '';
  return [
    ...(lowest
      ? [
          {
            headline: `${words} runs from ${show(lowest)} at ${lowest.values.join(' and ')} to ${show(highest)} at ${highest.values.join(' and ')}.`,
          },
        ]
      : []),
    ...(axes.length === 1 ? [list(axes, sweep)] : matrix(axes, sweep)),
    ...(cliffs.length > 0
      ? [
          { text: `Cliffs, where one step moves it by ${limit} or more${which}:` },
          { preformatted: cliffs.slice(0, MOST_CLIFFS).map((step) => `  ${stepWords(step)}`) },
        ]
      : [
          {
            text: real
              ? `No cliffs. The steepest step is ${stepWords(real)}.`
              : 'No single step moves it beyond noise.',
          },
        ]),
    { text: `${assumed(played)} For each value, ${sampleNote(played.runs, played.seed)}` },
  ];
}

function list(axes: readonly Axis[], { metric, cells, steps }: Sweep): Block {
  const head = [...axes.map(({ path }) => path), capitalised(metricWords(metric))];
  const rows = cells.map((cell) => [...cell.values, figure(metric.metric, cell.figure)]);
  if (axes.length > 1) return { head, rows, labels: axes.length };
  const leadingTo = new Map(steps.map((step) => [step.to, step]));
  return {
    head: [...head, 'From the one before', ''],
    rows: rows.map((row, at) => {
      const step = leadingTo.get(cells[at]);
      if (step === undefined) return [...row, '', ''];
      return [...row, change(metric.metric, step.difference), step.isCliff ? 'cliff' : noiseMark(step.difference)];
    }),
  };
}

/** Bare figures, with one margin that holds for them all. */
function matrix([down, across]: readonly Axis[], { metric, cells }: Sweep): Block[] {
  if (across.values.length > MOST_COLUMNS) return [];
  const margin = Math.max(
    0,
    ...cells.flatMap(({ figure: own }) => (own ? [own.value - own.low, own.high - own.value] : [])),
  );
  const roundedUp = isShare(metric.metric)
    ? `${(Math.ceil(margin * 1000) / 10).toFixed(1)} points`
    : (Math.ceil(margin * 100) / 100).toFixed(2);
  const rows = down.values.map((value, row) => [
    value,
    ...across.values.map((_, column) => {
      const own = cells[row * across.values.length + column].figure;
      return own ? bareFigure(metric.metric, own) : '–';
    }),
  ]);
  return [
    { text: `Down: ${down.path}. Across: ${across.path}. Each is within ±${roundedUp}.` },
    { head: ['', ...across.values], rows },
  ];
}
