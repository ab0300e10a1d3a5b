import type { SheetWithAbilities } from '../../abilities/spec.js';
import type { Dice } from '../../dice/notation.js';
import type { Condition } from '../../engine/condition.js';
import type { Check, Matchup, Tags } from '../../engine/matchup.js';

/** ARSE as plain data. */

export interface ArseRules {
  staticDamage: boolean;
  hopelessFails: boolean;
  downedConscious: boolean;
  npcsDieAtZero: boolean;
  criticalMisses: boolean;
  deathThreshold: number;
}

/** How good someone is at a skill. */
export interface Competence {
  /** The place of the stat that it goes by. */
  stat: number;
  /** Stat + skill: what an opponent rolls against. */
  total: number;
  /** The part of the DC that an opposed check or an attack doubles. */
  own: number;
  /** What is added once: being untrained, load, a weapon's bonus. */
  modifier: number;
  /** What `modifier` is made of, by cause, for replays. */
  modifiers: Readonly<Record<string, number>>;
  /** Untrained in a skill that may not be used untrained. */
  barred: boolean;
}

export interface WeaponSheet extends Competence {
  name: string;
  damage: Dice;
  /** What a critical hit multiplies that by. */
  critical: number;
  /** Its place in the skill list; -1 for an improvised weapon. */
  skill: number;
  natural: boolean;
  ranged: boolean;
  /** Reach or range, in metres. */
  reach: number;
  attacks: number;
  /** Each is 0 where there is no such limit. */
  ammo: number;
  shotsPerLoad: number;
  inArmoury: boolean;
  /** `weapon`, and `melee` or `ranged`, are among them. */
  tags: Tags;
  /** It can be used only on a target for whom this holds. */
  condition: Condition | null;
}

export const enum Burden {
  None,
  Encumbered,
  Overburdened,
}

export interface ArseSheet extends SheetWithAbilities {
  def: number;
  /** After load. */
  spd: number;
  /** What posture divides SPD by: 1, 2 or 4. */
  postureDivisor: number;
  burden: Burden;
  heavyArmour: boolean;
  highestStat: number;
  skills: readonly Competence[];
  /** The skill that an overburdened move takes; -1 unless overburdened. */
  strengthSkill: number;
  /** For its stat block. Awards, or `bonus_hp`, make them other than what was written. */
  ranks: {
    stats: readonly { name: string; rank: number }[];
    skills: readonly number[];
    isAdvanced: boolean;
    hasBonusHp: boolean;
  };
  /** Fists come last. */
  weapons: readonly WeaponSheet[];
}

/** What there is in place of air. */
export interface Airless {
  name: string;
  checks: readonly Check[];
  damage: Dice;
  tags: Tags;
}

/** A fire as it starts. */
export interface Blaze {
  /** A place in `FIRE_SIZES`. */
  size: number;
  fuelled: boolean;
  /** Metres from the flames to everyone; at 0 they burn. */
  distance: number;
  smoke: Airless | null;
}

/** `cover` and `on` are by side. */
export interface ArseScene {
  cover: readonly number[];
  fire: (Blaze & { on: readonly boolean[] }) | null;
  noAir: { air: Airless; on: readonly boolean[] } | null;
}

export const sceneOf = ({ scene }: Matchup): ArseScene | undefined => scene?.own as ArseScene | undefined;

export const DIFFICULTIES = { easy: 4, moderate: 2, hard: 0, very_hard: -2, impossible: -4 } as const;

/** What an effect can modify, in the order of `ArseFight.modifiables`. */
export const MODIFIABLE = [
  'def',
  'spd',
  'to_hit',
  'damage',
  'damage_reduction',
  'attacks',
  'checks',
  'alpha',
  'beta',
  'gamma',
] as const;
