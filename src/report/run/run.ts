import type { RunResult } from '../../analysis/run/run.js';
import { figureOf, labelOf } from '../../analysis/summary.js';
import { sidesOf } from '../../scenario/encounter.js';
import { FIGHT } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import {
  assumed,
  assumptionsOf,
  runsWords,
  sampleNote,
  seedWords,
  timeoutsIn,
  timeoutWarning,
} from '../assumptions.js';
import { planBlocks, planJson } from '../plans.js';
import type { Block, Report } from '../report.js';
import { capitalised, caseHeadings, caseNamer, figure, type Namer, rate } from '../words.js';
import { runCharts } from './charts.js';
import { overviewOf } from './overview.js';
import { runPage } from './page.js';
import { abilitiesInBrief, endedBy, fatesTable, stepsInBrief, usualLength } from './sections.js';
import { runTables } from './tables.js';
import { hangsOnPlay, verdictOnAll } from './verdict.js';

/** With more results than this, each gets a line in place of a section. */
const MOST_SECTIONS = 4;
const MOST_LINES = 12;

/** Gives the command that replays a fight of a case. */
type ReplayCommand = (played: Case, fight: number) => string;

export function runReport(results: readonly RunResult[], replayCommand: ReplayCommand): Report {
  const cases = results.map(({ played }) => played);
  const nameOf = caseNamer(cases);
  const headingOf = caseHeadings(cases);
  return {
    title: cases[0].scenario,
    answer:
      results.length > MOST_SECTIONS
        ? overview(results, nameOf, replayCommand)
        : results.flatMap((result) => [headingOf(result.played), ...section(result, replayCommand)]),
    ...runPage(results),
    warnings: results.flatMap((result) => warningsOf(result, nameOf(result.played))),
    credits: cases.flatMap(({ credits }) => credits),
    tables: runTables(results),
    charts: runCharts(results),
    json: results.map(({ played, runs, precision, summary, replays, careless, plans }) => ({
      ...labelOf(played),
      runs,
      seed: played.seed,
      precision,
      summary,
      replays,
      careless: careless && { runs: careless.runs, win_rate: careless.wins, death_or_wipe_rate: careless.deathOrWipe },
      plans: plans.map((plan) => planJson(played.encounter, plan)),
    })),
  };
}

const reader =
  ({ summary }: RunResult) =>
  (subject: string, metric: string) =>
    figure(metric, figureOf(summary, subject, metric));

function headline(result: RunResult): string {
  const { encounter } = result.played;
  const show = reader(result);
  const names = sidesOf(encounter).map(({ name }) => name);
  if (encounter.kind === 'fight')
    return `Wins: ${names.map((name) => `${name} ${show(name, 'win_rate')}`).join(', ')}.`;
  const keepsScore = encounter.steps.some(({ consequences }) => consequences.flat().some(({ score }) => score !== 0));
  const score = keepsScore ? ` Score: ${show(names[0], 'score_mean')}.` : '';
  return `Chance to finish: ${show(names[0], 'win_rate')}.${score}`;
}

function section(result: RunResult, replayCommand: ReplayCommand): Block[] {
  const { played, summary, replays } = result;
  const show = reader(result);
  const party = sidesOf(played.encounter)[0].name;
  const undecided = Object.entries({ draw_rate: 'Draws', timeout_rate: 'Timeouts' })
    .filter(([metric]) => figureOf(summary, FIGHT, metric)?.value)
    .map(([metric, words]) => ` ${words}: ${show(FIGHT, metric)}.`);
  const rounds = played.encounter.kind === 'fight' ? 'Rounds' : 'Rounds of fighting';
  const worthSeeing = [
    `${replays.typical} (typical)`,
    ...(replays.closest ? [`${replays.closest} (closest)`] : []),
    `${replays.worst} (worst for ${party})`,
  ];
  return [
    { headline: headline(result) },
    { text: `Death or wipe for ${party}: ${show(party, 'death_or_wipe_rate')}.${undecided.join('')}` },
    { text: `${rounds}: ${show(FIGHT, 'rounds_mean')} on average; ${usualLength(played, summary)}.` },
    ...carelessLine(result),
    fatesTable(played, show),
    ...stepsInBrief(result),
    ...abilitiesInBrief(result),
    ...result.plans.flatMap((plan) =>
      planBlocks(played.encounter, plan, (fight) => ({ preformatted: [`  ${replayCommand(played, fight)}`] })),
    ),
    { text: assumed(played) },
    { text: `${sampleNote(result.runs, [played])}${endedBy(result)}` },
    { text: `Worth replaying: ${worthSeeing.join(', ')}.` },
    { preformatted: [`  ${replayCommand(played, replays.typical)}`] },
  ];
}

function carelessLine(result: RunResult): Block[] {
  const { played, careless } = result;
  if (careless === undefined) return [];
  const pointer = hangsOnPlay(result) ? ' Much hangs on play: see compare --play.' : '';
  return [
    {
      text: `A careless party would ${played.encounter.kind === 'fight' ? 'win' : 'finish'} ${rate(careless.wins)}.${pointer}`,
    },
  ];
}

function overview(results: readonly RunResult[], nameOf: Namer, replayCommand: ReplayCommand): Block[] {
  const [first] = results;
  const cases = results.map(({ played }) => played);
  const met = results.every(({ precision }) => precision?.met) && first;
  return [
    { heading: first.played.scenario },
    { headline: verdictOnAll(results, nameOf) },
    ...overviewOf(results, nameOf, MOST_LINES),
    ...assumptionsOf(cases),
    { text: `${capitalised(runsWords(results))} each, ${seedWords(cases)}.${met ? endedBy(met) : ''}` },
    { text: 'For one result in full, add --variant. To see a typical fight of the first:' },
    { preformatted: [`  ${replayCommand(first.played, first.replays.typical)}`] },
  ];
}

function warningsOf(result: RunResult, name: string): string[] {
  const { played, summary, abilities, precision } = result;
  const why = 'Its trigger may never come, or its player finds something better; tactics.actions can insist.';
  return [
    ...timeoutWarning(name, timeoutsIn(summary), played),
    ...(precision?.met === false ? [`${name}:${endedBy(result)} Raise --runs.`] : []),
    ...abilities
      .filter(({ metric, value }) => metric === 'uses' && value === 0)
      .map(({ side, member, ability }) => `${name}: ${member} of ${side} never used ${ability}. ${why}`),
  ];
}
