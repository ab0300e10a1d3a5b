import { type Encounter, headcount, sidesOf } from '../../scenario/encounter.js';
import { LIMITS } from '../../schema/fields.js';

/**
 * Limits what a search spends on crowded fights, taking a fight's cost as the square of its number of combatants. The
 * budget depends on the line-up and never on the clock, so results are reproducible.
 */

/** A fight with up to this many combatants gets all the runs that were asked for. */
const FULL_BUDGET_COMBATANTS = 24;
const MIN_RUNS = 32;
/** A fight whose grade is still uncertain may get this many times its initial runs. */
const MAX_RUNS_FACTOR = 4;

/** Returns how many of a creature fit within the combatant limit, given the party's encounter with one of it. */
export function maxFoeCount(single: Encounter): number {
  const [party, { members }] = sidesOf(single);
  const room = (LIMITS.combatants - headcount(party.members)) / headcount(members);
  return Math.max(1, Math.floor(room));
}

/** Returns the runs that cost about as much as `runs` small fights (`initial`), and the most to allow (`max`). */
export function crowdBudget(encounter: Encounter, runs: number): { initial: number; max: number } {
  const members = sidesOf(encounter).flatMap((side) => side.members);
  const fraction = (FULL_BUDGET_COMBATANTS / headcount(members)) ** 2;
  const initial = Math.min(runs, Math.max(MIN_RUNS, Math.ceil(runs * fraction)));
  return { initial, max: Math.min(runs, MAX_RUNS_FACTOR * initial) };
}
