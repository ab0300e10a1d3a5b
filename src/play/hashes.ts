import type { Choice } from '../engine/choices.js';
import type { FightInTurns } from '../engine/turns.js';

/** Stirs one more number into a hash. */
export function mixed(hash: number, value: number, odd: number): number {
  const product = Math.imul(hash + value + 1, odd);
  return product ^ (product >>> 15);
}

/** A number that tells a choice from the others of its list. */
export function numberOf({ deed, target, weapon, ability, form, slot, points, metres }: Choice): number {
  const odd = 0x9e3779b1;
  const means = weapon === null ? ability : weapon.index * 64 + (weapon.steps?.length ?? 0);
  return mixed(mixed(mixed(mixed(deed, target, odd), means, odd), form + slot + points, odd), metres, odd) >>> 2;
}

/** A number for the turn under way, which the fight's cells leave out. */
export const numberOfTurn = ({ active, actions, runUp }: FightInTurns): number =>
  mixed(mixed(active, actions, 0x9e3779b1), runUp, 0x9e3779b1);
