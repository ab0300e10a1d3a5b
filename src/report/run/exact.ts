/** The report of `run --exact`, whose probabilities come from the solver and have no sampling error. */

import type { SolvedMatchup } from '../../analysis/run/exact.js';
import { type Content, EXPANDED, fighters, files, pageSection } from '../model/build.js';
import type { Report } from '../model/report.js';
import { methodFooter, timeoutRateOf, timeoutWarning } from '../sections/assumptions.js';
import { fightersOf, matchupReport, whoFought } from '../sections/results.js';
import { describeLimits } from '../sections/space-limits.js';
import { formatCount } from '../text/format.js';
import { oddsUpperBound } from './figures.js';
import { runHeadline } from './headline.js';
import { casualtiesTable, firstScreen, outcomeLines, resultLead } from './outcomes.js';
import { roundsTable, summaryTable } from './tables.js';

function resultContent(result: SolvedMatchup): Content {
  const { matchup, leftOut, states } = result;
  const omitted =
    leftOut === 0 ? 'Nothing was left out.' : `Left out as negligible: under ${oddsUpperBound(leftOut)} of all fights.`;
  const method = `Exact, with no sampling, from ${formatCount(states)} states of the fight. ${omitted}`;
  const outcomes = [
    outcomeLines(result),
    casualtiesTable(result),
    describeLimits(result.heldBack),
    methodFooter([matchup], method),
  ];
  return [
    pageSection('Who goes down and who dies', outcomes, EXPANDED),
    whoFought(() => fighters(fightersOf(matchup))),
  ];
}

export const exactReport = (results: readonly SolvedMatchup[]): Report =>
  matchupReport<SolvedMatchup>(results, {
    headline: runHeadline(results),
    firstScreen: () => firstScreen(results),
    lead: resultLead,
    content: resultContent,
    warnings: ({ matchup, summary }, name) => timeoutWarning(name, timeoutRateOf(summary), matchup),
    ending: files(summaryTable('summary', results), roundsTable(results)),
  });
