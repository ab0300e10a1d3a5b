import { type Estimate, strictlyContains } from '../../stats/intervals.js';
import { GRADE_WIN_RATES, type Grade, gradeOf } from '../metrics/grades.js';

/**
 * Finds how many of a creature make a fight of each grade. Danger is assumed to rise with the count, so each threshold
 * is found by exponential (galloping) search and then bisection. The searches share their measurements.
 */

/** Converts a win rate to a danger. The constants below are the grades' boundaries and midpoints on that scale. */
const dangerOf = (winRate: number): number => Number((1 - winRate).toFixed(9));
export const EASY_MAX = dangerOf(GRADE_WIN_RATES.easy.low);
export const EVEN_MIN = dangerOf(GRADE_WIN_RATES.even.high);
export const DEADLY_MIN = dangerOf(GRADE_WIN_RATES.deadly.high);
export const TENSE_MIDDLE = (EASY_MAX + EVEN_MIN) / 2;
export const EVEN_MIDDLE = (EVEN_MIN + DEADLY_MIN) / 2;

/** The probability that a fight goes badly for the party. A timeout counts as neither a bad nor a good result. */
export interface Danger extends Estimate {
  timeoutRate?: number;
}

const withTimeouts = ({ value, low, high, timeoutRate = 0 }: Danger): Estimate => ({
  value: value + timeoutRate,
  low: low + timeoutRate,
  high: high + timeoutRate,
});

/** Returns true if the interval excludes every threshold, whether or not timeouts count as bad results. */
export const isClearOfThresholds = (danger: Danger): boolean =>
  [EASY_MAX, TENSE_MIDDLE, EVEN_MIN, EVEN_MIDDLE, DEADLY_MIN].every(
    (threshold) => !strictlyContains(danger, threshold) && !strictlyContains(withTimeouts(danger), threshold),
  );

interface GradeCount {
  /** Undefined if no count makes a fight of this grade. */
  count?: number;
  /** True if sampling error could have changed the count. */
  isBorderline: boolean;
}

export interface GradeCounts extends Record<Grade, GradeCount> {
  /**
   * The count at which the danger is 50%, interpolated linearly between whole counts. It is 0 if one creature is
   * already too many, and infinite if the largest count is too few.
   */
  breakEven: Estimate;
}

/** Calls `dangerAt` at most once for each count from 1 to `maxCount`. A `rough` result gives the starting guesses. */
export async function findGradeCounts(
  maxCount: number,
  dangerAt: (count: number) => Promise<Danger>,
  rough?: GradeCounts,
): Promise<GradeCounts> {
  const measured = new Map<number, Danger>();

  /** Returns the adjacent counts between which `isPast` turns true. 0 and `maxCount + 1` are never simulated. */
  async function findCrossing(isPast: (danger: Danger) => boolean, guess = 1): Promise<[number, number]> {
    const start = Math.min(maxCount, Math.max(1, Math.ceil(guess)));
    for (let stride = 1; ; ) {
      const above = Math.min(
        maxCount + 1,
        ...[...measured].filter(([, danger]) => isPast(danger)).map(([count]) => count),
      );
      const below = Math.max(0, ...[...measured.keys()].filter((count) => count < above));
      if (above - below === 1) return [below, above];
      // Step away from the guess in doubling strides, then bisect.
      const middle = Math.floor((below + above) / 2);
      const next =
        start <= below ? Math.min(below + stride, middle) : start >= above ? Math.max(above - stride, middle) : start;
      if (next !== start) stride *= 2;
      measured.set(next, await dangerAt(next));
    }
  }
  const straddles = (
    counts: readonly number[],
    threshold: number,
    toEstimate = (danger: Danger): Estimate => danger,
  ): boolean =>
    counts.some((count) => {
      const danger = measured.get(count);
      return danger !== undefined && strictlyContains(toEstimate(danger), threshold);
    });

  const easy = await findCrossing((danger) => withTimeouts(danger).value > EASY_MAX, rough?.easy.count);
  const even = await findCrossing(({ value }) => value >= EVEN_MIDDLE, rough?.breakEven.value);
  const deadly = await findCrossing(({ value }) => value >= DEADLY_MIN, rough && (rough.deadly.count ?? maxCount));
  const tense = await findCrossing(
    (danger) => withTimeouts(danger).value >= TENSE_MIDDLE,
    rough && (rough.tense.count ?? easy[1]),
  );

  /** Picks whichever of two adjacent counts is nearer to a grade's midpoint. `count` is set only if it `fits`. */
  function pickNearer(
    pair: readonly number[],
    middle: number,
    fits: (danger: Danger) => boolean,
    toEstimate = (danger: Danger): Estimate => danger,
  ) {
    const [below, above] = pair.map((count) => measured.get(count)).map((danger) => danger && toEstimate(danger));
    const distance = (danger?: Estimate): number => Math.abs((danger?.value ?? Number.POSITIVE_INFINITY) - middle);
    const nearest = pair[Number(distance(below) > distance(above))];
    const danger = measured.get(nearest);
    const count = danger !== undefined && fits(danger) ? nearest : undefined;
    const isTie = below && above && below.low + above.low < 2 * middle && 2 * middle < below.high + above.high;
    return { nearest, count, isTie: count !== undefined && isTie === true };
  }
  const nearTense = pickNearer(
    tense,
    TENSE_MIDDLE,
    (danger) => gradeOf(1 - withTimeouts(danger).value) === 'tense',
    withTimeouts,
  );
  const nearEven = pickNearer(even, EVEN_MIDDLE, (danger) =>
    [danger, withTimeouts(danger)].every(({ value }) => gradeOf(1 - value) === 'even'),
  );
  // Interpolates where the values, or one end of their intervals, cross 50%. The ends may cross several counts away.
  const breakEvenAt = async (end: keyof Estimate): Promise<number> => {
    const [from, to] = await findCrossing((danger) => danger[end] >= EVEN_MIDDLE, even[1]);
    const [before, after] = [from, to].map((count) => measured.get(count)?.[end]);
    if (after === undefined) return Number.POSITIVE_INFINITY;
    return before === undefined ? 0 : from + (EVEN_MIDDLE - before) / (after - before);
  };
  return {
    easy: { count: easy[0] || undefined, isBorderline: straddles(easy, EASY_MAX, withTimeouts) },
    tense: {
      count: nearTense.count,
      isBorderline:
        nearTense.isTie ||
        [EASY_MAX, EVEN_MIN].some((threshold) => straddles([nearTense.nearest], threshold, withTimeouts)),
    },
    even: {
      count: nearEven.count,
      isBorderline:
        nearEven.isTie ||
        straddles([nearEven.nearest], EVEN_MIN) ||
        straddles([nearEven.nearest], DEADLY_MIN, withTimeouts),
    },
    deadly: { count: deadly[1] > maxCount ? undefined : deadly[1], isBorderline: straddles(deadly, DEADLY_MIN) },
    breakEven: { value: await breakEvenAt('value'), low: await breakEvenAt('high'), high: await breakEvenAt('low') },
  };
}
