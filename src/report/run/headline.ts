import { type Grade, gradeOf } from '../../analysis/metrics/grades.js';
import { LARGE_WIN_RATE_GAP } from '../../analysis/metrics/party-odds.js';
import { findSummaryRow } from '../../analysis/metrics/summary.js';
import type { RunResult } from '../../analysis/run/run.js';
import { headcount, regularMembers, sideName, sidesOf } from '../../scenario/encounter.js';
import { FIGHT_SUBJECT } from '../../scenario/metrics.js';
import type { Estimate } from '../../stats/intervals.js';
import { timeoutRateOf } from '../sections/assumptions.js';
import { capitalise, formatCount, formatList, formatPercent, type MatchupNamer, withArticle } from '../text/format.js';

/** Grades the results of `run`, and sums them up in a sentence or two. */

/** The fields that sampled and exact results have in common. */
export type RunSummary = Pick<RunResult, 'matchup' | 'summary'> & Partial<Pick<RunResult, 'careless'>>;

/** At this timeout rate a result is graded "stalled", because a low win rate no longer means that it is deadly. */
const STALEMATE_RATE = 0.3;

export const partyOf = ({ matchup }: RunSummary): string => sideName(matchup.encounter, 0);

/** Looks up one of the party's figures. The metric must be one that every result has. */
export const partyFigure = (result: RunSummary, metric: string): Estimate =>
  findSummaryRow(result.summary, partyOf(result), metric) as Estimate;

export const gradeOfResult = (result: RunSummary): Grade | 'stalled' =>
  timeoutRateOf(result.summary) >= STALEMATE_RATE ? 'stalled' : gradeOf(partyFigure(result, 'win_rate').value);

/** Formats a rate as a whole percentage, but never as 0% or 100%. */
function formatRoughRate({ value, low, high }: Estimate): string {
  if (value < 0.005) return `under ${Math.max(1, Math.ceil(high * 100))}%`;
  return value > 0.995 ? `over ${Math.min(99, Math.floor(low * 100))}%` : formatPercent(value, 0);
}

const winVerb = ({ matchup }: RunSummary): string => (matchup.encounter.kind === 'fight' ? 'win' : 'finish');

/** Returns true if the win rate lies far outside the confidence interval for careless play. */
export function dependsOnPlay(result: RunSummary): boolean {
  const { careless } = result;
  const { value } = partyFigure(result, 'win_rate');
  return (
    careless !== undefined && Math.max(value - careless.wins.high, careless.wins.low - value) >= LARGE_WIN_RATE_GAP
  );
}

export function resultHeadline(result: RunSummary): string {
  const { matchup, summary, careless } = result;
  const wins = partyFigure(result, 'win_rate');
  const grade = gradeOfResult(result);
  const borderingGrade = [wins.low, wins.high]
    .map(gradeOf)
    .find((candidate) => candidate !== grade && grade !== 'stalled');
  const gradeSentence = `${/^e/.test(grade) ? 'An' : 'A'} ${grade} ${matchup.encounter.kind}${borderingGrade ? `, on the edge of ${borderingGrade}` : ''}.`;
  const rounds = Math.round(findSummaryRow(summary, FIGHT_SUBJECT, 'rounds_mean')?.value ?? 0);
  const length = matchup.encounter.kind === 'fight' ? `, in about ${rounds} round${rounds === 1 ? '' : 's'}` : '';
  const isSolo = headcount(regularMembers(sidesOf(matchup.encounter)[0])) === 1;
  const playNote =
    dependsOnPlay(result) && careless
      ? ` Much hangs on play: a careless table would ${winVerb(result)} ${formatRoughRate(careless.wins)}.`
      : '';
  return (
    `${gradeSentence} ${capitalise(withArticle(partyOf(result)))} would ${winVerb(result)} ${formatRoughRate(wins)} of the time${length}, ` +
    `and ${isSolo ? 'die' : 'bury a friend'} in ${formatRoughRate(partyFigure(result, 'any_death_rate'))}.${playNote}`
  );
}

export const hardestFirst = <Result extends RunSummary>(results: readonly Result[]): Result[] =>
  results.toSorted((a, b) => partyFigure(a, 'win_rate').value - partyFigure(b, 'win_rate').value);

export function overallHeadline(results: readonly RunSummary[], nameOf: MatchupNamer): string {
  if (results.length === 2) {
    const graded = results.map((result) => `${gradeOfResult(result)} (${nameOf(result.matchup)})`);
    const wins = results.map((result) => formatRoughRate(partyFigure(result, 'win_rate')));
    return `${capitalise(formatList(graded))}. ${capitalise(withArticle(partyOf(results[0])))} would ${winVerb(results[0])} ${formatList(wins)} of the time.`;
  }
  const sorted = hardestFirst(results);
  const [hardest, easiest] = [sorted[0], sorted[sorted.length - 1]];
  const grades = sorted.map(gradeOfResult);
  const distinctGrades = [...new Set(grades)];
  const countOf = (grade: string): number => grades.filter((other) => other === grade).length;
  const tally = formatList(
    distinctGrades.map((grade) => `${formatCount(countOf(grade))} ${countOf(grade) === 1 ? 'is' : 'are'} ${grade}`),
  );
  const describe = (result: RunSummary): string =>
    `${formatRoughRate(partyFigure(result, 'win_rate'))} (${nameOf(result.matchup)})`;
  return (
    `${distinctGrades.length === 1 ? `All ${formatCount(results.length)} results are ${distinctGrades[0]}` : `Of ${formatCount(results.length)} results, ${tally}`}. ` +
    `${capitalise(withArticle(partyOf(hardest)))} would ${winVerb(hardest)} from ${describe(hardest)} to ${describe(easiest)}.`
  );
}
