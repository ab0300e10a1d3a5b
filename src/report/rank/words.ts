import type { Grade } from '../../analysis/grades.js';
import { DEADLY, EASY, EVEN, TENSE, UNEVEN } from '../../analysis/how-many.js';
import type { Ranked, Ranking } from '../../analysis/rank/rank.js';
import type { Threat } from '../../analysis/rank/threat.js';
import type { Estimate } from '../../stats/intervals.js';
import { MANY_TIMEOUTS } from '../assumptions.js';
import { mean, metricWords, plainValue } from '../words.js';

/** What the text and the charts of `rank`, and the book, say alike. */

export const levelAt = ({ fights }: Ranked, count: number | undefined): Estimate | undefined =>
  fights.find((fight) => fight.count === count)?.level;

/** The metric's value at a given danger. */
const levelOf = ({ direction }: Ranking, danger: number): number => (direction < 0 ? danger : 1 - danger);

export function gradeWords(ranking: Ranking): string {
  const { metric, direction } = ranking;
  const at = (danger: number): string => plainValue(metric.metric, levelOf(ranking, danger));
  const [safer, worse] = direction < 0 ? ['less', 'more'] : ['more', 'less'];
  const band = (...lines: number[]): string => (direction < 0 ? lines : lines.toReversed()).map(at).join(' to ');
  return [
    `Judged by ${metricWords(metric)}.`,
    `Easy: the most that keep it at ${at(EASY)} or ${safer}.`,
    `Tense: the nearest to ${at(TENSE)}, within ${band(EASY, UNEVEN)}.`,
    `Even: the nearest to ${at(EVEN)}, within ${band(UNEVEN, DEADLY)}.`,
    `Deadly: the fewest that bring it to ${at(DEADLY)} or ${worse}.`,
  ].join(' ');
}

export function breakEvenWords({ breakEven: { value, low, high }, most }: Ranked): string {
  if (low > 0 && Number.isFinite(high)) return mean({ value, low, high });
  if (high === 0) return 'under 1';
  if (low > 0) return `over ${Number.isFinite(low) ? Math.floor(low) : most}`;
  return Number.isFinite(high) ? `under ${Math.ceil(high * 100) / 100}` : 'too few runs to bound';
}

export function threatWords({ value, low, high }: Threat): string {
  if (value !== undefined && low > 0 && Number.isFinite(high)) return mean({ value, low, high });
  if (low > 0) return `over ${Math.floor(low * 10) / 10}`;
  return Number.isFinite(high) ? `under ${Math.ceil(high * 100) / 100}` : 'too few runs to bound';
}

export const CLOSE = '*';
export const CUT_SHORT = '†';

/** The fight of a grade, if so many of its runs timed out that it may owe its grade to that. */
export const cutShort = (ranked: Ranked, grade: Grade) =>
  ranked.fights.filter(({ count, timeoutRate }) => count === ranked[grade].count && timeoutRate >= MANY_TIMEOUTS);

export const markOf = (ranked: Ranked, grade: Grade): string =>
  `${ranked[grade].isClose ? CLOSE : ''}${cutShort(ranked, grade).length > 0 ? CUT_SHORT : ''}`;

export function countWords(ranked: Ranked, grade: Grade): string {
  const { count = '–' } = ranked[grade];
  return `${count}${grade === 'easy' && count === ranked.most ? '+' : ''}${markOf(ranked, grade)}`;
}
