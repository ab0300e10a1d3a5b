import { NOBODY, Status } from './combatant.js';
import type { Fight } from './fight.js';
import { Count } from './ledger.js';
import { atLeastZero } from './whole-numbers.js';

/** Deals damage, less the target's damage reduction. `source` may be `NOBODY`. Returns what got through. */
export function hurt(fight: Fight, source: number, target: number, amount: number): number {
  const reduction = fight.damageReduction[target];
  return wound(fight, source, target, amount, reduction > 0 ? Math.min(reduction, amount) : 0);
}

/** Deals `amount` less the `stopped` part of it. */
export function wound(fight: Fight, source: number, target: number, amount: number, stopped: number): number {
  const victim = fight.combatants[target];
  const damage = amount - stopped;
  const before = fight.hp[target];
  const after = before - damage;
  const { ledger } = fight;
  if (source === NOBODY || source === target) ledger[victim.row + Count.Mishaps] += damage;
  else {
    const dealer = fight.combatants[source];
    ledger[dealer.row + Count.Dealt] += damage;
    ledger[victim.row + Count.Taken] += damage;
    ledger[dealer.row + Count.Overkill] += atLeastZero(damage - atLeastZero(before));
    if (dealer.side !== victim.side) fight.damageDealt[dealer.side] += damage;
  }
  fight.hp[target] = after;
  if (after <= 0) fall(fight, target, before);
  else if (damage > 0) fight.weakest[victim.side].weakened(target, after);
  fight.events?.hurt(target, damage, stopped, before, fight.status[target]);
  fight.hooks?.wasHurt(target, before > 0 ? Status.Standing : Status.Down);
  return damage;
}

function fall(fight: Fight, who: number, hpBefore: number): void {
  const { row, diesAt } = fight.combatants[who];
  if (hpBefore > 0) {
    stopStanding(fight, who);
    fight.ledger[row + Count.Falls]++;
    if (hpBefore === fight.maxHp(who) && fight.wasDown[who] === 0) fight.ledger[row + Count.FallsToOneBlow]++;
    fight.wasDown[who] = 1;
  }
  const margin = atLeastZero(fight.hp[who] - diesAt);
  fight.status[who] = margin === 0 ? Status.Dead : Status.Down;
  // The dead are all alike, which lets the exact solver merge them.
  fight.hp[who] = diesAt + margin;
}

function stopStanding(fight: Fight, who: number): void {
  const { side, mainstay } = fight.combatants[who];
  fight.standing[side]--;
  fight.mainstays[side] -= mainstay;
  fight.weakest[side].removed(who);
}

/** Kills outright, whatever the HP and the damage reduction. */
export function kill(fight: Fight, who: number): void {
  wound(fight, NOBODY, who, fight.hp[who] - fight.combatants[who].diesAt, 0);
}

/** Heals up to full HP, and raises the fallen who pass 0. Returns the HP restored. */
export function heal(fight: Fight, who: number, amount: number): number {
  const { side, mainstay, row } = fight.combatants[who];
  const before = fight.hp[who];
  const restored = Math.min(amount, fight.maxHp(who) - before);
  if (restored <= 0 || !fight.isOnField(who)) return 0;
  fight.hp[who] = before + restored;
  fight.ledger[row + Count.Healed] += restored;
  if (before <= 0 && before + restored > 0) {
    fight.status[who] = Status.Standing;
    fight.standing[side]++;
    fight.mainstays[side] += mainstay;
  }
  fight.weakest[side].forget();
  fight.events?.healed(who, restored, before);
  return restored;
}

export function leave(fight: Fight, who: number, how: Status.Fled | Status.Surrendered): void {
  stopStanding(fight, who);
  fight.status[who] = how;
  fight.events?.left(who, how);
}

export const hpShare = (fight: Fight, who: number): number => fight.hp[who] / Math.max(1, fight.maxHp(who));
