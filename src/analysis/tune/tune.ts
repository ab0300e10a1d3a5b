/**
 * Finds the grid point that best meets the goals, by minimising its worst miss. All candidates are raced (see `race`).
 * The winner is then raced again on fresh fights, against its neighbours and any rivals that may still be better. That
 * repeats around each new winner (hill climbing), so the reported result does not owe its place to luck in the race.
 */

import { isFraction, type Metric } from '../../scenario/metrics.js';
import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import type { Matchup } from '../../scenario/scenario.js';
import { rangeSize } from '../../search/fight-ranges.js';
import { RACE_Z, race } from '../../search/race.js';
import { Sample, SampleCache } from '../../search/sample.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import type { Estimate } from '../../stats/intervals.js';
import { mapSequentially, minOfNonEmpty } from '../../stats/lists.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { ratioNamed } from '../metrics/ratios.js';
import { estimateOf } from '../metrics/summary.js';
import { neighbourOf } from '../sweep/grid.js';

const FIRST_RUNS = 1000;
/** Candidates whose misses differ by less than a quarter of a point count as equally good. */
const INDIFFERENCE = 0.0025;
/** At most this many candidates that might beat the winner are measured on fresh fights, in order of race standing. */
const MAX_RIVALS = 16;
/** A rate is far from its target beyond this distance, and a mean beyond this fraction of its target. */
const NEAR_RATE = 0.1;
const NEAR_MEAN = 0.25;
/** A result within this distance is near, however close to 0 the target is. */
const ALWAYS_NEAR = 0.01;

/** The allowed range of one metric in one of a candidate's matchups. A target is a range with `min` equal to `max`. */
export interface TuningGoal {
  /** An index into `TuningCandidate.matchups`. */
  matchupIndex: number;
  metric: Pick<Metric, 'name' | 'subject' | 'metric'>;
  min: number;
  max: number;
}

/** One point of the grid: a value for each axis, and the matchups that those values give. */
export interface TuningCandidate {
  values: string[];
  matchups: Matchup[];
}

/** The candidates, in the order of `gridPoints`, and the goals that they must meet. Every matchup has a goal. */
export interface TuningProblem {
  kind: 'target' | 'expect';
  candidates: TuningCandidate[];
  goals: TuningGoal[];
}

export interface TriedCandidate extends TuningCandidate {
  runs: number;
  /** True if these results come from fresh fights, which the race did not use. */
  confirmed: boolean;
  /** Indexed by goal. */
  figures: (Estimate | undefined)[];
  /** The largest of `misses`. It is 0 or less if the candidate meets every goal. */
  miss: number;
  /** How far the candidate is outside each goal's range. Indexed by goal. */
  misses: number[];
  /** Indexed by matchup. */
  timeoutRates: number[];
}

/** All that one search found. A report reads this, and `TuneResult` is the part of it that is public. */
export interface CompletedSearch {
  kind: TuningProblem['kind'];
  goals: TuningGoal[];
  tried: TriedCandidate[];
  best: TriedCandidate;
  /** The best candidate and those one step from it, in grid order. */
  neighbours: TriedCandidate[];
  /** The other candidates that were measured on fresh fights, in grid order. */
  rivals: TriedCandidate[];
  /** For a target: the candidates bracket it, and the best is near it. For `expect`: every goal is met. */
  met: boolean;
  /** True if even the best candidate is far from the target. */
  isFar: boolean;
}

/**
 * Returns how far an estimate is outside a goal's range: absolute for a rate, and relative to the bound for a mean, so
 * that the two are comparable. Inside the range it is negative, down to -1 at the point furthest from the bounds.
 */
function missOf({ metric, min, max }: TuningGoal, { value, low, high }: Estimate): Estimate {
  const scale = isFraction(metric.metric) ? 1 : Math.max(1, ...[min, max].filter(Number.isFinite).map(Math.abs));
  // The ideal is the middle of the range or, if it has only one bound, a point well clear of that.
  let ideal = (min + max) / 2;
  if (min === -Infinity) ideal = Math.min(0, max);
  else if (max === Infinity) ideal = isFraction(metric.metric) ? 1 : min + scale;
  const room = Math.min(ideal - min, max - ideal);
  const missAt = (point: number): number => {
    const outside = Math.max(min - point, point - max);
    if (outside > 0) return outside / scale;
    if (min === max) return 0;
    return room === 0 ? -1 : Math.max(-1, outside / room);
  };
  const nearestToIdeal = Math.min(high, Math.max(low, ideal));
  return { value: missAt(value), low: missAt(nearestToIdeal), high: Math.max(missAt(low), missAt(high)) };
}

const INFINITE_MISS: Estimate = { value: Infinity, low: Infinity, high: Infinity };

/** Measures a candidate against every goal. Its `score` is its worst miss, with an interval wide enough for racing. */
async function evaluate(
  goals: readonly TuningGoal[],
  candidate: TuningCandidate,
  play: (matchup: Matchup) => Promise<Tallies>,
): Promise<Omit<TriedCandidate, 'confirmed'> & { score: Estimate }> {
  const tallies = await mapSequentially(candidate.matchups, play);
  const ratios = goals.map(({ matchupIndex, metric }) => ratioNamed(tallies[matchupIndex], metric.name));
  const figures = ratios.map(estimateOf);
  const misses = ratios.map((ratio, goal) =>
    ratio && figures[goal] ? missOf(goals[goal], ratioInterval(ratio, RACE_Z)) : INFINITE_MISS,
  );
  const worst = (key: keyof Estimate): number => misses.reduce((max, miss) => Math.max(max, miss[key]), -Infinity);
  return {
    ...candidate,
    runs: tallies[0].runs,
    figures,
    timeoutRates: tallies.map(({ timeoutRate }) => timeoutRate),
    misses: misses.map(({ value }) => value),
    miss: worst('value'),
    score: { value: worst('value'), low: worst('low'), high: worst('high') },
  };
}

/**
 * Returns true if candidates lie on both sides of the target. A confirmed one counts if its interval reaches that side;
 * any other counts only if its whole interval is there.
 */
export function bracketsTarget(
  target: number,
  tried: readonly Pick<TriedCandidate, 'figures' | 'confirmed'>[],
): boolean {
  const extents = tried.flatMap(({ figures: [estimate], confirmed }) => {
    if (estimate === undefined) return [];
    return confirmed ? { down: estimate.low, up: estimate.high } : { down: estimate.high, up: estimate.low };
  });
  return extents.some(({ down }) => down <= target) && extents.some(({ up }) => up >= target);
}

/** Returns true if the whole interval is far from the target. The limit shrinks near 0% and 100%: 9% is not near 1%. */
function isFarFrom({ metric, min: target }: TuningGoal, estimate: Estimate | undefined): boolean {
  const near = isFraction(metric.metric) ? Math.min(NEAR_RATE, target, 1 - target) : NEAR_MEAN * Math.abs(target);
  if (estimate === undefined) return true;
  return Math.max(estimate.low - target, target - estimate.high) > Math.max(ALWAYS_NEAR, near);
}

/** Returns the indexes of a grid point and those one step from it, in grid order. */
function neighbourhood(axes: readonly SweepAxis[], middle: number): number[] {
  const around = axes.flatMap((_, axis) => [-1, 1].flatMap((step) => neighbourOf(axes, middle, axis, step) ?? []));
  return [middle, ...around].sort((a, b) => a - b);
}

export async function tune(
  simulator: Simulator,
  axes: readonly SweepAxis[],
  problem: TuningProblem,
): Promise<CompletedSearch> {
  const { kind, candidates, goals } = problem;
  const maxRuns = Math.max(...candidates[0].matchups.map(({ runs }) => runs));
  const tried: TriedCandidate[] = [];
  const samples = { searching: new SampleCache<Matchup>(), confirming: new SampleCache<Matchup>() };
  async function tryCandidate(index: number, runs: number, range: keyof typeof samples) {
    const { score, ...measured } = await evaluate(goals, candidates[index], (matchup) =>
      samples[range].getOrCreate(matchup, () => new Sample(simulator, matchup, { range })).growTo(runs),
    );
    tried[index] = { ...measured, confirmed: range === 'confirming' };
    return { score };
  }
  const raceOptions = { firstRuns: FIRST_RUNS, maxRuns, finalists: 1, indifference: INDIFFERENCE };
  const standings = await race(simulator, [...candidates.keys()], raceOptions, (index, runs) =>
    tryCandidate(index, runs, 'searching'),
  );

  // The winner was chosen partly for its luck, so fresh fights decide between it, its neighbours and its rivals.
  const confirm = (index: number, runs: number) =>
    tryCandidate(index, Math.max(runs, tried[index].confirmed ? tried[index].runs : 0), 'confirming');
  const rivals = new Set<number>();
  let winner = standings[0].candidate;
  let next = neighbourhood(axes, winner);
  while (next.length > 0) {
    const entrants = [...new Set([winner, ...next])];
    await race(simulator, entrants, raceOptions, confirm);
    // The leader is played in full, and so is any other that then seems better.
    for (;;) {
      const confirmed = [winner, ...candidates.keys()].filter((index) => tried[index].confirmed);
      winner = minOfNonEmpty(confirmed, (index) => tried[index].miss);
      if (tried[winner].runs >= Math.min(maxRuns, rangeSize('confirming'))) break;
      await confirm(winner, maxRuns);
    }
    for (const { candidate, result } of standings) {
      const mayBeBetter = !tried[candidate].confirmed && result.score.low < tried[winner].miss;
      if (mayBeBetter && rivals.size < MAX_RIVALS) rivals.add(candidate);
    }
    next = [...new Set([...neighbourhood(axes, winner), ...rivals])].filter((index) => !tried[index].confirmed);
  }
  const best = tried[winner];
  const neighbours = neighbourhood(axes, winner).map((index) => tried[index]);
  const isFar = kind === 'target' && isFarFrom(goals[0], best.figures[0]);
  const met = kind === 'target' ? !isFar && bracketsTarget(goals[0].min, tried) : best.miss <= 0;
  const others = tried.filter((candidate) => candidate.confirmed && !neighbours.includes(candidate));
  return { kind, goals, tried, best, neighbours, rivals: others, met, isFar };
}
