/** Finds how many of a creature bring a fight nearest to a target. */

import { middleOf, riskRangeOf } from '../../scenario/grade-scale.js';
import { maxFoeCount } from '../../search/crowd-budget.js';
import { ThresholdSearch } from '../../search/threshold-search.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { gradedRatesIn } from '../metrics/grades.js';
import { type Arena, samplerByCount, singleFoeMatchups } from './arena.js';

/** A larger horde is slow to simulate, and the HP that the party loses to this many already reveals any change. */
export const MAX_NEAREST_COUNT = 20;
/** The two counts around the target get this many runs, which tell the nearer one to about 6 points. */
const DECIDING_RUNS = 256;

/**
 * Returns the count, up to `MAX_NEAREST_COUNT`, whose fight is nearest to a target. `extraEase` says how much easier than
 * the target a fight was, so it must fall as the count rises.
 */
export async function findNearestCount(
  simulator: Simulator,
  arena: Arena,
  creature: string,
  extraEase: (tallies: Tallies) => number,
): Promise<number> {
  const [single] = singleFoeMatchups(arena, [creature]);
  const sampleAt = samplerByCount(simulator, arena, creature, { range: 'searching', counters: false });
  const search = new ThresholdSearch(1, maxFoeCount(single.encounter, MAX_NEAREST_COUNT), async (count, wanted) => {
    const tallies = await sampleAt(count).growTo(Math.min(wanted, single.runs));
    return { runs: tallies.runs, value: extraEase(tallies) };
  });
  const crossing = await search.findCrossing({
    isPast: ({ value }) => value <= 0,
    isSettled: ({ runs }) => runs >= DECIDING_RUNS,
  });
  return search.nearerOf(crossing, ({ value }) => value);
}

/** Returns the count at which the party's win rate is nearest to 50%, where it is most sensitive to a change. */
export const findEvenCount = (simulator: Simulator, arena: Arena, creature: string): Promise<number> =>
  findNearestCount(simulator, arena, creature, (tallies) => tallies.winRate - 0.5);

/** Returns the count nearest to the middle of `hard`. Its risk is sensitive to a change, yet clear of other grades. */
export function findHardCount(simulator: Simulator, arena: Arena, creature: string): Promise<number> {
  const target = middleOf(riskRangeOf('hard', arena.bestiary.parsed.document.grades));
  return findNearestCount(simulator, arena, creature, (tallies) => target - gradedRatesIn(tallies).risk);
}
