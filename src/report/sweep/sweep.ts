import { NO_DIFFERENCE } from '../../analysis/metrics/differences.js';
import { labelOf } from '../../analysis/metrics/summary.js';
import { MEAN_CLIFF, RATE_CLIFF, type Sweep, type SweepCell, type SweepStep } from '../../analysis/sweep/sweep.js';
import { isFraction } from '../../scenario/metrics.js';
import type { SweepAxis } from '../../scenario/tree/ranges.js';
import { type AxisPlot, curveChart, heatMap } from '../charts/axis-charts.js';
import { FIGURE_COLUMNS, LABEL_COLUMNS, SUMMARY_COLUMNS, summaryCells, valueCells } from '../model/csv-tables.js';
import type { Chart, CsvTable, KeyFigure, Report, ReportBlock } from '../model/report.js';
import { assumptionBlocks, describeRuns, sampleNote, timeoutRateOf, timeoutWarning } from '../sections/assumptions.js';
import { fightersOf, type PageContent, resultSections, withoutHeadline } from '../sections/page-sections.js';
import {
  capitalise,
  describeMargin,
  formatChange,
  formatCompact,
  formatFigure,
  formatList,
  formatSettings,
  type MatchupNamer,
  matchupHeadings,
  matchupNamer,
  metricLabel,
  noiseMark,
} from '../text/format.js';
import { displayNamer, type PathStyle, RAW_PATHS, READABLE_PATHS, uncapitalise } from '../text/paths.js';

const MAX_CLIFFS = 5;
/** A table with more columns than this does not fit a terminal. */
const MAX_COLUMNS = 12;

export function sweepReport(axes: readonly SweepAxis[], sweeps: readonly Sweep[]): Report {
  const matchups = sweeps.map(({ matchup }) => matchup);
  const nameOf = matchupNamer(matchups);
  const [{ matchup }] = sweeps;
  const paths = axes.map(({ path }) => path);
  const charted = sweeps.some(({ varies }) => varies) ? sweeps.filter(({ varies }) => varies) : sweeps;
  const chart = sweepChart(axes, charted, displayNamer(matchups));
  const headingOf = matchupHeadings(matchups);
  return {
    title: matchup.scenario,
    answer: sweeps.flatMap((sweep) => [headingOf(sweep.matchup), ...resultBlocks(axes, sweep, RAW_PATHS)]),
    ...sweepPage(axes, sweeps, charted, chart),
    warnings: sweeps.flatMap((sweep) => {
      const rates = sweep.cells.map(({ summary }) => timeoutRateOf(summary));
      const worst = sweep.cells[rates.indexOf(Math.max(...rates))];
      const name = `${nameOf(sweep.matchup)}, ${formatSettings(axes, worst.values)}`;
      return timeoutWarning(name, Math.max(...rates), worst.matchup);
    }),
    tables: [sweepTable(paths, sweeps), stepsTable(paths, sweeps)],
    charts: [chart],
    json: sweeps.flatMap(({ cells }) =>
      cells.map(({ matchup: cellMatchup, values, summary }) => ({
        ...labelOf(cellMatchup),
        values: Object.fromEntries(paths.map((path, index) => [path, values[index]])),
        runs: cellMatchup.runs,
        seed: cellMatchup.seed,
        summary,
      })),
    ),
  };
}

function sweepChart(axes: readonly SweepAxis[], sweeps: readonly Sweep[], nameOf: MatchupNamer): Chart {
  const [{ metric, matchup }] = sweeps;
  const plots = sweeps.map((sweep): AxisPlot => ({ name: nameOf(sweep.matchup), metric, points: sweep.cells }));
  const plotName = plots.length === 1 ? `, ${plots[0].name}` : '';
  const context = `${matchup.scenario}${plotName}; ${describeRuns(sweeps.map((sweep) => sweep.matchup))} for each value.`;
  return (axes.length === 1 ? curveChart : heatMap)('sweep', axes, plots, context);
}

const lowestFirst = (cells: readonly SweepCell[]): SweepCell[] =>
  cells.filter((cell) => cell.figure).sort((a, b) => (a.figure?.value ?? 0) - (b.figure?.value ?? 0));

const steepestFirst = (steps: readonly SweepStep[]): SweepStep[] =>
  steps.toSorted((a, b) => Math.abs(b.difference.value) - Math.abs(a.difference.value));

function leadBlocks(axes: readonly SweepAxis[], sweeps: readonly Sweep[], nameOf: MatchupNamer): ReportBlock[] {
  const [{ metric, varies }] = sweeps;
  const label = `the ${metricLabel(metric)}`;
  const varied = `the ${formatList(READABLE_PATHS.titles(axes).map(uncapitalise))}`;
  const sorted = lowestFirst(sweeps.flatMap(({ cells }) => cells));
  if (sorted.length === 0) return [{ headline: `There was nothing to measure of ${label}.` }];
  if (!varies) return [{ headline: `Changing ${varied} does nothing to ${label}.` }];
  const matchupNote = ({ matchup }: SweepCell): string => (sweeps.length > 1 ? ` (${nameOf(matchup)})` : '');
  const extremes = [sorted[0], sorted[sorted.length - 1]];
  const figures = extremes.map(
    (cell, index): KeyFigure => ({
      label: ['Lowest', 'Highest'][index],
      text: formatFigure(metric.metric, cell.figure),
      note: `With ${READABLE_PATHS.settings(axes, cell.values)}${matchupNote(cell)}`,
    }),
  );
  const step = steepestFirst(sweeps.flatMap(({ steps }) => steps)).find(({ difference }) => difference.beyondNoise);
  if (step)
    figures.push({
      label: step.isCliff && !step.isBorderline ? 'Steepest cliff' : 'Steepest step',
      text: formatChange(metric.metric, step.difference),
      note: `${stepName(axes, step, READABLE_PATHS)}${matchupNote(step.to)}`,
    });
  const [lowest, highest] = extremes.map(
    (cell) =>
      cell.figure && formatCompact(metric.metric, cell.figure, true).replace('<', 'under ').replace('>', 'over '),
  );
  const scope = sweeps.length > 1 ? `, across ${sweeps.length} results` : '';
  const span = lowest === highest ? `stays at ${highest}` : `ranges from ${lowest} to ${highest}`;
  return [{ headline: `Depending on ${varied}, ${label} ${span}${scope}.` }, { figures }];
}

function sweepPage(
  axes: readonly SweepAxis[],
  sweeps: readonly Sweep[],
  charted: readonly Sweep[],
  chart: Chart,
): PageContent {
  const nameOf = displayNamer(sweeps.map(({ matchup }) => matchup));
  return {
    lead: [...leadBlocks(axes, charted, nameOf), { chart }],
    details: resultSections(
      sweeps.map((sweep) => ({
        matchup: sweep.matchup,
        lead: [
          ...leadBlocks(axes, [sweep], nameOf),
          ...(sweep.varies ? [{ chart: sweepChart(axes, [sweep], nameOf) }] : []),
        ],
        sections: [
          { heading: 'Value by value', isOpen: true },
          ...withoutHeadline(resultBlocks(axes, sweep, READABLE_PATHS)),
          ...(axes.length === 1
            ? []
            : [{ heading: 'Every cell, with its margin' }, valueTable(axes, sweep, READABLE_PATHS)]),
        ],
        roster: [{ text: 'As written, before anything is changed.' }, { fighters: fightersOf(sweep.matchup) }],
      })),
    ),
  };
}

const sweepTable = (paths: readonly string[], sweeps: readonly Sweep[]): CsvTable => ({
  name: 'sweep',
  columns: [...SUMMARY_COLUMNS, ...paths],
  rows: sweeps.flatMap(({ cells }) =>
    cells.flatMap(({ matchup, values, summary }) =>
      summary.map((row) => [
        ...summaryCells({ ...labelOf(matchup), ...row, runs: matchup.runs }),
        ...valueCells(values),
      ]),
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
  rows: sweeps.flatMap(({ matchup, metric, steps }) =>
    steps.map(({ axis, from, to, difference: { value, low, high, beyondNoise }, isCliff, isBorderline }) => [
      ...Object.values(labelOf(matchup)),
      metric.subject,
      metric.metric,
      paths[axis],
      ...valueCells([from.values[axis], to.values[axis], from.values[1 - axis] ?? '']),
      ...[value, low, high, beyondNoise, isCliff, matchup.runs, isBorderline],
    ]),
  ),
});

function resultBlocks(axes: readonly SweepAxis[], sweep: Sweep, style: PathStyle): ReportBlock[] {
  const { metric, matchup, cells } = sweep;
  const format = (cell: SweepCell): string => formatFigure(metric.metric, cell.figure);
  const formatAt = (cell: SweepCell): string =>
    `${format(cell)} at ${axes.length === 1 ? cell.values[0] : style.shortSettings(axes, cell.values)}`;
  const label = capitalise(metricLabel(metric));
  const matchups = cells.map((cell) => cell.matchup);
  const settings = new Map(cells.map((cell) => [cell.matchup, style.shortSettings(axes, cell.values)]));
  const assumptions = assumptionBlocks(matchups, (other) => settings.get(other) ?? '');
  if (!sweep.varies)
    return [{ text: `What is varied changes nothing here. ${label}: ${format(cells[0])}.` }, ...assumptions];
  const sorted = lowestFirst(cells);
  const [lowest, highest] = [sorted[0], sorted[sorted.length - 1]];
  const span =
    lowest && (lowest === highest ? `is ${formatAt(lowest)}` : `runs from ${formatAt(lowest)} to ${formatAt(highest)}`);
  return [
    ...(span ? [{ headline: `${label} ${span}.` }] : []),
    ...(axes.length === 1 ? [valueTable(axes, sweep, style)] : gridBlocks(axes, sweep, style)),
    ...ineffectivePathNotes(axes, sweep, style),
    ...cliffBlocks(axes, sweep, style),
    ...assumptions,
    { text: `For each value, ${sampleNote(matchup.runs, matchups)}` },
  ];
}

/** Notes each path that changes nothing, such as a path into another system's stat block. */
const ineffectivePathNotes = (axes: readonly SweepAxis[], { steps }: Sweep, style: PathStyle): ReportBlock[] =>
  style.titles(axes).flatMap((title, axis) => {
    const axisSteps = steps.filter((step) => step.axis === axis);
    const isIneffective = axisSteps.length > 0 && axisSteps.every(({ difference }) => difference === NO_DIFFERENCE);
    return isIneffective ? [{ text: `${title} changes nothing here.` }] : [];
  });

function stepName(axes: readonly SweepAxis[], { axis, from, to }: SweepStep, style: PathStyle): string {
  const fixedSetting = axes.length === 1 ? '' : `, with ${style.settings([axes[1 - axis]], [from.values[1 - axis]])}`;
  return `${style.titles(axes)[axis]} from ${from.values[axis]} to ${to.values[axis]}${fixedSetting}`;
}

function cliffBlocks(
  axes: readonly SweepAxis[],
  { metric: { metric }, steps }: Sweep,
  style: PathStyle,
): ReportBlock[] {
  if (steps.length === 0) return [];
  const describeStep = (step: SweepStep): string =>
    `${stepName(axes, step, style)}: ${formatChange(metric, step.difference)}`;
  const steepest = steepestFirst(steps);
  const limit = isFraction(metric) ? `${RATE_CLIFF * 100} points` : `${MEAN_CLIFF * 100}% of its size`;
  const titledList = (title: string, group: readonly SweepStep[]): ReportBlock[] => {
    const truncation = group.length > MAX_CLIFFS ? `; the steepest ${MAX_CLIFFS} of ${group.length}` : '';
    const items = group.slice(0, MAX_CLIFFS).map(describeStep);
    const lines = style === RAW_PATHS ? { preformatted: items.map((item) => `  ${item}`) } : { items };
    return group.length === 0 ? [] : [{ text: `${title}${truncation}:` }, lines];
  };
  const found = [
    ...titledList(
      `Cliffs, where one step moves it by ${limit} or more`,
      steepest.filter(({ isCliff, isBorderline }) => isCliff && !isBorderline),
    ),
    ...titledList(
      `Steps on the line of a cliff (${limit}), which more --runs could put on either side`,
      steepest.filter(({ isBorderline }) => isBorderline),
    ),
  ];
  if (found.length > 0) return found;
  const significant = steepest.find(({ difference }) => difference.beyondNoise);
  if (significant === undefined) return [{ text: 'No single step moves it beyond noise.' }];
  return [{ text: `No cliffs. The steepest step beyond noise is ${describeStep(significant)}.` }];
}

const stepMarks = ({ isCliff, isBorderline, difference }: SweepStep): string =>
  [isCliff ? 'cliff' : noiseMark(difference), isBorderline ? 'on the line' : ''].filter(Boolean).join(', ');

function valueTable(axes: readonly SweepAxis[], { metric, cells, steps }: Sweep, style: PathStyle): ReportBlock {
  const head = [...style.titles(axes), capitalise(metricLabel(metric))];
  const rows = cells.map((cell) => [...cell.values, formatFigure(metric.metric, cell.figure)]);
  if (axes.length > 1) return { head, rows, labels: axes.length };
  const stepInto = new Map(steps.map((step) => [step.to, step]));
  return {
    head: [...head, 'From the one before', ''],
    rows: rows.map((row, index) => {
      const step = stepInto.get(cells[index]);
      if (step === undefined) return [...row, '', ''];
      return [...row, formatChange(metric.metric, step.difference), stepMarks(step)];
    }),
  };
}

/** Shows a two-path sweep as a grid of values without intervals, and states one margin for them all. */
function gridBlocks(axes: readonly SweepAxis[], { metric, cells }: Sweep, style: PathStyle): ReportBlock[] {
  const [rowAxis, columnAxis] = axes;
  const titles = style.titles(axes);
  if (columnAxis.values.length > MAX_COLUMNS)
    return [{ text: 'The grid is too wide to print; sweep.csv has every cell.' }];
  const figures = cells.map((cell) => cell.figure);
  const rows = rowAxis.values.map((value, row) => [
    value,
    ...columnAxis.values.map((_, column) => {
      const estimate = cells[row * columnAxis.values.length + column].figure;
      return estimate ? formatCompact(metric.metric, estimate) : '–';
    }),
  ]);
  return [
    { text: `Down: ${titles[0]}. Across: ${titles[1]}. ${describeMargin(metric.metric, figures)}` },
    { head: ['', ...columnAxis.values], rows },
  ];
}
