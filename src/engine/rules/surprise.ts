import type { Fight } from '../fight.js';
import { type Check, passed } from '../setup/fight-setup.js';
import { NOBODY } from '../state/combatant.js';
import { bestAtCheck } from './best-at-check.js';

/** Costs a surprised side its first turn. `ambusher` is a side that has already won surprise, or `NOBODY`. */
export function resolveSurprise(fight: Fight, ambusher: number): void {
  const { surprise } = fight.setup;
  if (ambusher !== NOBODY) surpriseSide(fight, 1 - ambusher);
  else if (surprise !== null && ambushes(fight, surprise.by, surprise.check)) surpriseSide(fight, 1 - surprise.by);
}

/** The ambushers' best rolls against the watcher who is hardest to fool. */
function ambushes(fight: Fight, side: number, check: Check | null): boolean {
  if (check === null) return true;
  let sneak = NOBODY;
  let watcher = NOBODY;
  let lowestChance = 2;
  for (let who = fight.sideStart[1 - side]; who < fight.sideStart[2 - side]; who++) {
    const best = fight.isStanding(who) ? bestAtCheck(fight, side, check, who) : NOBODY;
    if (best === NOBODY || fight.chanceToPass(best, check, who) >= lowestChance) continue;
    lowestChance = fight.chanceToPass(best, check, who);
    sneak = best;
    watcher = who;
  }
  return sneak !== NOBODY && passed(fight.check(sneak, check, watcher));
}

function surpriseSide(fight: Fight, side: number): void {
  fight.events?.surprised(side);
  for (let who = fight.sideStart[side]; who < fight.sideStart[side + 1]; who++) {
    if (fight.isStanding(who)) fight.lostTurns[who] = 1;
  }
}
