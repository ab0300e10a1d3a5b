/** The sensitivity report of `compare`: how far a metric moves when one order or ruling is changed at a time. */

import { type Alternative, alternativeRows, type Sensitivity } from '../../analysis/compare/sensitivity.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import { formatOrders } from '../../scenario/encounters/tactics.js';
import { isFraction } from '../../scenario/metrics.js';
import { capitalise, withArticle } from '../../schema/spelling.js';
import { buildChart, COLOURS, chartOfFirst, panels } from '../charts/chart.js';
import { barsWithIntervals, categoryScale, INTERVAL_LINES } from '../charts/marks.js';
import {
  type Content,
  files,
  keyFigures,
  pageOnly,
  pageSection,
  table,
  terminalOnly,
  verdict,
} from '../model/build.js';
import { dataTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../model/data-table.js';
import type { Chart, Report } from '../model/report.js';
import { briefFooter, describeRuns, sampleNote, timeoutWarning } from '../sections/assumptions.js';
import { matchupReport, rosterWithReplay } from '../sections/results.js';
import { formatChange, formatFigure, NOISE_NOTE, noiseMark, sentences, toDisplayUnits } from '../text/format.js';
import { differenceTerms } from '../text/glossary.js';
import { metricLabel, metricTitle } from '../text/metrics.js';
import { type MatchupNamer, matchupsOf, reportTitle } from '../text/names.js';
import { displayNamer } from '../text/paths.js';
import { describeOrder } from '../text/tactics.js';

const MAX_PANELS = 6;
/** The chart on the page's first screen shows at most this many bars per result. */
const MAX_LEAD_BARS = 5;
/** The words for the values of a ruling that is a switch, as a scenario file spells them. */
const SWITCH_LABELS: Readonly<Record<string, string>> = { true: 'on', false: 'off' };
const EFFECTS = {
  raises: { label: 'raises it', colour: COLOURS.green },
  lowers: { label: 'lowers it', colour: COLOURS.purple },
  noise: { label: 'within noise', colour: COLOURS.grey },
};

const describeChoice = (choice: string): string => SWITCH_LABELS[choice] ?? displayName(choice);

/** Writes the change as it would be typed in a file, for the terminal. */
const terminalLabel = ({ order, setting, choice }: Alternative): string =>
  order ? `${setting}, ${formatOrders(order)}` : `${setting}: ${choice}`;

const pageLabel = ({ order, setting, choice }: Alternative): string =>
  capitalise(order ? `${setting}: ${describeOrder(order)}` : `${displayName(setting)}: ${describeChoice(choice)}`);

const largestSignificant = ({ alternatives }: Sensitivity) =>
  alternatives.find(({ difference }) => difference?.beyondNoise);
const largestEffect = (result: Sensitivity): number => Math.abs(largestSignificant(result)?.difference?.value ?? 0);

export function sensitivityReport(results: readonly Sensitivity[]): Report {
  const nameOf = displayNamer(matchupsOf(results));
  const sorted = results.toSorted((a, b) => largestEffect(b) - largestEffect(a));
  const trimmed = sorted.map((result) => ({ ...result, alternatives: result.alternatives.slice(0, MAX_LEAD_BARS) }));
  const change = ['change', 'change_low', 'change_high', 'beyond_noise'] as const;
  const columns = [
    ...LABEL_COLUMNS,
    'kind',
    'setting',
    'choice',
    'subject',
    'metric',
    ...FIGURE_COLUMNS,
    ...change,
    'runs',
  ] as const;
  const details = (result: Sensitivity) => [
    tornadoChart([result], nameOf),
    alternativesTable(result, pageLabel),
    NOISE_NOTE,
  ];
  const report = matchupReport(results, {
    headline: describeLargest(sorted[0], results.length > 1 ? ` (${nameOf(sorted[0].matchup)})` : ''),
    firstScreen: () => [largestFigures(sorted[0]), tornadoChart(trimmed, nameOf, 'The largest changes; each bar')],
    lead: (result) => [verdict(describeLargest(result)), largestFigures(result)],
    content: (result, index) => [
      terminalOnly([verdict(summariseForTerminal(result)), alternativesTable(result, terminalLabel)]),
      pageOnly(() => pageSection('Everything that was tried', details(result))),
      rosterWithReplay(result.matchup, index),
    ],
    warnings: timeoutWarnings,
    ending: [
      terminalOnly(NOISE_NOTE),
      files(dataTable('assumptions', alternativeRows(results), columns), tornadoChart(results, nameOf)),
    ],
  });
  return { ...report, warnings: [...results.flatMap(({ warnings }) => warnings), ...report.warnings] };
}

/** Warns about timeouts in the scenario as written or, if that needs no warning, under each alternative. */
function timeoutWarnings({ matchup, timeoutRate, alternatives }: Sensitivity, name: string): string[] {
  const asWrittenWarnings = timeoutWarning(name, timeoutRate, matchup);
  if (asWrittenWarnings.length > 0) return asWrittenWarnings;
  return alternatives.flatMap((alternative) =>
    timeoutWarning(`${name}, with "${terminalLabel(alternative)}"`, alternative.timeoutRate, matchup),
  );
}

/** `suffix` identifies the result when there are several. */
function describeLargest(result: Sensitivity, suffix = ''): string {
  const largest = largestSignificant(result);
  const label = metricLabel(result.metric);
  if (largest?.difference === undefined) return `Nothing that was tried moves the ${label} by more than luck could.`;
  const { order, setting, choice, difference } = largest;
  const cause = order
    ? `Telling ${withArticle(setting)} to ${describeOrder(order)}`
    : `Ruling ${displayName(setting)} as “${describeChoice(choice)}”`;
  const verb = difference.value > 0 ? 'raises' : 'lowers';
  return `${cause} matters most of all that was tried: it ${verb} the ${label}${suffix}.`;
}

function largestFigures(result: Sensitivity): Content {
  const { metric } = result.metric;
  const largest = largestSignificant(result);
  return [
    keyFigures(
      { label: 'As written', text: formatFigure(metric, result.asWritten), note: metricTitle(result.metric) },
      largest && { label: 'With that change', text: formatFigure(metric, largest.figure) },
      largest && { label: 'Difference', text: formatChange(metric, largest.difference) },
    ),
    differenceTerms(result.metric),
  ];
}

/** Gives the key figures as sentences, with the setting as it would be written in a file. */
function summariseForTerminal(result: Sensitivity): string {
  const { metric, asWritten } = result;
  const largest = largestSignificant(result);
  const effect = largest
    ? `"${terminalLabel(largest)}" moves it most: ${formatChange(metric.metric, largest.difference)}.`
    : 'Nothing that was tried moves it beyond noise.';
  return `As written, the ${metricLabel(metric)} is ${formatFigure(metric.metric, asWritten)}. ${effect}`;
}

function alternativesTable({ matchup, metric, alternatives }: Sensitivity, labelFor: typeof pageLabel): Content {
  const rows = alternatives.map((alternative) => [
    labelFor(alternative),
    formatFigure(metric.metric, alternative.figure),
    formatChange(metric.metric, alternative.difference),
    noiseMark(alternative.difference),
  ]);
  const differences = alternatives.map(({ difference }) => difference);
  return [
    table(['If instead', 'It is', 'Difference', ''], rows),
    briefFooter([matchup], sampleNote(matchup.runs, [matchup])),
    differenceTerms(metric, differences),
  ];
}

/** Draws a bar for each alternative's difference, largest first. `barPhrase` opens the subtitle's note on the bars. */
const tornadoChart = (all: readonly Sensitivity[], nameOf: MatchupNamer, barPhrase = 'Each bar'): Chart =>
  chartOfFirst(MAX_PANELS, all, (results, note) => {
    const { metric } = results[0].metric;
    const describeStart = ({ matchup, asWritten }: Sensitivity): string =>
      `${nameOf(matchup)}: from ${formatFigure(metric, asWritten)}`;
    const rows = results.flatMap((result, panelOrder) =>
      result.alternatives.flatMap(({ difference, ...alternative }) => {
        if (difference === undefined) return [];
        const direction = difference.value < 0 ? EFFECTS.lowers : EFFECTS.raises;
        const effect = difference.beyondNoise ? direction : EFFECTS.noise;
        const label = pageLabel(alternative);
        const change = sentences(formatChange(metric, difference), noiseMark(difference));
        const tip = `${nameOf(result.matchup)}. ${label}: ${change}`;
        const bar = toDisplayUnits(metric, difference);
        return { panel: describeStart(result), panelOrder, label, ...bar, group: effect.label, tip };
      }),
    );
    const bars = barsWithIntervals(
      `Change${isFraction(metric) ? ', in percentage points' : ''}`,
      { axis: { tickCount: 6, labelFlush: false } },
      { colour: categoryScale(Object.values(EFFECTS)), labelAxis: { grid: true, domain: false }, hasText: false },
    );
    const matchups = matchupsOf(results);
    const subject = `${reportTitle(matchups)}${results.length === 1 ? `, ${describeStart(results[0])}` : ''}`;
    const context = `${subject}; ${describeRuns(matchups)}. ${barPhrase} changes one assumption.`;
    const subtitle = sentences(context, INTERVAL_LINES, note);
    const view = panels(results.length, bars, { independent: ['y'], height: { step: 22 }, columns: 1 });
    return buildChart('tornado', `What moves the ${metricLabel(results[0].metric)}`, subtitle, rows, view);
  });
