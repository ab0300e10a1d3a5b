/** The plain data that the ARSE reader produces and its fights consume. */

import type { SheetWithAbilities } from '../../abilities/spec/ability-spec.js';
import { type Dice, maxTotal, meanTotal } from '../../dice/notation.js';
import type { Condition } from '../../engine/setup/condition.js';
import type { Check, FightSetup, Tags } from '../../engine/setup/fight-setup.js';
import { DAMAGE_REDUCTION, drainableStat, type ModifiableStat } from '../../engine/state/fight-state.js';

/** The scenario's rule switches and house rules. */
export interface ArseRules {
  staticDamage: boolean;
  hopelessFails: boolean;
  downedConscious: boolean;
  npcsDieAtZero: boolean;
  criticalMisses: boolean;
  deathThreshold: number;
}

/** A character's numbers for rolling one skill or weapon. */
export interface SkillRating {
  /** The index of the skill's stat in `STATS`. */
  stat: number;
  /** This is what an opponent rolls against. */
  statPlusSkill: number;
  /** The part of the DC that attacks and opposed checks double: stat + skill, less any doubled untrained penalty. */
  base: number;
  /** The part of the DC that is never doubled: the untrained penalty, load and a weapon's bonus. */
  modifier: number;
  /** The terms of `modifier`. Replays print the keys. */
  modifiers: Readonly<Record<string, number>>;
  /** True if the character is untrained in a trained-only skill, and so may not roll it. */
  barred: boolean;
}

export interface ArseWeaponSheet extends SkillRating {
  name: string;
  damage: Dice;
  criticalMultiplier: number;
  /** The index in the skill list, or -1 for an improvised weapon that names no skill. */
  skill: number;
  natural: boolean;
  ranged: boolean;
  /** The melee reach or the range, in metres. */
  reach: number;
  attacks: number;
  /** `ammo` (total shots) and `shotsPerLoad` are 0 when unlimited. */
  ammo: number;
  shotsPerLoad: number;
  /** True if it is listed under `armoury`, from which a fight uses only one melee and one ranged weapon. */
  inArmoury: boolean;
  /** True for the fists that everyone has, unless the file replaces or removes them. */
  isImplicit: boolean;
  /** Always includes `weapon`, and either `melee` or `ranged`. */
  tags: Tags;
  /** The weapon can attack only targets for which this condition is met. */
  condition: Condition | null;
}

/** Returns true for a weapon whose damage is always 0, such as a net. No bonus makes it wound. */
export const isHarmless = ({ damage }: ArseWeaponSheet): boolean => maxTotal(damage) === 0 && meanTotal(damage) === 0;

/** The value is also the penalty to SPD and to the checks that load affects. */
export const enum Burden {
  None,
  Encumbered,
  Overburdened,
}

export interface ArseSheet extends SheetWithAbilities {
  def: number;
  /** SPD after the penalty for load. */
  spd: number;
  /** Posture divides SPD by 1 (standing), 2 (crouching) or 4 (prone). */
  postureDivisor: number;
  burden: Burden;
  heavyArmour: boolean;
  /** The rank of its highest stat, which sets how fast it heals at rest. */
  highestStat: number;
  /** Indexed like the skill list. */
  skills: readonly SkillRating[];
  /** The index of the skill that is rolled to move while overburdened, or -1 if not overburdened. */
  strengthSkill: number;
  /** Used for the stat block. The flags mark values that differ from those in the file. */
  ranks: {
    stats: readonly { name: string; rank: number }[];
    skills: readonly number[];
    isAdvanced: boolean;
    hasBonusHp: boolean;
    hasFistBonus: boolean;
  };
  weapons: readonly ArseWeaponSheet[];
}

/** Water, gas or smoke. Each round a character must pass one of `checks` or take `damage`. */
export interface NoAirHazard {
  name: string;
  checks: readonly Check[];
  damage: Dice;
  tags: Tags;
}

/** A fire's starting state. */
export interface FireSpec {
  /** An index into `FIRE_SIZES`. */
  size: number;
  fuelled: boolean;
  /** The distance in metres from the flames to everyone. The fire deals damage only at 0. */
  distance: number;
  smoke: NoAirHazard | null;
}

/** The ARSE-specific part of a scene. `cover` (a penalty to ranged attacks) and `on` (affected) are indexed by side. */
export interface ArseScene {
  cover: readonly number[];
  fire: (FireSpec & { on: readonly boolean[] }) | null;
  noAir: { air: NoAirHazard; on: readonly boolean[] } | null;
}

export const sceneOf = ({ scene }: FightSetup): ArseScene | undefined => scene?.systemData as ArseScene | undefined;

/** What each named difficulty adds to the DC. */
export const DIFFICULTIES = { easy: 4, moderate: 2, hard: 0, very_hard: -2, impossible: -4 } as const;

export const MODIFIABLE: readonly ModifiableStat<ArseSheet>[] = [
  {
    name: 'def',
    label: 'DEF',
    ...drainableStat(({ def }: ArseSheet) => def),
    isDefensive: true,
    onlyAffectsHitRoll: true,
  },
  { name: 'spd', label: 'SPD', ...drainableStat(({ spd }: ArseSheet) => spd) },
  { name: 'to_hit', label: 'to hit', onlyAffectsHitRoll: true },
  { name: 'damage', label: 'damage' },
  DAMAGE_REDUCTION,
  { name: 'attacks', label: 'attacks' },
  { name: 'checks', label: 'to checks' },
  ...['alpha', 'beta', 'gamma'].map((name, stat) => ({
    name,
    label: name,
    drainLimit: ({ ranks }: ArseSheet) => ranks.stats[stat].rank,
  })),
];
