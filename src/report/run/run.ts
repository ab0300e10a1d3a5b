/** The report of `run`. */

import type { RunResult } from '../../analysis/run/analyse.js';
import type { AbilityRow } from '../../analysis/run/combatants.js';
import { SPACE_LIMIT_KEYS } from '../../engine/rules/space-limits.js';
import { allSidesOf } from '../../scenario/encounter.js';
import type { Matchup } from '../../scenario/scenario.js';
import { capitalise, withArticle } from '../../schema/spelling.js';
import { groupBy } from '../../stats/lists.js';
import { joinPhrases } from '../creatures/grammar.js';
import { type Content, command, EXPANDED, files, pageOnly, pageSection, terminalOnly, terms } from '../model/build.js';
import type { Report } from '../model/report.js';
import { describeRuns, describeSeeds, methodFooter, sampleNote, timeoutWarning } from '../sections/assumptions.js';
import { planContent } from '../sections/expert-plan.js';
import { MAX_RESULTS_WITH_REPLAYS, matchupReport, replayBlock } from '../sections/results.js';
import { heldBackSection, limitsSection } from '../sections/space-limits.js';
import { formatPercent, formatRate, formatValue, sentences } from '../text/format.js';
import { matchupNamer, matchupsOf, partyName } from '../text/names.js';
import { displayNamer } from '../text/paths.js';
import { type RunCharts, runCharts } from './charts.js';
import { abilitySummary, detailTables, fightersWithFigures, stepTable } from './details.js';
import { fightValue, winVerb } from './figures.js';
import { dependsOnPlay, runHeadline } from './headline.js';
import { casualtiesTable, firstScreen, outcomeLines, resultLead } from './outcomes.js';
import { overviewTable } from './overview.js';
import { runTables } from './tables.js';

/** With more results than this, the terminal shows a table row for each instead of a section. */
const MAX_SECTIONS = 4;
const MAX_OVERVIEW_ROWS = 12;

/** Returns the command that replays one fight of a matchup. */
type ReplayCommand = (matchup: Matchup, fight: number) => string;

export function runReport(results: readonly RunResult[], replayCommand: ReplayCommand): Report {
  const charts = runCharts(results);
  const matchups = matchupsOf(results);
  const report = matchupReport<RunResult>(results, {
    headline: runHeadline(results),
    firstScreen: () => [
      firstScreen(results),
      results.length > 1 && pageSection('All results in one table', overviewTable(results, displayNamer(matchups))),
    ],
    lead: resultLead,
    content: (result, index) =>
      resultContent(result, replayCommand, () => [
        detailSections(result, results.length === 1 ? charts : runCharts([result])),
        index < MAX_RESULTS_WITH_REPLAYS && replaySection(result),
      ]),
    overview: results.length > MAX_SECTIONS && overview(results, replayCommand),
    warnings: resultWarnings,
    ending: files(...runTables(results), charts.wins, ...charts.bySteps, ...charts.byRounds, charts.fates),
  });
  return { ...report, credits: matchups.flatMap(({ credits }) => credits) };
}

/** Says why a `--precision` run stopped. The text is empty for other runs. */
function precisionNote({ precision }: RunResult): string {
  if (precision === undefined) return '';
  const wanted = `±${formatValue('win_rate', precision.wanted)}`;
  return precision.met
    ? `Ended on reaching ${wanted}.`
    : `Ended by the limit on runs, at ±${formatPercent(precision.reached, 3)} and short of ${wanted}.`;
}

function notableFights({ matchup, replays }: RunResult) {
  const party = partyName(matchup);
  return [
    { fight: replays.typical, note: 'typical', title: 'A typical fight' },
    { fight: replays.closest, note: 'closest', title: 'The closest' },
    { fight: replays.worst, note: `worst for ${party}`, title: `The worst for ${withArticle(party)}` },
  ].flatMap(({ fight, ...words }) => (fight ? { fight, ...words } : []));
}

function replaySection(result: RunResult): Content {
  const replays = notableFights(result).map(({ fight, title }) =>
    replayBlock(`${title}: number ${fight}`, result.trained, result.matchup.seed, fight),
  );
  return pageSection('Telling fights', replays);
}

/** `pageDetails` builds the sections that only a page has. */
function resultContent(result: RunResult, replayCommand: ReplayCommand, pageDetails: () => Content): Content {
  const { matchup, trained, careless, replays } = result;
  const showExploit = (fight: number): Content => [
    terminalOnly(command(replayCommand(matchup, fight))),
    pageOnly(() => replayBlock(`Fight ${fight}`, trained, matchup.seed, fight)),
  ];
  const plans = result.plans.map((plan) => planContent(matchup.encounter, plan, showExploit));
  const notable = notableFights(result).map(({ fight, note }) => `${fight} (${note})`);
  const sample = sentences(sampleNote(result.runs, [matchup]), precisionNote(result));
  const playHint = dependsOnPlay(result) && 'Skill matters: see compare --play.';
  return [
    terminalOnly([
      outcomeLines(result),
      careless &&
        sentences(
          `A careless party would ${winVerb(result)} ${formatRate(careless.win_rate)}, from ${describeRuns([careless])}.`,
          playHint,
        ),
      casualtiesTable(result),
      stepTable(result),
      abilitySummary(result),
    ]),
    heldBackSection(result.heldBack, matchup.encounter.kind === 'fight' ? 'fights' : 'runs'),
    pageSection('How to play it', plans, EXPANDED),
    pageOnly(pageDetails),
    pageSection('How it was played', methodFooter([matchup], sample)),
    terminalOnly([`Worth replaying: ${notable.join(', ')}.`, command(replayCommand(matchup, replays.typical))]),
  ];
}

const detailSections = (result: RunResult, charts: RunCharts): Content => [
  pageSection('Step by step', [charts.bySteps, stepTable(result)], EXPANDED),
  pageSection('Who fought', fightersWithFigures(result), EXPANDED),
  pageSection('Who wins, who goes down and who dies', [charts.wins, charts.fates, terms('down')]),
  pageSection('Round by round', charts.byRounds),
  pageSection('What each did, in an average run', detailTables(result)),
];

/** Builds the terminal's summary of more results than it can show in full. */
function overview(results: readonly RunResult[], replayCommand: ReplayCommand): Content {
  const [first] = results;
  const matchups = matchupsOf(results);
  const isPrecise = results.every(({ precision }) => precision?.met);
  const sample = `${capitalise(describeRuns(results))} each, ${describeSeeds(matchups)}.`;
  return [
    overviewTable(results, matchupNamer(matchups), MAX_OVERVIEW_ROWS),
    limitsSection(
      SPACE_LIMIT_KEYS.filter((key) => results.some(({ heldBack }) => heldBack.some(({ limit }) => limit === key))),
    ),
    methodFooter(matchups, sentences(sample, isPrecise && precisionNote(first))),
    'For one result in full, add --variant. To see a typical fight of the first:',
    command(replayCommand(first.matchup, first.replays.typical)),
  ];
}

/** Lists the abilities that were never used, except those of creatures that were never summoned. */
function unusedAbilities({ matchup, abilities }: RunResult): AbilityRow[] {
  const absent = allSidesOf(matchup.encounter)
    .filter(({ name }) => !abilities.some(({ side, metric }) => side === name && metric === 'summoned'))
    .flatMap(({ name, members }) => members.flatMap((member) => (member.summonedAs ? `${name}.${member.name}` : [])));
  return abilities.filter(
    ({ side, member, metric, value }) => metric === 'uses' && value === 0 && !absent.includes(`${side}.${member}`),
  );
}

function resultWarnings(result: RunResult, name: string): string[] {
  const { matchup, precision } = result;
  const hint =
    'A trigger may never come, or an ability may change nothing. If its player just prefers something else, tactics.actions can insist.';
  return [
    ...timeoutWarning(name, fightValue(result, 'timeout_rate'), matchup),
    ...(precision?.met === false ? [`${name}: ${precisionNote(result)} Raise --runs.`] : []),
    ...groupBy(unusedAbilities(result), ({ side, member }) => `${member} of ${side}`).map((rows, index) => {
      const names = joinPhrases(
        rows.map(({ ability }) => ability),
        'or',
      );
      return `${name}: ${rows[0].member} of ${rows[0].side} never used ${names}.${index === 0 ? ` ${hint}` : ''}`;
    }),
  ];
}
