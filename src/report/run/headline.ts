/** Grades the results of `run`, and sums them up in a sentence or two. */

import { type Grade, gradeOf } from '../../analysis/metrics/grades.js';
import { LARGE_WIN_RATE_GAP } from '../../analysis/metrics/party-odds.js';
import { findSummaryRow } from '../../analysis/metrics/summary.js';
import type { RunResult } from '../../analysis/run/run.js';
import { plural } from '../../engine/narrator.js';
import { headcount, regularMembers, sidesOf } from '../../scenario/encounter.js';
import { FIGHT_SUBJECT } from '../../scenario/metric-names.js';
import { capitalise, withArticle } from '../../schema/spelling.js';
import { isStalemate } from '../../search/timeouts.js';
import type { Estimate } from '../../stats/intervals.js';
import { groupBy } from '../../stats/lists.js';
import { timeoutRateOf } from '../sections/assumptions.js';
import { formatCount, formatList, formatRoughRate, sentences } from '../text/format.js';
import { describeGrade } from '../text/metrics.js';
import { matchupsOf, partyName } from '../text/names.js';
import { displayNamer } from '../text/paths.js';

/** The fields that sampled and exact results have in common. */
export type RunSummary = Pick<RunResult, 'matchup' | 'summary'> & Partial<Pick<RunResult, 'careless'>>;

/** Looks up one of the party's figures. The metric must be one that every result has. */
export const partyFigure = (result: RunSummary, metric: string): Estimate =>
  findSummaryRow(result.summary, partyName(result.matchup), metric) as Estimate;

export const gradeOfResult = (result: RunSummary): Grade | 'stalled' =>
  isStalemate(timeoutRateOf(result.summary)) ? 'stalled' : gradeOf(partyFigure(result, 'win_rate').value);

/** Looks up the value of a figure about the fight as a whole. */
export const fightValue = ({ summary }: RunSummary, metric: string): number =>
  findSummaryRow(summary, FIGHT_SUBJECT, metric)?.value ?? 0;

export const isFight = ({ matchup }: RunSummary): boolean => matchup.encounter.kind === 'fight';
export const winVerb = (result: RunSummary): string => (isFight(result) ? 'win' : 'finish');

const partyWould = (result: RunSummary): string =>
  `${capitalise(withArticle(partyName(result.matchup)))} would ${winVerb(result)}`;
const roughWins = (result: RunSummary): string => formatRoughRate(partyFigure(result, 'win_rate'));

/** Returns true if the win rate lies far outside the confidence interval for careless play. */
export function dependsOnPlay(result: RunSummary): boolean {
  const careless = result.careless?.wins;
  const { value } = partyFigure(result, 'win_rate');
  return careless !== undefined && Math.max(value - careless.high, careless.low - value) >= LARGE_WIN_RATE_GAP;
}

export function resultHeadline(result: RunSummary): string {
  const { matchup, careless } = result;
  const wins = partyFigure(result, 'win_rate');
  const grade = gradeOfResult(result);
  const bordering = grade !== 'stalled' && [wins.low, wins.high].map(gradeOf).find((other) => other !== grade);
  const length = isFight(result) ? `, in about ${plural(Math.round(fightValue(result, 'rounds_mean')), 'round')}` : '';
  const isSolo = headcount(regularMembers(sidesOf(matchup.encounter)[0])) === 1;
  const deaths = `${isSolo ? 'die' : 'bury a friend'} in ${formatRoughRate(partyFigure(result, 'any_death_rate'))}`;
  return sentences(
    `${capitalise(describeGrade(grade, matchup.encounter.kind))}${bordering ? `, on the edge of ${bordering}` : ''}.`,
    `${partyWould(result)} ${roughWins(result)} of the time${length}, and ${deaths}.`,
    careless &&
      dependsOnPlay(result) &&
      `Much hangs on play: a careless table would ${winVerb(result)} ${formatRoughRate(careless.wins)}.`,
  );
}

export const hardestFirst = <Result extends RunSummary>(results: readonly Result[]): Result[] =>
  results.toSorted((a, b) => partyFigure(a, 'win_rate').value - partyFigure(b, 'win_rate').value);

function describeGradeCounts(grades: readonly string[]): string {
  const counts = groupBy(grades, (grade) => grade).map((same) => `${plural(same.length, 'is', 'are')} ${same[0]}`);
  if (counts.length === 1) return `All ${formatCount(grades.length)} results are ${grades[0]}.`;
  return `Of ${formatCount(grades.length)} results, ${formatList(counts)}.`;
}

export function runHeadline(results: readonly RunSummary[]): string {
  if (results.length === 1) return resultHeadline(results[0]);
  const nameOf = displayNamer(matchupsOf(results));
  if (results.length === 2) {
    const graded = results.map((result) => `${gradeOfResult(result)} (${nameOf(result.matchup)})`);
    return `${capitalise(formatList(graded))}. ${partyWould(results[0])} ${formatList(results.map(roughWins))} of the time.`;
  }
  const sorted = hardestFirst(results);
  const namedWins = (result: RunSummary): string => `${roughWins(result)} (${nameOf(result.matchup)})`;
  const [from, to] = [sorted[0], sorted[sorted.length - 1]].map(namedWins);
  return `${describeGradeCounts(sorted.map(gradeOfResult))} ${partyWould(sorted[0])} from ${from} to ${to}.`;
}
