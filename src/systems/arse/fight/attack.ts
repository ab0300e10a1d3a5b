/** ARSE attacks: an opposed check against the target's DEF, with its critical hits and critical misses. */

import { D6, type Roll } from '../../../dice/roll.js';
import { applyDefences, dealDamage } from '../../../engine/rules/damage.js';
import { NO_TAGS } from '../../../engine/rules/defences.js';
import { afterReduction, Forecast } from '../../../engine/rules/forecast.js';
import { CheckOutcome, passed } from '../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import { Counter } from '../../../engine/state/counters.js';
import { Forbid } from '../../../engine/state/forbid.js';
import { ActionCost } from '../../../engine/turn/action-cost.js';
import { AttackKind } from '../../../engine/turn/attack-kind.js';
import { damageDistribution, opposedDc, outcomeOf, rollCheck, successChance } from '../check-math.js';
import type { ArseWeapon } from './arse-weapon.js';
import { Fumble } from './events.js';
import { recordMeleeAttacker } from './frontage.js';
import type { ArseFight, ArseState } from './state.js';
import { breakWeapon, dropWeapon, readyWeapon, spendShot } from './weapons.js';

/** A roll must be at most the DC, so a higher DC is easier. An attack doubles stat + skill, and so any change to it. */
const attackDc = (state: ArseState, who: number, weapon: ArseWeapon, defence: number, toBeHit: number): number =>
  opposedDc(weapon, defence) + state.toHit[who] + toBeHit + 2 * state.statChange(who, weapon);

/** Returns the cached damage distribution of one attack. DCs outside 1 to 11 have the same odds as those limits. */
export function forecastAttack(
  fight: ArseFight,
  who: number,
  weapon: ArseWeapon,
  target: number,
  defenceLost: number,
): Forecast {
  const { state } = fight;
  const defence = Math.max(0, state.defence(target) - defenceLost);
  const defences = fight.defenceAgainst(target, weapon.tags);
  const dc = Math.max(1, Math.min(11, attackDc(state, who, weapon, defence, defences.toBeHit)));
  const bonus = state.damageBonusOf(who, weapon);
  const reduction = state.reductionAgainst(target, weapon.tags);
  // The multipliers keep the numbers apart: a DC is below 16, and a bonus is far below 2^19 in size.
  const key = defences.forecastKey((reduction * 2 ** 20 + bonus) * 32 + (defences.isCritical ? 16 : 0) + dc);
  const cached = weapon.forecasts.get(key);
  if (cached !== undefined) return cached;
  const mitigate = (damage: number): number => afterReduction(defences.applyTo(damage), reduction);
  const outcomes = damageDistribution(state.rules, dc, weapon, bonus, mitigate, defences.isCritical);
  const forecast = new Forecast(fight.nextForecastId(), successChance(state.rules, dc), outcomes);
  weapon.forecasts.set(key, forecast);
  return forecast;
}

/** Rolls one attack and applies its damage or its critical miss. Returns true on a hit. */
export function attack(fight: ArseFight, who: number, target: number, weapon: ArseWeapon, kind: AttackKind): boolean {
  const { state, counters, hitHooks } = fight;
  if (!state.isInHand(who, weapon)) return attackWithStowed(fight, who, target, weapon, kind);
  if (state.frontage > 0 && !weapon.ranged && kind === AttackKind.Action) recordMeleeAttacker(state, who, target);
  const { counterRow } = state.combatants[who];
  const { toBeHit, isCritical } = fight.defenceAgainst(target, weapon.tags);
  const dc = attackDc(state, who, weapon, state.defence(target), toBeHit);
  const mayParry = hitHooks?.mayParry(target) === true;
  const roll = rollCheck(state.rules, fight.dice, dc, mayParry);
  const outcome = outcomeOf(roll, dc);
  counters[counterRow + Counter.Attacks]++;
  if (weapon.skillCounter >= 0) counters[weapon.skillCounter]++;
  if (weapon.countsShots) spendShot(state, who, weapon);
  fight.events?.attacked(who, target, weapon, kind, dc, roll);
  if (outcome === CheckOutcome.Failure) return false;
  if (outcome === CheckOutcome.CriticalFailure) {
    counters[counterRow + Counter.Fumbles]++;
    if (state.rules.criticalMisses) criticalMiss(fight, who, target, weapon, kind);
    return false;
  }
  const critical = outcome === CheckOutcome.CriticalSuccess || isCritical;
  const victim = mayParry ? hitHooks.victimOfHit(who, target, weapon, roll, critical) : target;
  if (victim === NOBODY) return false;
  if (victim === target) {
    counters[counterRow + Counter.Hits]++;
    if (critical) counters[counterRow + Counter.Criticals]++;
  }
  hitHooks?.hit(who, victim, weapon, critical);
  const damage = rollDamage(
    fight,
    weapon.damage,
    state.damageBonusOf(who, weapon),
    critical ? weapon.criticalMultiplier : 1,
  );
  dealDamage(fight, who, victim, applyDefences(fight, victim, damage, weapon.tags), weapon.tags);
  return victim === target;
}

/**
 * A routine or ability may attack with a weapon that is not in hand. It is swapped in for that attack at no cost, and
 * can break or be dropped as usual.
 */
function attackWithStowed(
  fight: ArseFight,
  who: number,
  target: number,
  weapon: ArseWeapon,
  kind: AttackKind,
): boolean {
  const { inHand } = fight.state;
  const held = inHand[who];
  inHand[who] = weapon.index;
  const hit = attack(fight, who, target, weapon, kind);
  inHand[who] = held;
  return hit;
}

export function wouldHit(fight: ArseFight, who: number, weapon: ArseWeapon, target: number, roll: number): boolean {
  const { toBeHit } = fight.defenceAgainst(target, weapon.tags);
  return passed(outcomeOf(roll, attackDc(fight.state, who, weapon, fight.state.defence(target), toBeHit)));
}

/** An object cannot strike back or be fumbled against, so a critical miss is only a miss. */
export function attackObject(fight: ArseFight, who: number, weapon: ArseWeapon, defence: number): number {
  const { state } = fight;
  const dc = attackDc(state, who, weapon, defence, 0);
  const roll = rollCheck(state.rules, fight.dice, dc, false);
  const outcome = outcomeOf(roll, dc);
  if (weapon.countsShots) spendShot(state, who, weapon);
  fight.events?.attackedObject(dc, roll, passed(outcome));
  const multiplier = outcome === CheckOutcome.CriticalSuccess ? weapon.criticalMultiplier : 1;
  return passed(outcome) ? rollDamage(fight, weapon.damage, state.damageBonusOf(who, weapon), multiplier) : 0;
}

export const forecastOnObject = (state: ArseState, who: number, weapon: ArseWeapon, defence: number) =>
  damageDistribution(
    state.rules,
    attackDc(state, who, weapon, defence, 0),
    weapon,
    state.damageBonusOf(who, weapon),
    (damage) => damage,
  );

function rollDamage(fight: ArseFight, damage: Roll, bonus: number, multiplier: number): number {
  const rolled = fight.dice.roll(damage);
  fight.events?.damageRolled(damage, rolled, bonus, multiplier);
  return Math.max(0, rolled + bonus) * multiplier;
}

/** Deals damage that has no attacker, from a critical miss or a hazard. */
export function takeDamage(fight: ArseFight, who: number, damage: Roll, tags = NO_TAGS): void {
  if (fight.state.isOnField(who))
    dealDamage(fight, NOBODY, who, applyDefences(fight, who, rollDamage(fight, damage, 0, 1), tags), tags);
}

/** The ten pairs of different results that a 6 on the critical miss table picks from. */
const FUMBLE_PAIRS = [1, 2, 3, 4].flatMap((first) =>
  [2, 3, 4, 5].filter((second) => second > first).map((second) => [first, second]),
);

function criticalMiss(fight: ArseFight, who: number, target: number, weapon: ArseWeapon, kind: AttackKind): void {
  const fumble: Fumble = fight.dice.roll(D6);
  if (fumble !== Fumble.TwoResults) {
    applyFumble(fight, who, target, weapon, kind, fumble);
    return;
  }
  fight.events?.fumbled(who, fumble, weapon, true);
  const pair = FUMBLE_PAIRS[fight.dice.pick(FUMBLE_PAIRS.length)];
  applyFumble(fight, who, target, weapon, kind, pair[0]);
  applyFumble(fight, who, target, weapon, kind, pair[1]);
}

function applyFumble(
  fight: ArseFight,
  who: number,
  target: number,
  weapon: ArseWeapon,
  kind: AttackKind,
  fumble: Fumble,
): void {
  const { state } = fight;
  if (fumble === Fumble.Breaks || fumble === Fumble.Drops) {
    const isHeld = !weapon.natural && state.inHand[who] === weapon.index;
    fight.events?.fumbled(who, fumble, weapon, isHeld);
    if (!isHeld) return;
    if (fumble === Fumble.Breaks) breakWeapon(state, who, weapon);
    else dropWeapon(state, who, weapon);
  } else if (fumble === Fumble.Countered) {
    const canCounter = kind !== AttackKind.Counter && state.isStanding(target) && state.isOnField(who);
    const counterWeapon =
      canCounter && (state.forbidden[target] & Forbid.Reactions) === 0 ? readyWeapon(fight, target, who, false) : null;
    fight.events?.fumbled(who, fumble, weapon, counterWeapon !== null);
    if (counterWeapon === null) return;
    if (!attack(fight, target, who, counterWeapon, AttackKind.Counter))
      fight.hitHooks?.missed(target, who, counterWeapon);
    fight.hitHooks?.hasAttacked(target);
  } else if (fumble === Fumble.HurtsSelf) {
    fight.events?.fumbled(who, fumble, weapon, state.isOnField(who));
    takeDamage(fight, who, state.fumbleDamage);
  } else {
    // The only result left is `Fumble.LosesAction`.
    const endsTurn = who === state.active && kind !== AttackKind.Counter;
    fight.events?.fumbled(who, fumble, weapon, endsTurn);
    loseAction(state, who, kind);
  }
}

/**
 * Costs `who` its next standard action. Fumbling in its own turn also ends that turn, except on a counter-attack, where
 * this turn's standard action is lost instead if it is still unspent.
 */
function loseAction(state: ArseState, who: number, kind: AttackKind): void {
  const ownTurn = who === state.active;
  if (ownTurn && kind === AttackKind.Counter && state.actions >= ActionCost.Standard) {
    state.actions -= ActionCost.Standard;
    return;
  }
  if (ownTurn && kind !== AttackKind.Counter) state.actions = 0;
  state.lostStandardAction[who] = 1;
}
