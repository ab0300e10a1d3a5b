import { logit } from 'simple-statistics';
import { SideSum, sideSums } from '../../simulate/sums.js';
import type { Tallies } from '../../simulate/tallies.js';
import { ratioValue } from '../../stats/blocks.js';
import { ratio, winRateOf } from '../ratios.js';

/**
 * The *pressure* of a line-up is its strength over the party's: 1 in a fight that is won half of the time, and roughly
 * the sum of its members'. It only says what is worth playing, and is never reported.
 */

/** A fifth more foes take a win rate from about 50% to 25%. */
const STEEPNESS = 6;
/** With fewer wins or losses than this, the win rate tells little. */
const FEWEST_OF_EACH = 2;
const LEAST_LOSS = 1e-4;

export const pressureAt = (winRate: number): number => Math.exp(-logit(winRate) / STEEPNESS);

/** By Lanchester's square law, which still tells one walkover from another. */
function pressureByLosses(tallies: Tallies, winRate: number): number {
  const [party, foes] = [1 - winRate, winRate].map((beaten, side) => {
    const at = sideSums(side);
    const hpLost = ratioValue(ratio(tallies, 'share', [at + SideSum.HpLost], [at + SideSum.HpAtStart]));
    return 1 - (1 - Math.min(1, Math.max(LEAST_LOSS, beaten, hpLost))) ** 2;
  });
  return Math.sqrt(party / foes);
}

export function pressureOf(tallies: Tallies): number {
  const { runs } = tallies;
  const winRate = winRateOf(tallies);
  const byWins = pressureAt((winRate * runs + 0.5) / (runs + 1));
  if (Math.min(winRate, 1 - winRate) * runs >= FEWEST_OF_EACH) return byWins;
  return (winRate > 0.5 ? Math.min : Math.max)(byWins, pressureByLosses(tallies, winRate));
}
