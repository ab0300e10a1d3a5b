/**
 * Finds how many of a creature make a fight of each grade, by exponential search for each threshold of danger. Danger
 * is assumed to rise with the count. The searches share their measurements.
 */

import { ExponentialSearch } from '../../search/exponential-search.js';
import { type Estimate, strictlyContains } from '../../stats/intervals.js';
import { GRADE_WIN_RATES, type Grade, gradeOf } from '../metrics/grades.js';
import type { GradeResult } from './result.js';

/** Converts a win rate to a danger. The rounding makes 1 - 0.9 exactly 0.1. */
const dangerOf = (winRate: number): number => Number((1 - winRate).toFixed(9));

// These are the grades' boundaries and midpoints, as dangers.
export const EASY_MAX = dangerOf(GRADE_WIN_RATES.easy.low);
export const EVEN_MIN = dangerOf(GRADE_WIN_RATES.even.high);
export const DEADLY_MIN = dangerOf(GRADE_WIN_RATES.deadly.high);
export const TENSE_MIDDLE = (EASY_MAX + EVEN_MIN) / 2;
export const EVEN_MIDDLE = (EVEN_MIN + DEADLY_MIN) / 2;

/** The probability that a fight goes badly for the party. A timeout counts as neither a bad nor a good result. */
export interface Danger extends Estimate {
  timeoutRate?: number;
}

/**
 * A way to read a danger: with timeouts counted as bad results, or without. A timeout is neither a win nor a loss, so
 * it counts against calling a fight easy or tense, but does not help to make one even or deadly.
 */
type DangerView = (danger: Danger) => Estimate;

const withoutTimeouts: DangerView = (danger) => danger;
const withTimeouts: DangerView = ({ value, low, high, timeoutRate = 0 }) => ({
  value: value + timeoutRate,
  low: low + timeoutRate,
  high: high + timeoutRate,
});

/** Returns true if the interval excludes every threshold, whether or not timeouts count as bad results. */
export const isClearOfThresholds = (danger: Danger): boolean =>
  [EASY_MAX, TENSE_MIDDLE, EVEN_MIN, EVEN_MIDDLE, DEADLY_MIN].every(
    (threshold) => !strictlyContains(danger, threshold) && !strictlyContains(withTimeouts(danger), threshold),
  );

export interface GradeCounts extends Record<Grade, GradeResult> {
  /**
   * The count at which the danger is 50%, interpolated linearly between whole counts. It is 0 if one creature is
   * already too many, and infinite if the largest count is too few.
   */
  breakEven: Estimate;
}

type DangerSearch = ExponentialSearch<Danger>;

/** Returns true if any of these counts was measured with an interval that includes the threshold. */
const straddles = ({ measured }: DangerSearch, counts: readonly number[], threshold: number, view: DangerView) =>
  counts.some((count) => {
    const danger = measured.get(count);
    return danger !== undefined && strictlyContains(view(danger), threshold);
  });

/** A grade that lies between two others. Its count is the one nearest to its `middle`. */
interface MiddleGrade {
  grade: Grade;
  min: number;
  middle: number;
  max: number;
  /** The view that is compared with `min` and `middle`. Timeouts always count against `max`. */
  view: DangerView;
}

const TENSE: MiddleGrade = { grade: 'tense', min: EASY_MAX, middle: TENSE_MIDDLE, max: EVEN_MIN, view: withTimeouts };
const EVEN: MiddleGrade = { grade: 'even', min: EVEN_MIN, middle: EVEN_MIDDLE, max: DEADLY_MIN, view: withoutTimeouts };

/** Picks whichever of two adjacent counts is nearer to the grade's middle, provided that it has that grade. */
function middleGradeCount(search: DangerSearch, crossing: [number, number], wanted: MiddleGrade): GradeResult {
  const { grade, min, middle, max, view } = wanted;
  const nearest = search.nearerOf(crossing, (danger) => view(danger).value - middle);
  const danger = search.measured.get(nearest);
  const hasGrade = danger && [view(danger), withTimeouts(danger)].every(({ value }) => gradeOf(1 - value) === grade);
  const [below, above] = crossing.map((count) => search.measured.get(count)).map((end) => end && view(end));
  // Either count could be the nearer one if the average of their intervals includes the middle.
  const isTie = below && above && below.low + above.low < 2 * middle && 2 * middle < below.high + above.high;
  const isOnEdge = straddles(search, [nearest], min, view) || straddles(search, [nearest], max, withTimeouts);
  return { count: hasGrade ? nearest : null, onTheLine: (hasGrade && isTie) || isOnEdge };
}

/** Interpolates where the values, or one end of their intervals, cross 50%. The ends may cross several counts away. */
async function breakEvenAt(search: DangerSearch, end: keyof Estimate, guess: number): Promise<number> {
  const [from, to] = await search.findCrossing((danger) => danger[end] >= EVEN_MIDDLE, guess);
  const [before, after] = [from, to].map((count) => search.measured.get(count)?.[end]);
  if (after === undefined) return Number.POSITIVE_INFINITY;
  return before === undefined ? 0 : from + (EVEN_MIDDLE - before) / (after - before);
}

/** Calls `dangerAt` at most once for each count from 1 to `maxCount`. A `rough` result gives the starting guesses. */
export async function findGradeCounts(
  maxCount: number,
  dangerAt: (count: number) => Promise<Danger>,
  rough?: GradeCounts,
): Promise<GradeCounts> {
  const search = new ExponentialSearch(1, maxCount, dangerAt);
  // Each crossing is a pair of adjacent counts: the last one short of a threshold, and the first one past it.
  const easy = await search.findCrossing((danger) => withTimeouts(danger).value > EASY_MAX, rough?.easy.count ?? 1);
  const even = await search.findCrossing(({ value }) => value >= EVEN_MIDDLE, rough?.breakEven.value);
  const deadlyGuess = rough && (rough.deadly.count ?? maxCount);
  const deadly = await search.findCrossing(({ value }) => value >= DEADLY_MIN, deadlyGuess);
  const tenseGuess = rough && (rough.tense.count ?? easy[1]);
  const tense = await search.findCrossing((danger) => withTimeouts(danger).value >= TENSE_MIDDLE, tenseGuess);
  return {
    easy: { count: easy[0] > 0 ? easy[0] : null, onTheLine: straddles(search, easy, EASY_MAX, withTimeouts) },
    tense: middleGradeCount(search, tense, TENSE),
    even: middleGradeCount(search, even, EVEN),
    deadly: {
      count: deadly[1] > maxCount ? null : deadly[1],
      onTheLine: straddles(search, deadly, DEADLY_MIN, withoutTimeouts),
    },
    breakEven: {
      value: await breakEvenAt(search, 'value', even[1]),
      // A higher danger breaks even at a lower count, so the ends are swapped.
      low: await breakEvenAt(search, 'high', even[1]),
      high: await breakEvenAt(search, 'low', even[1]),
    },
  };
}
