/** The cheap measurements that guide the search for line-ups. None of them is reported. */

import type { Matchup } from '../../scenario/scenario.js';
import { maxFoeCount, QUICK_BUDGET, runsWithin, sideSizes } from '../../search/crowd-budget.js';
import { Sample } from '../../search/sample.js';
import { isStalemate, timesOutTooOftenToPropose } from '../../search/timeouts.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { EMPTY_PLAN, withPlans } from '../../simulate/training/plan.js';
import type { Arena } from '../arena/arena.js';
import type { ScreenedLineUp } from './line-up-search.js';
import type { LineUpCandidate, RatedFoe } from './line-ups.js';
import { pressureOf } from './pressure.js';

const RATING_RUNS = 64;
const MAX_RATING_STEPS = 3;
const SCREENING_RUNS = 256;

/** An expert with an empty plan plays sensibly, which saves the cost of training. */
function playRoughly(simulator: Simulator, { encounter, seed }: Matchup, runs: number): Promise<Tallies> {
  const untrained = { encounter: withPlans(encounter, [EMPTY_PLAN, EMPTY_PLAN]), seed };
  const sample = new Sample(simulator, untrained, { range: 'searching', counters: false });
  return sample.growTo(runsWithin(QUICK_BUDGET, encounter, runs));
}

/** Rates a creature in a group of about the `target` pressure, by fixed-point iteration on its count. */
export async function rateFoe(
  simulator: Simulator,
  { matchupAgainst }: Arena,
  creature: string,
  { target, maxFoes }: { target: number; maxFoes: number },
): Promise<RatedFoe & { stalls: boolean }> {
  const alone = await playRoughly(simulator, matchupAgainst([[creature, 1]]), RATING_RUNS);
  const stalls = isStalemate(alone.timeoutRate);
  const maxCount = stalls ? 1 : maxFoeCount(alone.encounter, maxFoes);
  const pressureAlone = pressureOf(alone);
  const triedCounts = new Set([1]);
  let pressureEach = pressureAlone;
  while (triedCounts.size < MAX_RATING_STEPS) {
    const count = Math.max(1, Math.min(maxCount, Math.round(target / pressureEach)));
    if (triedCounts.has(count)) break;
    triedCounts.add(count);
    pressureEach = pressureOf(await playRoughly(simulator, matchupAgainst([[creature, count]]), RATING_RUNS)) / count;
  }
  return { creature, pressureAlone, pressureEach, combatants: sideSizes(alone.encounter)[1], maxCount, stalls };
}

export async function screenLineUp(
  simulator: Simulator,
  arena: Arena,
  candidate: LineUpCandidate,
): Promise<ScreenedLineUp> {
  const tallies = await playRoughly(simulator, arena.matchupAgainst(candidate.lineUp), SCREENING_RUNS);
  return { candidate, pressure: pressureOf(tallies), timesOutTooOften: timesOutTooOftenToPropose(tallies.timeoutRate) };
}
