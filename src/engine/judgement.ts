import { NOBODY, Status } from './combatant.js';
import type { Fight } from './fight.js';
import { hpShare } from './harm.js';
import type { Check, Conditions } from './matchup.js';

/** What `who` would rather be: `Standing`, `Fled` or `Surrendered`. */
export function morale(fight: Fight, who: number): Status {
  const { fleeBelow, surrenderBelow } = fight.combatants[who].tactics;
  const share = hpShare(fight, who);
  if (share < surrenderBelow) return Status.Surrendered;
  return share < fleeBelow ? Status.Fled : Status.Standing;
}

export function conditionsHold(fight: Fight, who: number, conditions: Conditions): boolean {
  const { side } = fight.combatants[who];
  const foes = fight.standing[1 - side];
  const share = hpShare(fight, who);
  if (foes < conditions.foesAtLeast || foes > conditions.foesAtMost) return false;
  if (share >= conditions.hpBelow || share <= conditions.hpAbove) return false;
  let down = 0;
  let lowest = 1;
  for (let ally = fight.sideStart[side]; ally < fight.sideStart[side + 1]; ally++) {
    if (fight.status[ally] === Status.Down) down++;
    if (fight.isOnField(ally)) lowest = Math.min(lowest, hpShare(fight, ally));
  }
  return down >= conditions.alliesDownAtLeast && lowest < conditions.allyHpBelow;
}

/** The standing combatant of `side` who is likeliest to pass; the first listed of equals. */
export function bestAt(fight: Fight, side: number, check: Check, opponent: number): number {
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
