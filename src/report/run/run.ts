import { findSummaryRow, labelOf } from '../../analysis/metrics/summary.js';
import type { RunResult } from '../../analysis/run/run.js';
import { sidesOf } from '../../scenario/encounter.js';
import { FIGHT_SUBJECT } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { Report, ReportBlock } from '../model/report.js';
import {
  assumptionBlocks,
  describeAssumptions,
  describeRuns,
  describeSeeds,
  sampleNote,
  timeoutRateOf,
  timeoutWarning,
} from '../sections/assumptions.js';
import { planBlocks, planJson } from '../sections/expert-plan.js';
import {
  capitalise,
  formatFigure,
  formatRate,
  type MatchupNamer,
  matchupHeadings,
  matchupNamer,
} from '../text/format.js';
import { runCharts } from './charts.js';
import { dependsOnPlay, overallHeadline } from './headline.js';
import { overviewTable } from './overview.js';
import { runPage } from './page.js';
import { abilityBlocks, casualtiesTable, describeTypicalLength, precisionNote, stepBlocks } from './sections.js';
import { runTables } from './tables.js';

/** With more results than this, the terminal shows a table row for each instead of a section. */
const MAX_SECTIONS = 4;
const MAX_OVERVIEW_ROWS = 12;

/** Returns the command that replays one fight of a matchup. */
type ReplayCommand = (matchup: Matchup, fight: number) => string;

export function runReport(results: readonly RunResult[], replayCommand: ReplayCommand): Report {
  const matchups = results.map(({ matchup }) => matchup);
  const nameOf = matchupNamer(matchups);
  const headingOf = matchupHeadings(matchups);
  return {
    title: matchups[0].scenario,
    answer:
      results.length > MAX_SECTIONS
        ? overviewBlocks(results, nameOf, replayCommand)
        : results.flatMap((result) => [headingOf(result.matchup), ...resultBlocks(result, replayCommand)]),
    ...runPage(results),
    warnings: results.flatMap((result) => resultWarnings(result, nameOf(result.matchup))),
    credits: matchups.flatMap(({ credits }) => credits),
    tables: runTables(results),
    charts: runCharts(results),
    json: results.map(({ matchup, runs, precision, summary, replays, careless, plans }) => ({
      ...labelOf(matchup),
      runs,
      seed: matchup.seed,
      precision,
      summary,
      replays,
      careless: careless && { runs: careless.runs, win_rate: careless.wins, death_or_wipe_rate: careless.deathOrWipe },
      plans: plans.map((plan) => planJson(matchup.encounter, plan)),
    })),
  };
}

const figureFormatter =
  ({ summary }: RunResult) =>
  (subject: string, metric: string) =>
    formatFigure(metric, findSummaryRow(summary, subject, metric));

function headline(result: RunResult): string {
  const { encounter } = result.matchup;
  const format = figureFormatter(result);
  const names = sidesOf(encounter).map(({ name }) => name);
  if (encounter.kind === 'fight')
    return `Wins: ${names.map((name) => `${name} ${format(name, 'win_rate')}`).join(', ')}.`;
  const keepsScore = encounter.steps.some(({ consequences }) => consequences.flat().some(({ score }) => score !== 0));
  const score = keepsScore ? ` Score: ${format(names[0], 'score_mean')}.` : '';
  return `Chance to finish: ${format(names[0], 'win_rate')}.${score}`;
}

function resultBlocks(result: RunResult, replayCommand: ReplayCommand): ReportBlock[] {
  const { matchup, summary, replays } = result;
  const format = figureFormatter(result);
  const party = sidesOf(matchup.encounter)[0].name;
  const undecided = Object.entries({ draw_rate: 'Draws', timeout_rate: 'Timeouts' })
    .filter(([metric]) => findSummaryRow(summary, FIGHT_SUBJECT, metric)?.value)
    .map(([metric, label]) => ` ${label}: ${format(FIGHT_SUBJECT, metric)}.`);
  const roundsLabel = matchup.encounter.kind === 'fight' ? 'Rounds' : 'Rounds of fighting';
  const notableFights = [
    `${replays.typical} (typical)`,
    ...(replays.closest ? [`${replays.closest} (closest)`] : []),
    `${replays.worst} (worst for ${party})`,
  ];
  return [
    { headline: headline(result) },
    { text: `Death or wipe for ${party}: ${format(party, 'death_or_wipe_rate')}.${undecided.join('')}` },
    {
      text: `${roundsLabel}: ${format(FIGHT_SUBJECT, 'rounds_mean')} on average; ${describeTypicalLength(matchup, summary)}.`,
    },
    ...carelessLine(result),
    casualtiesTable(matchup, format),
    ...stepBlocks(result),
    ...abilityBlocks(result),
    ...result.plans.flatMap((plan) =>
      planBlocks(matchup.encounter, plan, (fight) => ({ preformatted: [`  ${replayCommand(matchup, fight)}`] })),
    ),
    { text: describeAssumptions(matchup) },
    { text: `${sampleNote(result.runs, [matchup])}${precisionNote(result)}` },
    { text: `Worth replaying: ${notableFights.join(', ')}.` },
    { preformatted: [`  ${replayCommand(matchup, replays.typical)}`] },
  ];
}

function carelessLine(result: RunResult): ReportBlock[] {
  const { matchup, careless } = result;
  if (careless === undefined) return [];
  const hint = dependsOnPlay(result) ? ' Much hangs on play: see compare --play.' : '';
  return [
    {
      text: `A careless party would ${matchup.encounter.kind === 'fight' ? 'win' : 'finish'} ${formatRate(careless.wins)}.${hint}`,
    },
  ];
}

function overviewBlocks(
  results: readonly RunResult[],
  nameOf: MatchupNamer,
  replayCommand: ReplayCommand,
): ReportBlock[] {
  const [first] = results;
  const matchups = results.map(({ matchup }) => matchup);
  const preciseResult = results.every(({ precision }) => precision?.met) && first;
  return [
    { heading: first.matchup.scenario },
    { headline: overallHeadline(results, nameOf) },
    ...overviewTable(results, nameOf, MAX_OVERVIEW_ROWS),
    ...assumptionBlocks(matchups),
    {
      text: `${capitalise(describeRuns(results))} each, ${describeSeeds(matchups)}.${preciseResult ? precisionNote(preciseResult) : ''}`,
    },
    { text: 'For one result in full, add --variant. To see a typical fight of the first:' },
    { preformatted: [`  ${replayCommand(first.matchup, first.replays.typical)}`] },
  ];
}

function resultWarnings(result: RunResult, name: string): string[] {
  const { matchup, summary, abilities, precision } = result;
  const hint = 'Its trigger may never come, or its player finds something better; tactics.actions can insist.';
  return [
    ...timeoutWarning(name, timeoutRateOf(summary), matchup),
    ...(precision?.met === false ? [`${name}:${precisionNote(result)} Raise --runs.`] : []),
    ...abilities
      .filter(({ metric, value }) => metric === 'uses' && value === 0)
      .map(({ side, member, ability }) => `${name}: ${member} of ${side} never used ${ability}. ${hint}`),
  ];
}
