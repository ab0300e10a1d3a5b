/** The report of `run`. */

import { findSummaryRow } from '../../analysis/metrics/summary.js';
import type { RunResult } from '../../analysis/run/run.js';
import { capitalise, withArticle } from '../../schema/spelling.js';
import { type Content, command, files, fold, OPEN, pageOnly, terminalOnly, terms } from '../model/build.js';
import type { Report } from '../model/report.js';
import {
  describeRuns,
  describeSeeds,
  methodFooter,
  sampleNote,
  timeoutRateOf,
  timeoutWarning,
} from '../sections/assumptions.js';
import { planContent, type ReplayCommand } from '../sections/expert-plan.js';
import { MAX_RESULTS_WITH_REPLAYS, matchupReport, replayBlock } from '../sections/results.js';
import { formatFigure, formatPercent, formatRate, formatValue, sentences } from '../text/format.js';
import { matchupNamer, matchupsOf, partyName } from '../text/names.js';
import { displayNamer } from '../text/paths.js';
import { type RunCharts, runCharts } from './charts.js';
import { dependsOnPlay, runHeadline, winVerb } from './headline.js';
import { casualtiesTable, type FigureFormatter, leadsOf, outcomeLines } from './outcomes.js';
import { overviewTable } from './overview.js';
import { abilitySummary, detailTables, fightersWithFigures, stepTable } from './sections.js';
import { runTables } from './tables.js';

/** With more results than this, the terminal shows a table row for each instead of a section. */
const MAX_SECTIONS = 4;
const MAX_OVERVIEW_ROWS = 12;

export function runReport(results: readonly RunResult[], replayCommand: ReplayCommand): Report {
  const charts = runCharts(results);
  const matchups = matchupsOf(results);
  const { firstScreen, lead } = leadsOf(results, formatterFor);
  const report = matchupReport(results, {
    headline: runHeadline(results),
    firstScreen: () => [
      firstScreen(),
      results.length > 1 && fold('All results in one table', overviewTable(results, displayNamer(matchups))),
    ],
    lead,
    content: (result, index) => {
      const chartsOfResult = () => (results.length === 1 ? charts : runCharts([result]));
      return resultContent(result, chartsOfResult, replayCommand, index < MAX_RESULTS_WITH_REPLAYS);
    },
    overview: results.length > MAX_SECTIONS && overview(results, replayCommand),
    warnings: resultWarnings,
    ending: files(...runTables(results), charts.wins, ...charts.bySteps, ...charts.byRounds, charts.fates),
  });
  return { ...report, credits: matchups.flatMap(({ credits }) => credits) };
}

const formatterFor =
  ({ summary }: RunResult): FigureFormatter =>
  (subject, metric) =>
    formatFigure(metric, findSummaryRow(summary, subject, metric));

/** Says why a `--precision` run stopped. The text is empty for other runs. */
function precisionNote({ precision }: RunResult): string {
  if (precision === undefined) return '';
  const wanted = `±${formatValue('win_rate', precision.wanted)}`;
  return precision.met
    ? `Ended on reaching ${wanted}.`
    : `Ended by the limit on runs, at ±${formatPercent(precision.reached, 3)} and short of ${wanted}.`;
}

function resultContent(
  result: RunResult,
  chartsOf: () => RunCharts,
  replayCommand: ReplayCommand,
  hasReplays: boolean,
): Content {
  const { matchup, trained, careless, replays } = result;
  const format = formatterFor(result);
  const replayOf = (title: string, fight: number) => replayBlock(title, trained, matchup.seed, fight);
  const showExploit = (fight: number): Content => [
    terminalOnly(command(replayCommand(matchup, fight))),
    pageOnly(() => replayOf(`Fight ${fight}`, fight)),
  ];
  const plans = result.plans.map((plan) => planContent(matchup.encounter, plan, showExploit));
  const party = partyName(matchup);
  const notable = [
    { fight: replays.typical, note: 'typical', title: 'A typical fight' },
    { fight: replays.closest, note: 'closest', title: 'The closest' },
    { fight: replays.worst, note: `worst for ${party}`, title: `The worst for ${withArticle(party)}` },
  ].flatMap(({ fight, ...words }) => (fight ? { fight, ...words } : []));
  const notableReplays = () => notable.map(({ fight, title }) => replayOf(`${title}: number ${fight}`, fight));
  const sample = sentences(sampleNote(result.runs, [matchup]), precisionNote(result));
  const playHint = dependsOnPlay(result) && 'Much hangs on play: see compare --play.';
  return [
    terminalOnly([
      outcomeLines(result, format),
      careless && sentences(`A careless party would ${winVerb(result)} ${formatRate(careless.wins)}.`, playHint),
      casualtiesTable(result, format),
      stepTable(result),
      abilitySummary(result),
    ]),
    fold('How to play it', plans, OPEN),
    pageOnly(() => [detailSections(result, chartsOf()), hasReplays && fold('Telling fights', notableReplays())]),
    fold('How it was played', methodFooter([matchup], sample)),
    terminalOnly([
      `Worth replaying: ${notable.map(({ fight, note }) => `${fight} (${note})`).join(', ')}.`,
      command(replayCommand(matchup, replays.typical)),
    ]),
  ];
}

const detailSections = (result: RunResult, charts: RunCharts): Content => [
  fold('Step by step', [charts.bySteps, stepTable(result)], OPEN),
  fold('Who fought', fightersWithFigures(result), OPEN),
  fold('Who wins, who goes down and who dies', [charts.wins, charts.fates, terms('down')]),
  fold('Round by round', charts.byRounds),
  fold('What each did, in an average run', detailTables(result)),
];

function overview(results: readonly RunResult[], replayCommand: ReplayCommand): Content {
  const [first] = results;
  const matchups = matchupsOf(results);
  const isPrecise = results.every(({ precision }) => precision?.met);
  const sample = `${capitalise(describeRuns(results))} each, ${describeSeeds(matchups)}.`;
  return [
    overviewTable(results, matchupNamer(matchups), MAX_OVERVIEW_ROWS),
    methodFooter(matchups, sentences(sample, isPrecise && precisionNote(first))),
    'For one result in full, add --variant. To see a typical fight of the first:',
    command(replayCommand(first.matchup, first.replays.typical)),
  ];
}

function resultWarnings(result: RunResult, name: string): string[] {
  const { matchup, summary, abilities, precision } = result;
  const hint = 'Its trigger may never come, or its player finds something better; tactics.actions can insist.';
  return [
    ...timeoutWarning(name, timeoutRateOf(summary), matchup),
    ...(precision?.met === false ? [`${name}: ${precisionNote(result)} Raise --runs.`] : []),
    ...abilities
      .filter(({ metric, value }) => metric === 'uses' && value === 0)
      .map(({ side, member, ability }) => `${name}: ${member} of ${side} never used ${ability}. ${hint}`),
  ];
}
