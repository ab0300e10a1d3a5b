import { type Estimate, holds } from '../stats/intervals.js';

/** How many of a creature make an easy, an even and a deadly fight. More of it is taken to be no safer. */

/** As the chance that things go badly for the party. */
export const EASY = 0.1;
export const EVEN = 0.5;
export const EVEN_MARGIN = 0.2;
export const DEADLY = 0.7;

export const GRADES = ['easy', 'even', 'deadly'] as const;
export type Grade = (typeof GRADES)[number];

/** The chance that things go badly, and that of a timeout, which is neither that nor a fight that went well. */
export interface Danger extends Estimate {
  undecided?: number;
}

const withUndecided = ({ value, low, high, undecided = 0 }: Danger): Estimate => ({
  value: value + undecided,
  low: low + undecided,
  high: high + undecided,
});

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
  const [below, above] = even.map((count) => known.get(count));
  const offEven = (count: number): number => Math.abs((known.get(count)?.value ?? Number.POSITIVE_INFINITY) - EVEN);
  const nearest = offEven(even[0]) <= offEven(even[1]) ? even[0] : even[1];
  const atNearest = known.get(nearest);
  const isEven =
    atNearest !== undefined && offEven(nearest) <= EVEN_MARGIN && withUndecided(atNearest).value <= EVEN + EVEN_MARGIN;
  const isToss = below && above && below.low + above.low < 2 * EVEN && 2 * EVEN < below.high + above.high;
  // Where a curve through one end of every interval crosses a half, which may be several numbers away.
  const crossingOf = async (end: keyof Estimate): Promise<number> => {
    const [from, to] = await crossing((danger) => danger[end] >= EVEN, even[1]);
    const [before, after] = [from, to].map((count) => known.get(count)?.[end]);
    if (after === undefined) return Number.POSITIVE_INFINITY;
    return before === undefined ? 0 : from + (EVEN - before) / (after - before);
  };
  return {
    easy: { count: easy[0] || undefined, isClose: straddles(easy, EASY, withUndecided) },
    even: {
      count: isEven ? nearest : undefined,
      isClose:
        straddles([nearest], EVEN - EVEN_MARGIN) ||
        straddles([nearest], EVEN + EVEN_MARGIN, withUndecided) ||
        (isEven && isToss === true),
    },
    deadly: { count: deadly[1] > most ? undefined : deadly[1], isClose: straddles(deadly, DEADLY) },
    breakEven: { value: await crossingOf('value'), low: await crossingOf('high'), high: await crossingOf('low') },
  };
}
