/** The sections on who wins and who falls, which sampled and exact results share. */

import { gradeOfSummary } from '../../analysis/metrics/grades.js';
import { regularMembers, sidesOf } from '../../scenario/encounter.js';
import { FIGHT_SUBJECT } from '../../scenario/metric-names.js';
import { capitalise, withArticle } from '../../schema/spelling.js';
import { isSettled } from '../../search/sequential.js';
import { type Content, keyFigures, table, terminalOnly, terms, verdict } from '../model/build.js';
import type { KeyFigure } from '../model/report.js';
import { describeRuns, variantTerms } from '../sections/assumptions.js';
import { formatRate, sentences } from '../text/format.js';
import { describeRiskRange, gradeScaleNote, RISK_MEANING } from '../text/grades.js';
import { RATE_TITLES } from '../text/metrics.js';
import { matchupsOf, partyName } from '../text/names.js';
import { displayNamer } from '../text/paths.js';
import { type AnyResult, fightValue, figureText, isExact, isFight, partyFigure } from './figures.js';
import { gradesChart } from './grades-chart.js';
import { resultHeadline, sortedBy } from './headline.js';

const UNDECIDED = [
  { metric: 'draw_rate', label: 'Draws' },
  { metric: 'timeout_rate', label: 'Timeouts' },
];
/** Draws and timeouts become key figures at this rate. */
const NOTABLE_RATE = 0.005;

const roundsLabel = (result: AnyResult): string => (isFight(result) ? 'Rounds' : 'Rounds of fighting');

/** Gives the 5th to 95th percentile of rounds, as in "9 fights in 10 take 2 to 7". */
function describeTypicalLength(result: AnyResult): string {
  const [p5, p95] = [fightValue(result, 'rounds_p5'), fightValue(result, 'rounds_p95')];
  return `9 ${result.matchup.encounter.kind}s in 10 take ${p5 === p95 ? p5 : `${p5} to ${p95}`}`;
}

function describeWins(result: AnyResult): string {
  const { encounter } = result.matchup;
  const names = sidesOf(encounter).map(({ name }) => name);
  if (encounter.kind === 'fight')
    return `Wins: ${names.map((name) => `${name} ${figureText(result, name, 'win_rate')}`).join(', ')}.`;
  const keepsScore = encounter.steps.some(({ consequences }) => consequences.flat().some(({ score }) => score !== 0));
  return sentences(
    `Chance to finish: ${figureText(result, names[0], 'win_rate')}.`,
    keepsScore && `Score: ${figureText(result, names[0], 'score_mean')}.`,
  );
}

function describeRisk(result: AnyResult): string {
  const { matchup } = result;
  const grade = gradeOfSummary(result);
  const risk = figureText(result, partyName(matchup), 'risk_rate');
  const meaning =
    grade === 'stalemate'
      ? 'timeouts make this a stalemate'
      : `${grade} is ${describeRiskRange(grade, matchup.grades)}`;
  const isSure = Object.values(matchup.grades).every((edge) => isSettled(partyFigure(result, 'risk_rate'), edge));
  return sentences(
    `Risk, ${RISK_MEANING}: ${risk}; ${meaning}.`,
    !isSure && 'The runs are too few to be sure of the grade.',
  );
}

/** Gives the key figures as sentences. Only an exact result mentions draws and timeouts that never happened. */
export function outcomeLines(result: AnyResult): Content {
  const party = partyName(result.matchup);
  const deaths = `Death or wipe for ${party}: ${figureText(result, party, 'death_or_wipe_rate')}.`;
  const undecided = UNDECIDED.filter(({ metric }) => isExact(result) || fightValue(result, metric) > 0).map(
    ({ metric, label }) => `${label}: ${figureText(result, FIGHT_SUBJECT, metric)}.`,
  );
  const rounds = figureText(result, FIGHT_SUBJECT, 'rounds_mean');
  return [
    terminalOnly(verdict(describeWins(result))),
    describeRisk(result),
    isExact(result) ? [deaths, sentences(...undecided)] : sentences(deaths, ...undecided),
    `${roundsLabel(result)}: ${rounds} on average; ${describeTypicalLength(result)}.`,
    terms('deathOrWipe', 'timeout'),
  ];
}

export function casualtiesTable(result: AnyResult): Content {
  const cells = (subject: string, metrics: string[]) => metrics.map((metric) => figureText(result, subject, metric));
  const rows = sidesOf(result.matchup.encounter).flatMap((side) => [
    [`${side.name}: anyone`, ...cells(side.name, ['any_down_rate', 'any_death_rate'])],
    ...regularMembers(side).map(({ name, count }) => [
      count === 1 ? `  ${name}` : `  ${name}, each of ${count}`,
      ...cells(`${side.name}.${name}`, ['down_rate', 'death_rate']),
    ]),
  ]);
  return [table(['', 'Goes down', 'Dies'], rows), terms('down')];
}

function resultFigures(result: AnyResult): Content {
  const party = partyName(result.matchup);
  const figure = (subject: string, metric: string, label: string, note?: string): KeyFigure => ({
    label,
    text: figureText(result, subject, metric),
    note,
    metric: `${subject}.${metric}`,
  });
  const undecided = UNDECIDED.filter(({ metric }) => fightValue(result, metric) >= NOTABLE_RATE);
  const { careless } = result;
  return [
    keyFigures(
      figure(party, 'win_rate', isFight(result) ? `Wins for ${withArticle(party)}` : 'Chance to finish'),
      figure(party, 'risk_rate', RATE_TITLES.risk_rate, capitalise(gradeOfSummary(result))),
      figure(party, 'any_death_rate', RATE_TITLES.any_death_rate),
      figure(FIGHT_SUBJECT, 'rounds_mean', roundsLabel(result), describeTypicalLength(result)),
      careless && {
        label: `${isFight(result) ? 'Wins' : 'Chance'} if careless`,
        text: formatRate(careless.win_rate),
        note: `From ${describeRuns([careless])}`,
      },
      ...undecided.map(({ metric, label }) => figure(FIGHT_SUBJECT, metric, label)),
    ),
    terms(careless !== undefined && 'careless', fightValue(result, 'timeout_rate') >= NOTABLE_RATE && 'timeout'),
  ];
}

function extremeFigures(results: readonly AnyResult[]): Content {
  const nameOf = displayNamer(matchupsOf(results));
  const figure = (metric: string, place: number, label: string): KeyFigure => {
    const result = sortedBy(results, metric)[place];
    return { label, text: formatRate(partyFigure(result, metric)), note: nameOf(result.matchup) };
  };
  const last = results.length - 1;
  return keyFigures(
    figure('risk_rate', last, 'Highest risk'),
    figure('risk_rate', 0, 'Lowest risk'),
    figure('any_death_rate', last, 'Someone dies, at worst'),
    figure('win_rate', 0, 'Fewest wins'),
  );
}

const leadTerms = (result: AnyResult): Content => terms('risk', !isExact(result) && 'interval');

/** Builds the key figures and the chart that a page opens with. */
export function firstScreen(results: readonly AnyResult[]): Content {
  const [first] = results;
  return [
    results.length === 1 ? resultFigures(first) : [extremeFigures(results), variantTerms(matchupsOf(results))],
    gradesChart(results),
    gradeScaleNote(matchupsOf(results)),
    leadTerms(first),
    terms(results.some(({ careless }) => careless) && 'careless'),
  ];
}

/** Builds what one result opens with, on a page that has several. */
export const resultLead = (result: AnyResult): Content => [
  verdict(resultHeadline(result)),
  resultFigures(result),
  leadTerms(result),
];
