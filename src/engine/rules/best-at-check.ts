import type { Ruleset } from '../ruleset.js';
import type { Check } from '../setup/fight-setup.js';
import { NOBODY } from '../state/combatant.js';
import type { FightState } from '../state/fight-state.js';

/** Returns the standing combatant of `side` who is likeliest to pass a check (the first, in a tie), or `NOBODY`. */
export function bestAtCheck(state: FightState, ruleset: Ruleset, side: number, check: Check, opponent: number): number {
  let best = NOBODY;
  let bestChance = -1;
  for (let who = state.sideStart[side]; who < state.sideEnd[side]; who++) {
    const chance = state.isStanding(who) ? ruleset.chanceToPass(who, check, opponent) : -1;
    if (chance <= bestChance) continue;
    best = who;
    bestChance = chance;
  }
  return best;
}
