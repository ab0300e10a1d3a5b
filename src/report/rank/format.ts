/** Formatting shared by the text and charts of `rank`, and by the book. */

import { GRADES, type Grade } from '../../analysis/metrics/grades.js';
import type { MeasuredCount, RankedCreature, Ranking } from '../../analysis/rank/analyse.js';
import { DEADLY_MIN, EASY_MAX, EVEN_MIDDLE, EVEN_MIN, TENSE_MIDDLE } from '../../analysis/rank/grade-counts.js';
import type { Threat } from '../../analysis/rank/threat.js';
import { TIMEOUT_WARNING_RATE } from '../../search/timeouts.js';
import type { Estimate } from '../../stats/intervals.js';
import type { BookCell } from '../book/book.js';
import { formatFigure, formatMean, formatValue } from '../text/format.js';
import { metricLabel } from '../text/metrics.js';

/** Returns the simulated fight against this many of the creature, if there was one. */
export const fightAt = ({ fights }: RankedCreature, count: number | null): MeasuredCount | undefined =>
  fights.find((fight) => fight.count === count);

/** Returns a phrase such as "party win rate 52% (49–55%)". */
export const describeResult = ({ metric }: Ranking, result: Estimate | undefined): string =>
  `${metricLabel(metric)} ${formatFigure(metric.metric, result)}`;

export function explainGrades({ metric, direction }: Ranking): string {
  const format = (danger: number): string => formatValue(metric.metric, direction < 0 ? danger : 1 - danger);
  const [safer, worse] = direction < 0 ? ['less', 'more'] : ['more', 'less'];
  const range = (...bounds: number[]): string =>
    (direction < 0 ? bounds : bounds.toReversed()).map(format).join(' to ');
  return [
    `Judged by ${metricLabel(metric)}.`,
    `Easy: the most that keep it at ${format(EASY_MAX)} or ${safer}.`,
    `Tense: the nearest to ${format(TENSE_MIDDLE)}, within ${range(EASY_MAX, EVEN_MIN)}.`,
    `Even: the nearest to ${format(EVEN_MIDDLE)}, within ${range(EVEN_MIN, DEADLY_MIN)}.`,
    `Deadly: the fewest that bring it to ${format(DEADLY_MIN)} or ${worse}.`,
  ].join(' ');
}

/** Returns true if the search found the value and both ends of its interval. Otherwise only a bound is known. */
export const isMeasured = <Bounded extends Omit<Threat, 'outlier'>>(
  estimate: Bounded,
): estimate is Bounded & Estimate => estimate.value !== undefined && estimate.low > 0 && Number.isFinite(estimate.high);

/** Formats an estimate of which only one bound may be known. `floor` is its lower bound, rounded down. */
function formatBounded(estimate: Omit<Threat, 'outlier'>, floor: number): string {
  if (isMeasured(estimate)) return formatMean(estimate);
  if (estimate.low > 0) return `over ${floor}`;
  return Number.isFinite(estimate.high) ? `under ${Math.ceil(estimate.high * 100) / 100}` : 'too few runs to bound';
}

export const formatBreakEven = ({ breakEven, maxCount }: RankedCreature): string =>
  breakEven.high === 0
    ? 'under 1'
    : formatBounded(breakEven, Number.isFinite(breakEven.low) ? Math.floor(breakEven.low) : maxCount);

export const formatThreat = (threat: Threat): string => formatBounded(threat, Math.floor(threat.low * 10) / 10);

export const ON_THE_LINE_MARK = '*';
export const TIMEOUT_MARK = '†';

export const isOnTheLine = (ranked: RankedCreature, grade: Grade): boolean => ranked[grade].onTheLine;

/** Returns true if the grade's fight ran out of rounds often enough to affect the grade. */
export const timesOut = (ranked: RankedCreature, grade: Grade): boolean =>
  (fightAt(ranked, ranked[grade].count)?.danger.timeoutRate ?? 0) >= TIMEOUT_WARNING_RATE;

export const footnoteMarks = (ranked: RankedCreature, grade: Grade): string =>
  (isOnTheLine(ranked, grade) ? ON_THE_LINE_MARK : '') + (timesOut(ranked, grade) ? TIMEOUT_MARK : '');

/** Returns true if the grade's count is the largest that was tried, so that a larger one might fit too. */
export const isAtLimit = (ranked: RankedCreature, grade: Grade): boolean =>
  grade === 'easy' && ranked.easy.count === ranked.maxCount;

/** Gives the count for a grade, and its footnote marks. "+" means that no larger count could be tried. */
export const gradeCount = (ranked: RankedCreature, grade: Grade): BookCell => ({
  figure: `${ranked[grade].count ?? '–'}${isAtLimit(ranked, grade) ? '+' : ''}`,
  marks: footnoteMarks(ranked, grade),
});

/** Returns true if any creature passes the test at any grade, so that a table of these rankings needs a footnote. */
export const anyCell = (rankings: readonly Ranking[], test: (ranked: RankedCreature, grade: Grade) => boolean) =>
  rankings.some(({ creatures }) => creatures.some((ranked) => GRADES.some((grade) => test(ranked, grade))));
