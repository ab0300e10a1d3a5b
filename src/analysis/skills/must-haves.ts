/**
 * Finds must-have skills by ablation: searches for the best build, then again with each candidate skill forbidden. A
 * skill is needed if the best build without it is significantly worse, by more than `GOOD_BUILD_MARGIN`.
 */

import type { Trait } from '../../engine/system/system-reader.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Estimate } from '../../stats/intervals.js';
import { difference } from '../metrics/differences.js';
import type { Difference } from '../metrics/result.js';
import { estimateOf } from '../metrics/summary.js';
import { searchBuilds } from './build-search.js';
import type { BuildSpace, Ranks } from './build-space.js';
import { averageMetric } from './subject.js';
import { minGainFor } from './trait-values.js';

/** A good build is within this many percentage points of the best or, for a mean, this many per cent. */
export const GOOD_BUILD_MARGIN = 5;
const QUICK_SEARCH = { population: 12, finalists: 3, generations: 2, localSearchCounts: [0, 0] } as const;
/** A search that is seeded with the best builds needs fewer new ones. */
const SEEDED_SEARCH = { population: 4, generations: 1 };
/** The runs in a race's first round, summed over the character's matchups. */
const FIRST_RUNS = 64;
const CONFIRMATION_FACTOR = 4;

export interface MustHaves {
  best: { ranks: Ranks; result: Estimate };
  tried: number;
  /** For each candidate that the best build takes, `change` is the best result without it minus the best result. */
  ablations: { trait: Trait; change: Difference; isNeeded: boolean }[];
}

/** Swaps the ranks of two skills, and those of their trees' stats. */
function swapSkills(traits: readonly Trait[], ranks: Ranks, a: Trait, b: Trait): Ranks {
  const stats = [a, b].map(({ tree }) => traits.findIndex(({ name, kind }) => kind === 'stat' && name === tree));
  return [[a, b].map((trait) => traits.indexOf(trait)), stats].reduce<Ranks>(
    (build, [from, to]) => (from < 0 || to < 0 ? build : build.with(from, build[to]).with(to, build[from])),
    ranks,
  );
}

/** `runs` is the most for one build in a search. Returns undefined if the allowance buys no playable build. */
export async function findMustHaves(
  simulator: Simulator,
  space: BuildSpace,
  candidates: readonly Trait[],
  runs: number,
): Promise<MustHaves | undefined> {
  const { subject } = space;
  const { traits } = subject.builds;
  const perMatchup = (total: number): number => Math.ceil(total / subject.roles.length);
  const options = { ...QUICK_SEARCH, runs: perMatchup(runs), minRuns: perMatchup(FIRST_RUNS) };
  const found = await searchBuilds(simulator, space, options, [subject.writtenRanks]);
  const [best] = found.best;
  if (best === undefined) return undefined;
  const confirmationRuns = Math.min(subject.runs, perMatchup(CONFIRMATION_FACTOR * runs));
  const confirm = async (ranks: Ranks) =>
    averageMetric(await subject.simulate(simulator, (builds) => builds.create(ranks), confirmationRuns));
  const bestRatio = await confirm(best);
  const taken = candidates.filter((trait) => best[traits.indexOf(trait)] > trait.min);
  let { tried } = found;
  const ablations = await simulator.map(taken, async (trait) => {
    const substitutes = candidates.filter((other) => other !== trait);
    const seeds = [...found.best, ...substitutes.map((other) => swapSkills(traits, best, trait, other))];
    const foundWithout = await searchBuilds(simulator, space.without([trait]), { ...options, ...SEEDED_SEARCH }, seeds);
    tried += foundWithout.tried;
    if (foundWithout.best.length === 0) return [];
    const change = difference(bestRatio, await confirm(foundWithout.best[0]), taken.length) as Difference;
    const minLoss = subject.direction > 0 ? -change.high : change.low;
    return { trait, change, isNeeded: change.beyondNoise && minLoss > GOOD_BUILD_MARGIN * minGainFor(bestRatio) };
  });
  return { best: { ranks: best, result: estimateOf(bestRatio) as Estimate }, tried, ablations: ablations.flat() };
}
