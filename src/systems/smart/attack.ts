import { D6 } from '../../dice/roll.js';
import { hurt } from '../../engine/harm.js';
import { Count } from '../../engine/ledger.js';
import { atLeastZero } from '../../engine/whole-numbers.js';
import type { SmartFight } from './fight.js';

const armourOf = (fight: SmartFight, who: number): number => atLeastZero(fight.armour[who]);

export const lessArmour = (fight: SmartFight, target: number, points: number): number =>
  1 + atLeastZero(points - armourOf(fight, target) - 1);

export const blowsOf = (fight: SmartFight, who: number): number => Math.max(1, fight.attacks[who]);

const hitsOn = (fight: SmartFight, who: number): number => fight.skill[who] + fight.bonus[who];

export function blow(fight: SmartFight, who: number, target: number): void {
  const { ledger } = fight;
  const { row, skillCell } = fight.combatants[who];
  const skill = hitsOn(fight, who);
  const roll = fight.dice.roll(D6);
  ledger[row + Count.Attacks]++;
  ledger[skillCell]++;
  fight.events?.struck(who, target, skill, roll);
  if (roll > skill) return;
  ledger[row + Count.Hits]++;
  land(fight, who, target, roll);
}

/** What is left after a victim's ARMOUR and RESILIENCE goes on to another; otherwise the whole blow lands. */
function land(fight: SmartFight, who: number, first: number, roll: number): void {
  let victim = first;
  let points = roll;
  for (;;) {
    const carried = fight.combatants[who].carriesOver ? carriedPast(fight, who, victim, points) : 0;
    fight.events?.landed(victim, points, armourOf(fight, victim), carried);
    fight.hooks?.hit(who, victim, 0);
    hurt(fight, who, victim, lessArmour(fight, victim, points - carried));
    if (carried === 0) return;
    victim = fight.player.nextTarget(who);
    points = carried;
  }
}

function carriedPast(fight: SmartFight, who: number, victim: number, points: number): number {
  const surplus = points - armourOf(fight, victim) - atLeastZero(fight.damageReduction[victim]) - fight.hp[victim];
  if (surplus < 1 || !fight.isStanding(victim)) return 0;
  const { side } = fight.combatants[victim];
  return side !== fight.combatants[who].side && fight.standing[side] > 1 ? surplus : 0;
}

export function expectedBlow(fight: SmartFight, who: number, target: number): number {
  const reduction = Math.max(0, fight.damageReduction[target]);
  let sum = 0;
  for (let roll = Math.min(D6.max, hitsOn(fight, who)); roll >= 1; roll--) {
    sum += Math.max(0, lessArmour(fight, target, roll) - reduction);
  }
  return sum / D6.sides;
}

/** The mean damage of a blow that hits. */
export function meanHit(fight: SmartFight, who: number, target: number): number {
  const chance = D6.probabilityAtMost(hitsOn(fight, who));
  return chance === 0 ? 0 : expectedBlow(fight, who, target) / chance;
}
