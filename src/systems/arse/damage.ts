import { constantDice, type Dice, formatDice, meanTotal } from '../../dice/notation.js';
import { type Roll, rollOf } from '../../dice/roll.js';
import type { ArseRules } from './sheet.js';

const d = (count: number, sides: number, bonus = 0): Dice => ({ count, sides, bonus });

export const DAMAGE_CLASSES = {
  low: d(1, 3),
  moderate: d(1, 6),
  high: d(1, 6, 3),
  very_high: d(2, 6),
  small_item: d(1, 3),
  medium_item: d(1, 6),
  fairly_heavy_item: d(1, 6, 1),
  heavy_item: d(1, 6, 3),
};

/** The rulebook's static damage values. Other dice use their mean, rounded down. */
const STATIC_DAMAGE: Readonly<Record<string, number>> = { '1d3': 2, '1d6': 3, '1d6+1': 4, '1d6+3': 5, '2d6': 7 };

/** Returns the dice unchanged, or their fixed value under `damage: static`. */
export function damageDice(rules: ArseRules, dice: Dice): Dice {
  if (!rules.staticDamage) return dice;
  return constantDice(STATIC_DAMAGE[formatDice(dice)] ?? Math.max(0, Math.floor(meanTotal(dice))));
}

/** Holds one cache for rolled damage and one for static damage. */
const rollCaches = [new WeakMap<Dice, Roll>(), new WeakMap<Dice, Roll>()];

/** Returns the `Roll` for some damage dice. It is cached per `dice` object, because hazards call this during fights. */
export function damageRoll(rules: ArseRules, dice: Dice): Roll {
  const cache = rollCaches[Number(rules.staticDamage)];
  const roll = cache.get(dice) ?? rollOf(damageDice(rules, dice));
  cache.set(dice, roll);
  return roll;
}
