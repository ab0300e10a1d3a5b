/** A fight as plain data. Reading a scenario produces it, and it is what a worker is sent. */

import type { Dice } from '../../dice/notation.js';
import type { Condition } from './condition.js';

/** Tags are compared exactly, so readers normalise their spelling. */
export type Tags = readonly string[];

/** How a creature is affected by anything that has `tag`, unless that also has one of the tags in `except`. */
export interface Defence {
  tag: string;
  takes: 'all' | 'none' | 'half' | 'double' | 'heals';
  /** This is subtracted from the damage. It may be negative. */
  less: number;
  /** The bonus to its checks to resist. */
  resist: number;
  /** True if a successful check that would halve the damage stops all of it. */
  evades: boolean;
  /** This is added to the `to_hit` of an attack on the creature, so that below 0 it protects. */
  toBeHit: number;
  /** True if every hit is a critical hit, in a system that has them. */
  isCritical: boolean;
  except: Tags;
}

/** One step of a routine: an attack with one of some weapons, or else an ability. Both are indexes into the sheet. */
export interface RoutineStep {
  weapons: readonly number[];
  /** It is -1 for an attack. */
  ability: number;
}

/** The part of a character sheet that every system has. */
export interface Sheet {
  /** If HP are rolled with `hpDice`, this is the typical number. */
  hp: number;
  hpDice?: Dice;
  damageReduction: number;
  tags: Tags;
  defences: readonly Defence[];
  weapons: readonly { readonly tags: Tags }[];
  /** Each routine is one attack action, and includes at least one weapon. */
  routines: readonly (readonly RoutineStep[])[];
  /**
   * The most that one unmodified attack or effect can deal. Confidence intervals allow for such a hit even if none was
   * seen.
   */
  maxDamage: number;
  /** `Check.skill` is an index into this list. */
  skillNames: readonly string[];
  abilities: readonly { readonly name: string }[];
}

export interface Check {
  skill: number;
  modifier: number;
  /** An opposed check is rolled against a skill of the opponent, or against a fixed total of stat and skill. */
  against: { skill: number } | { total: number } | null;
}

/** The values index the lists of consequences of an adventure step. */
export const enum CheckOutcome {
  CriticalFailure,
  Failure,
  Success,
  CriticalSuccess,
}

export const passed = (outcome: CheckOutcome): boolean =>
  outcome === CheckOutcome.Success || outcome === CheckOutcome.CriticalSuccess;

export const TARGET_RULES = ['weakest', 'strongest', 'random', 'first', 'deadliest'] as const;
export type TargetRuleName = (typeof TARGET_RULES)[number];

export const PLAY_LEVELS = ['careless', 'sensible', 'expert'] as const;
export type PlayLevel = (typeof PLAY_LEVELS)[number];

/** A combatant's play level, and the orders that limit its choices. The value `best` leaves the decision to the AI. */
export interface Tactics {
  play: PlayLevel;
  target: TargetRuleName | 'best';
  /** Names the members or creatures to attack before any other, in order. */
  targetFirst: readonly string[];
  charge: boolean | 'best';
  delay: boolean | 'best';
  /** The distance to keep, in metres. At 0 the combatant closes in, and never retreats. */
  keepDistance: number | 'best';
  cast: 'always' | 'never' | 'best';
  /** `fleeBelow` and `surrenderBelow` are fractions of maximum HP. Each is 0 if there is no such order. */
  fleeBelow: number;
  surrenderBelow: number;
  /** A fraction of maximum HP. It is above 1 if there is no such order. */
  healBelow: number;
  finishDowned: boolean;
  /** The designer's list of what to do, best first. The first line that applies and can be carried out is taken. */
  actions: readonly { use: string; condition: Condition | null }[];
  /** Lists the keys above that the designer set, which training must leave alone. */
  explicitOrders: readonly string[];
  /**
   * An expert's trained multipliers for the score of attacking a member, or of using an ability. A factor of 0 rules it
   * out.
   */
  biases: readonly { name: string; isFoe: boolean; factor: number }[];
}

/** An expert's trained decisions. It maps the hash of a position to the hash of the choice to make there. */
export type PolicyTable = ReadonlyMap<number, number>;

/** The HP that a wounded member starts with, as a number or as a fraction of its maximum. */
export type StartingWounds = { hp: number } | { share: number };

/** One line of a side's `members`: a creature and how many there are. Each copy is a combatant. */
export interface Member<S extends Sheet = Sheet> {
  name: string;
  creature: string;
  count: number;
  /** This goes before its combatants' numbers, where their names would otherwise clash with another's. */
  numberPrefix: string;
  /** The round in which it joins the fight, and the metres that it starts behind its side's front line. */
  arrives: number;
  behind: number;
  /** The sheet's `hp` after any `wounds`. If HP are rolled, each run applies `wounds` to the roll instead. */
  startHp: number;
  wounds?: StartingWounds;
  /** A side that has bosses is beaten once none of them is standing. */
  boss: boolean;
  /**
   * A reserve joins only when summoned, and this is the name that abilities summon it by. It is null for any other
   * member.
   */
  summonedAs: string | null;
  /** For a reserve, this is the name of the member that it is kept for. */
  summoner?: string;
  sheet: S;
  tactics: Tactics;
  /** The index at which its part of the fight's counters begins. */
  counterOffset: number;
}

export interface Side<S extends Sheet = Sheet> {
  name: string;
  pc: boolean;
  /** Reserves come last. */
  members: readonly Member<S>[];
  policyTable?: PolicyTable;
  /** The weights that its experts have fitted, in place of the sensible player's. */
  weights?: Float64Array;
  /** True while training changes the weights between fights, so that nothing that depends on them may be kept. */
  areWeightsOnTrial?: boolean;
}

export interface Surprise {
  /** The index of the side that ambushes. If `check` is null, it always succeeds. */
  by: number;
  check: Check | null;
}

export interface Scene {
  tags: Tags;
  /** These apply to everyone for the whole fight. `stat` is an index into the system's modifiable stats. */
  modifiers: readonly { name: string; stat: number; amount: number }[];
  /** Holds what the system read from its own keys of the scene. */
  systemData: unknown;
}

export interface FightSetup<S extends Sheet = Sheet, Rules = unknown> {
  sides: readonly [Side<S>, Side<S>];
  distance: number;
  /** The most melee attackers that one target can have in a round. */
  frontage: number;
  /** The metres that each side can give ground behind its starting place. */
  room: number;
  surprise: Surprise | null;
  scene?: Scene;
  /** True in an adventure, where the party may arrive with drained stats. */
  isInAdventure?: boolean;
  /** True if an earlier fight may have drained a stat or corroded a weapon. */
  mayBeWeakened?: boolean;
  /** True for the fight with no foes that holds an adventure's party between steps. */
  isCamp?: boolean;
  rules: Rules;
}

/** Where and how a fight begins. */
export type FightSetting = Pick<FightSetup, 'distance' | 'frontage' | 'room' | 'surprise' | 'scene'>;

/** Returns the name of one of a member's combatants. */
export const combatantName = (member: Member, copy: number): string =>
  member.count === 1 ? member.name : `${member.name} ${member.numberPrefix}${copy + 1}`;
