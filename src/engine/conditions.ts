import { Status } from './combatant.js';
import { type Condition, Test } from './condition.js';
import type { Fight } from './fight.js';
import { hpShare } from './harm.js';

export function conditionsHold(fight: Fight, who: number, condition: Condition | null): boolean {
  const { side } = fight.combatants[who];
  const allies = [...fight.combatants.keys()].slice(fight.sideStart[side], fight.sideStart[side + 1]);
  return (condition?.parts ?? []).every(({ test, value }) => {
    if (test === Test.FoesAtLeast) return fight.standing[1 - side] >= value;
    if (test === Test.FoesAtMost) return fight.standing[1 - side] <= value;
    if (test === Test.HpBelow) return hpShare(fight, who) < value;
    if (test === Test.HpAbove) return hpShare(fight, who) > value;
    if (test === Test.AllyHpBelow) return allies.some((ally) => fight.isOnField(ally) && hpShare(fight, ally) < value);
    return allies.filter((ally) => fight.status[ally] === Status.Down).length >= value;
  });
}
