import type { SheetWithAbilities } from '../../abilities/spec.js';

/** S.M.A.R.T. as plain data. */

export interface SmartRules {
  carryOver: 'pcs' | 'all' | 'none';
  turnOrder: 'random' | 'listed' | 'simultaneous';
  armourStopsSpells: boolean;
  sharedXp: boolean;
}

/** `hp` is RESILIENCE. Spells are among the abilities. */
export interface SmartSheet extends SheetWithAbilities {
  skill: number;
  magic: number;
  armour: number;
  trickery: number;
  bonus: number;
  attacks: number;
  /** By ability, the MAGIC that its syllables take. */
  magicNeeded: readonly number[];
}

/** The stats that are rolled, in the order of `Rolled`. */
export const ROLLED = ['skill', 'magic', 'trickery'] as const;

export const enum Rolled {
  Skill,
  Magic,
  Trickery,
}

/** What an effect can modify, in the order of `SmartFight.modifiables`. */
export const MODIFIABLE = ['skill', 'to_hit', 'armour', 'damage_reduction', 'attacks'] as const;
