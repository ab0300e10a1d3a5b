import type { Roll } from '../../dice/roll.js';
import { D6 } from '../../dice/roll.js';
import { Action } from '../../engine/actions.js';
import { NOBODY } from '../../engine/combatant.js';
import { NO_TAGS } from '../../engine/defences.js';
import { Forbid } from '../../engine/forbid.js';
import { Forecast, reduced } from '../../engine/forecast.js';
import { defended, hurt } from '../../engine/harm.js';
import { Count } from '../../engine/ledger.js';
import { CheckResult, passed } from '../../engine/matchup.js';
import type { Weapon } from './combatant.js';
import { EMPTY } from './combatant.js';
import { Fumble, Occasion } from './events.js';
import { chanceAt, damageOdds, dcAgainst, resultOf, rollCheck } from './odds.js';
import type { ArseState } from './state.js';
import { readyWeapon, spendShot } from './weapons.js';

const attackDc = (fight: ArseState, who: number, weapon: Weapon, defence: number): number =>
  dcAgainst(weapon, defence) + fight.toHit[who] + 2 * fight.statChange(who, weapon);

export function forecastAttack(
  fight: ArseState,
  who: number,
  weapon: Weapon,
  target: number,
  guardLost: number,
): Forecast {
  const dc = Math.max(1, Math.min(11, attackDc(fight, who, weapon, Math.max(0, fight.defence(target) - guardLost))));
  const bonus = fight.damageBonus[who];
  const reduction = Math.max(0, fight.damageReduction[target]);
  const guard = fight.guardAgainst(target, weapon.tags);
  const key = guard.keyWith((reduction * 2 ** 20 + bonus) * 16 + dc);
  const known = weapon.forecasts.get(key);
  if (known !== undefined) return known;
  const outcomes = damageOdds(fight.rules, dc, weapon, bonus, (damage) => reduced(guard.applyTo(damage), reduction));
  const forecast = new Forecast(fight.nextForecastId(), chanceAt(fight.rules, dc), outcomes);
  weapon.forecasts.set(key, forecast);
  return forecast;
}

/** One attack roll and all that follows from it. Returns whether it hit. */
export function attack(fight: ArseState, who: number, target: number, weapon: Weapon, occasion: Occasion): boolean {
  const { ledger, blowHooks } = fight;
  const { row } = fight.combatants[who];
  const dc = attackDc(fight, who, weapon, fight.defence(target));
  const mayParry = blowHooks?.mayParry(target) === true;
  const roll = rollCheck(fight.rules, fight.dice, dc, mayParry);
  const result = resultOf(roll, dc);
  ledger[row + Count.Attacks]++;
  if (weapon.skillCell >= 0) ledger[weapon.skillCell]++;
  if (weapon.shoots) spendShot(fight, who, weapon);
  fight.events?.attacked(who, target, weapon, occasion, dc, roll);
  if (result === CheckResult.Failure) return false;
  if (result === CheckResult.CriticalFailure) {
    ledger[row + Count.Fumbles]++;
    if (fight.rules.criticalMisses) criticalMiss(fight, who, target, weapon, occasion);
    return false;
  }
  const critical = result === CheckResult.CriticalSuccess;
  if (mayParry && blowHooks.parries(who, target, weapon, roll, critical)) return false;
  ledger[row + Count.Hits]++;
  if (critical) ledger[row + Count.Criticals]++;
  blowHooks?.hit(who, target, weapon, critical);
  const damage = rollDamage(fight, weapon.damage, fight.damageBonus[who], critical ? weapon.critical : 1);
  hurt(fight, who, target, defended(fight, target, damage, weapon.tags), weapon.tags);
  return true;
}

export const wouldHit = (fight: ArseState, who: number, weapon: Weapon, target: number, roll: number): boolean =>
  passed(resultOf(roll, attackDc(fight, who, weapon, fight.defence(target))));

function rollDamage(fight: ArseState, damage: Roll, bonus: number, multiplier: number): number {
  const rolled = fight.dice.roll(damage);
  fight.events?.damageRolled(damage, rolled, bonus, multiplier);
  return Math.max(0, rolled + bonus) * multiplier;
}

/** Damage from no attacker: a fumble or a hazard. */
export function suffer(fight: ArseState, who: number, damage: Roll, tags = NO_TAGS): void {
  if (fight.isOnField(who)) hurt(fight, NOBODY, who, defended(fight, who, rollDamage(fight, damage, 0, 1), tags), tags);
}

const PAIRS = [1, 2, 3, 4].flatMap((first) =>
  [2, 3, 4, 5].filter((second) => second > first).map((second) => [first, second]),
);

function criticalMiss(fight: ArseState, who: number, target: number, weapon: Weapon, occasion: Occasion): void {
  const fumble: Fumble = fight.dice.roll(D6);
  if (fumble !== Fumble.TwoResults) {
    applyFumble(fight, who, target, weapon, occasion, fumble);
    return;
  }
  fight.events?.fumbled(who, fumble, weapon, true);
  const pair = PAIRS[fight.dice.pick(PAIRS.length)];
  applyFumble(fight, who, target, weapon, occasion, pair[0]);
  applyFumble(fight, who, target, weapon, occasion, pair[1]);
}

function applyFumble(
  fight: ArseState,
  who: number,
  target: number,
  weapon: Weapon,
  occasion: Occasion,
  fumble: Fumble,
): void {
  if (fumble === Fumble.Breaks || fumble === Fumble.Drops) {
    const held = !weapon.natural && fight.inHand[who] === weapon.index;
    fight.events?.fumbled(who, fumble, weapon, held);
    if (!held) return;
    fight.inHand[who] = EMPTY;
    fight.meansChanged[who] = 1;
    if (fumble === Fumble.Breaks) fight.broken[weapon.cell] = 1;
    else fight.dropped[who] = weapon.index;
  } else if (fumble === Fumble.Countered) {
    const able = occasion !== Occasion.Counter && fight.isStanding(target) && fight.isOnField(who);
    const reply =
      able && (fight.forbidden[target] & Forbid.Reactions) === 0 ? readyWeapon(fight, target, who, false) : null;
    fight.events?.fumbled(who, fumble, weapon, reply !== null);
    if (reply === null) return;
    attack(fight, target, who, reply, Occasion.Counter);
    fight.blowHooks?.hasAttacked(target);
  } else if (fumble === Fumble.HurtsSelf) {
    fight.events?.fumbled(who, fumble, weapon, fight.isOnField(who));
    suffer(fight, who, fight.fumbleDamage);
  } else {
    fight.events?.fumbled(who, fumble, weapon, who === fight.active && occasion !== Occasion.Counter);
    loseAction(fight, who, occasion);
  }
}

function loseAction(fight: ArseState, who: number, occasion: Occasion): void {
  const ownTurn = who === fight.active;
  if (ownTurn && occasion === Occasion.Counter && fight.actions >= Action.Standard) {
    fight.actions -= Action.Standard;
    return;
  }
  if (ownTurn && occasion !== Occasion.Counter) fight.actions = 0;
  fight.lostStandard[who] = 1;
}
