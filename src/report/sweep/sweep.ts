/** The report of `sweep`: a metric at each value of one or two paths, and the steps that move it most. */

import { NO_DIFFERENCE } from '../../analysis/metrics/differences.js';
import { labelOf } from '../../analysis/metrics/result.js';
import { MEAN_CLIFF, RATE_CLIFF, type Sweep, type SweepCell, type SweepStep } from '../../analysis/sweep/analyse.js';
import { isFraction } from '../../scenario/metrics.js';
import { capitalise } from '../../schema/spelling.js';
import { minOfNonEmpty } from '../../stats/lists.js';
import { axisChart } from '../charts/axis-charts.js';
import {
  type Content,
  code,
  EXPANDED,
  fighters,
  files,
  keyFigures,
  list,
  pageOnly,
  pageSection,
  table,
  terminalOnly,
  terms,
  verdict,
} from '../model/build.js';
import {
  BEYOND_NOISE_COLUMN,
  dataTable,
  FIGURE_COLUMNS,
  LABEL_COLUMNS,
  pathColumns,
  SUMMARY_COLUMNS,
  valueCell,
} from '../model/data-table.js';
import type { Chart, DataTable, Report } from '../model/report.js';
import {
  describeRuns,
  methodFooter,
  sampleNote,
  timeoutRateOf,
  timeoutWarning,
  variantTerms,
} from '../sections/assumptions.js';
import { fightersOf, matchupReport, whoFought } from '../sections/results.js';
import {
  describeMargin,
  formatChange,
  formatCoarse,
  formatCompact,
  formatFigure,
  formatList,
  formatRoughRate,
  noiseMark,
  present,
} from '../text/format.js';
import { differenceTerms, metricTerms } from '../text/glossary.js';
import { metricLabel, metricTitle } from '../text/metrics.js';
import { type MatchupNamer, matchupsOf } from '../text/names.js';
import {
  type Axes,
  displayNamer,
  formatSettings,
  inEachStyle,
  type PathStyle,
  READABLE_PATHS,
  uncapitalise,
} from '../text/paths.js';

const MAX_CLIFFS = 5;
/** A table with more columns than this does not fit a terminal. */
const MAX_COLUMNS = 12;

export function sweepReport(axes: Axes, sweeps: readonly Sweep[]): Report {
  const nameOf = displayNamer(matchupsOf(sweeps));
  const charted = sweeps.some(({ varies }) => varies) ? sweeps.filter(({ varies }) => varies) : sweeps;
  const chart = sweepChart(axes, charted, nameOf);
  const details = (sweep: Sweep): Content => inEachStyle((style) => sweepDetails(axes, sweep, style));
  return matchupReport(sweeps, {
    headline: describeSpan(axes, charted),
    firstScreen: () => [extremeFigures(axes, charted, nameOf), chart],
    lead: (sweep) => [
      verdict(describeSpan(axes, [sweep])),
      extremeFigures(axes, [sweep], nameOf),
      sweep.varies && sweepChart(axes, [sweep], nameOf),
    ],
    content: (sweep) => [
      pageSection('Value by value', details(sweep), EXPANDED),
      axes.length > 1 &&
        pageOnly(() => pageSection('Every cell, with its margin', valueTable(axes, sweep, READABLE_PATHS))),
      whoFought(() => ['As written, before anything is changed.', fighters(fightersOf(sweep.matchup))]),
    ],
    warnings: ({ cells }, name) => {
      // Only the cell with the most timeouts gets a warning.
      const { values, summary, matchup } = minOfNonEmpty(cells, (cell) => -timeoutRateOf(cell.summary));
      return timeoutWarning(`${name}, ${formatSettings(axes, values)}`, timeoutRateOf(summary), matchup);
    },
    ending: files(...sweepTables(axes, sweeps), chart),
  });
}

function sweepChart(axes: Axes, sweeps: readonly Sweep[], nameOf: MatchupNamer): Chart {
  const [{ metric, matchup }] = sweeps;
  const plots = sweeps.map((sweep) => ({ name: nameOf(sweep.matchup), metric, points: sweep.cells }));
  const note = `${capitalise(describeRuns(matchupsOf(sweeps)))} for each value.`;
  return axisChart('sweep', axes, plots, matchup.scenario, note);
}

function sweepTables(axes: Axes, sweeps: readonly Sweep[]): DataTable[] {
  const figures = sweeps.flatMap(({ cells }) =>
    cells.flatMap(({ matchup, values, summary }) =>
      summary.map((row) => ({ ...labelOf(matchup), ...row, runs: matchup.runs, values })),
    ),
  );
  const steps = sweeps.flatMap(({ matchup, metric: { subject, metric }, steps }) =>
    steps.map((step) => ({ ...labelOf(matchup), subject, metric, runs: matchup.runs, ...step, ...step.difference })),
  );
  return [
    dataTable('sweep', figures, [...SUMMARY_COLUMNS, ...pathColumns(axes)]),
    dataTable('cliffs', steps, [
      ...LABEL_COLUMNS,
      'subject',
      'metric',
      ['path', ({ axis }) => axes[axis].path],
      ['from', ({ axis, from }) => valueCell(from.values[axis])],
      ['to', ({ axis, to }) => valueCell(to.values[axis])],
      ['held', ({ axis, from }) => valueCell(from.values[1 - axis] ?? '')],
      ...FIGURE_COLUMNS,
      BEYOND_NOISE_COLUMN,
      ['cliff', ({ isCliff }) => isCliff],
      'runs',
      ['on_the_line', ({ isBorderline }) => isBorderline],
    ]),
  ];
}

/** Returns the cells with the lowest and the highest figure, or nothing if no cell has a figure. */
function extremesOf(sweeps: readonly Sweep[]) {
  const cells = sweeps.flatMap((sweep) => sweep.cells);
  const measured = cells.flatMap(({ figure, ...cell }) => (figure ? { ...cell, figure } : []));
  measured.sort((a, b) => a.figure.value - b.figure.value);
  return measured.length > 0 ? [measured[0], measured[measured.length - 1]] : [];
}

const steepestFirst = (steps: readonly SweepStep[]): SweepStep[] =>
  steps.toSorted((a, b) => Math.abs(b.difference.value) - Math.abs(a.difference.value));

/** Says how far the metric ranges over all the cells. */
function describeSpan(axes: Axes, sweeps: readonly Sweep[]): string {
  const [{ metric, varies }] = sweeps;
  const label = `the ${metricLabel(metric)}`;
  const varied = `the ${formatList(READABLE_PATHS.titles(axes).map(uncapitalise))}`;
  const [lowest, highest] = extremesOf(sweeps).map(({ figure }) =>
    isFraction(metric.metric) ? formatRoughRate(figure) : formatCoarse(metric.metric, figure),
  );
  if (lowest === undefined) return `There was nothing to measure of ${label}.`;
  if (!varies) return `Changing ${varied} does nothing to ${label}.`;
  // Two figures that print alike are given once.
  const span = lowest === highest ? `stays at ${highest}` : `ranges from ${lowest} to ${highest}`;
  return `Depending on ${varied}, ${label} ${span}${sweeps.length > 1 ? `, across ${sweeps.length} results` : ''}.`;
}

function extremeFigures(axes: Axes, sweeps: readonly Sweep[], nameOf: MatchupNamer): Content {
  const [{ metric, varies }] = sweeps;
  const [lowest, highest] = extremesOf(sweeps);
  if (lowest === undefined || !varies) return [];
  const matchupNote = ({ matchup }: SweepCell): string => (sweeps.length > 1 ? ` (${nameOf(matchup)})` : '');
  const cellFigure = (label: string, cell: SweepCell) => ({
    label,
    text: formatFigure(metric.metric, cell.figure),
    note: `With ${READABLE_PATHS.settings(axes, cell.values)}${matchupNote(cell)}`,
  });
  const step = steepestFirst(sweeps.flatMap(({ steps }) => steps)).find(({ difference }) => difference.beyondNoise);
  const isCliff = step?.isCliff === true && !step.isBorderline;
  const stepFigure = step && {
    label: isCliff ? 'Steepest cliff' : 'Steepest step',
    text: formatChange(metric.metric, step.difference),
    note: `${stepName(axes, step, READABLE_PATHS)}${matchupNote(step.to)}`,
  };
  return [
    keyFigures(cellFigure('Lowest', lowest), cellFigure('Highest', highest), stepFigure),
    differenceTerms(metric),
    terms(isCliff && 'cliff'),
    variantTerms(matchupsOf(sweeps)),
  ];
}

function sweepDetails(axes: Axes, sweep: Sweep, style: PathStyle): Content {
  const { metric, matchup, cells } = sweep;
  const format = (cell: SweepCell): string => formatFigure(metric.metric, cell.figure);
  const formatAt = (cell: SweepCell): string =>
    `${format(cell)} at ${axes.length === 1 ? cell.values[0] : style.shortSettings(axes, cell.values)}`;
  const matchups = matchupsOf(cells);
  const settings = new Map(cells.map((cell) => [cell.matchup, style.shortSettings(axes, cell.values)]));
  const footer = (sample = ''): Content => [
    methodFooter(matchups, sample, (other) => settings.get(other) ?? ''),
    metricTerms(metric),
  ];
  if (!sweep.varies)
    return [`What is varied changes nothing here. ${metricTitle(metric)}: ${format(cells[0])}.`, footer()];
  const [lowest, highest] = extremesOf([sweep]);
  const span =
    lowest && (lowest === highest ? `is ${formatAt(lowest)}` : `runs from ${formatAt(lowest)} to ${formatAt(highest)}`);
  return [
    span && terminalOnly(verdict(`${metricTitle(metric)} ${span}.`)),
    (axes.length === 1 ? valueTable : gridTable)(axes, sweep, style),
    ineffectivePathNotes(axes, sweep, style),
    sweep.steps.length > 0 && [describeCliffs(axes, sweep, style), differenceTerms(metric), terms('cliff', 'noise')],
    footer(`For each value, ${sampleNote(matchup.runs, matchups)}`),
  ];
}

/** Notes each path that changes nothing, such as a path into another system's stat block. */
const ineffectivePathNotes = (axes: Axes, { steps }: Sweep, style: PathStyle): Content =>
  style.titles(axes).map((title, axis) => {
    const axisSteps = steps.filter((step) => step.axis === axis);
    const isIneffective = axisSteps.length > 0 && axisSteps.every(({ difference }) => difference === NO_DIFFERENCE);
    return isIneffective && `${title} changes nothing here.`;
  });

/** With two axes, `1 - axis` is the one that the step holds fixed. */
function stepName(axes: Axes, { axis, from, to }: SweepStep, style: PathStyle): string {
  const fixedSetting = axes.length === 1 ? '' : `, with ${style.settings([axes[1 - axis]], [from.values[1 - axis]])}`;
  return `${style.titles(axes)[axis]} from ${from.values[axis]} to ${to.values[axis]}${fixedSetting}`;
}

function describeCliffs(axes: Axes, { metric: { metric }, steps }: Sweep, style: PathStyle): Content {
  const describeStep = (step: SweepStep): string =>
    `${stepName(axes, step, style)}: ${formatChange(metric, step.difference)}`;
  const steepest = steepestFirst(steps);
  const cliffs = steepest.filter(({ isCliff, isBorderline }) => isCliff && !isBorderline);
  const borderline = steepest.filter(({ isBorderline }) => isBorderline);
  if (cliffs.length + borderline.length === 0) {
    const significant = steepest.find(({ difference }) => difference.beyondNoise);
    return significant
      ? `No cliffs. The steepest step beyond noise is ${describeStep(significant)}.`
      : 'No single step moves it beyond noise.';
  }
  const listSteps = (title: string, group: readonly SweepStep[]): Content => {
    const truncation = group.length > MAX_CLIFFS ? `; the steepest ${MAX_CLIFFS} of ${group.length}` : '';
    const items = group.slice(0, MAX_CLIFFS).map(describeStep);
    const listed = style.medium === 'terminal' ? code(items.map((item) => `  ${item}`)) : list(items);
    return group.length > 0 && [`${title}${truncation}:`, listed];
  };
  const limit = isFraction(metric) ? `${RATE_CLIFF * 100} points` : `${MEAN_CLIFF * 100}% of its size`;
  return [
    listSteps(`Cliffs, where one step moves it by ${limit} or more`, cliffs),
    listSteps(`Steps on the line of a cliff (${limit}), which more --runs could put on either side`, borderline),
  ];
}

const stepMarks = ({ isCliff, isBorderline, difference }: SweepStep): string =>
  present(isCliff ? 'cliff' : noiseMark(difference), isBorderline && 'on the line').join(', ');

/** Lists each cell with its interval. With one axis, it also gives the step from the cell before. */
function valueTable(axes: Axes, { metric, cells, steps }: Sweep, style: PathStyle): Content {
  const head = [...style.titles(axes), metricTitle(metric)];
  const rowOf = (cell: SweepCell): string[] => [...cell.values, formatFigure(metric.metric, cell.figure)];
  if (axes.length > 1) return [table(head, cells.map(rowOf), axes.length), metricTerms(metric)];
  const cellsOf = (step: SweepStep): string[] => [formatChange(metric.metric, step.difference), stepMarks(step)];
  const stepCells = new Map(steps.map((step) => [step.to, cellsOf(step)]));
  const rows = cells.map((cell) => [...rowOf(cell), ...(stepCells.get(cell) ?? ['', ''])]);
  return table([...head, 'From the one before', ''], rows);
}

/** Shows a two-path sweep as a grid of values without intervals, and states one margin for them all. */
function gridTable(axes: Axes, { metric: { metric }, cells }: Sweep, style: PathStyle): Content {
  const [down, across] = axes.map(({ values }) => values);
  const titles = style.titles(axes);
  if (across.length > MAX_COLUMNS) return 'The grid is too wide to print; sweep.csv has every cell.';
  const figures = cells.map((cell) => cell.figure);
  const texts = figures.map((figure) => (figure ? formatCompact(metric, figure) : '–'));
  const rows = down.map((value, row) => [value, ...texts.slice(row * across.length, (row + 1) * across.length)]);
  return [`Down: ${titles[0]}. Across: ${titles[1]}. ${describeMargin(metric, figures)}`, table(['', ...across], rows)];
}
