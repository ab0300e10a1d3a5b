/**
 * Racing, a relative of successive halving that eliminates by confidence interval. Each round evaluates the remaining
 * candidates on `GROWTH` times as many runs as the last. A candidate is dropped when the best end of its interval
 * cannot beat the worst end of the last finalist's, or when the round's budget has no room for it.
 */

import type { Simulator } from '../simulate/simulator.js';
import type { Estimate } from '../stats/intervals.js';
import { geometricSchedule } from './sequential.js';

/** A score's interval should reach this many standard errors each way, so that bad luck seldom drops the best. */
export const RACE_Z = 3.3;
const GROWTH = 4;

interface RaceOptions {
  firstRuns: number;
  maxRuns: number;
  /** This many leaders are never dropped. The race ends when no others remain. */
  finalists: number;
  /** A candidate is dropped if it could beat the last finalist by no more than this. */
  indifference: number;
  /** The most runs that a round after the first may take, summed over its candidates. Default: no limit. */
  roundBudget?: number;
}

/** A candidate's result in the last round that it reached. The lowest score is best. */
export interface RaceStanding<Candidate, Result> {
  candidate: Candidate;
  runs: number;
  result: Result;
}

/**
 * Returns every candidate, best first, with ties in their given order. One that was dropped earlier ranks lower.
 * `evaluate` is given the total runs so far, so it should extend the candidate's sample (see `SampleCache`).
 */
export async function race<Candidate, Result extends { score: Estimate }>(
  simulator: Pick<Simulator, 'map'>,
  candidates: readonly Candidate[],
  { firstRuns, maxRuns, finalists, indifference, roundBudget = Number.POSITIVE_INFINITY }: RaceOptions,
  evaluate: (candidate: Candidate, runs: number) => Promise<Result>,
): Promise<RaceStanding<Candidate, Result>[]> {
  let remaining = candidates;
  let ranking: RaceStanding<Candidate, Result>[] = [];
  for (const runs of geometricSchedule(firstRuns, maxRuns, GROWTH)) {
    const round = await simulator.map(remaining, async (candidate) => ({
      candidate,
      runs,
      result: await evaluate(candidate, runs),
    }));
    // Subtracting two infinite scores gives NaN, which counts as a tie.
    round.sort((a, b) => a.result.score.value - b.result.score.value || 0);
    const entered = new Set(remaining);
    ranking = [...round, ...ranking.filter(({ candidate }) => !entered.has(candidate))];

    const lastFinalist = round[Math.min(finalists, round.length) - 1];
    const cutoff = lastFinalist.result.score.high - indifference;
    const maxSurvivors = roundBudget / Math.min(runs * GROWTH, maxRuns);
    const survivors = new Set(
      round
        .filter(({ result }, place) => place < finalists || (place < maxSurvivors && result.score.low < cutoff))
        .map(({ candidate }) => candidate),
    );
    remaining = remaining.filter((candidate) => survivors.has(candidate));
    if (remaining.length <= finalists) break;
  }
  return ranking;
}
