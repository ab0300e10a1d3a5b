import { headcount, sidesOf } from '../scenario/encounter.js';
import { LIMITS } from '../schema/fields.js';
import type { Simulator } from '../simulate/simulator.js';
import { type Arena, singlesOf } from './arena.js';
import { firstPast } from './first-past.js';
import { EVEN } from './how-many.js';
import { winRateOf } from './ratios.js';

/** A larger horde takes long to play, and the HP that this many cost the party already show any change. */
export const MOST_FOES = 20;
/** Against each number that may be the most telling. */
const RUNS = 240;
/** A first, rough search takes this part of the runs. */
const ROUGH_SHARE = 1 / 8;

/** How many of a creature, up to `MOST_FOES`, make the fight that is nearest to even: there a change shows most. */
export async function tellingNumber(pool: Simulator, arena: Arena, creature: string): Promise<number> {
  const [single] = singlesOf(arena, [creature]);
  const [party, foes] = sidesOf(single.encounter).map(({ members }) => headcount(members));
  const most = Math.min(MOST_FOES, Math.floor((LIMITS.combatants - party) / foes));
  const winRates = new Map<number, number>();
  const isLostOver = (length: number) => async (at: number) => {
    const tallies = await pool.simulate(arena.stage([[creature, at + 1]]), length, { ledger: false });
    winRates.set(at + 1, winRateOf(tallies));
    return (winRates.get(at + 1) ?? 0) <= EVEN;
  };
  const won = await firstPast(
    most,
    await firstPast(most, 0, isLostOver(Math.ceil(RUNS * ROUGH_SHARE))),
    isLostOver(RUNS),
  );
  const offEven = (count: number): number => Math.abs((winRates.get(count) ?? Number.POSITIVE_INFINITY) - EVEN);
  return offEven(won) <= offEven(won + 1) ? won : won + 1;
}
