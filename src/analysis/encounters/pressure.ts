/**
 * The *pressure* of a line-up is its strength relative to the party's. It is 1 when the party wins half of the time,
 * and is roughly the sum of its members' pressures. The model is logistic: win rate = 1 / (1 + pressure ^ STEEPNESS).
 * Pressure only guides the search, and is never reported.
 */

import { logit } from 'simple-statistics';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { ratioValue } from '../../stats/block-ratios.js';
import { GRADE_WIN_RATES, type Grade } from '../metrics/grades.js';
import { sideRatio } from '../metrics/ratios.js';

/** With this exponent, 20% more foes take the win rate from 50% to about 25%. */
const STEEPNESS = 6;
/** With fewer wins or losses than this, the win rate says little, so HP lost is used too. */
const MIN_WINS_AND_LOSSES = 2;
const MIN_LOSS_FRACTION = 1e-4;

export const pressureAt = (winRate: number): number => Math.exp(-logit(winRate) / STEEPNESS);

/** Returns the pressure at the middle of a grade. */
export const targetPressure = (grade: Grade): number =>
  pressureAt((GRADE_WIN_RATES[grade].low + GRADE_WIN_RATES[grade].high) / 2);

/** Estimates pressure from each side's losses by Lanchester's square law, which can rank one-sided fights. */
function pressureByLosses(tallies: Tallies, winRate: number): number {
  const [party, foes] = [1 - winRate, winRate].map((beaten, side) => {
    const hpLost = ratioValue(sideRatio(tallies, side, 'hp_lost_share'));
    return 1 - (1 - Math.min(1, Math.max(MIN_LOSS_FRACTION, beaten, hpLost))) ** 2;
  });
  return Math.sqrt(party / foes);
}

export function pressureOf(tallies: Tallies): number {
  const { runs, winRate } = tallies;
  const byWins = pressureAt((winRate * runs + 0.5) / (runs + 1));
  if (Math.min(winRate, 1 - winRate) * runs >= MIN_WINS_AND_LOSSES) return byWins;
  return (winRate > 0.5 ? Math.min : Math.max)(byWins, pressureByLosses(tallies, winRate));
}
