/** Plays the edited matchups in stages, so that the page shows a rough figure at once and then refines it. */

import { playIdentically } from '../../../analysis/metrics/differences.js';
import { buildRunResult, type RunResult } from '../../../analysis/run/analyse.js';
import { headlineFigures } from '../../../report/run/figures.js';
import type { Matchup } from '../../../scenario/scenario.js';
import { Sample } from '../../../search/sample.js';
import type { Simulator } from '../../../simulate/simulator.js';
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

/** Yields the number of fights after each stage. Later stages grow more slowly, since each takes longer. */
function* stagesUpTo(maxRuns: number): Iterable<number> {
  for (let runs = 200; runs < maxRuns; runs *= runs < 25_000 ? 5 : 2) yield runs;
  yield maxRuns;
}

/** Reports estimates from more and more fights. The final one matches the command line's output exactly. */
export async function refineEstimates(
  pool: Simulator,
  pairs: readonly MatchupPair[],
  onEstimates: (estimates: LiveEstimates) => void,
): Promise<void> {
  // A sample is kept from stage to stage, so that no fight is played twice.
  const samples = new Map<Matchup, Sample>();
  const maxRuns = Math.max(...pairs.map(({ matchup }) => matchup.runs));

  async function resultOf(matchup: Matchup, runs: number): Promise<RunResult> {
    const sample = samples.get(matchup) ?? new Sample(pool, matchup, { curves: true });
    samples.set(matchup, sample);
    return buildRunResult(pool, matchup, await sample.growTo(Math.min(runs, matchup.runs)));
  }

  async function deltasOf({ matchup, original }: MatchupPair, result: RunResult, runs: number) {
    if (original === undefined || playIdentically(matchup, original.matchup)) return undefined;
    const before = original.figures ?? headlineFigures(await resultOf(original.matchup, runs));
    const shared = Object.entries(headlineFigures(result)).filter(([metric]) => Object.hasOwn(before, metric));
    return Object.fromEntries(shared.map(([metric, after]) => [metric, differenceOfIntervals(before[metric], after)]));
  }

  for (const runs of stagesUpTo(maxRuns)) {
    const results = await Promise.all(pairs.map(({ matchup }) => resultOf(matchup, runs)));
    const deltas = await Promise.all(pairs.map((pair, index) => deltasOf(pair, results[index], runs)));
    onEstimates({ results, deltas, isFinal: runs === maxRuns });
  }
}
