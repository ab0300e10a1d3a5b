import type { Alternative, Sensitivity } from '../../analysis/compare/sensitivity.js';
import { labelOf } from '../../analysis/summary.js';
import { spoken } from '../../engine/portrait.js';
import { isShare } from '../../scenario/metrics.js';
import { ordersAsWritten } from '../../scenario/tactics.js';
import { assumed, runsWords, sampleNote, timeoutWarning } from '../assumptions.js';
import { COLOURS, chart, chartOfFirst, names, panels, quantity, TIP } from '../chart.js';
import { type PageParts, partsOf, withoutVerdict } from '../parts.js';
import { orderInWords } from '../play.js';
import type { Block, Chart, Report } from '../report.js';
import { plainNamer } from '../settings.js';
import { csvTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../tables.js';
import {
  asShown,
  capitalised,
  caseHeadings,
  caseNamer,
  change,
  figure,
  metricWords,
  type Namer,
  NOISE_NOTE,
  noiseMark,
  the,
  titleOf,
} from '../words.js';

const MOST_PANELS = 6;
/** On a first screen, for each result. */
const MOST_BARS = 5;
const SWITCHED: Readonly<Record<string, string>> = { true: 'on', false: 'off' };

const choiceWords = (choice: string): string => SWITCHED[choice] ?? spoken(choice);

const wordsFor = ({ order, setting, choice }: Alternative): string =>
  order ? `${setting}, ${ordersAsWritten(order)}` : `${setting}: ${choice}`;

const inWords = ({ order, setting, choice }: Alternative): string =>
  capitalised(order ? `${setting}: ${orderInWords(order)}` : `${spoken(setting)}: ${choiceWords(choice)}`);

export function sensitivityReport(results: readonly Sensitivity[], refusals: readonly string[]): Report {
  const cases = results.map(({ played }) => played);
  const nameOf = caseNamer(cases);
  const headingOf = caseHeadings(cases);
  const rows = results.flatMap(({ played, metric: { subject, metric }, swings }) =>
    swings.map(({ kind, setting, choice, figure: own, difference }) => ({
      ...labelOf(played),
      kind,
      setting,
      choice,
      subject,
      metric,
      value: own?.value,
      low: own?.low,
      high: own?.high,
      change: difference?.value,
      change_low: difference?.low,
      change_high: difference?.high,
      beyond_noise: difference?.beyondNoise,
      runs: played.runs,
    })),
  );
  const changes = ['change', 'change_low', 'change_high', 'beyond_noise'] as const;
  const columns = [
    ...LABEL_COLUMNS,
    'kind',
    'setting',
    'choice',
    'subject',
    'metric',
    ...FIGURE_COLUMNS,
    ...changes,
    'runs',
  ] as const;
  return {
    title: titleOf(cases),
    answer: [...results.flatMap((result) => [headingOf(result.played), ...section(result)]), { text: NOISE_NOTE }],
    ...sensitivityPage(results),
    warnings: [...refusals, ...results.flatMap((result) => timeoutsOf(result, nameOf(result.played)))],
    tables: [csvTable('assumptions', columns, rows)],
    charts: [chartOfFirst(MOST_PANELS, results, (some) => tornado(some, plainNamer(cases)))],
    json: rows,
  };
}

/** As written or, failing that, under each assumption that brings them on. */
function timeoutsOf({ played, timeoutRate, swings }: Sensitivity, name: string): string[] {
  const own = timeoutWarning(name, timeoutRate, played);
  if (own.length > 0) return own;
  return swings.flatMap((swing) => timeoutWarning(`${name}, with "${wordsFor(swing)}"`, swing.timeoutRate, played));
}

const largestOf = (swings: Sensitivity['swings']) => swings.find(({ difference }) => difference?.beyondNoise);

/** `name` says which result it is, where there are others. */
function gistOf({ metric, asWritten, swings }: Sensitivity, name?: string): Block[] {
  const largest = largestOf(swings);
  const words = metricWords(metric);
  const asIs = { label: 'As written', text: figure(metric.metric, asWritten), note: capitalised(words) };
  if (largest?.difference === undefined)
    return [{ headline: `Nothing that was tried moves the ${words} by more than luck could.` }, { figures: [asIs] }];
  const { order, setting, choice, difference } = largest;
  const cause = order
    ? `Telling ${the(setting)} to ${orderInWords(order)}`
    : `Ruling ${spoken(setting)} as “${choiceWords(choice)}”`;
  const figures = [
    asIs,
    { label: 'With that change', text: figure(metric.metric, largest.figure) },
    { label: 'Difference', text: change(metric.metric, difference) },
  ];
  const effect = `${difference.value > 0 ? 'raises' : 'lowers'} the ${words}`;
  return [
    { headline: `${cause} matters most of all that was tried: it ${effect}${name ? ` (${name})` : ''}.` },
    { figures },
  ];
}

function sensitivityPage(results: readonly Sensitivity[]): PageParts {
  const nameOf = plainNamer(results.map(({ played }) => played));
  const reach = ({ swings }: Sensitivity): number => Math.abs(largestOf(swings)?.difference?.value ?? 0);
  const sorted = results.toSorted((one, other) => reach(other) - reach(one));
  const [most] = sorted;
  const largest = sorted.map((each) => ({ ...each, swings: each.swings.slice(0, MOST_BARS) }));
  return {
    lead: [
      ...gistOf(most, results.length > 1 ? nameOf(most.played) : undefined),
      { chart: chartOfFirst(MOST_PANELS, largest, (some) => tornado(some, nameOf, 'The largest changes; each bar')) },
    ],
    details: partsOf(
      results.map((result) => ({
        played: result.played,
        gist: gistOf(result),
        sections: [
          { heading: 'Everything that was tried' },
          { chart: tornado([result], nameOf) },
          ...withoutVerdict(section(result, inWords)),
          { text: NOISE_NOTE },
        ],
      })),
    ),
  };
}

function section({ played, metric, asWritten, swings }: Sensitivity, nameOf = wordsFor): Block[] {
  const largest = largestOf(swings);
  const effect = largest?.difference
    ? `"${wordsFor(largest)}" moves it most: ${change(metric.metric, largest.difference)}.`
    : 'Nothing that was tried moves it beyond noise.';
  const rows = swings.map((swing) => [
    nameOf(swing),
    figure(metric.metric, swing.figure),
    swing.difference ? change(metric.metric, swing.difference) : '–',
    noiseMark(swing.difference),
  ]);
  return [
    { headline: `As written, the ${metricWords(metric)} is ${figure(metric.metric, asWritten)}. ${effect}` },
    { head: ['If instead', 'It is', 'Difference', ''], rows },
    { text: `${assumed(played)} ${sampleNote(played.runs, [played])}` },
  ];
}

const EFFECTS = ['raises it', 'lowers it', 'within noise'];

function tornado(results: readonly Sensitivity[], nameOf: Namer, bar = 'Each bar'): Chart {
  const [{ metric, played }] = results;
  const rows = results.flatMap((result, panelOrder) =>
    result.swings.flatMap(({ difference, ...swing }) => {
      if (difference === undefined) return [];
      const { value, low, high } = asShown(metric.metric, difference);
      return {
        panel: `${nameOf(result.played)}: from ${figure(metric.metric, result.asWritten)}`,
        panelOrder,
        label: inWords(swing),
        value,
        low,
        high,
        effect: EFFECTS[difference.beyondNoise ? Number(value < 0) : 2],
        tip: `${nameOf(result.played)}. ${inWords(swing)}: ${change(metric.metric, difference)} ${noiseMark(difference)}`.trim(),
      };
    }),
  );
  const axis = `Change${isShare(metric.metric) ? ', in percentage points' : ''}`;
  const colours = { domain: EFFECTS, range: [COLOURS.green, COLOURS.purple, COLOURS.grey] };
  const view = {
    encoding: { y: names('label', { axis: { grid: true, domain: false } }), tooltip: TIP },
    layer: [
      {
        mark: 'bar',
        encoding: {
          x: quantity('value', axis, { axis: { tickCount: 6, labelFlush: false } }),
          color: names('effect', { scale: colours }),
        },
      },
      { mark: { type: 'rule', strokeWidth: 1.5 }, encoding: { x: quantity('low', axis), x2: { field: 'high' } } },
    ],
  };
  const cases = results.map((result) => result.played);
  const about = results.length === 1 ? `, ${rows[0]?.panel ?? nameOf(played)}` : '';
  return chart(
    'tornado',
    `What moves the ${metricWords(metric)}`,
    `${titleOf(cases)}${about}; ${runsWords(cases)}. ${bar} changes one assumption. Lines are 95% intervals.`,
    rows,
    panels(results.length, view, ['y'], { step: 22 }, 1),
  );
}
