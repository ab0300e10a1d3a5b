import { type Encounter, headcount, sidesOf } from '../../scenario/encounter.js';

/** A fight of up to so many combatants may be played as often as was asked. */
const SMALL_FIGHT = 8;
const FIRST_LOOK = 32;
/** Even a crowd may be played for this part of the runs. */
const LEAST_SHARE = 1 / 16;

/**
 * A book prints how many, and no rates. So a fight is played only while its grade is in doubt, and a crowd less often:
 * it costs the square of its size, and one more or less in it matters little.
 */
export const EFFORT = {
  /** No table runs more. */
  mostFoes: 30,
  runsFor(encounter: Encounter, runs: number): { usual: number; most: number } {
    const size = headcount(sidesOf(encounter).flatMap(({ members }) => members));
    const share = Math.max(LEAST_SHARE, Math.min(1, (SMALL_FIGHT / size) ** 2));
    const usual = Math.min(runs, FIRST_LOOK);
    return { usual, most: Math.max(usual, Math.ceil(runs * share)) };
  },
};
