import type { FightCore } from '../fight-core.js';
import type { Ruleset } from '../ruleset.js';
import { type Check, passed } from '../setup/fight-setup.js';
import { NOBODY } from '../state/combatant.js';
import type { FightState } from '../state/fight-state.js';
import { bestAtCheck } from './best-at-check.js';

/** Makes a surprised side lose its first turn. `ambusher` is a side that has already won surprise, or `NOBODY`. */
export function resolveSurprise(fight: FightCore, ruleset: Ruleset, ambusher: number): void {
  const { surprise } = fight.state.setup;
  if (ambusher !== NOBODY) surpriseSide(fight, 1 - ambusher);
  else if (surprise !== null && ambushes(fight.state, ruleset, surprise.by, surprise.check))
    surpriseSide(fight, 1 - surprise.by);
}

/** Returns true if the ambush succeeds. The side's best member rolls against the watcher who is hardest to fool. */
function ambushes(state: FightState, ruleset: Ruleset, side: number, check: Check | null): boolean {
  if (check === null) return true;
  let roller = NOBODY;
  let watcher = NOBODY;
  let lowestChance = Number.POSITIVE_INFINITY;
  for (let who = state.sideStart[1 - side]; who < state.sideEnd[1 - side]; who++) {
    const best = state.isStanding(who) ? bestAtCheck(state, ruleset, side, check, who) : NOBODY;
    if (best === NOBODY || ruleset.chanceToPass(best, check, who) >= lowestChance) continue;
    lowestChance = ruleset.chanceToPass(best, check, who);
    roller = best;
    watcher = who;
  }
  return roller !== NOBODY && passed(ruleset.check(roller, check, watcher));
}

function surpriseSide(fight: FightCore, side: number): void {
  const { state } = fight;
  fight.events?.surprised(side);
  for (let who = state.sideStart[side]; who < state.sideEnd[side]; who++) {
    if (state.isStanding(who)) state.lostTurns[who] = 1;
  }
}
