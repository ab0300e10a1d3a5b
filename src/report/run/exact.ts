/** The report of `run --exact`, whose probabilities come from the solver and have no sampling error. */

import { findSummaryRow } from '../../analysis/metrics/summary.js';
import type { ExactRow, SolvedMatchup } from '../../analysis/run/exact.js';
import { isFraction } from '../../scenario/metrics.js';
import { type Content, fighters, files, fold, OPEN } from '../model/build.js';
import type { Report } from '../model/report.js';
import { methodFooter, timeoutRateOf, timeoutWarning } from '../sections/assumptions.js';
import { fightersOf, matchupReport, whoFought } from '../sections/results.js';
import { formatCount, formatPercent } from '../text/format.js';
import { runHeadline } from './headline.js';
import { casualtiesTable, type FigureFormatter, leadsOf, outcomeLines } from './outcomes.js';
import { roundsTable, summaryTable } from './tables.js';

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

const formatterFor =
  ({ summary, leftOut }: SolvedMatchup): FigureFormatter =>
  (subject, metric) => {
    const row = findSummaryRow(summary, subject, metric);
    if (row === undefined) return '–';
    return isFraction(metric) ? formatProbability(row, leftOut) : row.value.toFixed(3);
  };

function resultContent(result: SolvedMatchup): Content {
  const { matchup, leftOut, states } = result;
  const format = formatterFor(result);
  const omitted =
    leftOut === 0 ? 'Nothing was left out.' : `Left out as negligible: under ${oddsUpperBound(leftOut)} of all fights.`;
  const method = `Exact, with no sampling, from ${formatCount(states)} states of the fight. ${omitted}`;
  const outcomes = [outcomeLines(result, format, { isExact: true }), casualtiesTable(result, format)];
  return [
    fold('Who goes down and who dies', [outcomes, methodFooter([matchup], method)], OPEN),
    whoFought(() => fighters(fightersOf(matchup))),
  ];
}

export const exactReport = (results: readonly SolvedMatchup[]): Report =>
  matchupReport(results, {
    headline: runHeadline(results),
    ...leadsOf(results, formatterFor, { isExact: true }),
    content: resultContent,
    warnings: ({ matchup, summary }, name) => timeoutWarning(name, timeoutRateOf(summary), matchup),
    ending: files(summaryTable('summary', results), roundsTable(results)),
  });
