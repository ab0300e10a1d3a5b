/** The report of `compare`, which sets systems, variants and scenarios side by side. */

import {
  type ComparedMatchup,
  type ComparedPair,
  differenceRows,
  type MatchupComparison,
} from '../../analysis/compare/side-by-side.js';
import { findSummaryRow } from '../../analysis/metrics/summary.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import type { Matchup } from '../../scenario/scenario.js';
import { capitalise } from '../../schema/spelling.js';
import {
  type Content,
  createReport,
  EXPANDED,
  files,
  GAP,
  keyFigures,
  pageOnly,
  pageSection,
  section,
  table,
  terminalOnly,
  terms,
} from '../model/build.js';
import { dataTable, FIGURE_COLUMNS, LABEL_COLUMNS, labelledRows } from '../model/data-table.js';
import type { DataTable, Report } from '../model/report.js';
import { summaryTable } from '../run/tables.js';
import {
  describeRuns,
  methodFooter,
  sampleNote,
  timeoutRateOf,
  timeoutWarning,
  variantTerms,
} from '../sections/assumptions.js';
import { resultParts, rosterWithReplay } from '../sections/results.js';
import {
  formatChange,
  formatFigure,
  formatList,
  NOISE_NOTE,
  noiseMark,
  systemTitle,
  withFullStop,
} from '../text/format.js';
import { differenceTerms } from '../text/glossary.js';
import { metricLabel, metricTitle } from '../text/metrics.js';
import { type MatchupNamer, matchupNamer, matchupsOf, partyName, reportTitle } from '../text/names.js';
import { displayNamer, inEachStyle } from '../text/paths.js';
import { compareCharts } from './charts.js';

const MAX_TABLES = 20;
const STAT_BLOCKS_NOTE =
  "Each system's stat blocks were written separately, so this is a verdict on these stat blocks, not on the systems. " +
  'Other blocks could turn it round.';
const OVERVIEW_TITLES = { systems: 'System against system', versions: 'Version against version' };

const crossesSystems = ({ before, after }: ComparedPair): boolean => before.system !== after.system;

export function compareReport(comparison: MatchupComparison): Report {
  const { results, pairs } = comparison;
  const [first, ...others] = pairs;
  const matchups = matchupsOf(results);
  const nameOf = displayNamer(matchups);
  const charts = compareCharts(comparison);
  const terminalNameOf = matchupNamer(matchups);
  const warnings = results.flatMap(({ matchup, summary }) =>
    timeoutWarning(terminalNameOf(matchup), timeoutRateOf(summary), matchup),
  );
  const headline = scopePrefix(first, matchups) + capitalise(withFullStop(describePair(first, nameOf)));
  const sample = `${sampleNote(describeRuns(results), matchups)} ${NOISE_NOTE}`;
  const contents = results.map((result, index) => ({
    matchup: result.matchup,
    lead: () => resultFigures(result),
    content: [pageOnly(() => pairSections(result.matchup, others, nameOf)), rosterWithReplay(result.matchup, index)],
  }));
  return createReport({ title: reportTitle(matchups), headline, terminalOpening: ['title', 'headline'], warnings }, [
    pageOnly(() => [pairFigures(first, nameOf), charts.headline, crossesSystems(first) && STAT_BLOCKS_NOTE]),
    inEachStyle((style) => {
      const namer = style.namer(matchups);
      return [
        pageSection(`${namer(first.after)} against ${namer(first.before)}`, pairTable(first, namer), EXPANDED),
        overviewSection('systems', others, namer),
        overviewSection('versions', others, namer),
      ];
    }),
    pageSection('Who falls, and how soon', [charts.rates, charts.survival, terms('deathOrWipe', 'down')]),
    resultParts(contents),
    terminalOnly([GAP, pairs.some(crossesSystems) && STAT_BLOCKS_NOTE]),
    inEachStyle((style) =>
      pageSection('How it was played', [methodFooter(matchups, sample, style.namer(matchups)), terms('noise')]),
    ),
    files(...compareTables(comparison), ...Object.values(charts)),
  ]);
}

function compareTables(comparison: MatchupComparison): DataTable[] {
  const against = ['against_scenario', 'against_variant', 'against_system'] as const;
  const difference = ['subject', 'metric', ...FIGURE_COLUMNS, 'beyond_noise', 'runs'] as const;
  const survival = labelledRows(comparison.results, (result) => result.survival);
  return [
    summaryTable('compare', comparison.results),
    dataTable('differences', differenceRows(comparison), [...LABEL_COLUMNS, ...against, ...difference]),
    dataTable('survival', survival, [...LABEL_COLUMNS, 'round', 'step', ...FIGURE_COLUMNS, 'runs']),
  ];
}

/** A comparison of systems holds for one scenario and variant. If there are others, this prefix names it. */
function scopePrefix({ before, across }: ComparedPair, matchups: readonly Matchup[]): string {
  const isOneScenario = matchups.every(({ scenario }) => scenario === before.scenario);
  if (across !== 'systems' || (isOneScenario && matchups.every(({ variant }) => variant === before.variant))) return '';
  if (isOneScenario && before.variant === BASE_VARIANT) return 'As written: ';
  // Giving every matchup the same system keeps the system out of the name.
  const nameOf = displayNamer(matchups.map((matchup) => ({ ...matchup, system: before.system })));
  return `${capitalise(nameOf(before))}: `;
}

/** Names both matchups of a pair. If they differ only in system, the names are just the systems. */
function pairNames({ before, after, across }: ComparedPair, nameOf: MatchupNamer): string[] {
  const isOneVersion = before.scenario === after.scenario && before.variant === after.variant;
  return [before, after].map((matchup) =>
    across === 'systems' && isOneVersion ? systemTitle(matchup.system) : nameOf(matchup),
  );
}

/** Says how the pair differs in its lead metric. It gives no numbers, because key figures or a table follow it. */
function describePair(pair: ComparedPair, nameOf: MatchupNamer): string {
  const [gap] = pair.gaps;
  const { difference } = gap;
  const names = pairNames(pair, nameOf);
  const label = `the ${metricLabel(gap)}`;
  const [lower, higher] = (difference?.value ?? 0) > 0 ? names : names.toReversed();
  const caveat = crossesSystems(pair) ? 'with these stat blocks, ' : '';
  if (difference === undefined) return `${label} cannot be compared between ${formatList(names)}`;
  // Matchups that play identically get `NO_DIFFERENCE`, whose interval has no width.
  if (difference.low === difference.high) return `${formatList(names)} are the same encounter`;
  if (!difference.beyondNoise) return `${formatList(names)} are too close to tell apart in ${label}`;
  if (gap.metric !== 'death_or_wipe_rate') return `${caveat}${label} is higher for ${higher} than for ${lower}`;
  return `${caveat}${higher} is deadlier than ${lower}`;
}

function pairFigures(pair: ComparedPair, nameOf: MatchupNamer): Content {
  const [gap] = pair.gaps;
  const { metric, before, after, difference } = gap;
  const [from, to] = pairNames(pair, nameOf);
  const note = metricTitle(gap, partyName(pair.after));
  return [
    keyFigures(
      { label: from, text: formatFigure(metric, before), note },
      { label: to, text: formatFigure(metric, after), note },
      difference && { label: 'Difference', text: formatChange(metric, difference), note: noiseMark(difference) },
    ),
    differenceTerms(gap, [difference]),
    variantTerms([pair.before, pair.after]),
  ];
}

function resultFigures({ matchup, summary }: ComparedMatchup): Content {
  const party = partyName(matchup);
  const figures = ['win_rate', 'death_or_wipe_rate', 'hp_lost_share'].map((metric) => ({
    label: metricTitle({ subject: party, metric }, party),
    text: formatFigure(metric, findSummaryRow(summary, party, metric)),
  }));
  return [keyFigures(...figures), terms('deathOrWipe', 'interval')];
}

function pairTable(pair: ComparedPair, nameOf: MatchupNamer): Content {
  const party = partyName(pair.after);
  const rows = pair.gaps.map((gap) => [
    metricTitle(gap, party),
    formatFigure(gap.metric, gap.before),
    formatFigure(gap.metric, gap.after),
    formatChange(gap.metric, gap.difference),
    noiseMark(gap.difference),
  ]);
  return [
    table([`For ${party}`, ...pairNames(pair, nameOf), 'Difference', ''], rows),
    pair.gaps.map((gap) => differenceTerms(gap, [gap.difference])),
    variantTerms([pair.before, pair.after]),
  ];
}

/** Shows in full the pairs in which `matchup` is set against another. */
const pairSections = (matchup: Matchup, pairs: readonly ComparedPair[], nameOf: MatchupNamer): Content =>
  pairs.map((pair, index) => {
    if (pair.after !== matchup) return [];
    const figures = index < MAX_TABLES ? pairTable(pair, nameOf) : 'These figures are in differences.csv.';
    return pageSection(`Against ${nameOf(pair.before)}`, figures);
  });

/** Returns a table with one row per pair of one kind, showing only the main metric. */
function overviewSection(across: ComparedPair['across'], all: readonly ComparedPair[], nameOf: MatchupNamer): Content {
  const pairs = all.filter((pair) => pair.across === across);
  if (pairs.length === 0) return [];
  const rows = pairs.map(({ before, after, gaps: [{ metric, after: figure, difference }] }) => [
    nameOf(after),
    nameOf(before),
    formatFigure(metric, figure),
    formatChange(metric, difference),
    noiseMark(difference),
  ]);
  const [main] = pairs[0].gaps;
  const differences = pairs.map(({ gaps }) => gaps[0].difference);
  return section(`${OVERVIEW_TITLES[across]}: ${metricLabel(main)}`, [
    table(['', 'Against', 'Its figure', 'Difference', ''], rows, 2),
    differenceTerms(main, differences),
    variantTerms(pairs.flatMap(({ before, after }) => [before, after])),
  ]);
}
