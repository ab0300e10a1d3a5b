/**
 * Finds must-have skills by ablation: searches for the best build, then again with each candidate skill forbidden. A
 * skill is needed if the best build without it is significantly worse, by more than `GOOD_BUILD_MARGIN`.
 */

import type { Trait } from '../../engine/system/system-reader.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Estimate } from '../../stats/intervals.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import type { Difference } from '../metrics/result.js';
import { budgetTooSmallError, searchBuilds } from './build-search.js';
import type { BuildSpace } from './build-space.js';
import { gainBetween, minGainFor } from './gains.js';
import { type Ranks, treeIndexOf } from './traits.js';

/** A good build is within this many percentage points of the best or, for a mean, this many per cent. */
export const GOOD_BUILD_MARGIN = 5;
const QUICK_SEARCH = { population: 12, finalists: 3, generations: 2, localSearch: { eachGeneration: 0, atEnd: 0 } };
/** A search that is seeded with the best builds needs fewer new ones. */
const SEEDED_SEARCH = { population: 4, generations: 1 };
/** The runs in a race's first round, summed over the character's matchups. */
const FIRST_RUNS = 64;
/** A build is confirmed on this many times the runs that the search gave it. */
const CONFIRMATION_FACTOR = 4;

export interface MustHaves {
  best: { ranks: Ranks; result: Estimate };
  tried: number;
  /** For each candidate that the best build takes, `change` is the best result without it minus the best result. */
  ablations: { trait: Trait; change: Difference; isNeeded: boolean }[];
}

/** Swaps the ranks of two skills, and those of their trees' stats. */
function swapSkills(traits: readonly Trait[], ranks: Ranks, a: Trait, b: Trait): Ranks {
  const swap = (build: Ranks, from: number, to: number): Ranks => build.with(from, build[to]).with(to, build[from]);
  const swapped = swap(ranks, traits.indexOf(a), traits.indexOf(b));
  const [treeA, treeB] = [treeIndexOf(traits, a), treeIndexOf(traits, b)];
  return treeA < 0 || treeB < 0 ? swapped : swap(swapped, treeA, treeB);
}

/** `runs` is the most for one build in a search, summed over the character's matchups. */
export async function findMustHaves(
  simulator: Simulator,
  space: BuildSpace,
  candidates: readonly Trait[],
  runs: number,
): Promise<MustHaves> {
  const { subject } = space;
  const { traits } = subject.rules;
  const perMatchup = (total: number): number => Math.ceil(total / subject.roles.length);
  const options = { ...QUICK_SEARCH, runs: perMatchup(runs), minRuns: perMatchup(FIRST_RUNS) };
  const found = await searchBuilds(simulator, space, options, [subject.writtenRanks]);
  const [best] = found.best;
  if (best === undefined) throw budgetTooSmallError(space);
  const confirmationRuns = Math.min(subject.maxRuns, perMatchup(CONFIRMATION_FACTOR * runs));
  const confirm = (ranks: Ranks) => subject.confirm(simulator, ranks, confirmationRuns);
  const bestRatio = await confirm(best);
  // `minGainFor` is one percentage point or, for a mean, one per cent.
  const margin = GOOD_BUILD_MARGIN * minGainFor(bestRatio);
  const taken = candidates.filter((trait) => best[traits.indexOf(trait)] > trait.min);
  let { tried } = found;
  const ablations = await simulator.map(taken, async (trait) => {
    const substitutes = candidates.filter((other) => other !== trait);
    const seeds = [...found.best, ...substitutes.map((other) => swapSkills(traits, best, trait, other))];
    const foundWithout = await searchBuilds(simulator, space.without([trait]), { ...options, ...SEEDED_SEARCH }, seeds);
    tried += foundWithout.tried;
    if (foundWithout.best.length === 0) return [];
    const change = gainBetween(bestRatio, await confirm(foundWithout.best[0]), taken.length);
    const minLoss = subject.direction > 0 ? -change.high : change.low;
    return { trait, change, isNeeded: change.beyondNoise && minLoss > margin };
  });
  return { best: { ranks: best, result: ratioInterval(bestRatio) }, tried, ablations: ablations.flat() };
}
