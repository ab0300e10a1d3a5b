/**
 * Finds the weapons that a combatant could never want, so that they need not be listed as choices. Only their numbers
 * are compared. `ArseCombatant` does not ask where a condition, a tag or an order could favour a weaker weapon.
 */

import type { Roll } from '../../../dice/roll.js';
import { opposedDc } from '../check-math.js';
import type { ArseWeapon } from './arse-weapon.js';

/** Returns the weapon that hits at least as hard as every other against any target, ignoring reach and shots. */
export const findStrongest = (weapons: readonly ArseWeapon[]): ArseWeapon | null =>
  weapons.find((a) => weapons.every((b) => hitsAtLeastAsHard(a, b))) ?? null;

/** Returns the others that make `weapon` needless while they are in hand. Of two equal weapons, the earlier wins. */
export const dominatorsOf = (weapon: ArseWeapon, weapons: readonly ArseWeapon[]): ArseWeapon[] =>
  weapons.filter((other) => dominates(other, weapon) && (other.index < weapon.index || !dominates(weapon, other)));

/** A melee weapon never dominates a ranged one, because frontage or a flying foe can stop it at any distance. */
const dominates = (a: ArseWeapon, b: ArseWeapon): boolean =>
  a !== b && !a.countsShots && hitsAtLeastAsHard(a, b) && a.reach >= b.reach && (a.ranged || !b.ranged);

/**
 * Returns true if `a` is no worse than `b` in DC, attacks, critical multiplier and damage. A higher DC is better, since
 * a roll must not exceed it. Damage is compared by stochastic dominance: P(a ≥ x) ≥ P(b ≥ x) for every x.
 */
function hitsAtLeastAsHard(a: ArseWeapon, b: ArseWeapon): boolean {
  if (opposedDc(a, 0) < opposedDc(b, 0) || a.attacks < b.attacks || a.criticalMultiplier < b.criticalMultiplier)
    return false;
  let tailDifference = 0;
  for (let total = b.damage.max; total >= b.damage.min; total--) {
    // The first step also takes in every total of `a` that `b` cannot reach.
    const probability =
      total === b.damage.max ? 1 - a.damage.probabilityAtMost(total - 1) : probabilityOf(a.damage, total);
    tailDifference += probability - probabilityOf(b.damage, total);
    if (tailDifference < -1e-12) return false;
  }
  return true;
}

const probabilityOf = ({ probabilities, min }: Roll, total: number): number => probabilities[total - min] ?? 0;
