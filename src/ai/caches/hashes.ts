import type { StateView } from '../../engine/fight-view.js';
import type { Choice } from '../../engine/turn/choices.js';

/** These odd constants mix bits well. The first is 2^32 / the golden ratio, and the others are MurmurHash3's. */
const GOLDEN_RATIO = 0x9e3779b1;
export const MURMUR_1 = 0x85ebca6b;
export const MURMUR_2 = 0xc2b2ae35;

/** Mixes `value` into a 32-bit hash, by a multiply and an xorshift. Each multiplier gives an independent hash. */
export function mixHash(hash: number, value: number, multiplier = GOLDEN_RATIO): number {
  const product = Math.imul(hash + value + 1, multiplier);
  return product ^ (product >>> 15);
}

const FLOAT = new Float64Array(1);
const FLOAT_BITS = new Int32Array(FLOAT.buffer);

/** Mixes every bit of a number that need not be whole into a hash. */
export function mixFloat(hash: number, value: number): number {
  FLOAT[0] = value;
  return mixHash(mixHash(hash, FLOAT_BITS[0]), FLOAT_BITS[1]);
}

/** Returns a 30-bit hash that identifies a choice within its list. */
export function hashChoice(state: StateView, choice: Choice): number {
  const { kind, who, target, weapon, ability, form, slot, carriedDamage, metres } = choice;
  // Routines have no index of their own on the sheet, so a weapon is known by its place among all that are offered.
  const weaponOrAbility = weapon === null ? ability : state.combatants[who].weapons.indexOf(weapon);
  const action = mixHash(mixHash(kind, target), weaponOrAbility);
  // No kind of choice uses more than one of the three fields that are added, so their sum loses nothing.
  return mixHash(mixHash(action, form + slot + carriedDamage), metres) >>> 2;
}

/** Hashes the state of the current turn, which is not stored in the fight's cells. */
export const hashTurn = ({ active, actions }: StateView): number => mixHash(active, actions);
