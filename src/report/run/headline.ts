/** Sums up the results of `run` in a few sentences: their grades, the party's wins, and its deaths. */

import { gradeOfRisk, gradeOfSummary, LARGE_WIN_RATE_GAP } from '../../analysis/metrics/grades.js';
import { plural } from '../../engine/narrator.js';
import { headcount, regularMembers, sidesOf } from '../../scenario/encounter.js';
import { capitalise, withArticle } from '../../schema/spelling.js';
import { groupBy } from '../../stats/lists.js';
import { formatCount, formatList, formatRoughRate, sentences } from '../text/format.js';
import { describeGrade, gradeAsPredicate } from '../text/grades.js';
import { matchupsOf, partyName } from '../text/names.js';
import { displayNamer } from '../text/paths.js';
import { type AnyResult, fightValue, isFight, partyFigure, winVerb } from './figures.js';

const partyWould = (result: AnyResult): string =>
  `${capitalise(withArticle(partyName(result.matchup)))} would ${winVerb(result)}`;
const roughRate = (result: AnyResult, metric: string): string => formatRoughRate(partyFigure(result, metric));

/** Returns true if the win rate lies far outside the confidence interval for careless play. */
export function dependsOnPlay(result: AnyResult): boolean {
  const careless = result.careless?.win_rate;
  const { value } = partyFigure(result, 'win_rate');
  return careless !== undefined && Math.max(value - careless.high, careless.low - value) >= LARGE_WIN_RATE_GAP;
}

/** Says how often somebody in the party dies. `rates` is one rate or several, in words. */
function describeDeaths({ matchup: { encounter } }: AnyResult, rates: string): string {
  const isSolo = headcount(regularMembers(sidesOf(encounter)[0])) === 1;
  return `${isSolo ? 'The' : 'A'} hero dies in ${rates} of ${encounter.kind}s.`;
}

function describeResultGrade(result: AnyResult): string {
  const { encounter, grades } = result.matchup;
  const grade = gradeOfSummary(result);
  const opening = capitalise(describeGrade(grade, encounter.kind));
  if (grade === 'stalemate') return `${opening}: many fights run out of rounds.`;
  const { low, high } = partyFigure(result, 'risk_rate');
  // The grade is borderline if either end of the interval has another.
  const bordering = [low, high].map((risk) => gradeOfRisk(risk, grades)).find((other) => other !== grade);
  return bordering ? `${opening}, on the edge of ${bordering}.` : `${opening}.`;
}

export function resultHeadline(result: AnyResult): string {
  const { careless } = result;
  const length = isFight(result) ? `, in about ${plural(Math.round(fightValue(result, 'rounds_mean')), 'round')}` : '';
  return sentences(
    describeResultGrade(result),
    `${partyWould(result)} ${roughRate(result, 'win_rate')} of the time${length}.`,
    describeDeaths(result, roughRate(result, 'any_death_rate')),
    careless &&
      dependsOnPlay(result) &&
      `Skill matters: a careless party would ${winVerb(result)} ${formatRoughRate(careless.win_rate)}.`,
  );
}

/** Sorts results by one of the party's rates, lowest first. */
export const sortedBy = <Result extends AnyResult>(results: readonly Result[], metric: string): Result[] =>
  results.toSorted((a, b) => partyFigure(a, metric).value - partyFigure(b, metric).value);

export const hardestFirst = <Result extends AnyResult>(results: readonly Result[]): Result[] =>
  sortedBy(results.toReversed(), 'risk_rate').reverse();

function describeGradeCounts(results: readonly AnyResult[]): string {
  const groups = groupBy(hardestFirst(results).map(gradeOfSummary), (grade) => grade);
  const predicate = ([grade, ...more]: (typeof groups)[number]): string =>
    grade === 'stalemate' && more.length > 0 ? 'stalemates' : gradeAsPredicate(grade);
  if (groups.length === 1) return `All ${formatCount(results.length)} results are ${predicate(groups[0])}.`;
  const counts = groups.map((same) => `${plural(same.length, 'is', 'are')} ${predicate(same)}`);
  return `Of ${formatCount(results.length)} results, ${formatList(counts)}.`;
}

export function runHeadline(results: readonly AnyResult[]): string {
  const [first] = results;
  if (results.length === 1) return resultHeadline(first);
  const nameOf = displayNamer(matchupsOf(results));
  if (results.length === 2) {
    const graded = results.map((result) => `${gradeAsPredicate(gradeOfSummary(result))} (${nameOf(result.matchup)})`);
    const both = (metric: string): string => formatList(results.map((result) => roughRate(result, metric)));
    return sentences(
      `${capitalise(formatList(graded))}.`,
      `${partyWould(first)} ${both('win_rate')} of the time.`,
      describeDeaths(first, both('any_death_rate')),
    );
  }
  const extremes = (metric: string): AnyResult[] => {
    const sorted = sortedBy(results, metric);
    return [sorted[0], sorted[sorted.length - 1]];
  };
  const wins = extremes('win_rate').map((result) => `${roughRate(result, 'win_rate')} (${nameOf(result.matchup)})`);
  const deaths = new Set(extremes('any_death_rate').map((result) => roughRate(result, 'any_death_rate')));
  return sentences(
    describeGradeCounts(results),
    `${partyWould(first)} from ${wins.join(' to ')}.`,
    describeDeaths(first, [...deaths].join(' to ')),
  );
}
