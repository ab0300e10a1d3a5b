import type { z } from 'zod';
import type { Dice } from '../../dice/notation.js';
import type { Check, Sheet } from '../setup/fight-setup.js';
import type { Converter } from './converter.js';
import type { StatBlockView } from './stat-block-view.js';

/** A path in a scenario, at which errors and warnings can be reported. */
export interface SourceLocation {
  at(...keys: (string | number)[]): SourceLocation;
  error(message: string): void;
  warn(message: string): void;
  /** Returns true if two keys below here were written side by side, and not merged by `extends` or an override. */
  together(a: string, b: string): boolean;
}

/** Returns the index of the side with this name, and reports an unknown one. */
export type SideFinder = (text: string, location: SourceLocation) => number;

export interface RuleSwitch {
  /** The first value is the default. */
  values: readonly string[];
  description: string;
}

/** A number from the rulebook that a table may change. Unlike a `RuleSwitch`, it does not settle an ambiguity. */
export interface HouseRule {
  /** The rulebook's value, or `book` if its rule cannot be given as one number. */
  book: number | 'book';
  min: number;
  max: number;
  description: string;
}

/** Something that a character buys in ranks. */
export interface Trait {
  name: string;
  kind: 'stat' | 'skill' | 'hp';
  /** For a skill, this names the trait whose tree it is in. */
  tree: string | null;
  /** The rank that the file gives. */
  rank: number;
  min: number;
  /** It is infinite if the rulebook sets no cap. `skills` plays every rank up to a finite cap. */
  max: number;
  /** Returns the price of reaching `rank` from the one below. */
  price(rank: number): number;
  /** Its index in the sheet's `skillNames`, or null if it counts without being rolled. */
  rolledAs: number | null;
  /** For a weapon skill, this is true if the character has a weapon other than fists that uses it. */
  isArmed?: boolean;
}

/** The rules for rebuilding a character with other ranks. Every `ranks` array is indexed like `traits`. */
export interface BuildRules {
  /** The unit of prices, such as "SP". */
  unit: string;
  /** The limit on a build: the YAML key that sets it, the character's own value, and a way to describe any value. */
  allowance: { key: 'budget' | 'advances'; own: number; words(allowance: number): string };
  traits: readonly Trait[];
  /** The number of worthwhile skills that the rulebook asks each tree to have. */
  skillsPerTree: number;
  /** Tells a reader what they must know to understand the ranks. */
  notes: readonly string[];
  /** Returns false if a character with these ranks could not fight at all. */
  isPlayable(ranks: readonly number[]): boolean;
  /** Lowering a rank never makes a legal build illegal. */
  isLegal(ranks: readonly number[], allowance: number): boolean;
  /** Returns the character that its file would give with these ranks written in. */
  adjust(ranks: readonly number[]): Character;
  /** Returns the character that a player would create with these ranks. */
  create(ranks: readonly number[]): Character;
  /** Returns a key that is equal for any two builds that play alike, if only these of `skillNames` are rolled. */
  equivalenceKey(ranks: readonly number[], rolled: ReadonlySet<number>): string;
}

/** Summarises the lasting effects of one ability. Those of abilities with the same name replace each other. */
export interface LastingEffectSummary {
  name: string;
  reaches: 'self' | 'allies' | 'foes' | 'everyone';
  /** True for `when: always`. Of two such abilities, the stronger holds. */
  isAura: boolean;
  /** Maps each kind of effect to a fingerprint of its amount and duration, which is compared but never shown. */
  strengths: ReadonlyMap<string, string>;
}

export interface Character {
  sheet: Sheet;
  /** The sheets that its `plan` leads to, each with the total points that it takes. */
  stages: readonly { points: number; sheet: Sheet }[];
  /** Lists what `tactics.actions` may name. */
  actions: readonly string[];
  /** Lists the abilities and spells that affect only their user. */
  selfActions: readonly string[];
  summons: readonly { creature: string; reserve: number }[];
  lastingEffects: readonly LastingEffectSummary[];
  /** Lists the weapons that the AI would never pick unless ordered to, with the reason. */
  dominatedWeapons?: readonly { weapon: string; cause: string }[];
  /** Its price or its reward, according to the rulebook. */
  price: { value: number; unit: string; measuresThreat: boolean };
  /** Its stats in one line. */
  description: string;
  buildRules(): BuildRules;
}

/** Reads a system's blocks of YAML, under one scenario's rule switches and skill lists. */
export interface BlockReader<Block = unknown, Keys = unknown> {
  /** The switches and house rules as plain data, which fights get as their setup's `rules`. */
  rules: unknown;
  character(block: Block, pc: boolean, location: SourceLocation): Character;
  /** `hasOpponent` is false where there is nobody whose skill could be rolled against. */
  check(keys: Keys, hasOpponent: boolean, location: SourceLocation): Check;
  damage(dice: Dice): Dice;
  hazard?(step: Record<string, unknown>, location: SourceLocation): unknown;
  scene?(keys: Record<string, unknown>, sideOf: SideFinder, location: SourceLocation): unknown;
}

/** The parts of the homebrew vocabulary that differ between systems. */
export interface SystemVocabulary {
  checkKeys: z.ZodRawShape;
  modifiable: readonly string[];
  /** Lists the modifiable stats of which a drain can leave nothing. */
  drainableToZero?: readonly string[];
  /** Lists the modifiable stats that have done their work before an attack has a target, such as speed. */
  usedBeforeAttack?: readonly string[];
  /** True if the system has distances, and actions less than the standard one. */
  hasSpace: boolean;
  hasCriticalHits?: true;
  /** A system has these two if damage may be a word as well as dice. */
  damageWords?: readonly string[];
  readDamage?(text: string): Dice;
}

/** A column of a spreadsheet. */
export interface SpreadsheetColumn {
  /** The YAML keys that lead to its value. */
  path: readonly string[];
  inMetres?: boolean;
  /**
   * Designers also use this header for notes, so it counts only if its cells are valid values and the table lacks the
   * usual column. With `in_system`, the table must not be for other systems alone.
   */
  fallback?: 'anywhere' | 'in_system';
}

/** Returns what a scenario has at a path: a text, the items of a list, or the keys of a map. */
export type WordsAt = (...path: string[]) => string[];
type TextAt = (...path: string[]) => string | undefined;

/** A system's spreadsheet columns, by header. If two have the same header, the first counts. */
export interface SpreadsheetLayout {
  columns: readonly (readonly [string, SpreadsheetColumn])[];
  /** A creature that extends nothing needs one of these keys. The first is the one that messages name. */
  needsOneOf?: readonly string[];
  /** Maps another system's key to the headers that a designer who writes it may have meant under this system. */
  lookalikes?: Readonly<Record<string, readonly string[]>>;
  /** Describes a row's main weapon: the key of the block that holds it, and the columns within it. */
  weapons?: {
    key: string;
    columns: readonly (readonly [string, SpreadsheetColumn])[];
    /** Returns the weapon's keys that follow from what the row has. */
    implied(weapon: TextAt, block: TextAt): Record<string, string>;
  };
}

/**
 * The half of a rule system that reads scenario files. The keys of each zod shape are added to those that all systems
 * share.
 */
export interface SystemReader<Block = unknown, Keys = unknown, Sections = unknown> extends SystemVocabulary {
  title: string;
  /** The system's word for HP. */
  health: string;
  /** The key of `award` that gives points of experience. */
  experienceKey: string;
  /** A key of `award` that counts the stages of a plan, in place of points. */
  stageCountKey?: string;
  switches: Readonly<Record<string, RuleSwitch>>;
  /** The values of these are among the switches that `open` is given. */
  houseRules?: Readonly<Record<string, HouseRule>>;
  /** The schema of a creature's stat block. */
  block: z.ZodType<Block>;
  /** These three shapes add keys to a scenario's top level, to an adventure's step, and to a `scene`. */
  sections: z.ZodRawShape;
  hazards: z.ZodRawShape;
  sceneKeys?: z.ZodRawShape;
  /** Without this, a spreadsheet must give its values by their YAML paths. */
  spreadsheet?(wordsAt: WordsAt): SpreadsheetLayout;
  /** Without this, `convert` does not work to or from the system. */
  converter?: Converter;
  /** The YAML of the built-in creatures that every scenario can use. */
  bestiary: string;
  /** Describes how turns are ordered under these switches, in a few words. */
  turnOrder(switches: Readonly<Record<string, string>>): string;
  describe(sheet: Sheet): StatBlockView;
  open(switches: Readonly<Record<string, string>>, sections: Sections, root: SourceLocation): BlockReader<Block, Keys>;
}
