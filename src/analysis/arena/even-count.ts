/** Finds how many of a creature bring a fight nearest to a target, by exponential search. */

import { maxFoeCount } from '../../search/crowd-budget.js';
import { ExponentialSearch, roughThenFull, type SearchPass } from '../../search/exponential-search.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { type Arena, samplerByCount, singleFoeMatchups } from './arena.js';

/** A larger horde is slow to simulate, and the HP that the party loses to this many already reveals any change. */
export const MAX_EVEN_COUNT = 20;
const RUNS_PER_COUNT = 240;
const ROUGH_RUNS_PER_COUNT = 30;

/**
 * Returns the count, up to `MAX_EVEN_COUNT`, whose fight is nearest to a target. `extraEase` says how much easier than
 * the target a fight was, so it must fall as the count rises.
 */
export async function findNearestCount(
  simulator: Simulator,
  arena: Arena,
  creature: string,
  extraEase: (tallies: Tallies) => number,
): Promise<number> {
  const [single] = singleFoeMatchups(arena, [creature]);
  const maxCount = maxFoeCount(single.encounter, MAX_EVEN_COUNT);
  const sampleAt = samplerByCount(simulator, arena, creature, { range: 'searching', counters: false });
  async function findNearest({ runs, rough }: SearchPass<{ tooMany: number }>) {
    const search = new ExponentialSearch(1, maxCount, async (count) => extraEase(await sampleAt(count).growTo(runs)));
    const crossing = await search.findCrossing((ease) => ease <= 0, rough?.tooMany);
    return { tooMany: crossing[1], nearest: search.nearerOf(crossing, (ease) => ease) };
  }
  return (await roughThenFull(ROUGH_RUNS_PER_COUNT, RUNS_PER_COUNT, findNearest)).nearest;
}

/** Returns the count at which the party's win rate is nearest to 50%, where it is most sensitive to a change. */
export const findEvenCount = (simulator: Simulator, arena: Arena, creature: string): Promise<number> =>
  findNearestCount(simulator, arena, creature, (tallies) => tallies.winRate - 0.5);
