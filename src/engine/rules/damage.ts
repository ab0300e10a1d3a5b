/** Damage, healing, falling and death, which work alike in every system. */

import { OUTRIGHT } from '../events.js';
import type { FightCore } from '../fight-core.js';
import type { Tags } from '../setup/fight-setup.js';
import { NOBODY, Status } from '../state/combatant.js';
import { Counter } from '../state/counters.js';
import type { FightState } from '../state/fight-state.js';
import { Forbid } from '../state/forbid.js';
import { NO_TAGS } from './defences.js';
import { atLeastZero } from './integers.js';

/** Returns what the target's defences leave of damage with these tags. If they turn it into healing, it is healed. */
export function applyDefences(fight: FightCore, target: number, amount: number, tags: Tags): number {
  return fight.hasDefences ? defend(fight, target, amount, tags) : amount;
}

function defend(fight: FightCore, target: number, amount: number, tags: Tags): number {
  const left = fight.defenceAgainst(target, tags).applyTo(amount);
  if (left !== amount) fight.events?.defended(target, amount, left);
  if (left < 0) heal(fight, target, -left);
  return atLeastZero(left);
}

/** Deals damage, less the target's damage reduction. `source` may be `NOBODY`. Returns HP lost, with overkill. */
export function dealDamage(fight: FightCore, source: number, target: number, amount: number, tags = NO_TAGS): number {
  const { hp, damageReduction } = fight.state;
  const stopped = damageReduction[target] > 0 ? Math.min(fight.state.reductionAgainst(target, tags), amount) : 0;
  const damage = amount - stopped;
  if (damage < hp[target]) return loseHp(fight, source, target, damage, stopped, tags, false);
  return dealFellingDamage(fight, source, target, damage, stopped, tags);
}

/** Deals damage that damage reduction does not apply to. Returns the HP lost, with overkill. */
export const dealUnreducedDamage = (fight: FightCore, source: number, target: number, damage: number, tags: Tags) =>
  damage < fight.state.hp[target]
    ? loseHp(fight, source, target, damage, 0, tags, false)
    : dealFellingDamage(fight, source, target, damage, 0, tags);

/** Deals damage that would leave the target with no HP. It may react first, and nonlethal damage spares its life. */
function dealFellingDamage(
  fight: FightCore,
  source: number,
  target: number,
  amount: number,
  stopped: number,
  tags: Tags,
) {
  const { state, hitHooks } = fight;
  const { hp } = state;
  const staysStanding = hitHooks !== null && hp[target] > 0 && hitHooks.staysStanding(target, source, amount, tags);
  let damage = staysStanding ? Math.min(amount, atLeastZero(hp[target] - 1)) : amount;
  const isSpared = damage === 0 || tags.includes('nonlethal');
  if (isSpared) damage = Math.min(damage, atLeastZero(hp[target]));
  // A reaction may have killed the target, or taken it out of the fight.
  const isGone = hitHooks !== null && !state.isOnField(target);
  const lost = isGone ? 0 : loseHp(fight, source, target, damage, stopped, tags, isSpared);
  if (staysStanding) hitHooks.hasStayedStanding(target);
  return lost;
}

/** `knockOut` and `kill` bypass defences, damage reduction and reactions. They return the HP lost. */
export const knockOut = (fight: FightCore, source: number, who: number): number =>
  fight.state.isStanding(who) ? loseHp(fight, source, who, fight.state.hp[who], OUTRIGHT, NO_TAGS, true) : 0;

export const kill = (fight: FightCore, source: number, who: number): number =>
  loseHp(fight, source, who, fight.state.hp[who] - fight.state.combatants[who].diesAt, OUTRIGHT, NO_TAGS, false);

/**
 * Every loss of HP ends here. `stopped` is what damage reduction took off, for the replay. A target that `isSpared`
 * stays alive, even at the HP at which it would die.
 */
function loseHp(
  fight: FightCore,
  source: number,
  target: number,
  damage: number,
  stopped: number,
  tags: Tags,
  isSpared: boolean,
): number {
  const { state, counters } = fight;
  const victim = state.combatants[target];
  const before = state.hp[target];
  const after = before - damage;
  if (source === NOBODY || source === target) counters[victim.counterRow + Counter.OtherDamage] += damage;
  else {
    const dealer = state.combatants[source];
    counters[dealer.counterRow + Counter.Dealt] += damage;
    counters[victim.counterRow + Counter.Taken] += damage;
    if (dealer.side !== victim.side) state.damageDealt[dealer.side] += damage;
  }
  state.hp[target] = after;
  if (after <= 0) {
    countOverkill(fight, source, target, damage - atLeastZero(before));
    fall(fight, target, before, isSpared);
  } else if (damage > 0) state.weakest[victim.side].weakened(target, after);
  fight.events?.hurt(target, damage, stopped, before, state.status[target]);
  fight.hitHooks?.wasHurt(target, before > 0 ? Status.Standing : Status.Down, source, damage, tags);
  return damage;
}

function countOverkill({ state, counters }: FightCore, source: number, target: number, overkill: number): void {
  if (source === NOBODY || source === target) return;
  counters[state.combatants[source].counterRow + Counter.Overkill] += overkill;
  if (state.areFoes(source, target)) counters[state.combatants[target].counterRow + Counter.OverkillTaken] += overkill;
}

function fall(fight: FightCore, who: number, hpBefore: number, isSpared: boolean): void {
  const { state } = fight;
  const { counterRow, diesAt } = state.combatants[who];
  if (hpBefore > 0) {
    stopStanding(state, who);
    fight.counters[counterRow + Counter.Falls]++;
    if (hpBefore === state.maxHp(who) && state.wasDown[who] === 0) fight.counters[counterRow + Counter.FallsToOneHit]++;
    state.wasDown[who] = 1;
  }
  const margin = atLeastZero(state.hp[who] - diesAt);
  state.status[who] = margin === 0 && !isSpared ? Status.Dead : Status.Down;
  // All the dead get the same HP, so that the exact solver can merge their states.
  state.hp[who] = diesAt + margin;
}

function stopStanding(state: FightState, who: number): void {
  const { side, essential } = state.combatants[who];
  state.standing[side]--;
  state.essentialAlive[side] -= essential;
  state.weakest[side].removed(who);
}

/** Heals up to maximum HP, and raises a fallen combatant whose HP go above 0. Returns the HP restored. */
export function heal(fight: FightCore, who: number, amount: number): number {
  const { state } = fight;
  const { side, essential, counterRow } = state.combatants[who];
  const before = state.hp[who];
  const restored = Math.min(amount, state.maxHp(who) - before);
  if (restored <= 0 || !state.isOnField(who) || state.forbidden[who] & Forbid.Healing) return 0;
  state.hp[who] = before + restored;
  fight.counters[counterRow + Counter.Healed] += restored;
  if (before <= 0 && before + restored > 0) {
    state.status[who] = Status.Standing;
    state.standing[side]++;
    state.essentialAlive[side] += essential;
  }
  state.weakest[side].invalidate();
  fight.events?.healed(who, restored, before);
  return restored;
}

export function leaveFight(fight: FightCore, who: number, how: Status.Fled | Status.Surrendered): void {
  stopStanding(fight.state, who);
  fight.state.status[who] = how;
  fight.events?.leftFight(who, how);
}
