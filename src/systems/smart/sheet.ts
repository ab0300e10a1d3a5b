import type { SheetWithAbilities } from '../../abilities/spec.js';
import type { Condition } from '../../engine/condition.js';
import type { Tags } from '../../engine/matchup.js';

/** S.M.A.R.T. as plain data. */

export interface SmartRules {
  carryOver: 'pcs' | 'all' | 'none';
  turnOrder: 'random' | 'listed' | 'simultaneous';
  armourStopsSpells: boolean;
  sharedXp: boolean;
  deathThreshold: number;
  minimumDamage: number;
  /** The most that counts against a blow. */
  mostArmour: number;
}

/** The book has no weapons. These only name a blow, and give it tags and a bonus. */
export interface BlowSheet {
  name: string;
  bonus: number;
  /** `weapon` is among them. */
  tags: Tags;
  /** It can be used only on a target for whom this holds. */
  condition: Condition | null;
}

/** `hp` is RESILIENCE. Spells are among the abilities. */
export interface SmartSheet extends SheetWithAbilities {
  skill: number;
  magic: number;
  armour: number;
  trickery: number;
  bonus: number;
  attacks: number;
  /** At least one. */
  weapons: readonly BlowSheet[];
  /** By ability, the MAGIC that its syllables take. */
  magicNeeded: readonly number[];
  /** Awards have made its stats other than what was written. */
  isAdvanced?: boolean;
}

/** Of the one blow of someone who names none. */
export const PLAIN_BLOW_NAME = 'a blow';

/** The stats that are rolled, in the order of `Rolled`. */
export const ROLLED = ['skill', 'magic', 'trickery'] as const;

export const enum Rolled {
  Skill,
  Magic,
  Trickery,
}

/** What an effect can modify, in the order of `SmartFight.modifiables`. */
export const MODIFIABLE = [
  'skill',
  'to_hit',
  'armour',
  'damage_reduction',
  'attacks',
  'checks',
  'magic',
  'trickery',
] as const;
