/** The report of `run --exact`, whose probabilities come from the solver and have no sampling error. */

import { findSummaryRow, labelOf } from '../../analysis/metrics/summary.js';
import type { ExactResult, ExactRow } from '../../analysis/run/exact.js';
import { sidesOf } from '../../scenario/encounter.js';
import { FIGHT_SUBJECT } from '../../scenario/metrics.js';
import { summaryTable } from '../model/csv-tables.js';
import type { Report, ReportBlock } from '../model/report.js';
import { describeAssumptions, timeoutRateOf, timeoutWarning } from '../sections/assumptions.js';
import { fightersOf, type PageContent, resultSections, withoutHeadline } from '../sections/page-sections.js';
import { formatCount, formatPercent, matchupHeadings, matchupNamer, withArticle } from '../text/format.js';
import { displayNamer } from '../text/paths.js';
import { gradesChart } from './grades-chart.js';
import { overallHeadline, partyOf, resultHeadline } from './headline.js';
import { overallKeyFigures } from './page.js';
import { casualtiesTable, describeTypicalLength } from './sections.js';
import { roundsTable } from './tables.js';

/** Below this probability, odds are easier to read than a percentage. */
const ODDS_THRESHOLD = 1e-4;
const MAX_ODDS = 1e12;

/** Returns round odds, such as "1 in 1,000", that are at least as likely as `chance`. */
const oddsUpperBound = (chance: number): string =>
  `1 in ${formatCount(Math.min(MAX_ODDS, 10 ** Math.floor(-Math.log10(chance))))}`;

/** Gives two significant digits, or only a bound if the probability that the solver dropped could change them. */
const formatOdds = (chance: number, leftOut: number): string =>
  chance > Math.max(100 * leftOut, 1 / MAX_ODDS)
    ? `1 in ${formatCount(Number((1 / chance).toPrecision(2)))}`
    : `under ${oddsUpperBound(chance + leftOut)}`;

function formatProbability({ value, possibility }: ExactRow, leftOut: number): string {
  if (possibility === 'impossible' || possibility === 'certain') return possibility;
  const caveat = possibility === 'unknown' ? ', if ever' : '';
  if (value < ODDS_THRESHOLD) return `rare (${formatOdds(value, leftOut)}${caveat})`;
  return value > 1 - ODDS_THRESHOLD
    ? `all but certain (fails ${formatOdds(1 - value, leftOut)}${caveat})`
    : formatPercent(value, 3);
}

function resultBlocks({ matchup, summary, leftOut, states }: ExactResult): ReportBlock[] {
  const format = (subject: string, metric: string): string => {
    const found = findSummaryRow(summary, subject, metric);
    return found ? formatProbability(found, leftOut) : '–';
  };
  const sides = sidesOf(matchup.encounter);
  const party = sides[0].name;
  const meanRounds = findSummaryRow(summary, FIGHT_SUBJECT, 'rounds_mean')?.value;
  const omitted =
    leftOut === 0 ? 'Nothing was left out.' : `Left out as negligible: under ${oddsUpperBound(leftOut)} of all fights.`;
  return [
    { headline: `Wins: ${sides.map(({ name }) => `${name} ${format(name, 'win_rate')}`).join(', ')}.` },
    { text: `Death or wipe for ${party}: ${format(party, 'death_or_wipe_rate')}.` },
    { text: `Draws: ${format(FIGHT_SUBJECT, 'draw_rate')}. Timeouts: ${format(FIGHT_SUBJECT, 'timeout_rate')}.` },
    { text: `Rounds: ${meanRounds?.toFixed(3)} on average; ${describeTypicalLength(matchup, summary)}.` },
    casualtiesTable(matchup, format),
    { text: describeAssumptions(matchup) },
    { text: `Exact, with no sampling, from ${formatCount(states)} states of the fight. ${omitted}` },
  ];
}

function leadBlocks(result: ExactResult): ReportBlock[] {
  const { matchup, summary, leftOut } = result;
  const party = partyOf(result);
  const chanceFigure = (label: string, metric: string) => ({
    label,
    text: formatProbability(findSummaryRow(summary, party, metric) as ExactRow, leftOut),
  });
  const rounds = findSummaryRow(summary, FIGHT_SUBJECT, 'rounds_mean')?.value ?? 0;
  const figures = [
    chanceFigure(`Wins for ${withArticle(party)}`, 'win_rate'),
    chanceFigure('Death or wipe', 'death_or_wipe_rate'),
    { label: 'Rounds', text: rounds.toFixed(3), note: describeTypicalLength(matchup, summary) },
  ];
  return [{ headline: resultHeadline(result) }, { figures }];
}

function exactPage(results: readonly ExactResult[]): PageContent {
  const nameOf = displayNamer(results.map(({ matchup }) => matchup));
  return {
    lead: [
      ...(results.length === 1
        ? leadBlocks(results[0])
        : [{ headline: overallHeadline(results, nameOf) }, { figures: overallKeyFigures(results, nameOf) }]),
      { chart: gradesChart(results, nameOf, 'These chances are worked out exactly, so they have no margin.') },
    ],
    details: resultSections(
      results.map((result) => ({
        matchup: result.matchup,
        lead: leadBlocks(result),
        sections: [{ heading: 'Who goes down and who dies', isOpen: true }, ...withoutHeadline(resultBlocks(result))],
        roster: [{ fighters: fightersOf(result.matchup) }],
      })),
    ),
  };
}

export function exactReport(results: readonly ExactResult[]): Report {
  const matchups = results.map(({ matchup }) => matchup);
  const nameOf = matchupNamer(matchups);
  const headingOf = matchupHeadings(matchups);
  return {
    title: matchups[0].scenario,
    answer: results.flatMap((result) => [headingOf(result.matchup), ...resultBlocks(result)]),
    ...exactPage(results),
    warnings: results.flatMap(({ matchup, summary }) =>
      timeoutWarning(nameOf(matchup), timeoutRateOf(summary), matchup),
    ),
    tables: [summaryTable(results), roundsTable(results)],
    charts: [],
    json: results.map(({ matchup, leftOut, summary }) => ({ ...labelOf(matchup), runs: null, leftOut, summary })),
  };
}
