/** The sensitivity report of `compare`: how far a metric moves when one order or ruling is changed at a time. */

import type { Alternative, Sensitivity } from '../../analysis/compare/sensitivity.js';
import { labelOf } from '../../analysis/metrics/summary.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import { formatOrders } from '../../scenario/encounters/tactics.js';
import { isFraction } from '../../scenario/metrics.js';
import { buildChart, COLOURS, chartOfFirst, nominal, panels, quantitative, TOOLTIP } from '../charts/chart.js';
import { csvTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../model/csv-tables.js';
import type { Chart, Report, ReportBlock } from '../model/report.js';
import { describeAssumptions, describeRuns, sampleNote, timeoutWarning } from '../sections/assumptions.js';
import { type PageContent, resultSections, withoutHeadline } from '../sections/page-sections.js';
import {
  capitalise,
  formatChange,
  formatFigure,
  type MatchupNamer,
  matchupHeadings,
  matchupNamer,
  metricLabel,
  NOISE_NOTE,
  noiseMark,
  reportTitle,
  toDisplayUnits,
  withArticle,
} from '../text/format.js';
import { displayNamer } from '../text/paths.js';
import { describeOrder } from '../text/tactics.js';

const MAX_PANELS = 6;
/** The chart on the page's first screen shows at most this many bars per result. */
const MAX_LEAD_BARS = 5;
const BOOLEAN_LABELS: Readonly<Record<string, string>> = { true: 'on', false: 'off' };

const describeChoice = (choice: string): string => BOOLEAN_LABELS[choice] ?? displayName(choice);

const rawLabel = ({ order, setting, choice }: Alternative): string =>
  order ? `${setting}, ${formatOrders(order)}` : `${setting}: ${choice}`;

const readableLabel = ({ order, setting, choice }: Alternative): string =>
  capitalise(order ? `${setting}: ${describeOrder(order)}` : `${displayName(setting)}: ${describeChoice(choice)}`);

export function sensitivityReport(results: readonly Sensitivity[], refusals: readonly string[]): Report {
  const matchups = results.map(({ matchup }) => matchup);
  const nameOf = matchupNamer(matchups);
  const headingOf = matchupHeadings(matchups);
  const rows = results.flatMap(({ matchup, metric: { subject, metric }, swings }) =>
    swings.map(({ kind, setting, choice, figure: estimate, difference }) => ({
      ...labelOf(matchup),
      kind,
      setting,
      choice,
      subject,
      metric,
      value: estimate?.value,
      low: estimate?.low,
      high: estimate?.high,
      change: difference?.value,
      change_low: difference?.low,
      change_high: difference?.high,
      beyond_noise: difference?.beyondNoise,
      runs: matchup.runs,
    })),
  );
  const changeColumns = ['change', 'change_low', 'change_high', 'beyond_noise'] as const;
  const columns = [
    ...LABEL_COLUMNS,
    'kind',
    'setting',
    'choice',
    'subject',
    'metric',
    ...FIGURE_COLUMNS,
    ...changeColumns,
    'runs',
  ] as const;
  return {
    title: reportTitle(matchups),
    answer: [
      ...results.flatMap((result) => [headingOf(result.matchup), ...resultBlocks(result)]),
      { text: NOISE_NOTE },
    ],
    ...sensitivityPage(results),
    warnings: [...refusals, ...results.flatMap((result) => timeoutWarnings(result, nameOf(result.matchup)))],
    tables: [csvTable('assumptions', columns, rows)],
    charts: [chartOfFirst(MAX_PANELS, results, (shown) => tornadoChart(shown, displayNamer(matchups)))],
    json: rows,
  };
}

/** Warns about timeouts in the scenario as written or, if that needs no warning, under each alternative. */
function timeoutWarnings({ matchup, timeoutRate, swings }: Sensitivity, name: string): string[] {
  const asWrittenWarnings = timeoutWarning(name, timeoutRate, matchup);
  if (asWrittenWarnings.length > 0) return asWrittenWarnings;
  return swings.flatMap((swing) => timeoutWarning(`${name}, with "${rawLabel(swing)}"`, swing.timeoutRate, matchup));
}

const largestSignificant = (swings: Sensitivity['swings']) => swings.find(({ difference }) => difference?.beyondNoise);

/** Returns the headline and key figures. Pass `name` to identify the result when there are several. */
function leadBlocks({ metric, asWritten, swings }: Sensitivity, name?: string): ReportBlock[] {
  const largest = largestSignificant(swings);
  const label = metricLabel(metric);
  const asWrittenFigure = {
    label: 'As written',
    text: formatFigure(metric.metric, asWritten),
    note: capitalise(label),
  };
  if (largest?.difference === undefined)
    return [
      { headline: `Nothing that was tried moves the ${label} by more than luck could.` },
      { figures: [asWrittenFigure] },
    ];
  const { order, setting, choice, difference } = largest;
  const cause = order
    ? `Telling ${withArticle(setting)} to ${describeOrder(order)}`
    : `Ruling ${displayName(setting)} as “${describeChoice(choice)}”`;
  const figures = [
    asWrittenFigure,
    { label: 'With that change', text: formatFigure(metric.metric, largest.figure) },
    { label: 'Difference', text: formatChange(metric.metric, difference) },
  ];
  const effect = `${difference.value > 0 ? 'raises' : 'lowers'} the ${label}`;
  return [
    { headline: `${cause} matters most of all that was tried: it ${effect}${name ? ` (${name})` : ''}.` },
    { figures },
  ];
}

function sensitivityPage(results: readonly Sensitivity[]): PageContent {
  const nameOf = displayNamer(results.map(({ matchup }) => matchup));
  const largestEffect = ({ swings }: Sensitivity): number =>
    Math.abs(largestSignificant(swings)?.difference?.value ?? 0);
  const sorted = results.toSorted((a, b) => largestEffect(b) - largestEffect(a));
  const [mostSensitive] = sorted;
  const trimmed = sorted.map((result) => ({ ...result, swings: result.swings.slice(0, MAX_LEAD_BARS) }));
  return {
    lead: [
      ...leadBlocks(mostSensitive, results.length > 1 ? nameOf(mostSensitive.matchup) : undefined),
      {
        chart: chartOfFirst(MAX_PANELS, trimmed, (shown) =>
          tornadoChart(shown, nameOf, 'The largest changes; each bar'),
        ),
      },
    ],
    details: resultSections(
      results.map((result) => ({
        matchup: result.matchup,
        lead: leadBlocks(result),
        sections: [
          { heading: 'Everything that was tried' },
          { chart: tornadoChart([result], nameOf) },
          ...withoutHeadline(resultBlocks(result, readableLabel)),
          { text: NOISE_NOTE },
        ],
      })),
    ),
  };
}

function resultBlocks({ matchup, metric, asWritten, swings }: Sensitivity, labelFor = rawLabel): ReportBlock[] {
  const largest = largestSignificant(swings);
  const effect = largest?.difference
    ? `"${rawLabel(largest)}" moves it most: ${formatChange(metric.metric, largest.difference)}.`
    : 'Nothing that was tried moves it beyond noise.';
  const rows = swings.map((swing) => [
    labelFor(swing),
    formatFigure(metric.metric, swing.figure),
    swing.difference ? formatChange(metric.metric, swing.difference) : '–',
    noiseMark(swing.difference),
  ]);
  return [
    { headline: `As written, the ${metricLabel(metric)} is ${formatFigure(metric.metric, asWritten)}. ${effect}` },
    { head: ['If instead', 'It is', 'Difference', ''], rows },
    { text: `${describeAssumptions(matchup)} ${sampleNote(matchup.runs, [matchup])}` },
  ];
}

const EFFECT_LABELS = ['raises it', 'lowers it', 'within noise'];

function tornadoChart(results: readonly Sensitivity[], nameOf: MatchupNamer, barPhrase = 'Each bar'): Chart {
  const [{ metric, matchup }] = results;
  const rows = results.flatMap((result, panelOrder) =>
    result.swings.flatMap(({ difference, ...swing }) => {
      if (difference === undefined) return [];
      const { value, low, high } = toDisplayUnits(metric.metric, difference);
      return {
        panel: `${nameOf(result.matchup)}: from ${formatFigure(metric.metric, result.asWritten)}`,
        panelOrder,
        label: readableLabel(swing),
        value,
        low,
        high,
        effect: EFFECT_LABELS[difference.beyondNoise ? Number(value < 0) : 2],
        tip: `${nameOf(result.matchup)}. ${readableLabel(swing)}: ${formatChange(metric.metric, difference)} ${noiseMark(difference)}`.trim(),
      };
    }),
  );
  const axis = `Change${isFraction(metric.metric) ? ', in percentage points' : ''}`;
  const colours = { domain: EFFECT_LABELS, range: [COLOURS.green, COLOURS.purple, COLOURS.grey] };
  const view = {
    encoding: { y: nominal('label', { axis: { grid: true, domain: false } }), tooltip: TOOLTIP },
    layer: [
      {
        mark: 'bar',
        encoding: {
          x: quantitative('value', axis, { axis: { tickCount: 6, labelFlush: false } }),
          color: nominal('effect', { scale: colours }),
        },
      },
      { mark: { type: 'rule', strokeWidth: 1.5 }, encoding: { x: quantitative('low', axis), x2: { field: 'high' } } },
    ],
  };
  const matchups = results.map((result) => result.matchup);
  const context = results.length === 1 ? `, ${rows[0]?.panel ?? nameOf(matchup)}` : '';
  return buildChart(
    'tornado',
    `What moves the ${metricLabel(metric)}`,
    `${reportTitle(matchups)}${context}; ${describeRuns(matchups)}. ${barPhrase} changes one assumption. Lines are 95% intervals.`,
    rows,
    panels(results.length, view, ['y'], { step: 22 }, 1),
  );
}
