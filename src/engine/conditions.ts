import { Status } from './combatant.js';
import type { Fight } from './fight.js';
import { hpShare } from './harm.js';
import type { Conditions } from './matchup.js';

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
