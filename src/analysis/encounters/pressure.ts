/**
 * The *pressure* of a line-up is its strength relative to the party's. It is 1 when the party wins half of the time,
 * and is roughly the sum of its members' pressures. The model is logistic: win rate = 1 / (1 + pressure ^ STEEPNESS).
 * Pressure only guides the search, and is never reported.
 */

import { logit } from 'simple-statistics';
import type { Matchup } from '../../scenario/scenario.js';
import { QUICK_BUDGET, runsWithin } from '../../search/crowd-budget.js';
import { Sample } from '../../search/sample.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { EMPTY_PLAN, withPlans } from '../../simulate/training/plan.js';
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

/**
 * Estimates pressure by Lanchester's square law, which can rank one-sided fights. The law says that the fighting
 * strength that a side loses, 1 - (the fraction of it that is left)², is proportional to the other's size squared.
 */
function pressureByLosses(tallies: Tallies): number {
  const strengthLost = (side: number, defeatRate: number): number => {
    const hpLost = ratioValue(sideRatio(tallies, side, 'hp_lost_share'));
    return 1 - (1 - Math.min(1, Math.max(MIN_LOSS_FRACTION, defeatRate, hpLost))) ** 2;
  };
  return Math.sqrt(strengthLost(0, 1 - tallies.winRate) / strengthLost(1, tallies.winRate));
}

export function pressureOf(tallies: Tallies): number {
  const { runs, winRate } = tallies;
  // Half a win and half a loss are added, so that the pressure is never 0 or infinite.
  const byWins = pressureAt((winRate * runs + 0.5) / (runs + 1));
  if (Math.min(winRate, 1 - winRate) * runs >= MIN_WINS_AND_LOSSES) return byWins;
  const byLosses = pressureByLosses(tallies);
  return winRate > 0.5 ? Math.min(byWins, byLosses) : Math.max(byWins, byLosses);
}

/** Measures pressure cheaply. Experts get an empty plan, so they play sensibly and need no training. */
export async function measureRoughly(simulator: Simulator, { encounter, seed }: Matchup, runs: number) {
  const untrained = { encounter: withPlans(encounter, [EMPTY_PLAN, EMPTY_PLAN]), seed };
  const sample = new Sample(simulator, untrained, { range: 'searching', counters: false });
  const tallies = await sample.growTo(runsWithin(QUICK_BUDGET, encounter, runs));
  return { pressure: pressureOf(tallies), timeoutRate: tallies.timeoutRate };
}
