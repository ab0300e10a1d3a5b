import type { z } from 'zod';
import type { Dice } from '../../dice/notation.js';
import type { Check, Sheet } from '../setup/fight-setup.js';
import type { Converter } from './converter.js';
import type { StatBlockView } from './stat-block-view.js';

/** A spot in a scenario, to pin a message to. */
export interface SourceLocation {
  at(...keys: (string | number)[]): SourceLocation;
  error(message: string): void;
  warn(message: string): void;
  /** Whether two keys below here were written side by side, and not one over the other by `extends` or an override. */
  together(one: string, other: string): boolean;
}

/** The place of the side that has this name. An unknown one is reported. */
export type SideFinder = (typed: string, location: SourceLocation) => number;

export interface RuleSwitch {
  /** The first is the default. */
  values: readonly string[];
  description: string;
}

/** A whole number of the rulebook's that a table may change. It settles no doubt, so it is no ruling. */
export interface HouseRule {
  /** The word, where the book's rule is not one that a number gives. */
  book: number | 'book';
  min: number;
  max: number;
  description: string;
}

/** Something that a character buys in ranks. */
export interface Trait {
  name: string;
  kind: 'stat' | 'skill' | 'hp';
  /** For a skill: the name of the trait whose tree it is in. */
  tree: string | null;
  /** As written. */
  rank: number;
  min: number;
  /** Infinite where the book sets no cap: `skills` plays every rank up to a finite one. */
  max: number;
  /** The price of reaching `rank` from the one below. */
  price(rank: number): number;
  /** Its place among the sheet's `skillNames`; null if it counts without being rolled. */
  rolledAs: number | null;
  /** Only for a weapon skill: whether the character has a weapon that uses it, bare hands aside. */
  isArmed?: boolean;
}

/** The characters that one could be rebuilt as. `ranks` follow the order of `traits`. */
export interface BuildRules {
  /** What prices are in, such as "SP". */
  unit: string;
  /** What limits a build: the key that sets it, the character's own, and any such number in words. */
  allowance: { key: 'budget' | 'advances'; own: number; words(allowance: number): string };
  traits: readonly Trait[];
  /** How many worthwhile skills the book asks of each tree. */
  skillsPerTree: number;
  /** What a reader must know to understand the ranks. */
  notes: readonly string[];
  /** Whether such a character could take the field at all. */
  isPlayable(ranks: readonly number[]): boolean;
  /** Lowering a rank never makes a legal build illegal. */
  isLegal(ranks: readonly number[], allowance: number): boolean;
  /** The character as its file would give it with these ranks written in. */
  adjust(ranks: readonly number[]): Character;
  /** The character as a player would create it with these ranks. */
  create(ranks: readonly number[]): Character;
  /** The same for any two created builds that play alike, so long as only these of `skillNames` are rolled. */
  equivalenceKey(ranks: readonly number[], rolled: ReadonlySet<number>): string;
}

/** What one ability leaves on those whom it reaches. Doses of one name replace each other. */
export interface LastingEffectSummary {
  name: string;
  reaches: 'self' | 'allies' | 'foes' | 'everyone';
  /** How much and how long, by kind of effect. */
  strengths: ReadonlyMap<string, string>;
}

export interface Character {
  sheet: Sheet;
  /** What its `plan` turns it into, by the total of points that each stage takes. */
  stages: readonly { points: number; sheet: Sheet }[];
  /** What `tactics.actions` may name. */
  actions: readonly string[];
  summons: readonly { creature: string; reserve: number }[];
  lastingEffects: readonly LastingEffectSummary[];
  /** Weapons that no player would pick unless ordered to, and why. */
  dominatedWeapons?: readonly { weapon: string; cause: string }[];
  /** What the book says that it costs or is worth. */
  price: { value: number; unit: string; measuresThreat: boolean };
  /** Its stats in one line. */
  description: string;
  builds(): BuildRules;
}

/** Reads one scenario's blocks under that scenario's switches and lists. */
export interface BlockReader<Block = unknown, Keys = unknown> {
  rules: unknown;
  character(block: Block, pc: boolean, location: SourceLocation): Character;
  /** `hasOpponent` is false where there is nobody whose skill could be rolled against. */
  check(keys: Keys, hasOpponent: boolean, location: SourceLocation): Check;
  damage(dice: Dice): Dice;
  hazard?(step: Record<string, unknown>, location: SourceLocation): unknown;
  scene?(keys: Record<string, unknown>, sideOf: SideFinder, location: SourceLocation): unknown;
}

/** The words in which homebrew differs from one system to another. */
export interface SystemVocabulary {
  checkKeys: z.ZodRawShape;
  modifiable: readonly string[];
  /** Those of them that have done their work by the time that an attack has a target. */
  usedBeforeAttack?: readonly string[];
  /** Whether it has distances, and actions less than the standard one. */
  hasSpace: boolean;
  /** For a system in which damage may be a word as well as dice. */
  damageWords?: readonly string[];
  readDamage?(typed: string): Dice;
}

/** A column of a spreadsheet. */
export interface SpreadsheetColumn {
  /** The keys that lead to its value. */
  path: readonly string[];
  inMetres?: boolean;
  /**
   * Designers also use this header for notes, so it counts only over values, in a table that lacks the usual column.
   * With `in_system`, the table must not be for other systems alone.
   */
  fallback?: 'anywhere' | 'in_system';
}

/** What a scenario has at a path: a text, the items of a list, or the names of a map. */
export type WordsAt = (...path: string[]) => string[];
type TextAt = (...path: string[]) => string | undefined;

/** A system's columns by their headers. Of two with one header, the first counts. */
export interface SpreadsheetLayout {
  columns: readonly (readonly [string, SpreadsheetColumn])[];
  /** A creature that extends nothing needs one of these keys. The first is the one that messages name. */
  needsOneOf?: readonly string[];
  /** By another system's key, the headers that a designer who writes it may have meant under this system. */
  lookalikes?: Readonly<Record<string, readonly string[]>>;
  /** For a row's main weapon: the key of the block that holds it, and the columns within it. */
  weapons?: {
    key: string;
    columns: readonly (readonly [string, SpreadsheetColumn])[];
    /** The weapon's keys that go without saying, given what the row has. */
    implied(weapon: TextAt, block: TextAt): Record<string, string>;
  };
}

/** The half of a rule system that reads scenario files. Each shape's keys join those that all systems share. */
export interface SystemReader<Block = unknown, Keys = unknown, Sections = unknown> extends SystemVocabulary {
  title: string;
  /** Its word for HP. */
  health: string;
  /** The key of `award` that it reads. */
  experience: string;
  /** A key that counts the items of a plan instead, for the `award` of a side or a member. */
  purchases?: string;
  switches: Readonly<Record<string, RuleSwitch>>;
  /** Their values are among the switches that `open` is given. */
  houseRules?: Readonly<Record<string, HouseRule>>;
  block: z.ZodType<Block>;
  sections: z.ZodRawShape;
  hazards: z.ZodRawShape;
  sceneKeys?: z.ZodRawShape;
  /** Without it, a spreadsheet gives its values by their paths. */
  spreadsheet?(wordsAt: WordsAt): SpreadsheetLayout;
  /** Without it, no bestiary converts to this system or from it. */
  converter?: Converter;
  /** YAML that every scenario starts from. */
  bestiary: string;
  /** How turns are ordered under these switches, in a few words. */
  turnOrder(switches: Readonly<Record<string, string>>): string;
  /** One of its own sheets, as a stat block words it. */
  describe(sheet: Sheet): StatBlockView;
  open(switches: Readonly<Record<string, string>>, sections: Sections, root: SourceLocation): BlockReader<Block, Keys>;
}
