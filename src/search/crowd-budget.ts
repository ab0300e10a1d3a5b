/**
 * Limits what a search spends on crowded fights, taking a fight's cost as the square of its number of combatants. The
 * budget depends on the line-up and never on the clock, so results are reproducible.
 */

import { type Encounter, headcount, regularMembers, sidesOf } from '../scenario/encounter.js';
import { LIMITS } from '../schema/limits.js';

export interface CrowdBudget {
  /** A fight with up to this many combatants gets all the runs that were asked for. */
  fullSize: number;
  /** Even the largest crowd gets at least `minRuns` of the runs, and at least `minFraction` of them. */
  minRuns: number;
  minFraction?: number;
  /** If true, reserves that may be summoned do not count as combatants. */
  ignoresSummons?: boolean;
}

/** The budget for a first estimate. */
export const QUICK_BUDGET: CrowdBudget = { fullSize: 24, minRuns: 32 };
/** The budget for a result that matters or is still in doubt. It gives a crowd four times the runs of the quick one. */
export const THOROUGH_BUDGET: CrowdBudget = { fullSize: 48, minRuns: 128 };

/** Returns the number of combatants on each side, including all that may be summoned. */
export const sideSizes = (encounter: Encounter): number[] =>
  sidesOf(encounter).map(({ members }) => headcount(members));

/** Returns how many of `runs` this fight gets. */
export function runsWithin(budget: CrowdBudget, encounter: Encounter, runs: number): number {
  const { fullSize, minRuns, minFraction = 0, ignoresSummons } = budget;
  const size = headcount(sidesOf(encounter).flatMap((side) => (ignoresSummons ? regularMembers(side) : side.members)));
  const fraction = Math.max(minFraction, (fullSize / size) ** 2);
  return Math.min(runs, Math.max(minRuns, Math.ceil(runs * fraction)));
}

/** Returns how many combatants the party's foes may have in all. */
export const roomForFoes = (encounter: Encounter): number => LIMITS.combatants - sideSizes(encounter)[0];

/** Returns how many copies of a creature fit in a fight, up to `limit`. `single` is the fight against one copy. */
export const maxFoeCount = (single: Encounter, limit: number): number =>
  Math.max(1, Math.min(limit, Math.floor(roomForFoes(single) / sideSizes(single)[1])));
