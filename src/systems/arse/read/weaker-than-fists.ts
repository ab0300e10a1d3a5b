import { meanTotal } from '../../../dice/notation.js';
import { TWO_D6 } from '../../../dice/roll.js';
import { ownTags } from '../../../engine/system/converter.js';
import type { Character } from '../../../engine/system/system-reader.js';
import { opposedDc } from '../check-math.js';
import type { ArseSheet, ArseWeaponSheet } from '../sheet.js';

/** Weapons are compared against a common soldier in leather armour. */
export const SOLDIER_DEF = 4;

/** Double 1 always hits, and double 6 never does. */
export const hitChanceAtDc = (dc: number): number =>
  TWO_D6.probabilityAtMost(Math.max(TWO_D6.min, Math.min(TWO_D6.max - 1, dc)));

const meanDamage = (weapon: ArseWeaponSheet): number =>
  weapon.attacks * hitChanceAtDc(opposedDc(weapon, SOLDIER_DEF)) * meanTotal(weapon.damage);

/**
 * Lists a creature's weapons if all are weaker than the fists that everyone has, so that the user can be warned: a rat
 * with a bite of 1 would punch for 1d3. A weapon with range, tags or abilities never counts as weaker.
 */
export function weaponsWeakerThanFists({ weapons, routines, abilities }: ArseSheet): Character['dominatedWeapons'] {
  const fists = weapons[weapons.length - 1];
  const isWeaker = (weapon: ArseWeaponSheet, index: number): boolean =>
    !weapon.ranged &&
    ownTags(weapon.tags).length === 0 &&
    !abilities.some((ability) => ability.weapon === index) &&
    meanDamage(weapon) < meanDamage(fists);
  const carried = weapons.slice(0, -1);
  if (routines.length > 0 || !carried.every(isWeaker)) return [];
  const cause = 'this is weaker than the fists that everyone has, so it fights with those instead';
  return carried.filter(({ barred, inArmoury }) => !barred && !inArmoury).map(({ name }) => ({ weapon: name, cause }));
}
