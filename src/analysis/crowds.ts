import { type Encounter, headcount, sidesOf } from '../scenario/encounter.js';

/** A fight of up to so many combatants is played as often as was asked. */
const SMALL_FIGHT = 24;
const FEWEST_RUNS = 32;

/**
 * How often a crowded fight is played, for about the cost of so many `runs` of a small one. Its cost grows with the
 * crowd, and with its square where each acts on all, as when they burst: `most` allows for the one, `least` for the other.
 */
export function runsForCrowd(encounter: Encounter, runs: number): { least: number; most: number } {
  const share = Math.min(1, SMALL_FIGHT / headcount(sidesOf(encounter).flatMap(({ members }) => members)));
  const part = (of: number): number => Math.min(runs, Math.max(FEWEST_RUNS, Math.ceil(runs * of)));
  return { least: part(share ** 2), most: part(share) };
}
