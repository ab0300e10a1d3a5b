import { NO_DIFFERENCE } from '../../analysis/differences.js';
import { labelOf } from '../../analysis/summary.js';
import {
  CLIFF_OF_MEAN,
  CLIFF_OF_RATE,
  type Sweep,
  type SweepCell,
  type SweepStep,
} from '../../analysis/sweep/sweep.js';
import { isShare } from '../../scenario/metrics.js';
import type { Axis } from '../../scenario/ranges.js';
import { assumptionsOf, runsWords, sampleNote, timeoutsIn, timeoutWarning } from '../assumptions.js';
import { curveChart, heatMap, type Plot } from '../axis-charts.js';
import { fightersOf, type PageParts, partsOf, withoutVerdict } from '../parts.js';
import type { Block, Chart, CsvTable, KeyFigure, Report } from '../report.js';
import { AS_TYPED, IN_WORDS, plainNamer, uncapitalised, type Wording } from '../settings.js';
import { FIGURE_COLUMNS, LABEL_COLUMNS, SUMMARY_COLUMNS, summaryCells, valueCells } from '../tables.js';
import {
  bareFigure,
  capitalised,
  caseHeadings,
  caseNamer,
  change,
  figure,
  listed,
  marginWords,
  metricWords,
  type Namer,
  noiseMark,
  settingsOf,
} from '../words.js';

const MOST_CLIFFS = 5;
/** A wider table does not fit a terminal. */
const MOST_COLUMNS = 12;

export function sweepReport(axes: readonly Axis[], sweeps: readonly Sweep[]): Report {
  const cases = sweeps.map(({ played }) => played);
  const nameOf = caseNamer(cases);
  const [{ played }] = sweeps;
  const paths = axes.map(({ path }) => path);
  const drawn = sweeps.some(({ varies }) => varies) ? sweeps.filter(({ varies }) => varies) : sweeps;
  const chart = chartOf(axes, drawn, plainNamer(cases));
  const headingOf = caseHeadings(cases);
  return {
    title: played.scenario,
    answer: sweeps.flatMap((each) => [headingOf(each.played), ...section(axes, each, AS_TYPED)]),
    ...sweepPage(axes, sweeps, drawn, chart),
    warnings: sweeps.flatMap((each) => {
      const rates = each.cells.map(({ summary }) => timeoutsIn(summary));
      const worst = each.cells[rates.indexOf(Math.max(...rates))];
      const name = `${nameOf(each.played)}, ${settingsOf(axes, worst.values)}`;
      return timeoutWarning(name, Math.max(...rates), worst.played);
    }),
    tables: [sweepTable(paths, sweeps), stepsTable(paths, sweeps)],
    charts: [chart],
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

function chartOf(axes: readonly Axis[], sweeps: readonly Sweep[], nameOf: Namer): Chart {
  const [{ metric, played }] = sweeps;
  const plots = sweeps.map((each): Plot => ({ name: nameOf(each.played), metric, points: each.cells }));
  const which = plots.length === 1 ? `, ${plots[0].name}` : '';
  const about = `${played.scenario}${which}; ${runsWords(sweeps.map((each) => each.played))} for each value.`;
  return (axes.length === 1 ? curveChart : heatMap)('sweep', axes, plots, about);
}

const lowestFirst = (cells: readonly SweepCell[]): SweepCell[] =>
  cells.filter((cell) => cell.figure).sort((a, b) => (a.figure?.value ?? 0) - (b.figure?.value ?? 0));

const steepestFirst = (steps: readonly SweepStep[]): SweepStep[] =>
  steps.toSorted((a, b) => Math.abs(b.difference.value) - Math.abs(a.difference.value));

function gistOf(axes: readonly Axis[], sweeps: readonly Sweep[], nameOf: Namer): Block[] {
  const [{ metric, varies }] = sweeps;
  const words = `the ${metricWords(metric)}`;
  const varied = `the ${listed(IN_WORDS.titles(axes).map(uncapitalised))}`;
  const sorted = lowestFirst(sweeps.flatMap(({ cells }) => cells));
  if (sorted.length === 0) return [{ headline: `There was nothing to measure of ${words}.` }];
  if (!varies) return [{ headline: `Changing ${varied} does nothing to ${words}.` }];
  const where = ({ played }: SweepCell): string => (sweeps.length > 1 ? ` (${nameOf(played)})` : '');
  const ends = [sorted[0], sorted[sorted.length - 1]];
  const figures = ends.map(
    (cell, at): KeyFigure => ({
      label: ['Lowest', 'Highest'][at],
      text: figure(metric.metric, cell.figure),
      note: `With ${IN_WORDS.settings(axes, cell.values)}${where(cell)}`,
    }),
  );
  const step = steepestFirst(sweeps.flatMap(({ steps }) => steps)).find(({ difference }) => difference.beyondNoise);
  if (step)
    figures.push({
      label: step.isCliff && !step.isOnTheLine ? 'Steepest cliff' : 'Steepest step',
      text: change(metric.metric, step.difference),
      note: `${stepName(axes, step, IN_WORDS)}${where(step.to)}`,
    });
  const [least, most] = ends.map(
    (cell) => cell.figure && bareFigure(metric.metric, cell.figure, true).replace('<', 'under ').replace('>', 'over '),
  );
  const over = sweeps.length > 1 ? `, across ${sweeps.length} results` : '';
  const span = least === most ? `stays at ${most}` : `ranges from ${least} to ${most}`;
  return [{ headline: `Depending on ${varied}, ${words} ${span}${over}.` }, { figures }];
}

function sweepPage(axes: readonly Axis[], sweeps: readonly Sweep[], drawn: readonly Sweep[], chart: Chart): PageParts {
  const nameOf = plainNamer(sweeps.map(({ played }) => played));
  return {
    lead: [...gistOf(axes, drawn, nameOf), { chart }],
    details: partsOf(
      sweeps.map((each) => ({
        played: each.played,
        gist: [...gistOf(axes, [each], nameOf), ...(each.varies ? [{ chart: chartOf(axes, [each], nameOf) }] : [])],
        sections: [
          { heading: 'Value by value', isOpen: true },
          ...withoutVerdict(section(axes, each, IN_WORDS)),
          ...(axes.length === 1 ? [] : [{ heading: 'Every cell, with its margin' }, list(axes, each, IN_WORDS)]),
        ],
        cast: [{ text: 'As written, before anything is changed.' }, { fighters: fightersOf(each.played) }],
      })),
    ),
  };
}

const sweepTable = (paths: readonly string[], sweeps: readonly Sweep[]): CsvTable => ({
  name: 'sweep',
  columns: [...SUMMARY_COLUMNS, ...paths],
  rows: sweeps.flatMap(({ cells }) =>
    cells.flatMap(({ played, values, summary }) =>
      summary.map((row) => [...summaryCells({ ...labelOf(played), ...row, runs: played.runs }), ...valueCells(values)]),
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
    'on_the_line',
  ],
  rows: sweeps.flatMap(({ played, metric, steps }) =>
    steps.map(({ axis, from, to, difference: { value, low, high, beyondNoise }, isCliff, isOnTheLine }) => [
      ...Object.values(labelOf(played)),
      metric.subject,
      metric.metric,
      paths[axis],
      ...valueCells([from.values[axis], to.values[axis], from.values[1 - axis] ?? '']),
      ...[value, low, high, beyondNoise, isCliff, played.runs, isOnTheLine],
    ]),
  ),
});

function section(axes: readonly Axis[], sweep: Sweep, wording: Wording): Block[] {
  const { metric, played, cells } = sweep;
  const show = (cell: SweepCell): string => figure(metric.metric, cell.figure);
  const at = (cell: SweepCell): string =>
    `${show(cell)} at ${axes.length === 1 ? cell.values[0] : wording.briefSettings(axes, cell.values)}`;
  const words = capitalised(metricWords(metric));
  const cases = cells.map((cell) => cell.played);
  const settings = new Map(cells.map((cell) => [cell.played, wording.briefSettings(axes, cell.values)]));
  const assumptions = assumptionsOf(cases, (each) => settings.get(each) ?? '');
  if (!sweep.varies)
    return [{ text: `What is varied changes nothing here. ${words}: ${show(cells[0])}.` }, ...assumptions];
  const sorted = lowestFirst(cells);
  const [lowest, highest] = [sorted[0], sorted[sorted.length - 1]];
  const span = lowest && (lowest === highest ? `is ${at(lowest)}` : `runs from ${at(lowest)} to ${at(highest)}`);
  return [
    ...(span ? [{ headline: `${words} ${span}.` }] : []),
    ...(axes.length === 1 ? [list(axes, sweep, wording)] : matrix(axes, sweep, wording)),
    ...idlePaths(axes, sweep, wording),
    ...cliffsOf(axes, sweep, wording),
    ...assumptions,
    { text: `For each value, ${sampleNote(played.runs, cases)}` },
  ];
}

/** Such as a path into another system's block. */
const idlePaths = (axes: readonly Axis[], { steps }: Sweep, wording: Wording): Block[] =>
  wording.titles(axes).flatMap((title, axis) => {
    const own = steps.filter((step) => step.axis === axis);
    const isIdle = own.length > 0 && own.every(({ difference }) => difference === NO_DIFFERENCE);
    return isIdle ? [{ text: `${title} changes nothing here.` }] : [];
  });

function stepName(axes: readonly Axis[], { axis, from, to }: SweepStep, wording: Wording): string {
  const held = axes.length === 1 ? '' : `, with ${wording.settings([axes[1 - axis]], [from.values[1 - axis]])}`;
  return `${wording.titles(axes)[axis]} from ${from.values[axis]} to ${to.values[axis]}${held}`;
}

function cliffsOf(axes: readonly Axis[], { metric: { metric }, steps }: Sweep, wording: Wording): Block[] {
  if (steps.length === 0) return [];
  const stepWords = (step: SweepStep): string => `${stepName(axes, step, wording)}: ${change(metric, step.difference)}`;
  const steepest = steepestFirst(steps);
  const limit = isShare(metric) ? `${CLIFF_OF_RATE * 100} points` : `${CLIFF_OF_MEAN * 100}% of its size`;
  const listOf = (title: string, some: readonly SweepStep[]): Block[] => {
    const which = some.length > MOST_CLIFFS ? `; the steepest ${MOST_CLIFFS} of ${some.length}` : '';
    const items = some.slice(0, MOST_CLIFFS).map(stepWords);
    const lines = wording === AS_TYPED ? { preformatted: items.map((item) => `  ${item}`) } : { items };
    return some.length === 0 ? [] : [{ text: `${title}${which}:` }, lines];
  };
  const found = [
    ...listOf(
      `Cliffs, where one step moves it by ${limit} or more`,
      steepest.filter(({ isCliff, isOnTheLine }) => isCliff && !isOnTheLine),
    ),
    ...listOf(
      `Steps on the line of a cliff (${limit}), which more --runs could put on either side`,
      steepest.filter(({ isOnTheLine }) => isOnTheLine),
    ),
  ];
  if (found.length > 0) return found;
  const real = steepest.find(({ difference }) => difference.beyondNoise);
  if (real === undefined) return [{ text: 'No single step moves it beyond noise.' }];
  return [{ text: `No cliffs. The steepest step beyond noise is ${stepWords(real)}.` }];
}

const markOf = ({ isCliff, isOnTheLine, difference }: SweepStep): string =>
  [isCliff ? 'cliff' : noiseMark(difference), isOnTheLine ? 'on the line' : ''].filter(Boolean).join(', ');

function list(axes: readonly Axis[], { metric, cells, steps }: Sweep, wording: Wording): Block {
  const head = [...wording.titles(axes), capitalised(metricWords(metric))];
  const rows = cells.map((cell) => [...cell.values, figure(metric.metric, cell.figure)]);
  if (axes.length > 1) return { head, rows, labels: axes.length };
  const leadingTo = new Map(steps.map((step) => [step.to, step]));
  return {
    head: [...head, 'From the one before', ''],
    rows: rows.map((row, at) => {
      const step = leadingTo.get(cells[at]);
      if (step === undefined) return [...row, '', ''];
      return [...row, change(metric.metric, step.difference), markOf(step)];
    }),
  };
}

/** Bare figures, with one margin that holds for them all. */
function matrix(axes: readonly Axis[], { metric, cells }: Sweep, wording: Wording): Block[] {
  const [down, across] = axes;
  const titles = wording.titles(axes);
  if (across.values.length > MOST_COLUMNS)
    return [{ text: 'The grid is too wide to print; sweep.csv has every cell.' }];
  const figures = cells.map((cell) => cell.figure);
  const rows = down.values.map((value, row) => [
    value,
    ...across.values.map((_, column) => {
      const own = cells[row * across.values.length + column].figure;
      return own ? bareFigure(metric.metric, own) : '–';
    }),
  ]);
  return [
    { text: `Down: ${titles[0]}. Across: ${titles[1]}. ${marginWords(metric.metric, figures)}` },
    { head: ['', ...across.values], rows },
  ];
}
