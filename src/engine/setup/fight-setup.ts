/** A fight as plain data: what a scenario resolves to, and what a worker is sent. */

import type { Dice } from '../../dice/notation.js';
import type { Condition } from './condition.js';

/** Tags are compared as they stand, so readers fold their spelling. */
export type Tags = readonly string[];

/** How someone stands up to whatever has a tag, unless that also has one of `except`. */
export interface Defence {
  tag: string;
  takes: 'all' | 'none' | 'half' | 'double' | 'heals';
  /** Taken off the damage; below 0, added. */
  less: number;
  /** Added to its checks to resist. */
  resist: number;
  /** Whether a check that would halve the damage stops all of it. */
  evades: boolean;
  except: Tags;
}

/** One step of a routine: an attack with one of some weapons, by their places on the sheet, or else an ability. */
export interface RoutineStep {
  weapons: readonly number[];
  /** Its place on the sheet, or -1. */
  ability: number;
}

/** What every system's character sheet has. */
export interface Sheet {
  /** If they are rolled, the typical number. */
  hp: number;
  hpDice?: Dice;
  damageReduction: number;
  tags: Tags;
  defences: readonly Defence[];
  /** Each is one attack action, and has at least one weapon in it. */
  routines: readonly (readonly RoutineStep[])[];
  /** The most that one attack or effect deals, unmodified. Intervals leave room for one that was never seen. */
  maxDamage: number;
  /** The skills that `Check.skill` counts through. */
  skillNames: readonly string[];
  abilities: readonly { readonly name: string }[];
}

export interface Check {
  skill: number;
  modifier: number;
  /** For an opposed check: the opponent's skill, or its stat and skill as one total. */
  against: { skill: number } | { total: number } | null;
}

export const enum CheckOutcome {
  CriticalFailure,
  Failure,
  Success,
  CriticalSuccess,
}

export const passed = (outcome: CheckOutcome): boolean => outcome >= CheckOutcome.Success;

export const TARGET_RULES = ['weakest', 'strongest', 'random', 'first', 'deadliest'] as const;
export type TargetRule = (typeof TARGET_RULES)[number];

export const PLAY_LEVELS = ['careless', 'sensible', 'expert'] as const;
export type PlayLevel = (typeof PLAY_LEVELS)[number];

/** Who plays a combatant, and the orders that narrow its choices. `best` is no order. */
export interface Tactics {
  play: PlayLevel;
  target: TargetRule | 'best';
  /** Members or creatures to attack before any other, in order. */
  targetFirst: readonly string[];
  charge: boolean | 'best';
  delay: boolean | 'best';
  /** At 0 it closes in, and never gives ground. */
  keepDistance: number | 'best';
  cast: 'always' | 'never' | 'best';
  fleeBelow: number;
  surrenderBelow: number;
  /** Above 1 for no order. */
  healBelow: number;
  finishDowned: boolean;
  actions: readonly { use: string; condition: Condition | null }[];
  /** Those of the keys above that the designer has set, and not left to the player. */
  explicitOrders: readonly string[];
  /** What an expert has learnt to think more or less of: attacks on a member of the foes, or an ability. At 0, never. */
  biases: readonly { name: string; isFoe: boolean; factor: number }[];
}

/** What an expert has learnt to pick, by the number of the position. */
export type PolicyTable = ReadonlyMap<number, number>;

/** A wounded start: so many HP, or a share of them. */
export type StartingWounds = { hp: number } | { share: number };

export interface Member<S extends Sheet = Sheet> {
  name: string;
  creature: string;
  count: number;
  /** Goes before its combatants' numbers, where they would otherwise have the name of another. */
  numberPrefix: string;
  arrives: number;
  behind: number;
  /** With the sheet's `hp`. */
  startHp: number;
  wounds?: StartingWounds;
  /** The side is beaten once no boss of it stands. */
  boss: boolean;
  /** For a reserve, which joins only when summoned: the name by which abilities call it. */
  summonedAs: string | null;
  sheet: S;
  tactics: Tactics;
  /** Where its counters begin in the ledger. */
  counterOffset: number;
}

export interface Side<S extends Sheet = Sheet> {
  name: string;
  pc: boolean;
  /** Reserves come last. */
  members: readonly Member<S>[];
  policyTable?: PolicyTable;
}

export interface Surprise {
  by: number;
  check: Check | null;
}

export interface Scene {
  tags: Tags;
  /** For everyone, all fight long. `stat` is a place among the fight's `modifiables`. */
  modifiers: readonly { name: string; stat: number; amount: number }[];
  /** What the system has read of its own keys. */
  systemData: unknown;
}

export interface FightSetup<S extends Sheet = Sheet, Rules = unknown> {
  sides: readonly [Side<S>, Side<S>];
  distance: number;
  /** 0 for no cap. */
  frontage: number;
  surprise: Surprise | null;
  scene?: Scene;
  /** If so, the party may come to it drained. */
  isInAdventure?: boolean;
  rules: Rules;
}

/** The name of one of a member's combatants. */
export const combatantName = (member: Member, copy: number): string =>
  member.count === 1 ? member.name : `${member.name} ${member.numberPrefix}${copy + 1}`;
