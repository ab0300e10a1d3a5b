import type { StateView } from '../../engine/fight-view.js';
import type { Choice } from '../../engine/turn/choices.js';

/** Mixes `value` into a 32-bit hash, by a multiply and an xorshift. `multiplier` must be odd. */
export function mixHash(hash: number, value: number, multiplier: number): number {
  const product = Math.imul(hash + value + 1, multiplier);
  return product ^ (product >>> 15);
}

/** Returns a 30-bit hash that identifies a choice within its list. */
export function hashChoice({ kind, target, weapon, ability, form, slot, carriedDamage, metres }: Choice): number {
  const odd = 0x9e3779b1;
  const weaponOrAbility = weapon === null ? ability : weapon.index * 64 + (weapon.steps?.length ?? 0);
  return (
    mixHash(
      mixHash(mixHash(mixHash(kind, target, odd), weaponOrAbility, odd), form + slot + carriedDamage, odd),
      metres,
      odd,
    ) >>> 2
  );
}

/** Hashes the state of the current turn, which is not stored in the fight's cells. */
export const hashTurn = ({ active, actions, runUp }: StateView): number =>
  mixHash(mixHash(active, actions, 0x9e3779b1), runUp, 0x9e3779b1);
