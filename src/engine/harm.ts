import { NOBODY, Status } from './combatant.js';
import { NO_TAGS } from './defences.js';
import type { Fight } from './fight.js';
import { Forbid } from './forbid.js';
import { Count } from './ledger.js';
import type { Tags } from './matchup.js';
import { atLeastZero } from './whole-numbers.js';

/** What the target's defences leave of damage that has these tags. If they turn it into healing, that is done. */
export function defended(fight: Fight, target: number, amount: number, tags: Tags): number {
  if (!fight.hasDefences) return amount;
  const left = fight.guardAgainst(target, tags).applyTo(amount);
  if (left !== amount) fight.events?.defended(target, amount, left);
  if (left < 0) heal(fight, target, -left);
  return atLeastZero(left);
}

/** Deals damage, less the target's damage reduction. `source` may be `NOBODY`. Returns what got through. */
export function hurt(fight: Fight, source: number, target: number, amount: number, tags = NO_TAGS): number {
  const reduction = fight.damageReduction[target];
  return wound(fight, source, target, amount, reduction > 0 ? Math.min(reduction, amount) : 0, tags);
}

/** Deals `amount` less the `stopped` part of it. One who would fall may react first. */
export function wound(
  fight: Fight,
  source: number,
  target: number,
  amount: number,
  stopped: number,
  tags = NO_TAGS,
): number {
  const { hp, blowHooks } = fight;
  let damage = amount - stopped;
  if (damage < hp[target]) return loseHp(fight, source, target, damage, stopped, tags, false);
  if (blowHooks !== null && hp[target] > 0) {
    if (blowHooks.staysStanding(target, source, damage, tags)) damage = Math.min(damage, atLeastZero(hp[target] - 1));
    if (!fight.isOnField(target)) return 0;
  }
  const spares = damage === 0 || tags.includes('nonlethal');
  return loseHp(
    fight,
    source,
    target,
    spares ? Math.min(damage, atLeastZero(hp[target])) : damage,
    stopped,
    tags,
    spares,
  );
}

/** These two go past defences, damage reduction and reactions, and return the HP that are lost. */
export const takeOut = (fight: Fight, source: number, who: number): number =>
  fight.isStanding(who) ? loseHp(fight, source, who, fight.hp[who], 0, NO_TAGS, true) : 0;

export const kill = (fight: Fight, who: number, source = NOBODY): number =>
  loseHp(fight, source, who, fight.hp[who] - fight.combatants[who].diesAt, 0, NO_TAGS, false);

/** One who is spared lives, even at the HP at which it would die. */
function loseHp(
  fight: Fight,
  source: number,
  target: number,
  damage: number,
  stopped: number,
  tags: Tags,
  spares: boolean,
): number {
  const victim = fight.combatants[target];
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
  if (after <= 0) fall(fight, target, before, spares);
  else if (damage > 0) fight.weakest[victim.side].weakened(target, after);
  fight.events?.hurt(target, damage, stopped, before, fight.status[target]);
  fight.blowHooks?.wasHurt(target, before > 0 ? Status.Standing : Status.Down, source, damage, tags);
  return damage;
}

function fall(fight: Fight, who: number, hpBefore: number, spares: boolean): void {
  const { row, diesAt } = fight.combatants[who];
  if (hpBefore > 0) {
    stopStanding(fight, who);
    fight.ledger[row + Count.Falls]++;
    if (hpBefore === fight.maxHp(who) && fight.wasDown[who] === 0) fight.ledger[row + Count.FallsToOneBlow]++;
    fight.wasDown[who] = 1;
  }
  const margin = atLeastZero(fight.hp[who] - diesAt);
  fight.status[who] = margin === 0 && !spares ? Status.Dead : Status.Down;
  // The dead are all alike, which lets the exact solver merge them.
  fight.hp[who] = diesAt + margin;
}

function stopStanding(fight: Fight, who: number): void {
  const { side, mainstay } = fight.combatants[who];
  fight.standing[side]--;
  fight.mainstays[side] -= mainstay;
  fight.weakest[side].removed(who);
}

/** Heals up to full HP, and raises the fallen who pass 0. Returns the HP restored. */
export function heal(fight: Fight, who: number, amount: number): number {
  const { side, mainstay, row } = fight.combatants[who];
  const before = fight.hp[who];
  const restored = Math.min(amount, fight.maxHp(who) - before);
  if (restored <= 0 || !fight.isOnField(who) || fight.forbidden[who] & Forbid.Healing) return 0;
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
