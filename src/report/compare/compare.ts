import type { Comparison, Contender, Gap, Pair } from '../../analysis/compare/compare.js';
import { figureOf, labelOf } from '../../analysis/summary.js';
import { sidesOf } from '../../scenario/encounter.js';
import type { Case } from '../../scenario/scenario.js';
import { assumptionsOf, sampleNote, timeoutsIn, timeoutWarning } from '../assumptions.js';
import { type PageParts, partsOf } from '../parts.js';
import type { Block, Chart, Report } from '../report.js';
import { plainNamer } from '../settings.js';
import { csvTable, FIGURE_COLUMNS, LABEL_COLUMNS, labelled, summaryTable } from '../tables.js';
import {
  capitalised,
  caseNamer,
  change,
  figure,
  listed,
  metricWords,
  type Namer,
  NOISE_NOTE,
  noiseMark,
  systemTitle,
  titleOf,
} from '../words.js';
import { compareCharts } from './charts.js';

const MOST_TABLES = 20;
const BLOCKS_NOTE =
  "Each system's stat blocks were written separately, so this is a verdict on these stat blocks, not on the systems. " +
  'Other blocks could turn it round.';

export function compareReport(comparison: Comparison): Report {
  const { contenders, pairs } = comparison;
  const cases = contenders.map(({ played }) => played);
  const nameOf = caseNamer(cases);
  const [first] = pairs;
  const title = titleOf(cases);
  const differences = pairs.flatMap(({ before, after, gaps }) =>
    gaps.flatMap(({ subject, metric, difference }) => {
      if (difference === undefined) return [];
      const { beyondNoise, ...size } = difference;
      const against = {
        against_scenario: before.scenario,
        against_variant: before.variant,
        against_system: before.system,
      };
      return { ...labelOf(after), ...against, subject, metric, ...size, beyond_noise: beyondNoise, runs: after.runs };
    }),
  );
  const charts = compareCharts(comparison, title);
  const survival = labelled(contenders, (contender) => contender.survival);
  const against = ['against_scenario', 'against_variant', 'against_system'] as const;
  return {
    title,
    answer: [
      { heading: title },
      { headline: `${scopeOf(first, cases)}${verdict(first, nameOf)}` },
      ...findings(comparison, nameOf),
    ],
    ...comparePage(comparison, charts),
    warnings: contenders.flatMap(({ played, summary }) => timeoutWarning(nameOf(played), timeoutsIn(summary), played)),
    tables: [
      { ...summaryTable(contenders), name: 'compare' },
      csvTable(
        'differences',
        [...LABEL_COLUMNS, ...against, 'subject', 'metric', ...FIGURE_COLUMNS, 'beyond_noise', 'runs'],
        differences,
      ),
      csvTable('survival', [...LABEL_COLUMNS, 'round', 'step', ...FIGURE_COLUMNS, 'runs'], survival),
    ],
    charts,
    json: {
      results: contenders.map(({ played, runs, summary }) => ({
        ...labelOf(played),
        runs,
        seed: played.seed,
        summary,
      })),
      differences,
    },
  };
}

function findings({ contenders, pairs }: Comparison, nameOf: Namer): Block[] {
  const cases = contenders.map(({ played }) => played);
  const [first, ...others] = pairs;
  return [
    table(first, nameOf),
    ...overviews(others, nameOf),
    { text: '' },
    ...(pairs.some(({ before, after }) => before.system !== after.system) ? [{ text: BLOCKS_NOTE }] : []),
    ...groundsOf(cases, nameOf),
  ];
}

const groundsOf = (cases: readonly Case[], nameOf: Namer): Block[] => [
  ...assumptionsOf(cases, nameOf),
  { text: `${sampleNote(cases[0].runs, cases)} ${NOISE_NOTE}` },
];

function gistOf({ played, summary }: Contender): Block[] {
  const party = sidesOf(played.encounter)[0].name;
  const figures = ['win_rate', 'death_or_wipe_rate', 'hp_lost_share'].map((metric) => ({
    label: capitalised(metricWords({ subject: party, metric }, party)),
    text: figure(metric, figureOf(summary, party, metric)),
  }));
  return [{ figures }];
}

function comparePage({ contenders, pairs }: Comparison, [chart, ...charts]: readonly Chart[]): PageParts {
  const cases = contenders.map(({ played }) => played);
  const nameOf = plainNamer(cases);
  const [first, ...others] = pairs;
  const [{ metric, before, after, difference, subject }] = first.gaps;
  const [from, to] = namesOf(first, nameOf);
  const note = capitalised(metricWords({ subject, metric }, partyOf(first)));
  const figures = [
    { label: from, text: figure(metric, before), note },
    { label: to, text: figure(metric, after), note },
    ...(difference ? [{ label: 'Difference', text: change(metric, difference), note: noiseMark(difference) }] : []),
  ];
  const tablesOf = (played: Case): Block[] =>
    others
      .slice(0, MOST_TABLES)
      .filter((pair) => pair.after === played)
      .flatMap((pair) => [{ heading: `Against ${nameOf(pair.before)}` }, table(pair, nameOf)]);
  return {
    lead: [
      { headline: plainVerdict(first, nameOf, scopeOf(first, cases, plainNamer).replace(/^base:/, 'as written:')) },
      { figures },
      { chart },
      ...(first.before.system === first.after.system ? [] : [{ text: BLOCKS_NOTE }]),
    ],
    details: [
      { heading: `${nameOf(first.after)} against ${nameOf(first.before)}`, isOpen: true },
      table(first, nameOf),
      ...overviews(others, nameOf),
      { heading: 'Who falls, and how soon' },
      ...charts.map((each) => ({ chart: each })),
      ...partsOf(
        contenders.map((each) => ({ played: each.played, gist: gistOf(each), sections: tablesOf(each.played) })),
      ),
      { heading: 'How it was played' },
      ...groundsOf(cases, nameOf),
    ],
  };
}

/** A page has the figures below it. */
function plainVerdict(pair: Pair, nameOf: Namer, scope: string): string {
  const [gap] = pair.gaps;
  const { difference } = gap;
  const names = namesOf(pair, nameOf);
  const words = `the ${metricWords(gap)}`;
  const [lower, higher] = (difference?.value ?? 0) > 0 ? names : names.toReversed();
  const blocks = pair.before.system === pair.after.system ? '' : 'with these stat blocks, ';
  const sentence = (): string => {
    if (difference === undefined) return `${words} cannot be compared between ${listed(names)}`;
    if (difference.low === difference.high) return `${listed(names)} are the same encounter`;
    if (!difference.beyondNoise) return `${listed(names)} are too close to tell apart in ${words}`;
    if (gap.metric !== 'death_or_wipe_rate') return `${blocks}${words} is higher for ${higher} than for ${lower}`;
    return `${blocks}${higher} is deadlier than ${lower}`;
  };
  return capitalised(`${scope}${sentence()}`.replace(/\.?$/, '.'));
}

/** The two names, less what they share. */
function namesOf({ before, after, across }: Pair, nameOf: Namer): string[] {
  const isOneVersion = before.scenario === after.scenario && before.variant === after.variant;
  return [before, after].map((played) =>
    across === 'systems' && isOneVersion ? systemTitle(played.system) : nameOf(played),
  );
}

/** A verdict on the systems holds for one file and variant, which is named where there are others. */
function scopeOf({ before, across }: Pair, cases: readonly Case[], namer = caseNamer): string {
  const isAlone = cases.every(({ scenario, variant }) => scenario === before.scenario && variant === before.variant);
  if (across !== 'systems' || isAlone) return '';
  return `${namer(cases.map((each) => ({ ...each, system: before.system })))(before)}: `;
}

function verdict(pair: Pair, nameOf: Namer): string {
  const [gap] = pair.gaps;
  const [from, to] = namesOf(pair, nameOf);
  const [before, after] = [gap.before, gap.after].map((each) => (each ? figure(gap.metric, each) : 'has none'));
  const words = capitalised(metricWords(gap));
  const figures = `${words}: ${from} ${before}; ${to} ${after}.`;
  if (gap.difference === undefined) return figures;
  if (gap.difference.low === gap.difference.high) return `They are the same encounter. ${words}: ${after}.`;
  if (!gap.difference.beyondNoise) return `The difference is within noise. ${figures}`;
  if (gap.metric !== 'death_or_wipe_rate') return figures;
  const scope = pair.before.system === pair.after.system ? '' : 'With these stat blocks, ';
  return `${scope}${gap.difference.value > 0 ? to : from} is deadlier. ${figures}`;
}

const cellsOf = ({ metric, before, after, difference }: Gap): string[] => [
  figure(metric, before),
  figure(metric, after),
  difference ? change(metric, difference) : '–',
  noiseMark(difference),
];

const partyOf = ({ after }: Pair): string => sidesOf(after.encounter)[0].name;

const table = (pair: Pair, nameOf: Namer): Block => ({
  head: [`For ${partyOf(pair)}`, ...namesOf(pair, nameOf), 'Difference', ''],
  rows: pair.gaps.map((gap) => [capitalised(metricWords(gap, partyOf(pair))), ...cellsOf(gap)]),
});

const overviews = (pairs: readonly Pair[], nameOf: Namer): Block[] =>
  (['systems', 'versions'] as const).flatMap((across) =>
    overview(
      pairs.filter((pair) => pair.across === across),
      nameOf,
    ),
  );

/** A line for each pair, of the figure that leads. */
function overview(pairs: readonly Pair[], nameOf: Namer): Block[] {
  if (pairs.length === 0) return [];
  const [{ across, gaps }] = pairs;
  const rows = pairs.map(({ before, after, gaps: [gap] }) => {
    const [, own, moved, mark] = cellsOf(gap);
    return [nameOf(after), nameOf(before), own, moved, mark];
  });
  return [
    {
      heading: `${across === 'systems' ? 'System against system' : 'Version against version'}: ${metricWords(gaps[0])}`,
    },
    { head: ['', 'Against', 'Its figure', 'Difference', ''], rows, labels: 2 },
  ];
}
