import { type Encounter, headcount, sidesOf } from '../../scenario/encounter.js';

/** A fight with up to this many combatants may get all the runs that were asked for. */
const FULL_BUDGET_COMBATANTS = 8;
const INITIAL_RUNS = 32;
/** Even the largest crowd may get this fraction of the runs. */
const MIN_RUNS_FRACTION = 1 / 16;

/**
 * A book prints counts and no rates, so a fight is sampled only while its grade is uncertain. A crowd gets fewer runs:
 * its cost grows with the square of its size, and being one foe out matters little.
 */
export const BOOK_BUDGET = {
  /** Nobody runs more foes than this at a gaming table. */
  mostFoes: 30,
  runsFor(encounter: Encounter, runs: number): { initial: number; max: number } {
    const size = headcount(sidesOf(encounter).flatMap(({ members }) => members));
    const fraction = Math.max(MIN_RUNS_FRACTION, Math.min(1, (FULL_BUDGET_COMBATANTS / size) ** 2));
    const initial = Math.min(runs, INITIAL_RUNS);
    return { initial, max: Math.max(initial, Math.ceil(runs * fraction)) };
  },
};
