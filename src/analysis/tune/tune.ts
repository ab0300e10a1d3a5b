import { findMetric, isShare, type Metric } from '../../scenario/metrics.js';
import type { Axis } from '../../scenario/ranges.js';
import type { Case } from '../../scenario/scenario.js';
import { LIMITS } from '../../schema/fields.js';
import type { Simulator } from '../../simulate/simulator.js';
import { total } from '../../stats/blocks.js';
import { intervalOf } from '../../stats/estimates.js';
import type { Estimate } from '../../stats/intervals.js';
import { neighbourOf } from '../grid.js';
import { RACE_Z, race } from '../race.js';
import { ratioOf, timeoutRateOf } from '../ratios.js';
import { estimate } from '../summary.js';

const FIRST_RUNS = 1000;
/** Candidates whose misses differ by less than a quarter of a point are as good as each other. */
const INDIFFERENCE = 0.0025;
/** So many of those that may be better than the best are played beside it, the likeliest first. */
const MOST_RIVALS = 16;
/** A target is missed by what is further off than this: in points, or as a share of a mean. */
const [NEAR_RATE, NEAR_MEAN] = [0.1, 0.25];
const ALWAYS_NEAR = 0.01;
/** Beyond any fight that the search can have played. */
const FRESH_FIGHTS = LIMITS.runs + 1;

/** A range for one metric in one of a candidate's cases. A target is a range of no width. */
export interface Goal {
  /** Its place in `Candidate.cases`. */
  inCase: number;
  metric: Pick<Metric, 'name' | 'subject' | 'metric'>;
  min: number;
  max: number;
}

export interface Candidate {
  values: string[];
  cases: Case[];
}

/** What to tune: candidates in the order of `combinations`, and what they must meet. */
export interface Search {
  kind: 'target' | 'expect';
  candidates: Candidate[];
  goals: Goal[];
}

export interface Tried extends Candidate {
  runs: number;
  /** Whether it was played on fights that had no part in the search. */
  confirmed: boolean;
  /** By goal. */
  figures: (Estimate | undefined)[];
  /** How far it is outside its worst goal; below 0 it is inside all of them. */
  miss: number;
  /** The same, goal by goal. */
  misses: number[];
  /** By case. */
  timeoutRates: number[];
}

export interface Tuning {
  kind: Search['kind'];
  goals: Goal[];
  tried: Tried[];
  best: Tried;
  /** The best and those a step from it, in order. */
  neighbours: Tried[];
  /** Others that were played on the fresh fights, since they might have been better. In order. */
  rivals: Tried[];
  /** A target lies within the candidates' span and the best is near it, or every range is met. */
  met: boolean;
  /** Even the best is far from the target. */
  isFar: boolean;
}

/**
 * Outside a range, rates count in points and means as a share of their bound, so that one can be weighed against
 * the other. Inside, -1 is as far from a bound as a value can be.
 */
function missOf({ metric, min, max }: Goal, { value, low, high }: Estimate): Estimate {
  const scale = isShare(metric.metric) ? 1 : Math.max(1, ...[min, max].filter(Number.isFinite).map(Math.abs));
  let ideal = (min + max) / 2;
  if (min === -Infinity) ideal = Math.min(0, max);
  else if (max === Infinity) ideal = isShare(metric.metric) ? 1 : min + scale;
  const room = Math.min(ideal - min, max - ideal);
  const miss = (each: number): number => {
    const outside = Math.max(min - each, each - max);
    if (outside > 0) return outside / scale;
    if (min === max) return 0;
    return room === 0 ? -1 : Math.max(-1, outside / room);
  };
  return { value: miss(value), low: miss(Math.min(high, Math.max(low, ideal))), high: Math.max(miss(low), miss(high)) };
}

const NEVER: Estimate = { value: Infinity, low: Infinity, high: Infinity };

async function play(pool: Simulator, goals: readonly Goal[], { cases }: Candidate, runs: number, first?: number) {
  const figures: Tried['figures'] = goals.map(() => undefined);
  const misses = goals.map(() => NEVER);
  const timeoutRates = cases.map(() => 0);
  for (const inCase of new Set(goals.map((goal) => goal.inCase))) {
    const tallies = await pool.simulate(cases[inCase], runs, { first });
    timeoutRates[inCase] = timeoutRateOf(tallies);
    goals.forEach((goal, at) => {
      const metric = goal.inCase === inCase ? findMetric(tallies.encounter, goal.metric.name) : undefined;
      const ratio = metric && ratioOf(tallies, metric);
      if (ratio === undefined || total(ratio.bottom) === 0) return;
      figures[at] = estimate(ratio);
      misses[at] = missOf(goal, intervalOf(ratio, RACE_Z));
    });
  }
  const worst = (key: keyof Estimate): number => misses.reduce((most, miss) => Math.max(most, miss[key]), -Infinity);
  return {
    figures,
    timeoutRates,
    misses: misses.map(({ value }) => value),
    score: { value: worst('value'), low: worst('low'), high: worst('high') },
  };
}

/** Whether candidates lie on both sides of the target. One that was confirmed lies wherever its interval reaches. */
export function spans(target: number, tried: readonly Pick<Tried, 'figures' | 'confirmed'>[]): boolean {
  const reaches = tried.flatMap(({ figures: [own], confirmed }) => {
    if (own === undefined) return [];
    return confirmed ? { down: own.low, up: own.high } : { down: own.high, up: own.low };
  });
  return reaches.some(({ down }) => down <= target) && reaches.some(({ up }) => up >= target);
}

/** Whether a figure is surely far from a target. Near 0% or 100% less will do: 9% is not near 1%. */
function isFarFrom({ metric, min: target }: Goal, own: Estimate | undefined): boolean {
  const near = isShare(metric.metric) ? Math.min(NEAR_RATE, target, 1 - target) : NEAR_MEAN * Math.abs(target);
  return own === undefined || Math.max(own.low - target, target - own.high) > Math.max(ALWAYS_NEAR, near);
}

export async function tune(
  pool: Simulator,
  axes: readonly Axis[],
  { kind, candidates, goals }: Search,
): Promise<Tuning> {
  const mostRuns = Math.max(...goals.map(({ inCase }) => candidates[0].cases[inCase].runs));
  const course = { firstRuns: FIRST_RUNS, mostRuns, finalists: 1, indifference: INDIFFERENCE };
  const standings = await race(pool, candidates, course, (candidate, runs) => play(pool, goals, candidate, runs));
  const places = new Map(candidates.map((candidate, at) => [candidate, at]));
  const tried: Tried[] = [];
  const record = (
    at: number,
    runs: number,
    confirmed: boolean,
    { score, ...seen }: Awaited<ReturnType<typeof play>>,
  ) => {
    tried[at] = { ...candidates[at], ...seen, runs, confirmed, miss: score.value };
  };
  for (const { candidate, runs, result } of standings) record(places.get(candidate) ?? 0, runs, false, result);

  // A winner was picked partly for its luck, so other fights decide between it, its neighbours and its rivals.
  const placeOf = ({ candidate }: (typeof standings)[number]): number => places.get(candidate) ?? 0;
  const aroundOf = (middle: number): number[] =>
    [middle, ...axes.flatMap((_, axis) => [-1, 1].flatMap((by) => neighbourOf(axes, middle, axis, by) ?? []))].sort(
      (a, b) => a - b,
    );
  const rivals = new Set<number>();
  let winner = placeOf(standings[0]);
  let next = aroundOf(winner);
  while (next.length > 0) {
    await pool.map(next, async (at) =>
      record(at, mostRuns, true, await play(pool, goals, candidates[at], mostRuns, FRESH_FIGHTS)),
    );
    for (const at of next) if (tried[at].miss < tried[winner].miss) winner = at;
    for (const standing of standings) {
      const at = placeOf(standing);
      const mayBeBetter = !tried[at].confirmed && standing.result.score.low < tried[winner].miss;
      if (mayBeBetter && rivals.size < MOST_RIVALS) rivals.add(at);
    }
    next = [...new Set([...aroundOf(winner), ...rivals])].filter((at) => !tried[at].confirmed);
  }
  const best = tried[winner];
  const neighbours = aroundOf(winner).map((at) => tried[at]);
  const isFar = kind === 'target' && isFarFrom(goals[0], best.figures[0]);
  return {
    kind,
    goals,
    tried,
    best,
    neighbours,
    rivals: tried.filter((each) => each.confirmed && !neighbours.includes(each)),
    met: kind === 'target' ? !isFar && spans(goals[0].min, tried) : best.miss <= 0,
    isFar,
  };
}
