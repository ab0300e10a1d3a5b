/** The report of `encounters`: line-ups of foes that make a fight of one grade. */

import type { ConfirmedLineUp, EncounterProposals, EncounterRequest } from '../../analysis/encounters/encounters.js';
import { LINE_UP_KINDS } from '../../analysis/encounters/line-up-kinds.js';
import { membersYaml } from '../../analysis/encounters/result.js';
import { GRADE_WIN_RATES } from '../../analysis/metrics/grades.js';
import { plural } from '../../engine/narrator.js';
import { capitalise } from '../../schema/spelling.js';
import {
  code,
  createReport,
  fighters,
  files,
  fold,
  keyFigures,
  OPEN,
  pageOnly,
  section,
  table,
  terminalOnly,
  terms,
  verdict,
} from '../model/build.js';
import { dataTable, labelledRows, SUMMARY } from '../model/data-table.js';
import type { Report } from '../model/report.js';
import { briefFooter, describeRuns, sampleNote, timeoutRateOf, timeoutWarning } from '../sections/assumptions.js';
import { describeParty, leftOutNotes, matchupPrefix } from '../sections/party.js';
import { distinctFighters, MAX_KEY_FIGURES, resultParts, whoFought } from '../sections/results.js';
import { formatCompact, formatList, formatMean, formatRate, listSentence } from '../text/format.js';
import { describeGrade, describeWinRange } from '../text/metrics.js';
import { matchupNamer, matchupsOf } from '../text/names.js';
import { displayNamer, inEachStyle, type PathStyle } from '../text/paths.js';
import { encountersChart } from './chart.js';
import { describeLineUp, KIND_LABELS, mainFigures } from './format.js';

const shownLineUps = ({ found, nearest }: EncounterProposals): ConfirmedLineUp[] => (nearest ? [nearest] : found);

const membersLine = ({ lineUp }: ConfirmedLineUp): string => `members: ${membersYaml(lineUp)}`;

export function encountersReport(
  bestiary: string,
  request: EncounterRequest,
  results: readonly EncounterProposals[],
): Report {
  const matchups = results.map(({ sampleMatchup }) => sampleMatchup);
  const [rawNameOf, nameOf] = [matchupNamer(matchups), displayNamer(matchups)];
  const shown = results.flatMap(shownLineUps);
  const isFound = results.some(({ found }) => found.length > 0);
  const charts = shown.length > 0 ? [encountersChart(shown, request.grade, isFound, nameOf)] : [];
  const answerFor = (result: EncounterProposals): string =>
    capitalise(`${matchupPrefix(result.sampleMatchup, matchups)}${describeProposals(result, request)}`);
  const featured = results.length > 1 ? results.flatMap((result) => shownLineUps(result).slice(0, 1)) : shown;
  const figures = featured.slice(0, MAX_KEY_FIGURES).map((proposal) => ({
    label: describeLineUp(proposal.lineUp),
    text: formatRate(mainFigures(proposal).wins),
    note: `Wins for the party${results.length > 1 ? `: ${nameOf(proposal.matchup)}` : ''}`,
  }));
  const rows = labelledRows(shown, ({ summary, grade, lineUp }) =>
    summary.map((row) => ({ ...row, grade, line_up: membersYaml(lineUp) })),
  );
  const warnings = shown.flatMap(({ matchup, lineUp, summary }) =>
    timeoutWarning(`${rawNameOf(matchup)}, ${describeLineUp(lineUp)}`, timeoutRateOf(summary), matchup),
  );
  const contents = results.map((result) => ({
    matchup: result.sampleMatchup,
    lead: () => [verdict(answerFor(result)), terms('grades')],
    content: [
      inEachStyle((style) => lineUpsSection(result, request, style.namer(matchups)(result.sampleMatchup), style)),
      pageOnly(() => fold('To paste into a scenario', code(shownLineUps(result).map(membersLine)))),
      whoFought(() => fighters(distinctFighters(matchupsOf(shownLineUps(result))))),
    ],
  }));
  const title = `${bestiary}: which line-ups make ${describeGrade(request.grade)}?`;
  return createReport({ title, headline: results.map(answerFor).join(' '), warnings }, [
    keyFigures(...figures),
    charts,
    terms('grades', 'deathOrWipe', 'interval'),
    resultParts(contents),
    shown.length > 0 &&
      terminalOnly('Paste a line-up after "members:" of the foes, in a scenario that includes the bestiary.'),
    files(dataTable('encounters', rows, [...SUMMARY, 'grade', 'line_up']), ...charts),
  ]);
}

function describeProposals({ found, nearest, required }: EncounterProposals, { grade }: EncounterRequest): string {
  const withRequired = required.length > 0 ? ` with ${formatList(required)}` : '';
  const describe = (proposal: ConfirmedLineUp): string =>
    `${describeLineUp(proposal.lineUp)}, which the party beats ${formatCompact('win_rate', mainFigures(proposal).wins, true)} of the time`;
  if (found.length > 0)
    return `${plural(found.length, 'line-up')}${withRequired} ${found.length > 1 ? 'make' : 'makes'} ${describeGrade(grade)}${found.length > 1 ? ', such as' : ':'} ${describe(found[0])}.`;
  const noneFound = `no line-up${withRequired} was found that surely makes ${describeGrade(grade)}.`;
  return nearest ? `${noneFound} The nearest is ${describe(nearest)}.` : `${noneFound} The fights run out of rounds.`;
}

function nextStep(nearest: ConfirmedLineUp, { grade, maxFoes }: EncounterRequest): string {
  if (nearest.grade === grade)
    return `It is ${grade} in these fights, but too near a line to be sure. More --runs may confirm it.`;
  const isTooEasy = nearest.winRate > GRADE_WIN_RATES[grade].low;
  const isAtMaxFoes = nearest.lineUp.reduce((foes, [, count]) => foes + count, 0) === maxFoes;
  const advice =
    isTooEasy && isAtMaxFoes ? 'Raise --max-foes, or add stronger creatures' : 'Try more creatures or another party';
  return `That is ${describeGrade(nearest.grade)}. ${advice}; "fairfight tune" can adjust one of them.`;
}

function lineUpsSection(result: EncounterProposals, request: EncounterRequest, name: string, style: PathStyle) {
  const { sampleMatchup, found, nearest, leftOut, stalling } = result;
  const shown = shownLineUps(result);
  const missingKinds = LINE_UP_KINDS.filter((kind) => !found.some((proposal) => proposal.kind === kind));
  const rows = shown.map((proposal) => {
    const { wins, deaths, rounds } = mainFigures(proposal);
    const lineUp = style.medium === 'terminal' ? membersYaml(proposal.lineUp) : describeLineUp(proposal.lineUp);
    return [KIND_LABELS[proposal.kind], lineUp, formatRate(wins), formatRate(deaths), formatMean(rounds)];
  });
  const content = [
    describeParty(sampleMatchup),
    shown.length > 0 && table(['Kind', 'Line-up', 'The party wins', 'A death or a wipe', 'Rounds'], rows, 2),
    nearest && nextStep(nearest, request),
    `${capitalise(request.grade)}: the party wins ${describeWinRange(request.grade)} of the time.`,
    found.length > 0 &&
      missingKinds.length > 0 &&
      `No other was found, with up to ${plural(request.maxFoes, 'foe')}, of these kinds: ${missingKinds.map((kind) => KIND_LABELS[kind]).join(', ')}.`,
    leftOutNotes(leftOut),
    listSentence('Left out, since many fights with one run out of rounds', stalling),
    shown.length > 0 &&
      briefFooter(matchupsOf(shown), `Each was played afresh: ${sampleNote(describeRuns(shown), [sampleMatchup])}`),
    terms('grades', 'deathOrWipe', 'interval'),
  ];
  return section(`${found.length > 0 ? 'Line-ups' : 'The nearest line-up'}: ${name}`, content, OPEN);
}
