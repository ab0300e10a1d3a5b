import type { Roll } from '../../../dice/roll.js';
import { D6 } from '../../../dice/roll.js';
import { applyDefences, dealDamage } from '../../../engine/rules/damage.js';
import { NO_TAGS } from '../../../engine/rules/defences.js';
import { afterReduction, Forecast } from '../../../engine/rules/forecast.js';
import { CheckOutcome, passed } from '../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import { Counter } from '../../../engine/state/counters.js';
import { Forbid } from '../../../engine/state/forbid.js';
import { ActionCost } from '../../../engine/turn/action-cost.js';
import { damageDistribution, opposedDc, outcomeOf, rollCheck, successChance } from '../check-math.js';
import type { ArseWeapon } from './combatant.js';
import { NO_WEAPON } from './combatant.js';
import { AttackKind, Fumble } from './events.js';
import type { ArseState } from './state.js';
import { readyWeapon, spendShot } from './weapons.js';

/** A change to the stat counts twice, because an attack doubles stat + skill. */
const attackDc = (fight: ArseState, who: number, weapon: ArseWeapon, defence: number): number =>
  opposedDc(weapon, defence) + fight.toHit[who] + 2 * fight.statChange(who, weapon);

/** Returns the cached damage distribution of one attack. DCs outside 1 to 11 have the same odds as those limits. */
export function forecastAttack(
  fight: ArseState,
  who: number,
  weapon: ArseWeapon,
  target: number,
  defenceLost: number,
): Forecast {
  const dc = Math.max(1, Math.min(11, attackDc(fight, who, weapon, Math.max(0, fight.defence(target) - defenceLost))));
  const bonus = fight.damageBonus[who];
  const reduction = Math.max(0, fight.damageReduction[target]);
  const defences = fight.defenceAgainst(target, weapon.tags);
  const key = defences.forecastKey((reduction * 2 ** 20 + bonus) * 16 + dc);
  const cached = weapon.forecasts.get(key);
  if (cached !== undefined) return cached;
  const outcomes = damageDistribution(fight.rules, dc, weapon, bonus, (damage) =>
    afterReduction(defences.applyTo(damage), reduction),
  );
  const forecast = new Forecast(fight.nextForecastId(), successChance(fight.rules, dc), outcomes);
  weapon.forecasts.set(key, forecast);
  return forecast;
}

/** Rolls one attack and applies its damage or its critical miss. Returns true on a hit. */
export function attack(fight: ArseState, who: number, target: number, weapon: ArseWeapon, kind: AttackKind): boolean {
  const { counters, hitHooks } = fight;
  const { counterRow } = fight.combatants[who];
  const dc = attackDc(fight, who, weapon, fight.defence(target));
  const mayParry = hitHooks?.mayParry(target) === true;
  const roll = rollCheck(fight.rules, fight.dice, dc, mayParry);
  const outcome = outcomeOf(roll, dc);
  counters[counterRow + Counter.Attacks]++;
  if (weapon.skillCounter >= 0) counters[weapon.skillCounter]++;
  if (weapon.countsShots) spendShot(fight, who, weapon);
  fight.events?.attacked(who, target, weapon, kind, dc, roll);
  if (outcome === CheckOutcome.Failure) return false;
  if (outcome === CheckOutcome.CriticalFailure) {
    counters[counterRow + Counter.Fumbles]++;
    if (fight.rules.criticalMisses) criticalMiss(fight, who, target, weapon, kind);
    return false;
  }
  const critical = outcome === CheckOutcome.CriticalSuccess;
  if (mayParry && hitHooks.parries(who, target, weapon, roll, critical)) return false;
  counters[counterRow + Counter.Hits]++;
  if (critical) counters[counterRow + Counter.Criticals]++;
  hitHooks?.hit(who, target, weapon, critical);
  const damage = rollDamage(fight, weapon.damage, fight.damageBonus[who], critical ? weapon.criticalMultiplier : 1);
  dealDamage(fight, who, target, applyDefences(fight, target, damage, weapon.tags), weapon.tags);
  return true;
}

export const wouldHit = (fight: ArseState, who: number, weapon: ArseWeapon, target: number, roll: number): boolean =>
  passed(outcomeOf(roll, attackDc(fight, who, weapon, fight.defence(target))));

function rollDamage(fight: ArseState, damage: Roll, bonus: number, multiplier: number): number {
  const rolled = fight.dice.roll(damage);
  fight.events?.damageRolled(damage, rolled, bonus, multiplier);
  return Math.max(0, rolled + bonus) * multiplier;
}

/** Deals damage that has no attacker, from a critical miss or a hazard. */
export function takeDamage(fight: ArseState, who: number, damage: Roll, tags = NO_TAGS): void {
  if (fight.isOnField(who))
    dealDamage(fight, NOBODY, who, applyDefences(fight, who, rollDamage(fight, damage, 0, 1), tags), tags);
}

/** The ten pairs of different results that a 6 on the critical miss table picks from. */
const FUMBLE_PAIRS = [1, 2, 3, 4].flatMap((first) =>
  [2, 3, 4, 5].filter((second) => second > first).map((second) => [first, second]),
);

function criticalMiss(fight: ArseState, who: number, target: number, weapon: ArseWeapon, kind: AttackKind): void {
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
  fight: ArseState,
  who: number,
  target: number,
  weapon: ArseWeapon,
  kind: AttackKind,
  fumble: Fumble,
): void {
  if (fumble === Fumble.Breaks || fumble === Fumble.Drops) {
    const isHeld = !weapon.natural && fight.inHand[who] === weapon.index;
    fight.events?.fumbled(who, fumble, weapon, isHeld);
    if (!isHeld) return;
    fight.inHand[who] = NO_WEAPON;
    fight.statsDirty[who] = 1;
    if (fumble === Fumble.Breaks) fight.broken[weapon.slot] = 1;
    else fight.dropped[who] = weapon.index;
  } else if (fumble === Fumble.Countered) {
    const canCounter = kind !== AttackKind.Counter && fight.isStanding(target) && fight.isOnField(who);
    const counterWeapon =
      canCounter && (fight.forbidden[target] & Forbid.Reactions) === 0 ? readyWeapon(fight, target, who, false) : null;
    fight.events?.fumbled(who, fumble, weapon, counterWeapon !== null);
    if (counterWeapon === null) return;
    attack(fight, target, who, counterWeapon, AttackKind.Counter);
    fight.hitHooks?.hasAttacked(target);
  } else if (fumble === Fumble.HurtsSelf) {
    fight.events?.fumbled(who, fumble, weapon, fight.isOnField(who));
    takeDamage(fight, who, fight.fumbleDamage);
  } else {
    fight.events?.fumbled(who, fumble, weapon, who === fight.active && kind !== AttackKind.Counter);
    loseAction(fight, who, kind);
  }
}

/**
 * Costs `who` its next standard action. Fumbling in its own turn also ends that turn, except on a counter-attack, where
 * this turn's standard action is lost instead if it is still unspent.
 */
function loseAction(fight: ArseState, who: number, kind: AttackKind): void {
  const ownTurn = who === fight.active;
  if (ownTurn && kind === AttackKind.Counter && fight.actions >= ActionCost.Standard) {
    fight.actions -= ActionCost.Standard;
    return;
  }
  if (ownTurn && kind !== AttackKind.Counter) fight.actions = 0;
  fight.lostStandardAction[who] = 1;
}
