/** The plain data that the S.M.A.R.T. reader produces and its fights consume. */

import type { SheetWithAbilities } from '../../abilities/spec/ability-spec.js';
import type { Condition } from '../../engine/setup/condition.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import { DAMAGE_REDUCTION, drainableStat, type ModifiableStat } from '../../engine/state/fight-state.js';

/** The scenario's rule switches and house rules. */
export interface SmartRules {
  /** Whose attacks carry damage over to another foe. */
  carryOver: 'pcs' | 'all' | 'none';
  turnOrder: 'random' | 'listed' | 'simultaneous';
  armourStopsSpells: boolean;
  sharedXp: boolean;
  deathThreshold: number;
  minimumDamage: number;
  /** ARMOUR above this value does not reduce damage. */
  maxArmour: number;
}

/** The rulebook has no weapons. A weapon here is only a named attack with tags and a bonus. */
export interface SmartWeaponSheet {
  name: string;
  bonus: number;
  /** True if a hit deals no damage, and only sets off abilities. */
  isHarmless: boolean;
  /** Always includes `weapon`, and either `melee` or `ranged`. */
  tags: Tags;
  /** The weapon can attack only targets for which this condition is met. */
  condition: Condition | null;
}

/** `hp` is RESILIENCE. Spells are included in `abilities`. */
export interface SmartSheet extends SheetWithAbilities {
  skill: number;
  magic: number;
  armour: number;
  trickery: number;
  /** This and the weapon's own `bonus` are added to SKILL for the attack roll. */
  bonus: number;
  attacks: number;
  /** A creature that lists no weapons gets a basic attack, unless it has `fists: null`. */
  weapons: readonly SmartWeaponSheet[];
  /** Indexed by ability: the MAGIC needed to cast it under `syllable_limit`, or 0 if there is no requirement. */
  magicNeeded: readonly number[];
  /** True if advances have changed the stats from those in the file. */
  isAdvanced?: boolean;
}

/** The name of the attack given to a creature that lists no weapons. */
export const BASIC_ATTACK_NAME = 'a blow';

/** The stats that dice are rolled against, in the order of `RolledStat`. */
export const ROLLED_STATS = ['skill', 'magic', 'trickery'] as const;

export const enum RolledStat {
  Skill,
  Magic,
  Trickery,
}

export const MODIFIABLE: readonly ModifiableStat<SmartSheet>[] = [
  { name: 'skill', label: 'SKILL', ...drainableStat(({ skill }: SmartSheet) => skill), onlyAffectsHitRoll: true },
  { name: 'to_hit', label: 'to hit', base: ({ bonus }) => bonus, onlyAffectsHitRoll: true },
  { name: 'armour', label: 'ARMOUR', ...drainableStat(({ armour }: SmartSheet) => armour), isDefensive: true },
  DAMAGE_REDUCTION,
  { name: 'attacks', label: 'attacks', base: ({ attacks }) => attacks },
  { name: 'checks', label: 'to checks' },
  { name: 'magic', label: 'MAGIC', ...drainableStat(({ magic }: SmartSheet) => magic) },
  { name: 'trickery', label: 'TRICKERY', ...drainableStat(({ trickery }: SmartSheet) => trickery) },
];
