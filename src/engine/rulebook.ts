import type { z } from 'zod';
import type { Dice } from '../dice/notation.js';
import type { Check, Sheet } from './matchup.js';

/** A spot in a scenario, to pin a message to. */
export interface Place {
  at(...keys: (string | number)[]): Place;
  problem(message: string): void;
  warn(message: string): void;
  /** Whether two keys below here were written side by side, and not one over the other by `extends` or an override. */
  together(one: string, other: string): boolean;
}

export interface Switch {
  /** The first is the default. */
  values: readonly string[];
  about: string;
}

/** Something that a character buys in ranks. */
export interface Trait {
  name: string;
  /** The skill tree that it is a skill of, if any. */
  tree: string | null;
  rank: number;
  min: number;
  max: number;
  /** The price of reaching `rank` from the one below. */
  price(rank: number): number;
  /** The sheet's skills that it improves; empty if it matters without being rolled. */
  feeds: readonly number[];
}

/** The characters that one could be rebuilt as. `ranks` follow the order of `traits`. */
export interface Builds {
  unit: string;
  /** What the character declares, or else a new character's. */
  budget: number;
  traits: readonly Trait[];
  /** Whether such a character could take the field at all. */
  isPlayable(ranks: readonly number[]): boolean;
  isLegal(ranks: readonly number[], budget: number): boolean;
  /** Paths within the creature's block, with the text that gives it these ranks; null removes. */
  overrides(ranks: readonly number[]): [path: string[], value: string | null][];
}

export interface Character {
  sheet: Sheet;
  /** What its `plan` turns it into, by the total of points that each stage takes. */
  stages: readonly { points: number; sheet: Sheet }[];
  /** What `tactics.actions` may name. */
  actions: readonly string[];
  summons: readonly { creature: string; reserve: number }[];
  /** What the book says that it costs or is worth. */
  price: { value: number; unit: string; measuresThreat: boolean };
  /** Its stats in one line. */
  description: string;
  builds(): Builds;
}

/** Reads one scenario's blocks under that scenario's switches and lists. */
export interface Reader<Block = unknown, Keys = unknown> {
  rules: unknown;
  character(block: Block, pc: boolean, place: Place): Character;
  /** `hasOpponent` is false where there is nobody whose skill could be rolled against. */
  check(keys: Keys, hasOpponent: boolean, place: Place): Check;
  damage(dice: Dice): Dice;
  hazard?(step: Record<string, unknown>, place: Place): unknown;
}

/** The half of a rule system that reads scenario files. Each shape's keys join those that all systems share. */
export interface Rulebook<Block = unknown, Keys = unknown, Sections = unknown> {
  title: string;
  /** Its word for HP. */
  health: string;
  /** The key of `award` that it reads. */
  experience: string;
  switches: Readonly<Record<string, Switch>>;
  block: z.ZodType<Block>;
  sections: z.ZodRawShape;
  tactics: z.ZodRawShape;
  checkKeys: z.ZodRawShape;
  hazards: z.ZodRawShape;
  /** YAML that every scenario starts from. */
  bestiary: string;
  /** How turns are ordered under these switches, in a few words. */
  turnOrder(switches: Readonly<Record<string, string>>): string;
  open(switches: Readonly<Record<string, string>>, sections: Sections, root: Place): Reader<Block, Keys>;
}
