import type { Fight } from '../fight.js';
import type { Tags } from '../setup/fight-setup.js';
import { NOBODY, Status } from '../state/combatant.js';
import { Counter } from '../state/counters.js';
import { Forbid } from '../state/forbid.js';
import { NO_TAGS } from './defences.js';
import { atLeastZero } from './integers.js';

/** What the target's defences leave of damage that has these tags. If they turn it into healing, that is done. */
export function applyDefences(fight: Fight, target: number, amount: number, tags: Tags): number {
  if (!fight.hasDefences) return amount;
  const left = fight.defenceAgainst(target, tags).applyTo(amount);
  if (left !== amount) fight.events?.defended(target, amount, left);
  if (left < 0) heal(fight, target, -left);
  return atLeastZero(left);
}

/** Deals damage, less the target's damage reduction. `source` may be `NOBODY`. Returns what got through. */
export function dealDamage(fight: Fight, source: number, target: number, amount: number, tags = NO_TAGS): number {
  const reduction = fight.damageReduction[target];
  return applyDamage(fight, source, target, amount, reduction > 0 ? Math.min(reduction, amount) : 0, tags);
}

/** Deals `amount` less the `stopped` part of it. One who would fall may react first. */
export function applyDamage(
  fight: Fight,
  source: number,
  target: number,
  amount: number,
  stopped: number,
  tags = NO_TAGS,
): number {
  const { hp, hitHooks } = fight;
  let damage = amount - stopped;
  if (damage < hp[target]) return loseHp(fight, source, target, damage, stopped, tags, false);
  if (hitHooks !== null && hp[target] > 0) {
    if (hitHooks.staysStanding(target, source, damage, tags)) damage = Math.min(damage, atLeastZero(hp[target] - 1));
    if (!fight.isOnField(target)) return 0;
  }
  const isSpared = damage === 0 || tags.includes('nonlethal');
  return loseHp(
    fight,
    source,
    target,
    isSpared ? Math.min(damage, atLeastZero(hp[target])) : damage,
    stopped,
    tags,
    isSpared,
  );
}

/** These two go past defences, damage reduction and reactions, and return the HP that are lost. */
export const knockOut = (fight: Fight, source: number, who: number): number =>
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
  isSpared: boolean,
): number {
  const victim = fight.combatants[target];
  const before = fight.hp[target];
  const after = before - damage;
  const { counters } = fight;
  if (source === NOBODY || source === target) counters[victim.counterRow + Counter.OtherDamage] += damage;
  else {
    const dealer = fight.combatants[source];
    counters[dealer.counterRow + Counter.Dealt] += damage;
    counters[victim.counterRow + Counter.Taken] += damage;
    counters[dealer.counterRow + Counter.Overkill] += atLeastZero(damage - atLeastZero(before));
    if (dealer.side !== victim.side) fight.damageDealt[dealer.side] += damage;
  }
  fight.hp[target] = after;
  if (after <= 0) fall(fight, target, before, isSpared);
  else if (damage > 0) fight.weakest[victim.side].weakened(target, after);
  fight.events?.hurt(target, damage, stopped, before, fight.status[target]);
  fight.hitHooks?.wasHurt(target, before > 0 ? Status.Standing : Status.Down, source, damage, tags);
  return damage;
}

function fall(fight: Fight, who: number, hpBefore: number, isSpared: boolean): void {
  const { counterRow, diesAt } = fight.combatants[who];
  if (hpBefore > 0) {
    stopStanding(fight, who);
    fight.counters[counterRow + Counter.Falls]++;
    if (hpBefore === fight.maxHp(who) && fight.wasDown[who] === 0) fight.counters[counterRow + Counter.FallsToOneHit]++;
    fight.wasDown[who] = 1;
  }
  const margin = atLeastZero(fight.hp[who] - diesAt);
  fight.status[who] = margin === 0 && !isSpared ? Status.Dead : Status.Down;
  // The dead are all alike, which lets the exact solver merge them.
  fight.hp[who] = diesAt + margin;
}

function stopStanding(fight: Fight, who: number): void {
  const { side, essential } = fight.combatants[who];
  fight.standing[side]--;
  fight.essentialAlive[side] -= essential;
  fight.weakest[side].removed(who);
}

/** Heals up to full HP, and raises the fallen who pass 0. Returns the HP restored. */
export function heal(fight: Fight, who: number, amount: number): number {
  const { side, essential, counterRow } = fight.combatants[who];
  const before = fight.hp[who];
  const restored = Math.min(amount, fight.maxHp(who) - before);
  if (restored <= 0 || !fight.isOnField(who) || fight.forbidden[who] & Forbid.Healing) return 0;
  fight.hp[who] = before + restored;
  fight.counters[counterRow + Counter.Healed] += restored;
  if (before <= 0 && before + restored > 0) {
    fight.status[who] = Status.Standing;
    fight.standing[side]++;
    fight.essentialAlive[side] += essential;
  }
  fight.weakest[side].invalidate();
  fight.events?.healed(who, restored, before);
  return restored;
}

export function leaveFight(fight: Fight, who: number, how: Status.Fled | Status.Surrendered): void {
  stopStanding(fight, who);
  fight.status[who] = how;
  fight.events?.leftFight(who, how);
}

export const hpFraction = (fight: Fight, who: number): number => fight.hp[who] / Math.max(1, fight.maxHp(who));
