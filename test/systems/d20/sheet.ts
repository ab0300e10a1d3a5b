/** A toy system that rolls a d20 against an armour class. `../third-system.test.ts` builds fairfight with it. */

import type { SheetWithAbilities } from '../../../src/abilities/spec/ability-spec.js';
import type { Dice } from '../../../src/dice/notation.js';
import type { ModifiableStat } from '../../../src/engine/state/fight-state.js';

export interface D20Rules {
  twentyAlwaysHits: boolean;
}

export interface D20Sheet extends SheetWithAbilities {
  attack: number;
  save: number;
  ac: number;
  damage: Dice;
}

export const SKILL_NAMES = ['attack', 'save'];
export const ATTACK = 0;
export const SAVE = 1;

/** The stats that an effect can modify. */
export const MODIFIABLE: readonly ModifiableStat<D20Sheet>[] = [
  { name: 'attack', label: 'attack', base: ({ attack }) => attack },
  { name: 'ac', label: 'ac', base: ({ ac }) => ac, isDefensive: true },
];
