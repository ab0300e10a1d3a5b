import type { RunResult } from '../../analysis/run/run.js';
import { FAR_APART } from '../../analysis/stakes.js';
import { figureOf, labelOf } from '../../analysis/summary.js';
import { sidesOf } from '../../scenario/encounter.js';
import { FIGHT } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import {
  assumed,
  assumptionsOf,
  groundsOf,
  INTERVAL_NOTE,
  sampleNote,
  seedWords,
  timeoutsIn,
  timeoutWarning,
} from '../assumptions.js';
import { planBlocks, planJson } from '../plans.js';
import type { Block, Report } from '../report.js';
import {
  capitalised,
  caseHeadings,
  caseNamer,
  count,
  figure,
  type Namer,
  percent,
  plainValue,
  rate,
} from '../words.js';
import { runCharts } from './charts.js';
import { abilitiesInBrief, fatesTable, particulars, stepsInBrief, usualLength } from './sections.js';
import { runTables } from './tables.js';

/** With more results than this, each gets a line in place of a section. */
const MOST_SECTIONS = 4;
const MOST_ON_PAGE = 20;

/** Gives the command that replays a fight of a case. */
type ReplayCommand = (played: Case, fight: number) => string;

export function runReport(results: readonly RunResult[], replayCommand: ReplayCommand): Report {
  const cases = results.map(({ played }) => played);
  const nameOf = caseNamer(cases);
  const headingOf = caseHeadings(cases);
  const sections = (some: readonly RunResult[]): Block[] =>
    some.flatMap((result) => [headingOf(result.played), ...section(result, replayCommand)]);
  const isBrief = results.length > MOST_SECTIONS;
  return {
    title: cases[0].scenario,
    answer: isBrief ? overview(results, nameOf, replayCommand) : sections(results),
    details: [
      ...(isBrief ? sections(results.slice(0, MOST_ON_PAGE)) : []),
      ...results.slice(0, MOST_ON_PAGE).flatMap((result) => particulars(result, nameOf(result.played))),
      ...groundsOf(cases, results[0].replays.typical, results[0].practised),
    ],
    warnings: results.flatMap((result) => warningsOf(result, nameOf(result.played))),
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
    ...result.plans.flatMap((plan) => planBlocks(played.encounter, plan, (fight) => replayCommand(played, fight))),
    { text: assumed(played) },
    { text: `${sampleNote(result.runs, [played])}${endedBy(result)}` },
    { text: `Worth replaying: ${worthSeeing.join(', ')}.` },
    { preformatted: [`  ${replayCommand(played, replays.typical)}`] },
  ];
}

function carelessLine({ played, summary, careless }: RunResult): Block[] {
  const own = figureOf(summary, sidesOf(played.encounter)[0].name, 'win_rate');
  if (careless === undefined || own === undefined) return [];
  const isFar = Math.max(own.value - careless.wins.high, careless.wins.low - own.value) >= FAR_APART;
  const pointer = isFar ? ' Much hangs on play: see compare --play.' : '';
  return [
    {
      text: `A careless party would ${played.encounter.kind === 'fight' ? 'win' : 'finish'} ${rate(careless.wins)}.${pointer}`,
    },
  ];
}

function endedBy({ precision }: RunResult): string {
  if (precision === undefined) return '';
  const wanted = `±${plainValue('win_rate', precision.wanted)}`;
  return precision.met
    ? ` Ended on reaching ${wanted}.`
    : ` Ended by the limit on runs, at ±${percent(precision.reached, 3)} and short of ${wanted}.`;
}

function overview(results: readonly RunResult[], nameOf: Namer, replayCommand: ReplayCommand): Block[] {
  const [first] = results;
  const cases = results.map(({ played }) => played);
  const met = results.every(({ precision }) => precision?.met) && first;
  const rows = results.map((result) => {
    const show = reader(result);
    const { name } = sidesOf(result.played.encounter)[0];
    return [
      nameOf(result.played),
      show(name, 'win_rate'),
      show(name, 'death_or_wipe_rate'),
      result.careless ? rate(result.careless.wins) : '–',
      show(FIGHT, 'rounds_mean'),
      count(result.runs),
    ];
  });
  const party = sidesOf(first.played.encounter)[0].name;
  return [
    { heading: first.played.scenario },
    { head: ['', `Wins for ${party}`, 'Death or wipe', 'Wins if careless', 'Rounds', 'Runs'], rows },
    ...assumptionsOf(cases),
    { text: `${capitalised(seedWords(cases))}; ${INTERVAL_NOTE}${met ? endedBy(met) : ''}` },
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
