import { headcount, sidesOf } from '../scenario/encounter.js';
import { LIMITS } from '../schema/fields.js';
import type { Simulator } from '../simulate/simulator.js';
import type { Tallies } from '../simulate/tallies.js';
import { type Arena, singlesOf } from './arena.js';
import { firstPast } from './first-past.js';
import { EVEN } from './how-many.js';
import { winRateOf } from './ratios.js';

/** A larger horde takes long to play, and the HP that this many cost the party already show any change. */
export const MOST_FOES = 20;
/** Against each number that may be the nearest. */
const RUNS = 240;
/** A first, rough search takes this part of the runs. */
const ROUGH_SHARE = 1 / 8;

/** How many of a creature, up to `MOST_FOES`, bring `ease` nearest to 0. It must fall as their number rises. */
export async function nearestNumber(
  pool: Simulator,
  arena: Arena,
  creature: string,
  ease: (tallies: Tallies) => number,
): Promise<number> {
  const [single] = singlesOf(arena, [creature]);
  const [party, foes] = sidesOf(single.encounter).map(({ members }) => headcount(members));
  const most = Math.min(MOST_FOES, Math.floor((LIMITS.combatants - party) / foes));
  const eases = new Map<number, number>();
  const isTooManyOver = (length: number) => async (at: number) => {
    const measured = ease(await pool.simulate(arena.stage([[creature, at + 1]]), length, { ledger: false }));
    eases.set(at + 1, measured);
    return measured <= 0;
  };
  const rough = await firstPast(most, 0, isTooManyOver(Math.ceil(RUNS * ROUGH_SHARE)));
  const fewer = await firstPast(most, rough, isTooManyOver(RUNS));
  const off = (count: number): number => Math.abs(eases.get(count) ?? Number.POSITIVE_INFINITY);
  return off(fewer) <= off(fewer + 1) ? fewer : fewer + 1;
}

/** The number that makes the fight nearest to even: there a change shows most. */
export const tellingNumber = (pool: Simulator, arena: Arena, creature: string): Promise<number> =>
  nearestNumber(pool, arena, creature, (tallies) => winRateOf(tallies) - EVEN);
