import { z } from 'zod';
import { type Dice, mostOf, parseDice, plainSigns } from '../dice/notation.js';
import { lookUp, quote, remedy, spellingPattern } from './spelling.js';

/**
 * The parts that schemas are built from. Every scalar reaches them as the text that was typed, so a quoted
 * number is a number and a creature may be called `1` or `no`.
 */

export type Typed = string | Typed[] | { [key: string]: Typed };
export type JsonSchema = Record<string, unknown>;

/** Thrown by a field's reader, with the remedy. */
export class Unreadable extends Error {}

export interface Traits {
  /** For a single value: what editors should accept. */
  leaf?: JsonSchema;
  /** A shorter way to write a section, as text or a list of texts. */
  shorthand?: { json: JsonSchema; expand(value: string | string[]): Typed };
  /** The key's own keys belong to the section that holds it. */
  spreads?: boolean;
  /** An override may add a name; otherwise the name must exist. */
  open?: boolean;
  /** An override of the whole map replaces it, where others merge. */
  replaced?: boolean;
  /** Its keys are alternatives, so a new one takes the place of the old. */
  oneKey?: boolean;
  /** Two names may mean one thing, so the one given last must stand last. */
  latestLast?: boolean;
  /** What a name that is set to null comes to, where leaving it out would not undo another name for the same thing. */
  removed?: string;
  /** A name may stand here, for a map that is defined elsewhere. */
  orName?: boolean;
  /** `true` may stand for the section with no keys, and `false` for null. */
  orFlag?: boolean;
  /** A list of lists, in which one may stand alone. */
  orOneRow?: boolean;
  /** This text, or each name of this map, is a tag that something else should have. */
  asksTag?: boolean;
  /** This text is the name of an entry in that section of a scenario. */
  refersTo?: 'creatures' | 'states' | 'spells';
  /** This text must be the name or a tag of some state. */
  matchesState?: boolean;
  /** When one such section is laid over another, the values of this key are added together. */
  accumulates?: string;
  /** It holds itself, so the JSON Schema defines it once under this name. */
  recursAs?: string;
  /** Left as typed, to be read once it is known what it is for. */
  raw?: boolean;
}

const TRAITS = new WeakMap<object, Traits>();

export const traitsOf = (schema: z.core.$ZodType): Traits => TRAITS.get(schema._zod.def) ?? {};

export function withTraits<T extends z.ZodType>(schema: T, traits: Traits): T {
  TRAITS.set(schema._zod.def, { ...traitsOf(schema), ...traits });
  return schema;
}

/** A value that `read` makes sense of, from text or a list of texts. */
export function leafOrList<T>(json: JsonSchema, read: (value: string | string[]) => T): z.ZodType<T> {
  const schema = z.custom<string | string[]>().transform((value, context) => {
    try {
      if (value === undefined) throw new Unreadable('it is missing');
      return read(value);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      context.addIssue({ code: 'custom', message: error.message });
      return z.NEVER;
    }
  });
  return withTraits(schema, { leaf: json });
}

export function single(value: string | string[]): string {
  if (Array.isArray(value)) throw new Unreadable('write one value here, not a list');
  return value.trim();
}

export const leaf = <T>(json: JsonSchema, read: (text: string) => T): z.ZodType<T> =>
  leafOrList(json, (value) => read(single(value)));

const figure = (value: number): string => value.toLocaleString('en-US');

/** Reads `12`, `-2.5`, `1e6`, and `10,000`, `10_000` or `10 000`. */
export function readNumber(text: string, min: number, max: number): number {
  const typed = plainSigns(text)
    .trim()
    .replace(/^([-+])\s+/, '$1');
  if (!/^[+-]?([1-9]\d{0,2}([,_\s]\d{3})+(\.\d+)?|(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?)$/i.test(typed)) {
    throw new Unreadable(`${quote(text)} is not a number${numberHint(typed)}`);
  }
  if (/^0\d\d$/.test(typed)) {
    throw new Unreadable(
      `${typed} looks like the end of a number: a comma parts values here, so write 1000, not 1,000`,
    );
  }
  const value = Number(typed.replace(/[,_\s]/g, ''));
  if (value < min || value > max) {
    throw new Unreadable(
      `${typed.length > 30 ? quote(typed) : typed} is out of range; use ${figure(min)} to ${figure(max)}`,
    );
  }
  return value || 0;
}

function numberHint(typed: string): string {
  if (/^[+-]?\d+,\d+$/.test(typed)) return '; write decimals with a point';
  if (/^\d ?(-|to) ?6$|^\d\+$/.test(typed)) return `; write one number, such as ${typed[0]}`;
  if (/^(touch|melee)$/i.test(typed)) return "; for arm's length, write 1";
  return /^[\d.]+ ?(m|metres|meters|kg|h|hours|rounds?|turns?|hp|(\/|per |a )day)$/i.test(typed)
    ? '; leave out the unit'
    : '';
}

/** `10.000` is ten in Britain and ten thousand in Germany. */
export const mayBeThousands = (text: string): boolean => /^[1-9]\d{0,2}(\.\d{3})+$/.test(plainSigns(text).trim());

export function readWhole(text: string, min: number, max: number): number {
  if (mayBeThousands(text)) {
    throw new Unreadable(`${text} could be a decimal or thousands; write a whole number with no point`);
  }
  const value = readNumber(text, min, max);
  if (!Number.isInteger(value)) throw new Unreadable(`${text} is not a whole number`);
  return value;
}

/** Reads `70%` or `0.7`. */
export function readShare(text: string): number {
  const typed = plainSigns(text).trim();
  if (typed.endsWith('%')) return Number((readNumber(typed.slice(0, -1), 0, 100) / 100).toPrecision(15));
  const value = readNumber(typed, -Infinity, Infinity);
  if (value < 0 || value > 100) throw new Unreadable(`${quote(typed)} is out of range; use 0% to 100%`);
  if (value > 1)
    throw new Unreadable(
      `does ${typed} mean ${typed}%? Write it with a % sign, or as ${Number((value / 100).toPrecision(12))}`,
    );
  return value;
}

export function readDice(text: string): Dice {
  const dice = parseDice(text.replace(/^\d{1,3}(,\d{3})+$/, (digits) => digits.replaceAll(',', '')));
  if (typeof dice === 'string') throw new Unreadable(`cannot read ${quote(text)}: ${dice}`);
  return dice;
}

export function readChoice<T extends string>(text: string, choices: readonly T[]): T {
  const choice = lookUp(text, choices);
  if (choice === undefined) throw new Unreadable(`${quote(text)} is not known. ${remedy(text, choices)}`);
  return choice;
}

export const FLAG_WORDS = ['true', 'false', 'yes', 'no', 'on', 'off'];

export const readYesOrNo = (text: string): boolean => ['true', 'yes', 'on'].includes(readChoice(text, FLAG_WORDS));

export const NUMBER_OR_TEXT = { type: ['number', 'string'] };

export const whole = (min: number, max: number) =>
  leaf({ type: ['integer', 'string'], minimum: min, maximum: max }, (text) => readWhole(text, min, max));
export const decimal = (min: number, max: number) =>
  leaf({ ...NUMBER_OR_TEXT, minimum: min, maximum: max }, (text) => readNumber(text, min, max));
export const share = () => leaf({ ...NUMBER_OR_TEXT, examples: ['50%'] }, readShare);
export const dice = () => leaf({ ...NUMBER_OR_TEXT, examples: ['1d6'] }, readDice);
/** A number, or dice to roll for each fight. */
export const hitPoints = () =>
  leaf({ type: ['integer', 'string'], minimum: 1, maximum: LIMITS.hp, examples: ['4d6+10'] }, (text) => {
    if (!/d/i.test(plainSigns(text))) return readWhole(text, 1, LIMITS.hp);
    const rolled = readDice(text);
    if (mostOf(rolled) < 1 || mostOf(rolled) > LIMITS.hp)
      throw new Unreadable(`${quote(text)} comes to ${figure(mostOf(rolled))} at most; use 1 to ${figure(LIMITS.hp)}`);
    return rolled;
  });
export const flag = () => leaf({ type: ['boolean', 'string'] }, readYesOrNo);
/** Any text. Editors offer `words`. */
export const text = (words: readonly string[] = []) =>
  leaf(offering(words, { type: ['string', 'number', 'boolean'] }), (typed) => typed.normalize('NFC'));
/** The name of something that the scenario defines. Editors offer `words`. */
export const reference = (refersTo: Traits['refersTo'], words?: readonly string[]) =>
  withTraits(text(words), { refersTo });
export const oneOf = <const T extends string>(choices: readonly T[]) =>
  leaf(keywords(choices), (typed) => readChoice(typed, choices));

/** For editors: they offer these words, and accept their other spellings. */
export const keywords = (choices: readonly string[]): JsonSchema => ({
  anyOf: [
    { enum: choices.map((choice) => (choice === 'true' || choice === 'false' ? choice === 'true' : choice)) },
    { type: 'string', pattern: spellingPattern(choices) },
  ],
});

/** For editors: they offer these words, and accept whatever else `json` does. */
export const offering = (words: readonly string[], json: JsonSchema): JsonSchema =>
  words.length === 0 ? json : { anyOf: [{ enum: words }, json] };

/** A list; one item may stand alone. */
export const list = <T extends z.ZodType>(item: T) => z.array(item);

/** Things that the user names. A `Map` keeps their order, and takes any name. */
export const named = <T extends z.ZodType>(value: T, traits: Traits = {}) =>
  withTraits(z.map(z.string(), value), traits);

export const shorthand = <T extends z.ZodType>(schema: T, json: JsonSchema, expand: (text: string) => Typed): T =>
  withTraits(schema, { shorthand: { json, expand: (value) => expand(single(value)) } });

/** Who faces a step of an adventure. */
export const who = (byDefault: string) =>
  text(['best', 'each']).default(byDefault).describe('best, each, or the name of a member of the party.');

export const LIMITS = {
  fileBytes: 1_000_000,
  workbookBytes: 5_000_000,
  unpackedBytes: 20_000_000,
  sheetCells: 20_000_000,
  combatants: 1000,
  hp: 1_000_000,
  rounds: 10_000,
  runs: 1_000_000_000,
  variants: 10_000,
  metres: 100_000,
  rank: 1000,
  steps: 100,
};
