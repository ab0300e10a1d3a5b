/**
 * Finds how many of a creature bring a fight nearest to a target, by two exponential (galloping) searches: a rough one
 * with few runs, then a full one that starts from its answer.
 */

import { headcount, sidesOf } from '../../scenario/encounter.js';
import { LIMITS } from '../../schema/fields.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { type Arena, singleFoeMatchups } from '../arena/arena.js';
import { winRateOf } from '../metrics/ratios.js';
import { exponentialSearch } from './exponential-search.js';
import { EVEN_MIDDLE } from './grade-counts.js';

/** A larger horde is slow to simulate, and the HP that the party loses to this many already reveals any change. */
export const MAX_EVEN_COUNT = 20;
const RUNS_PER_COUNT = 240;
const ROUGH_FRACTION = 1 / 8;

/** Returns the count, up to `MAX_EVEN_COUNT`, at which `ease` is nearest to 0. `ease` must fall as the count rises. */
export async function findNearestCount(
  pool: Simulator,
  arena: Arena,
  creature: string,
  ease: (tallies: Tallies) => number,
): Promise<number> {
  const [single] = singleFoeMatchups(arena, [creature]);
  const [party, foes] = sidesOf(single.encounter).map(({ members }) => headcount(members));
  const maxCount = Math.min(MAX_EVEN_COUNT, Math.floor((LIMITS.combatants - party) / foes));
  const easeByCount = new Map<number, number>();
  const isTooManyWith = (runs: number) => async (index: number) => {
    const measured = ease(
      await pool.simulate(arena.matchupAgainst([[creature, index + 1]]), runs, { counters: false }),
    );
    easeByCount.set(index + 1, measured);
    return measured <= 0;
  };
  const rough = await exponentialSearch(maxCount, 0, isTooManyWith(Math.ceil(RUNS_PER_COUNT * ROUGH_FRACTION)));
  const fewer = await exponentialSearch(maxCount, rough, isTooManyWith(RUNS_PER_COUNT));
  const distance = (count: number): number => Math.abs(easeByCount.get(count) ?? Number.POSITIVE_INFINITY);
  return distance(fewer) <= distance(fewer + 1) ? fewer : fewer + 1;
}

/** Returns the count at which the party's win rate is nearest to 50%, where it is most sensitive to a change. */
export const findEvenCount = (pool: Simulator, arena: Arena, creature: string): Promise<number> =>
  findNearestCount(pool, arena, creature, (tallies) => winRateOf(tallies) - EVEN_MIDDLE);
