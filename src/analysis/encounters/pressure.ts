/**
 * The *pressure* of a line-up is its strength relative to the party's. It is 1 when the fight goes badly half of the time,
 * and is roughly the sum of its members' pressures. The model is logistic: danger = 1 / (1 + pressure ^ -STEEPNESS).
 * Pressure only guides the search, and is never reported.
 */

import { logit } from 'simple-statistics';
import { middleOf } from '../../scenario/grade-scale.js';
import type { Matchup } from '../../scenario/scenario.js';
import { QUICK_BUDGET, runsWithin } from '../../search/crowd-budget.js';
import { Sample } from '../../search/sample.js';
import { geometricSchedule, sampleUntil } from '../../search/sequential.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { EMPTY_PLAN, withPlans } from '../../simulate/training/plan.js';
import { ratioValue } from '../../stats/block-ratios.js';
import { sideRatio } from '../metrics/ratios.js';
import type { LineUpGoal } from './goal.js';

/** With this exponent, 20% more foes take the danger from 50% to about 75%. */
const STEEPNESS = 6;
/** With fewer good or bad results than this, the danger says little, so HP lost is used too. */
const MIN_OF_EACH_RESULT = 2;
const MIN_LOSS_FRACTION = 1e-4;
const FIRST_RUNS = 64;
/** A measurement stops at its first look if it is this far from the target, in log pressure. */
const FAR_DISTANCE = 0.3;

export const pressureAt = (danger: number): number => Math.exp(logit(danger) / STEEPNESS);

export const targetPressure = (goal: LineUpGoal): number => pressureAt(middleOf(goal));

export const distanceFromTarget = (pressure: number, goal: LineUpGoal): number =>
  Math.abs(Math.log(pressure / targetPressure(goal)));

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

export function pressureOf(tallies: Tallies, goal: LineUpGoal): number {
  const { runs } = tallies;
  const danger = goal.dangerOf(tallies);
  // Half a good result and half a bad one are added, so that the pressure is never 0 or infinite.
  const byDanger = pressureAt((danger * runs + 0.5) / (runs + 1));
  if (Math.min(danger, 1 - danger) * runs >= MIN_OF_EACH_RESULT) return byDanger;
  const byLosses = pressureByLosses(tallies);
  return danger < 0.5 ? Math.min(byDanger, byLosses) : Math.max(byDanger, byLosses);
}

/** Measures pressure cheaply, on at most `runs` fights. Experts get an empty plan, so they need no training. */
export function measureRoughly(simulator: Simulator, matchup: Matchup, goal: LineUpGoal, runs: number) {
  const { encounter, seed } = matchup;
  const untrained = { encounter: withPlans(encounter, [EMPTY_PLAN, EMPTY_PLAN]), seed };
  const sample = new Sample(simulator, untrained, { range: 'searching', counters: false });
  async function measure(total: number) {
    const tallies = await sample.growTo(total);
    return { pressure: pressureOf(tallies, goal), timeoutRate: tallies.timeoutRate };
  }
  const schedule = geometricSchedule(FIRST_RUNS, runsWithin(QUICK_BUDGET, encounter, Math.min(runs, matchup.runs)), 4);
  return sampleUntil(schedule, measure, ({ pressure }) => distanceFromTarget(pressure, goal) > FAR_DISTANCE);
}
