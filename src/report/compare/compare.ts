import type { ComparedMatchup, ComparedPair, MatchupComparison, MetricGap } from '../../analysis/compare/compare.js';
import { findSummaryRow, labelOf } from '../../analysis/metrics/summary.js';
import { sidesOf } from '../../scenario/encounter.js';
import type { Matchup } from '../../scenario/scenario.js';
import { csvTable, FIGURE_COLUMNS, LABEL_COLUMNS, labelledRows, summaryTable } from '../model/csv-tables.js';
import type { Chart, Report, ReportBlock } from '../model/report.js';
import { assumptionBlocks, sampleNote, timeoutRateOf, timeoutWarning } from '../sections/assumptions.js';
import { type PageContent, resultSections } from '../sections/page-sections.js';
import {
  capitalise,
  formatChange,
  formatFigure,
  formatList,
  type MatchupNamer,
  matchupNamer,
  metricLabel,
  NOISE_NOTE,
  noiseMark,
  reportTitle,
  systemTitle,
} from '../text/format.js';
import { displayNamer } from '../text/paths.js';
import { compareCharts } from './charts.js';

const MAX_TABLES = 20;
const STAT_BLOCKS_NOTE =
  "Each system's stat blocks were written separately, so this is a verdict on these stat blocks, not on the systems. " +
  'Other blocks could turn it round.';

export function compareReport(comparison: MatchupComparison): Report {
  const { results, pairs } = comparison;
  const matchups = results.map(({ matchup }) => matchup);
  const nameOf = matchupNamer(matchups);
  const [first] = pairs;
  const title = reportTitle(matchups);
  const differences = pairs.flatMap(({ before, after, gaps }) =>
    gaps.flatMap(({ subject, metric, difference }) => {
      if (difference === undefined) return [];
      const { beyondNoise, ...estimate } = difference;
      const againstLabel = {
        against_scenario: before.scenario,
        against_variant: before.variant,
        against_system: before.system,
      };
      return {
        ...labelOf(after),
        ...againstLabel,
        subject,
        metric,
        ...estimate,
        beyond_noise: beyondNoise,
        runs: after.runs,
      };
    }),
  );
  const charts = compareCharts(comparison, title);
  const survival = labelledRows(results, (contender) => contender.survival);
  const againstColumns = ['against_scenario', 'against_variant', 'against_system'] as const;
  return {
    title,
    answer: [
      { heading: title },
      { headline: `${scopePrefix(first, matchups)}${terminalHeadline(first, nameOf)}` },
      ...comparisonBlocks(comparison, nameOf),
    ],
    ...comparePage(comparison, charts),
    warnings: results.flatMap(({ matchup, summary }) =>
      timeoutWarning(nameOf(matchup), timeoutRateOf(summary), matchup),
    ),
    tables: [
      { ...summaryTable(results), name: 'compare' },
      csvTable(
        'differences',
        [...LABEL_COLUMNS, ...againstColumns, 'subject', 'metric', ...FIGURE_COLUMNS, 'beyond_noise', 'runs'],
        differences,
      ),
      csvTable('survival', [...LABEL_COLUMNS, 'round', 'step', ...FIGURE_COLUMNS, 'runs'], survival),
    ],
    charts,
    json: {
      results: results.map(({ matchup, runs, summary }) => ({
        ...labelOf(matchup),
        runs,
        seed: matchup.seed,
        summary,
      })),
      differences,
    },
  };
}

function comparisonBlocks({ results, pairs }: MatchupComparison, nameOf: MatchupNamer): ReportBlock[] {
  const matchups = results.map(({ matchup }) => matchup);
  const [first, ...others] = pairs;
  return [
    pairTable(first, nameOf),
    ...overviewTables(others, nameOf),
    { text: '' },
    ...(pairs.some(({ before, after }) => before.system !== after.system) ? [{ text: STAT_BLOCKS_NOTE }] : []),
    ...methodBlocks(matchups, nameOf),
  ];
}

const methodBlocks = (matchups: readonly Matchup[], nameOf: MatchupNamer): ReportBlock[] => [
  ...assumptionBlocks(matchups, nameOf),
  { text: `${sampleNote(matchups[0].runs, matchups)} ${NOISE_NOTE}` },
];

function leadBlocks({ matchup, summary }: ComparedMatchup): ReportBlock[] {
  const party = sidesOf(matchup.encounter)[0].name;
  const figures = ['win_rate', 'death_or_wipe_rate', 'hp_lost_share'].map((metric) => ({
    label: capitalise(metricLabel({ subject: party, metric }, party)),
    text: formatFigure(metric, findSummaryRow(summary, party, metric)),
  }));
  return [{ figures }];
}

function comparePage({ results, pairs }: MatchupComparison, [chart, ...charts]: readonly Chart[]): PageContent {
  const matchups = results.map(({ matchup }) => matchup);
  const nameOf = displayNamer(matchups);
  const [first, ...others] = pairs;
  const [{ metric, before, after, difference, subject }] = first.gaps;
  const [from, to] = pairNames(first, nameOf);
  const note = capitalise(metricLabel({ subject, metric }, partyOf(first)));
  const figures = [
    { label: from, text: formatFigure(metric, before), note },
    { label: to, text: formatFigure(metric, after), note },
    ...(difference
      ? [{ label: 'Difference', text: formatChange(metric, difference), note: noiseMark(difference) }]
      : []),
  ];
  const pairTablesFor = (matchup: Matchup): ReportBlock[] =>
    others
      .slice(0, MAX_TABLES)
      .filter((pair) => pair.after === matchup)
      .flatMap((pair) => [{ heading: `Against ${nameOf(pair.before)}` }, pairTable(pair, nameOf)]);
  return {
    lead: [
      {
        headline: pageHeadline(
          first,
          nameOf,
          scopePrefix(first, matchups, displayNamer).replace(/^base:/, 'as written:'),
        ),
      },
      { figures },
      { chart },
      ...(first.before.system === first.after.system ? [] : [{ text: STAT_BLOCKS_NOTE }]),
    ],
    details: [
      { heading: `${nameOf(first.after)} against ${nameOf(first.before)}`, isOpen: true },
      pairTable(first, nameOf),
      ...overviewTables(others, nameOf),
      { heading: 'Who falls, and how soon' },
      ...charts.map((detailChart) => ({ chart: detailChart })),
      ...resultSections(
        results.map((result) => ({
          matchup: result.matchup,
          lead: leadBlocks(result),
          sections: pairTablesFor(result.matchup),
        })),
      ),
      { heading: 'How it was played' },
      ...methodBlocks(matchups, nameOf),
    ],
  };
}

/** The page's headline has no numbers, because the key figures follow it. */
function pageHeadline(pair: ComparedPair, nameOf: MatchupNamer, scope: string): string {
  const [gap] = pair.gaps;
  const { difference } = gap;
  const names = pairNames(pair, nameOf);
  const label = `the ${metricLabel(gap)}`;
  const [lower, higher] = (difference?.value ?? 0) > 0 ? names : names.toReversed();
  const caveat = pair.before.system === pair.after.system ? '' : 'with these stat blocks, ';
  const sentence = (): string => {
    if (difference === undefined) return `${label} cannot be compared between ${formatList(names)}`;
    if (difference.low === difference.high) return `${formatList(names)} are the same encounter`;
    if (!difference.beyondNoise) return `${formatList(names)} are too close to tell apart in ${label}`;
    if (gap.metric !== 'death_or_wipe_rate') return `${caveat}${label} is higher for ${higher} than for ${lower}`;
    return `${caveat}${higher} is deadlier than ${lower}`;
  };
  return capitalise(`${scope}${sentence()}`.replace(/\.?$/, '.'));
}

/** Names both matchups of a pair. If they differ only in system, the names are just the systems. */
function pairNames({ before, after, across }: ComparedPair, nameOf: MatchupNamer): string[] {
  const isOneVersion = before.scenario === after.scenario && before.variant === after.variant;
  return [before, after].map((matchup) =>
    across === 'systems' && isOneVersion ? systemTitle(matchup.system) : nameOf(matchup),
  );
}

/** A comparison of systems holds for one scenario and variant. If there are others, this prefix names it. */
function scopePrefix({ before, across }: ComparedPair, matchups: readonly Matchup[], namer = matchupNamer): string {
  const isOnlyVersion = matchups.every(
    ({ scenario, variant }) => scenario === before.scenario && variant === before.variant,
  );
  if (across !== 'systems' || isOnlyVersion) return '';
  return `${namer(matchups.map((matchup) => ({ ...matchup, system: before.system })))(before)}: `;
}

function terminalHeadline(pair: ComparedPair, nameOf: MatchupNamer): string {
  const [gap] = pair.gaps;
  const [from, to] = pairNames(pair, nameOf);
  const [before, after] = [gap.before, gap.after].map((estimate) =>
    estimate ? formatFigure(gap.metric, estimate) : 'has none',
  );
  const label = capitalise(metricLabel(gap));
  const figures = `${label}: ${from} ${before}; ${to} ${after}.`;
  if (gap.difference === undefined) return figures;
  if (gap.difference.low === gap.difference.high) return `They are the same encounter. ${label}: ${after}.`;
  if (!gap.difference.beyondNoise) return `The difference is within noise. ${figures}`;
  if (gap.metric !== 'death_or_wipe_rate') return figures;
  const caveat = pair.before.system === pair.after.system ? '' : 'With these stat blocks, ';
  return `${caveat}${gap.difference.value > 0 ? to : from} is deadlier. ${figures}`;
}

const differenceCells = ({ metric, before, after, difference }: MetricGap): string[] => [
  formatFigure(metric, before),
  formatFigure(metric, after),
  difference ? formatChange(metric, difference) : '–',
  noiseMark(difference),
];

const partyOf = ({ after }: ComparedPair): string => sidesOf(after.encounter)[0].name;

const pairTable = (pair: ComparedPair, nameOf: MatchupNamer): ReportBlock => ({
  head: [`For ${partyOf(pair)}`, ...pairNames(pair, nameOf), 'Difference', ''],
  rows: pair.gaps.map((gap) => [capitalise(metricLabel(gap, partyOf(pair))), ...differenceCells(gap)]),
});

const overviewTables = (pairs: readonly ComparedPair[], nameOf: MatchupNamer): ReportBlock[] =>
  (['systems', 'versions'] as const).flatMap((across) =>
    overviewTable(
      pairs.filter((pair) => pair.across === across),
      nameOf,
    ),
  );

/** Returns a table with one row per pair, showing only the main metric. */
function overviewTable(pairs: readonly ComparedPair[], nameOf: MatchupNamer): ReportBlock[] {
  if (pairs.length === 0) return [];
  const [{ across, gaps }] = pairs;
  const rows = pairs.map(({ before, after, gaps: [gap] }) => {
    const [, value, difference, mark] = differenceCells(gap);
    return [nameOf(after), nameOf(before), value, difference, mark];
  });
  return [
    {
      heading: `${across === 'systems' ? 'System against system' : 'Version against version'}: ${metricLabel(gaps[0])}`,
    },
    { head: ['', 'Against', 'Its figure', 'Difference', ''], rows, labels: 2 },
  ];
}
