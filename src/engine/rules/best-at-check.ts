import type { Fight } from '../fight.js';
import type { Check } from '../setup/fight-setup.js';
import { NOBODY } from '../state/combatant.js';

/** The standing combatant of `side` who is likeliest to pass; the first listed of equals. */
export function bestAtCheck(fight: Fight, side: number, check: Check, opponent: number): number {
  let best = NOBODY;
  let bestChance = -1;
  for (let who = fight.sideStart[side]; who < fight.sideStart[side + 1]; who++) {
    const chance = fight.isStanding(who) ? fight.chanceToPass(who, check, opponent) : -1;
    if (chance <= bestChance) continue;
    best = who;
    bestChance = chance;
  }
  return best;
}
