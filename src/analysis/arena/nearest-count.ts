/** Finds how many of a creature bring a fight nearest to a target. */

import { middleOf, riskRangeOf } from '../../scenario/grade-scale.js';
import { maxFoeCount } from '../../search/crowd-budget.js';
import { isSettled } from '../../search/sequential.js';
import { ThresholdSearch } from '../../search/threshold-search.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { ratioValue } from '../../stats/block-ratios.js';
import { Z95 } from '../../stats/intervals.js';
import { sideRatio } from '../metrics/ratios.js';
import { type Arena, samplerByCount, singleFoeMatchups } from './arena.js';

/** A larger horde is slow to simulate, and the HP that the party loses to this many already reveals any change. */
export const MAX_NEAREST_COUNT = 20;
/** Any count this near to the target will do. At most 128 runs settle that. */
const MARGIN = 0.1;

/**
 * Returns the count, up to `MAX_NEAREST_COUNT`, whose fight is nearest to a target. `extraEase` says how much easier than
 * the target a fight was, on the scale of a rate, so it must fall as the count rises.
 */
export async function findNearestCount(
  simulator: Simulator,
  arena: Arena,
  creature: string,
  extraEase: (tallies: Tallies) => number,
): Promise<number> {
  const [single] = singleFoeMatchups(arena, [creature]);
  const sampleAt = samplerByCount(simulator, arena, creature, { range: 'searching', counters: false });
  const search = new ThresholdSearch(1, maxFoeCount(single.encounter, MAX_NEAREST_COUNT), async (count, runs) => {
    const value = extraEase(await sampleAt(count).growTo(runs));
    // This is the widest that a rate's interval can be.
    const halfWidth = Z95 / (2 * Math.sqrt(runs));
    return { runs, value, low: value - halfWidth, high: value + halfWidth };
  });
  const crossing = await search.findCrossing({
    isPast: ({ value }) => value <= 0,
    isSettled: (ease) => isSettled(ease, 0, MARGIN),
  });
  return search.nearerOf(crossing, ({ value }) => value);
}

/** Returns the count at which the party's win rate is nearest to 50%, where it is most sensitive to a change. */
export const findEvenCount = (simulator: Simulator, arena: Arena, creature: string): Promise<number> =>
  findNearestCount(simulator, arena, creature, (tallies) => tallies.winRate - 0.5);

/** Returns the count nearest to the middle of `hard`. Its risk is sensitive to a change, yet clear of other grades. */
export function findHardCount(simulator: Simulator, arena: Arena, creature: string): Promise<number> {
  const target = middleOf(riskRangeOf('hard', arena.bestiary.parsed.document.grades));
  return findNearestCount(
    simulator,
    arena,
    creature,
    (tallies) => target - ratioValue(sideRatio(tallies, 0, 'risk_rate')),
  );
}
