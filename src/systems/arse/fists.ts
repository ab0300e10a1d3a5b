import { meanOf } from '../../dice/notation.js';
import { TWO_D6 } from '../../dice/roll.js';
import { ownTags } from '../../engine/likeness.js';
import type { Character } from '../../engine/system-reader.js';
import { dcAgainst } from './odds.js';
import type { ArseSheet, WeaponSheet } from './sheet.js';

/** Weapons are weighed against a common soldier, in leather. */
export const SOLDIERS_DEF = 4;

/** Double 1 always hits, and double 6 never does. */
export const aimAt = (dc: number): number =>
  TWO_D6.probabilityAtMost(Math.max(TWO_D6.min, Math.min(TWO_D6.max - 1, dc)));

const usualDamage = (weapon: WeaponSheet): number =>
  weapon.attacks * aimAt(dcAgainst(weapon, SOLDIERS_DEF)) * meanOf(weapon.damage);

/** Everyone has fists, so a rat with a bite of 1 would punch for 1d3. A weapon that does more than damage is let be. */
export function outclassedByFists({ weapons, routines, abilities }: ArseSheet): Character['outclassed'] {
  const fists = weapons[weapons.length - 1];
  const isOutclassed = (weapon: WeaponSheet, at: number): boolean =>
    !weapon.ranged &&
    ownTags(weapon.tags).length === 0 &&
    !abilities.some((ability) => ability.weapon === at) &&
    usualDamage(weapon) < usualDamage(fists);
  const carried = weapons.slice(0, -1);
  if (routines.length > 0 || !carried.every(isOutclassed)) return [];
  const cause = 'this is weaker than the fists that everyone has, so it fights with those instead';
  return carried.filter(({ barred, inArmoury }) => !barred && !inArmoury).map(({ name }) => ({ weapon: name, cause }));
}
