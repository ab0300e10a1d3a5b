import { constant, type Dice, formatDice, meanOf } from '../../dice/notation.js';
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

const PRINTED_STATIC: Readonly<Record<string, number>> = { '1d3': 2, '1d6': 3, '1d6+1': 4, '1d6+3': 5, '2d6': 7 };

/** The dice as the `damage` switch has them played. */
export function damageDice(rules: ArseRules, dice: Dice): Dice {
  if (!rules.staticDamage) return dice;
  return constant(PRINTED_STATIC[formatDice(dice)] ?? Math.max(0, Math.floor(meanOf(dice))));
}

const readied = [new WeakMap<Dice, Roll>(), new WeakMap<Dice, Roll>()];

/** Worked out once for each `dice` object, since hazards ask in play. */
export function damageRoll(rules: ArseRules, dice: Dice): Roll {
  const known = readied[Number(rules.staticDamage)];
  const roll = known.get(dice) ?? rollOf(damageDice(rules, dice));
  known.set(dice, roll);
  return roll;
}
