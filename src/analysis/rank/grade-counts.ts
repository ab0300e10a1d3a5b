/**
 * Finds how many of a creature make a fight of each grade, by a `ThresholdSearch` for each threshold in turn. Danger is
 * assumed to rise with the count. Runs that settle one threshold may move an earlier answer, so the round of searches is
 * repeated until it needs no more runs. The answers then all rest on the same samples.
 */

import { type Grade, type GradeScale, middleOf, type RateRange, riskRangeOf } from '../../scenario/grade-scale.js';
import { isSettled } from '../../search/sequential.js';
import { type Crossing, FIRST_RUNS, type Threshold, type ThresholdSearch } from '../../search/threshold-search.js';
import { isStalemate, STALEMATE_TIMEOUT_RATE } from '../../search/timeouts.js';
import { type Estimate, strictlyContains } from '../../stats/intervals.js';
import { discountedRisk, EVEN_RANGE, gradeOf, isEven, reaches } from '../metrics/grades.js';
import type { Difficulty } from '../metrics/result.js';
import type { DangerSample } from './measure-count.js';
import type { GradeResult } from './result.js';

/** Any count near the middle of a grade will do, so the margin there is this fraction of the grade's width. */
const MIDDLE_MARGIN = 1 / 4;
const STALEMATE_MARGIN = 0.1;

interface GradeCount extends GradeResult {
  /** True if the count's own interval includes an edge. `onTheLine` is also true if only its neighbour's does. */
  isNearEdge: boolean;
  /** True if there is no count because the fights that come nearest are stalemates. */
  isStalemate?: boolean;
  /** True if there is no count because even the largest is too few. */
  isBeyondLimit?: boolean;
}

export interface GradeCounts extends Record<Difficulty, GradeCount> {
  /**
   * The counts at which the fight turns deadly, and at which it breaks even, interpolated linearly between whole counts.
   * Each is 0 if one creature is already too many, and infinite if the largest count is too few.
   */
  deadlyAt: Estimate;
  breakEven: Estimate;
  /** The smallest count that was found to be a stalemate, up to the deadly count. */
  stalemate?: number;
  crossings: Crossings;
}

/** The first count past each difficulty's threshold. */
type Crossings = Record<Difficulty, number>;

type Search = ThresholdSearch<DangerSample>;

/** A threshold of one of a sample's rates. */
interface Edge {
  rateOf(sample: DangerSample): Estimate;
  at: number;
  /** The margin of indifference, if it is not the usual one. */
  margin?: number;
}

const dangerOf = ({ danger }: DangerSample): Estimate => danger;
const defeatsOf = ({ defeats }: DangerSample): Estimate => defeats;
const shifted = ({ value, low, high }: Estimate, by: number): Estimate => ({
  value: value + by,
  low: low + by,
  high: high + by,
});
export const dangerWithoutTimeouts = (sample: DangerSample) => shifted(sample.danger, -discountedRisk(sample));
const defeatsWithTimeouts = ({ defeats, timeouts }: DangerSample) => shifted(defeats, timeouts.value);

/** Gives a count whose figures will be shown more runs than settling its grade may have taken. */
async function sampleToShow(search: Search, count: number): Promise<void> {
  const sample = search.measured.get(count);
  if (sample) await search.sampleAtLeast(count, sample.runsToShow);
}

const STALEMATE_EDGE: Edge = {
  rateOf: ({ timeouts }) => timeouts,
  at: STALEMATE_TIMEOUT_RATE,
  margin: STALEMATE_MARGIN,
};

const isSettledAt = (edges: readonly Edge[]) => (sample: DangerSample) =>
  edges.every(({ rateOf, at, margin }) => isSettled(rateOf(sample), at, margin));

const thresholdOf = (edge: Edge): Threshold<DangerSample> => ({
  isPast: (sample) => reaches(edge.rateOf(sample).value, edge.at),
  isSettled: isSettledAt([edge]),
});

/** Says how sure a count is. `deciding` has the counts whose places against the edges decided it. */
function resultOf({ measured }: Search, count: number | null, deciding: readonly number[], edges: readonly Edge[]) {
  const samples = deciding.flatMap((each) => measured.get(each) ?? []);
  const isNearEdge = (sample: DangerSample | undefined): boolean =>
    sample !== undefined && edges.some(({ rateOf, at }) => strictlyContains(rateOf(sample), at));
  return {
    count,
    isNearEdge: count !== null && isNearEdge(measured.get(count)),
    onTheLine: samples.some(isNearEdge),
    tooFewRuns: !samples.every(isSettledAt(edges)),
  };
}

/** How to find the count of one difficulty. */
interface CountRule {
  threshold: Threshold<DangerSample>;
  choose(search: Search, crossing: Crossing): Promise<GradeCount> | GradeCount;
}

function easyRule(scale: GradeScale): CountRule {
  const edges = [{ rateOf: dangerOf, at: scale.tense }];
  return {
    threshold: { isPast: (sample) => gradeOfSample(sample, scale) !== 'easy', isSettled: isSettledAt(edges) },
    choose: (search, crossing) => resultOf(search, crossing[0] > 0 ? crossing[0] : null, crossing, edges),
  };
}

function deadlyRule(scale: GradeScale): CountRule {
  const edges = [{ rateOf: dangerWithoutTimeouts, at: scale.deadly }];
  return {
    threshold: { isPast: (sample) => gradeOfSample(sample, scale) === 'deadly', isSettled: isSettledAt(edges) },
    choose: (search, crossing) =>
      resultOf(search, search.measured.has(crossing[1]) ? crossing[1] : null, crossing, edges),
  };
}

/** Picks whichever of the two counts around the middle of a range is nearer to it, provided that it `fits`. */
function middleRule(range: RateRange, edges: readonly Edge[], fits: (sample: DangerSample) => boolean): CountRule {
  const [{ rateOf }] = edges;
  const middle = middleOf(range);
  return {
    threshold: thresholdOf({ rateOf, at: middle, margin: MIDDLE_MARGIN * (range.high - range.low) }),
    async choose(search, crossing) {
      const nearer = search.nearerOf(crossing, (sample) => rateOf(sample).value - middle);
      for (const count of nearer === crossing[0] ? crossing : crossing.toReversed()) {
        await search.settle(count, isSettledAt(edges));
        const sample = search.measured.get(count);
        if (sample && fits(sample)) return resultOf(search, count, [count], edges);
      }
      return resultOf(search, null, crossing, edges);
    },
  };
}

function middleGradeRule(grade: Grade, scale: GradeScale): CountRule {
  const range = riskRangeOf(grade, scale);
  const edges = [range.low, range.high].map((at) => ({ rateOf: dangerOf, at }));
  return middleRule(range, edges, (sample) => gradeOfSample(sample, scale) === grade);
}

/** A timeout is neither a win nor a defeat, so an even fight must be even whichever way its timeouts are counted. */
const EVEN_RULE = middleRule(
  EVEN_RANGE,
  [
    { rateOf: defeatsOf, at: EVEN_RANGE.low },
    { rateOf: defeatsWithTimeouts, at: EVEN_RANGE.high },
  ],
  (sample) =>
    !isStalemate(sample.timeouts.value) && [defeatsOf, defeatsWithTimeouts].every((of) => isEven(of(sample).value)),
);

const gradeOfSample = ({ danger, timeouts, riskFromTimeouts }: DangerSample, scale: GradeScale) =>
  gradeOf({ risk: danger.value, timeoutRate: timeouts.value, riskFromTimeouts }, scale);

/** Interpolates where a rate crosses an edge, and where the ends of its intervals do. Those may be several counts away. */
async function interpolateCrossing(search: Search, { rateOf, at }: Edge, guess: number): Promise<Estimate> {
  async function crossingOf(end: keyof Estimate): Promise<number> {
    const isPast = (sample: DangerSample): boolean => reaches(rateOf(sample)[end], at);
    const [from, to] = await search.findCrossing({ isPast, isSettled: () => true }, guess);
    await Promise.all([from, to].map((count) => sampleToShow(search, count)));
    // If those runs have moved the crossing, the next round of searches finds it again.
    const [before, after] = [from, to]
      .map((count) => search.measured.get(count))
      .map((sample) => sample && rateOf(sample)[end]);
    if (after === undefined) return Number.POSITIVE_INFINITY;
    return before === undefined ? 0 : from + (at - before) / (after - before);
  }
  // A higher rate crosses at a lower count, so the ends are swapped.
  return { value: await crossingOf('value'), low: await crossingOf('high'), high: await crossingOf('low') };
}

/** The search overshoots by chance, and a stalemate beyond the deadly count has no bearing on any grade. */
async function findStalemate(search: Search, scale: GradeScale, deadlyCount: number): Promise<number | undefined> {
  const [first] = [...search.measured]
    .filter(([count, sample]) => count < deadlyCount && gradeOfSample(sample, scale) === 'stalemate')
    .map(([count]) => count)
    .sort((a, b) => a - b);
  if (first !== undefined) await search.settle(first, isSettledAt([STALEMATE_EDGE]));
  return first;
}

async function searchOnce(search: Search, scale: GradeScale, guesses?: Crossings): Promise<GradeCounts> {
  const crossings = { easy: 0, tense: 0, hard: 0, deadly: 0, even: 0 };
  // This is how much the last crossing differed from its guess. The next is likely to differ by as much.
  let factor = 1;
  async function find(difficulty: Difficulty, rule: CountRule): Promise<GradeCount> {
    const guess = guesses?.[difficulty];
    const crossing = await search.findCrossing(rule.threshold, guess && Math.round(factor * guess));
    crossings[difficulty] = crossing[1];
    if (guess) factor = crossing[1] / guess;
    const result = await rule.choose(search, crossing);
    if (result.count !== null) {
      await sampleToShow(search, result.count);
      return result;
    }
    const nearest = crossing.flatMap((count) => search.measured.get(count) ?? []);
    return {
      ...result,
      isBeyondLimit: !search.measured.has(crossing[1]),
      isStalemate: nearest.some((sample) => gradeOfSample(sample, scale) === 'stalemate'),
    };
  }
  await search.sampleAtLeast(1, FIRST_RUNS);
  await sampleToShow(search, 1);
  return {
    easy: await find('easy', easyRule(scale)),
    tense: await find('tense', middleGradeRule('tense', scale)),
    hard: await find('hard', middleGradeRule('hard', scale)),
    deadly: await find('deadly', deadlyRule(scale)),
    even: await find('even', EVEN_RULE),
    deadlyAt: await interpolateCrossing(search, { rateOf: dangerWithoutTimeouts, at: scale.deadly }, crossings.deadly),
    breakEven: await interpolateCrossing(search, { rateOf: defeatsOf, at: middleOf(EVEN_RANGE) }, crossings.even),
    stalemate: await findStalemate(search, scale, crossings.deadly),
    crossings,
  };
}

/** `guesses` are the same creature's crossings against a similar party. They only decide where each search starts. */
export async function findGradeCounts(search: Search, scale: GradeScale, guesses?: Crossings): Promise<GradeCounts> {
  for (;;) {
    const looksBefore = search.looks;
    const counts = await searchOnce(search, scale, guesses);
    if (search.looks === looksBefore) return counts;
  }
}
