import type { SheetWithAbilities } from '../../../src/abilities/spec.js';
import type { Dice } from '../../../src/dice/notation.js';

/** A toy system: a d20 against an armour class. `../third-system.test.ts` builds fairfight with it. */

export interface D20Rules {
  twentyAlwaysHits: boolean;
}

export interface D20Sheet extends SheetWithAbilities {
  attack: number;
  save: number;
  ac: number;
  damage: Dice;
}

export const ROLLED = ['attack', 'save'];
export const ATTACK = 0;
export const SAVE = 1;

/** In the order of `D20Fight.modifiables`. */
export const MODIFIABLE = ['attack', 'ac'] as const;
