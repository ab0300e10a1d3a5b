import { playIdentically } from '../../../analysis/metrics/differences.js';
import { buildRunResult, type RunResult } from '../../../analysis/run/run.js';
import { headlineFigures } from '../../../report/run/headline-figures.js';
import type { Matchup } from '../../../scenario/scenario.js';
import type { Simulator } from '../../../simulate/simulator.js';
import { Tallies } from '../../../simulate/tally/tallies.js';
import { differenceOfIntervals, type Estimate } from '../../../stats/intervals.js';

export type FiguresByMetric = Readonly<Record<string, Estimate>>;

/** An edited matchup and its unedited original. The original has `figures` if the page has them stored. */
export interface MatchupPair {
  matchup: Matchup;
  original?: { matchup: Matchup; figures?: FiguresByMetric };
}

export interface LiveEstimates {
  results: RunResult[];
  /** The change in each headline figure from the original, indexed by result, or undefined if the fight is the same. */
  deltas: (FiguresByMetric | undefined)[];
  isFinal: boolean;
}

const FIRST_RUNS = 200;
const nextRuns = (runs: number): number => runs * (runs < 25_000 ? 5 : 2);

/** Yields estimates from more and more fights. The final one matches the command line's output exactly. */
export async function* refineEstimates(pool: Simulator, pairs: readonly MatchupPair[]): AsyncGenerator<LiveEstimates> {
  const talliesByMatchup = new Map<Matchup, Tallies>();
  const simulateUpTo = async (matchup: Matchup, runs: number): Promise<RunResult> => {
    const tallies = talliesByMatchup.get(matchup) ?? new Tallies(matchup.encounter, matchup.seed, { curves: true });
    talliesByMatchup.set(matchup, await pool.extend(tallies, Math.min(runs, matchup.runs)));
    return buildRunResult(pool, matchup, tallies);
  };
  const deltasOf = async (
    { matchup, original }: MatchupPair,
    result: RunResult,
    runs: number,
  ): Promise<FiguresByMetric | undefined> => {
    if (original === undefined || playIdentically(matchup, original.matchup)) return undefined;
    const before = original.figures ?? headlineFigures(await simulateUpTo(original.matchup, runs));
    const shared = Object.entries(headlineFigures(result)).filter(([metric]) => Object.hasOwn(before, metric));
    return Object.fromEntries(shared.map(([metric, after]) => [metric, differenceOfIntervals(before[metric], after)]));
  };
  for (let runs = FIRST_RUNS, isFinal = false; !isFinal; runs = nextRuns(runs)) {
    const results = await Promise.all(pairs.map(({ matchup }) => simulateUpTo(matchup, runs)));
    const deltas = await Promise.all(pairs.map((pair, index) => deltasOf(pair, results[index], runs)));
    isFinal = pairs.every(({ matchup }) => matchup.runs <= runs);
    yield { results, deltas, isFinal };
  }
}
