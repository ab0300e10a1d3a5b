import { type Estimate, holds } from '../stats/intervals.js';
import { type Grade, gradeOf, WIN_RATES } from './grades.js';

/** How many of a creature make a fight of each grade. More of it is taken to be no safer. */

/** The lines between the grades and the middles of two, as the chance that things go badly for the party. */
const dangerOf = (winRate: number): number => Number((1 - winRate).toFixed(9));
export const EASY = dangerOf(WIN_RATES.easy.low);
export const UNEVEN = dangerOf(WIN_RATES.even.high);
export const DEADLY = dangerOf(WIN_RATES.deadly.high);
export const TENSE = (EASY + UNEVEN) / 2;
export const EVEN = (UNEVEN + DEADLY) / 2;

/** The chance that things go badly, and that of a timeout, which is neither that nor a fight that went well. */
export interface Danger extends Estimate {
  undecided?: number;
}

const withUndecided = ({ value, low, high, undecided = 0 }: Danger): Estimate => ({
  value: value + undecided,
  low: low + undecided,
  high: high + undecided,
});

/** Whether more fights could hardly put it on the other side of any line. */
export const isClearOfLines = (danger: Danger): boolean =>
  [EASY, TENSE, UNEVEN, EVEN, DEADLY].every((line) => !holds(danger, line) && !holds(withUndecided(danger), line));

interface Graded {
  /** Absent if no number of them makes such a fight. */
  count?: number;
  /** Within the noise, the answer could be another. */
  isClose: boolean;
}

export interface Grading extends Record<Grade, Graded> {
  /**
   * The number, by a straight line between two whole ones, at which the danger is a half. It is 0 if one is already
   * too many, and infinite if the most are too few.
   */
  breakEven: Estimate;
}

/** `dangerAt` is asked at most once for each number from 1 to `most`. A `rough` answer says where to look first. */
export async function grade(
  most: number,
  dangerAt: (count: number) => Promise<Danger>,
  rough?: Grading,
): Promise<Grading> {
  const known = new Map<number, Danger>();

  /** The two neighbouring numbers between which the danger gets too high. 0 and `most + 1` are never played. */
  async function crossing(isPast: (danger: Danger) => boolean, guess = 1): Promise<[number, number]> {
    const start = Math.min(most, Math.max(1, Math.ceil(guess)));
    for (let stride = 1; ; ) {
      const above = Math.min(most + 1, ...[...known].filter(([, danger]) => isPast(danger)).map(([count]) => count));
      const below = Math.max(0, ...[...known.keys()].filter((count) => count < above));
      if (above - below === 1) return [below, above];
      // Ever longer strides away from the guess, and then halving.
      const middle = Math.floor((below + above) / 2);
      const next =
        start <= below ? Math.min(below + stride, middle) : start >= above ? Math.max(above - stride, middle) : start;
      if (next !== start) stride *= 2;
      known.set(next, await dangerAt(next));
    }
  }
  const straddles = (counts: readonly number[], line: number, read = (danger: Danger): Estimate => danger): boolean =>
    counts.some((count) => {
      const danger = known.get(count);
      return danger !== undefined && holds(read(danger), line);
    });

  const easy = await crossing((danger) => withUndecided(danger).value > EASY, rough?.easy.count);
  const even = await crossing(({ value }) => value >= EVEN, rough?.breakEven.value);
  const deadly = await crossing(({ value }) => value >= DEADLY, rough && (rough.deadly.count ?? most));
  const tense = await crossing(
    (danger) => withUndecided(danger).value >= TENSE,
    rough && (rough.tense.count ?? easy[1]),
  );

  /** Of two neighbours, the one nearer to the middle of a grade, if it `fits`. */
  function nearer(
    pair: readonly number[],
    middle: number,
    fits: (danger: Danger) => boolean,
    read = (danger: Danger): Estimate => danger,
  ) {
    const [below, above] = pair.map((count) => known.get(count)).map((danger) => danger && read(danger));
    const off = (danger?: Estimate): number => Math.abs((danger?.value ?? Number.POSITIVE_INFINITY) - middle);
    const nearest = pair[Number(off(below) > off(above))];
    const danger = known.get(nearest);
    const count = danger !== undefined && fits(danger) ? nearest : undefined;
    const isToss = below && above && below.low + above.low < 2 * middle && 2 * middle < below.high + above.high;
    return { nearest, count, isToss: count !== undefined && isToss === true };
  }
  const nearTense = nearer(
    tense,
    TENSE,
    (danger) => gradeOf(1 - withUndecided(danger).value) === 'tense',
    withUndecided,
  );
  const nearEven = nearer(even, EVEN, (danger) =>
    [danger, withUndecided(danger)].every(({ value }) => gradeOf(1 - value) === 'even'),
  );
  // Where a curve through one end of every interval crosses a half, which may be several numbers away.
  const crossingOf = async (end: keyof Estimate): Promise<number> => {
    const [from, to] = await crossing((danger) => danger[end] >= EVEN, even[1]);
    const [before, after] = [from, to].map((count) => known.get(count)?.[end]);
    if (after === undefined) return Number.POSITIVE_INFINITY;
    return before === undefined ? 0 : from + (EVEN - before) / (after - before);
  };
  return {
    easy: { count: easy[0] || undefined, isClose: straddles(easy, EASY, withUndecided) },
    tense: {
      count: nearTense.count,
      isClose: nearTense.isToss || [EASY, UNEVEN].some((line) => straddles([nearTense.nearest], line, withUndecided)),
    },
    even: {
      count: nearEven.count,
      isClose:
        nearEven.isToss ||
        straddles([nearEven.nearest], UNEVEN) ||
        straddles([nearEven.nearest], DEADLY, withUndecided),
    },
    deadly: { count: deadly[1] > most ? undefined : deadly[1], isClose: straddles(deadly, DEADLY) },
    breakEven: { value: await crossingOf('value'), low: await crossingOf('high'), high: await crossingOf('low') },
  };
}
