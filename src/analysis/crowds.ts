import { type Encounter, headcount, sidesOf } from '../scenario/encounter.js';
import { LIMITS } from '../schema/fields.js';

/** What a search can afford of a crowded fight. It goes by the line-up and never by the clock, so that it repeats. */

/** A fight of up to so many combatants is played as often as was asked. */
const SMALL_FIGHT = 24;
const FEWEST_RUNS = 32;
/** A fight whose grade is in doubt is given up to so many times its share. */
const IN_DOUBT = 4;

/** The most of a creature that a search may try, given the party's fight against one. */
export function mostOfCreature(single: Encounter): number {
  const [party, { members }] = sidesOf(single);
  const room = (LIMITS.combatants - headcount(party.members)) / headcount(members);
  return Math.max(1, Math.floor(room));
}

/** How often to play a fight for about the cost of so many `runs` of a small one, and how often at most. */
export function runsForCrowd(encounter: Encounter, runs: number): { usual: number; most: number } {
  const members = sidesOf(encounter).flatMap((side) => side.members);
  const share = (SMALL_FIGHT / headcount(members)) ** 2;
  const usual = Math.min(runs, Math.max(FEWEST_RUNS, Math.ceil(runs * share)));
  return { usual, most: Math.min(runs, IN_DOUBT * usual) };
}
