/** Grades the results of `run`, and sums them up in a sentence or two. */

import { type Grade, gradeOf, LARGE_WIN_RATE_GAP } from '../../analysis/metrics/grades.js';
import { plural } from '../../engine/narrator.js';
import { headcount, regularMembers, sidesOf } from '../../scenario/encounter.js';
import { capitalise, withArticle } from '../../schema/spelling.js';
import { isStalemate } from '../../search/timeouts.js';
import { groupBy } from '../../stats/lists.js';
import { formatCount, formatList, formatRoughRate, sentences } from '../text/format.js';
import { describeGrade } from '../text/metrics.js';
import { matchupsOf, partyName } from '../text/names.js';
import { displayNamer } from '../text/paths.js';
import { type AnyResult, fightValue, isFight, partyFigure, winVerb } from './figures.js';

export const gradeOfResult = (result: AnyResult): Grade | 'stalled' =>
  isStalemate(fightValue(result, 'timeout_rate')) ? 'stalled' : gradeOf(partyFigure(result, 'win_rate').value);

const partyWould = (result: AnyResult): string =>
  `${capitalise(withArticle(partyName(result.matchup)))} would ${winVerb(result)}`;
const roughWins = (result: AnyResult): string => formatRoughRate(partyFigure(result, 'win_rate'));

/** Returns true if the win rate lies far outside the confidence interval for careless play. */
export function dependsOnPlay(result: AnyResult): boolean {
  const careless = result.careless?.win_rate;
  const { value } = partyFigure(result, 'win_rate');
  return careless !== undefined && Math.max(value - careless.high, careless.low - value) >= LARGE_WIN_RATE_GAP;
}

export function resultHeadline(result: AnyResult): string {
  const { matchup, careless } = result;
  const wins = partyFigure(result, 'win_rate');
  const grade = gradeOfResult(result);
  // The grade is borderline if either end of the interval has another.
  const bordering = grade !== 'stalled' && [wins.low, wins.high].map(gradeOf).find((other) => other !== grade);
  const length = isFight(result) ? `, in about ${plural(Math.round(fightValue(result, 'rounds_mean')), 'round')}` : '';
  const isSolo = headcount(regularMembers(sidesOf(matchup.encounter)[0])) === 1;
  const deaths = `${isSolo ? 'die' : 'bury a friend'} in ${formatRoughRate(partyFigure(result, 'any_death_rate'))}`;
  const opening = capitalise(describeGrade(grade, matchup.encounter.kind));
  return sentences(
    bordering ? `${opening}, on the edge of ${bordering}.` : `${opening}.`,
    `${partyWould(result)} ${roughWins(result)} of the time${length}, and ${deaths}.`,
    careless &&
      dependsOnPlay(result) &&
      `Much hangs on play: a careless table would ${winVerb(result)} ${formatRoughRate(careless.win_rate)}.`,
  );
}

export const hardestFirst = <Result extends AnyResult>(results: readonly Result[]): Result[] =>
  results.toSorted((a, b) => partyFigure(a, 'win_rate').value - partyFigure(b, 'win_rate').value);

function describeGradeCounts(grades: readonly string[]): string {
  const counts = groupBy(grades, (grade) => grade).map((same) => `${plural(same.length, 'is', 'are')} ${same[0]}`);
  if (counts.length === 1) return `All ${formatCount(grades.length)} results are ${grades[0]}.`;
  return `Of ${formatCount(grades.length)} results, ${formatList(counts)}.`;
}

export function runHeadline(results: readonly AnyResult[]): string {
  if (results.length === 1) return resultHeadline(results[0]);
  const nameOf = displayNamer(matchupsOf(results));
  if (results.length === 2) {
    const graded = results.map((result) => `${gradeOfResult(result)} (${nameOf(result.matchup)})`);
    const wins = formatList(results.map(roughWins));
    return `${capitalise(formatList(graded))}. ${partyWould(results[0])} ${wins} of the time.`;
  }
  const sorted = hardestFirst(results);
  const namedWins = (result: AnyResult): string => `${roughWins(result)} (${nameOf(result.matchup)})`;
  const [from, to] = [sorted[0], sorted[sorted.length - 1]].map(namedWins);
  return `${describeGradeCounts(sorted.map(gradeOfResult))} ${partyWould(sorted[0])} from ${from} to ${to}.`;
}
