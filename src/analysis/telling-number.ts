import { Outcome } from '../engine/fight.js';
import { headcount, sidesOf } from '../scenario/encounter.js';
import { InputError } from '../scenario/input-error.js';
import { LIMITS } from '../schema/fields.js';
import type { Simulator } from '../simulate/simulator.js';
import { Sum } from '../simulate/sums.js';
import { ratioValue } from '../stats/blocks.js';
import { EVEN } from './how-many.js';
import type { Arena } from './party-and-foes.js';
import { ratio } from './ratios.js';

/** A larger horde takes long to play, and the HP that this many cost the party already show any change. */
export const MOST_FOES = 20;
/** A first, rough search takes this part of the runs. */
const ROUGH_SHARE = 1 / 8;

/** Of the whole numbers below `length`, the first that is past some line, or else `length`. It looks near `guess` first. */
export async function firstPast(
  length: number,
  guess: number,
  isPast: (at: number) => Promise<boolean>,
): Promise<number> {
  let [below, above] = [-1, length];
  for (let at = Math.max(0, Math.min(guess, length - 1)), stride = 1; above - below > 1; stride *= 2) {
    if (await isPast(at)) above = at;
    else below = at;
    const middle = Math.floor((below + above) / 2);
    at = at === above ? Math.max(above - stride, middle) : Math.min(below + stride, middle);
  }
  return above;
}

/** How many of a creature, up to `MOST_FOES`, make the fight that is nearest to even: there a change shows most. */
export async function tellingNumber(
  pool: Simulator,
  { stage }: Arena,
  creature: string,
  runs: number,
): Promise<number> {
  const [party, foes] = sidesOf(stage([[creature, 1]]).encounter).map(({ members }) => headcount(members));
  if (party === 0) throw new InputError('The party has nobody in it.');
  const most = Math.min(MOST_FOES, Math.floor((LIMITS.combatants - party) / foes));
  const winRates = new Map<number, number>();
  const isLostOver = (length: number) => async (at: number) => {
    const tallies = await pool.simulate(stage([[creature, at + 1]]), length, { ledger: false });
    winRates.set(at + 1, ratioValue(ratio(tallies, 'rate', [Sum.Outcomes + Outcome.FirstWins])));
    return (winRates.get(at + 1) ?? 0) <= EVEN;
  };
  const won = await firstPast(
    most,
    await firstPast(most, 0, isLostOver(Math.ceil(runs * ROUGH_SHARE))),
    isLostOver(runs),
  );
  const offEven = (count: number): number => Math.abs((winRates.get(count) ?? Number.POSITIVE_INFINITY) - EVEN);
  return offEven(won) <= offEven(won + 1) ? won : won + 1;
}
