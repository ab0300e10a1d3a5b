/**
 * The field types from which the scenario's zod schemas are built, and their parsers. Every scalar arrives as the text
 * that the user wrote, so a quoted number still counts as a number, and a creature may be named `1` or `no`.
 */

import { z } from 'zod';
import { type Dice, maxTotal, normaliseSigns, parseDice } from '../dice/notation.js';
import { LIMITS } from './limits.js';
import { lookUpName, quote, spellingPattern, suggestFix } from './spelling.js';

export type RawValue = string | null | RawValue[] | { [key: string]: RawValue };
export type JsonSchema = Record<string, unknown>;

/** Thrown by a field's parser. The message tells the user how to fix the value. */
export class FieldError extends Error {}

/** Returns the result of `read` or, if that throws a `FieldError`, the result of `onError`. */
export function catchFieldError<T>(read: () => T, onError: (message: string) => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof FieldError) return onError(error.message);
    throw error;
  }
}

/** Metadata attached to a zod schema. It steers normalising, merging, overrides and the JSON Schema for editors. */
export interface SchemaTraits {
  /** Marks a field that is parsed as one value, and gives the JSON Schema that editors should accept for it. */
  leaf?: JsonSchema;
  /** A short form of a section, written as text or a list of texts, and the function that expands it. */
  shorthand?: { json: JsonSchema; expand(value: string | string[]): RawValue };
  /** The shorthand is a list of the keys that are set, so like any list it replaces what it is laid over. */
  isShorthandAList?: boolean;
  /** This section's keys are treated as keys of its parent section. */
  isInlined?: boolean;
  /** An override may add a name to this map. Without this trait, the name must already exist. */
  allowsNewNames?: boolean;
  /** An override of the whole map replaces it. Without this trait, the two are merged. */
  replacedWhole?: boolean;
  /** The section's keys are alternatives, so a new key replaces the old one. */
  exclusiveKeys?: boolean;
  /** Two names in this map may mean the same thing, so the one that was set last must come last. */
  keepsLatestLast?: boolean;
  /** The value that a name takes when set to null, for maps in which deleting it would leave a synonym in force. */
  removedValue?: string;
  /** This map has an entry of this name without its being written. An override can name it, and a null is kept. */
  implicitName?: string;
  /** The name of a map that is defined elsewhere may be written in place of the map. */
  acceptsName?: boolean;
  /** The section may be written as `true`, which means no keys, or `false`, which means null. */
  acceptsFlag?: boolean;
  /** The field is a list of lists, and a single inner list may be written on its own. */
  acceptsOneRow?: boolean;
  /** This text, or each name in this map, is a tag that something else in the scenario should have. */
  refersToTag?: boolean;
  /** This text is the name of an entry in the given section of the scenario. */
  refersTo?: 'creatures' | 'states' | 'spells';
  /** This text must be the name or a tag of some state. */
  matchesState?: boolean;
  /** When two such sections are merged, their values for this key are joined into one list. */
  accumulatedKey?: string;
  /** The schema is recursive, so the JSON Schema defines it once under this name and refers to it. */
  definitionName?: string;
  /** The value is left as written, and parsed later, once its purpose is known. */
  raw?: boolean;
}

/** Traits are keyed by a schema's definition, which the copy that `.describe()` returns shares with the original. */
const TRAITS = new WeakMap<object, SchemaTraits>();

export const traitsOf = (schema: z.core.$ZodType): SchemaTraits => TRAITS.get(schema._zod.def) ?? {};

export function withTraits<T extends z.ZodType>(schema: T, traits: SchemaTraits): T {
  TRAITS.set(schema._zod.def, { ...traitsOf(schema), ...traits });
  return schema;
}

/** Creates a field that `read` parses from a text or a list of texts. A `FieldError` becomes a validation issue. */
export function leafOrList<T>(json: JsonSchema, read: (value: string | string[]) => T): z.ZodType<T> {
  const schema = z.custom<string | string[]>().transform((value, context) => {
    const reject = (message: string) => {
      context.addIssue({ code: 'custom', message });
      return z.NEVER;
    };
    return value === undefined ? reject('it is missing') : catchFieldError(() => read(value), reject);
  });
  return withTraits(schema, { leaf: json });
}

function singleValue(value: string | string[]): string {
  if (Array.isArray(value)) throw new FieldError('write one value here, not a list');
  return value.trim();
}

/** Creates a field that `read` parses from a single text. */
export const leaf = <T>(json: JsonSchema, read: (text: string) => T): z.ZodType<T> =>
  leafOrList(json, (value) => read(singleValue(value)));

const formatNumber = (value: number): string => value.toLocaleString('en-US');

/** Reads `12`, `-2.5`, `1e6`, and `10,000`, `10_000` or `10 000`. */
export function readNumber(text: string, min: number, max: number): number {
  const input = normaliseSigns(text)
    .trim()
    .replace(/^([-+])\s+/, '$1');
  if (!/^[+-]?([1-9]\d{0,2}([,_\s]\d{3})+(\.\d+)?|(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?)$/i.test(input)) {
    throw new FieldError(`${quote(text)} is not a number${numberHint(input)}`);
  }
  // YAML splits `[1,000]` into the two values `1` and `000`.
  if (/^0\d\d$/.test(input)) {
    const advice = 'a comma parts values here, so write 1000, not 1,000';
    throw new FieldError(`${input} looks like the end of a number: ${advice}`);
  }
  const value = Number(input.replace(/[,_\s]/g, ''));
  if (value < min || value > max) {
    const shown = input.length > 30 ? quote(input) : input;
    throw new FieldError(`${shown} is out of range; use ${formatNumber(min)} to ${formatNumber(max)}`);
  }
  // This turns -0 into 0.
  return value || 0;
}

/** Returns advice to append to a "not a number" message, or an empty string. */
function numberHint(input: string): string {
  if (/^[+-]?\d+,\d+$/.test(input)) return '; write decimals with a point';
  if (/^\d ?(-|to) ?6$|^\d\+$/.test(input)) return `; write one number, such as ${input[0]}`;
  if (/^(touch|melee)$/i.test(input)) return "; for arm's length, write 1";
  const hasUnit = /^[\d.]+ ?(m|metres|meters|kg|h|hours|rounds?|turns?|hp|(\/|per |a )day)$/i.test(input);
  return hasUnit ? '; leave out the unit' : '';
}

/** Detects text such as `10.000`, which is ten in Britain but ten thousand in Germany. */
export const mayBeThousands = (text: string): boolean => /^[1-9]\d{0,2}(\.\d{3})+$/.test(normaliseSigns(text).trim());

export function readInteger(text: string, min: number, max: number): number {
  if (mayBeThousands(text)) {
    throw new FieldError(`${text} could be a decimal or thousands; write a whole number with no point`);
  }
  const value = readNumber(text, min, max);
  if (!Number.isInteger(value)) throw new FieldError(`${text} is not a whole number`);
  return value;
}

/** Reads `70%` or `0.7`. */
export function readFraction(text: string): number {
  const input = normaliseSigns(text).trim();
  if (input.endsWith('%')) return Number((readNumber(input.slice(0, -1), 0, 100) / 100).toPrecision(15));
  const value = readNumber(input, -Infinity, Infinity);
  if (value < 0 || value > 100) throw new FieldError(`${quote(input)} is out of range; use 0% to 100%`);
  if (value <= 1) return value;
  const share = Number((value / 100).toPrecision(12));
  throw new FieldError(`does ${input} mean ${input}%? Write it with a % sign, or as ${share}`);
}

/** Reads dice such as `2d6+1`, or a fixed amount such as `1,000`. */
export function readDice(text: string): Dice {
  const dice = parseDice(text.replace(/^\d{1,3}(,\d{3})+$/, (digits) => digits.replaceAll(',', '')));
  if (typeof dice === 'string') throw new FieldError(`cannot read ${quote(text)}: ${dice}`);
  return dice;
}

export function readChoice<T extends string>(text: string, choices: readonly T[]): T {
  const choice = lookUpName(text, choices);
  if (choice === undefined) throw new FieldError(`${quote(text)} is not known. ${suggestFix(text, choices)}`);
  return choice;
}

export const FLAG_WORDS = ['true', 'false', 'yes', 'no', 'on', 'off'];

export const readBoolean = (text: string): boolean => ['true', 'yes', 'on'].includes(readChoice(text, FLAG_WORDS));

export const NUMBER_OR_TEXT = { type: ['number', 'string'] };

export const integer = (min: number, max: number) =>
  leaf({ type: ['integer', 'string'], minimum: min, maximum: max }, (text) => readInteger(text, min, max));
export const decimal = (min: number, max: number) =>
  leaf({ ...NUMBER_OR_TEXT, minimum: min, maximum: max }, (text) => readNumber(text, min, max));
export const fraction = () => leaf({ ...NUMBER_OR_TEXT, examples: ['50%'] }, readFraction);
export const dice = () => leaf({ ...NUMBER_OR_TEXT, examples: ['1d6'] }, readDice);
/** Creates a field for hit points: a number, or dice that are rolled for each fight. */
export const hitPoints = () =>
  leaf({ type: ['integer', 'string'], minimum: 1, maximum: LIMITS.hp, examples: ['4d6+10'] }, (text) => {
    if (!/d/i.test(normaliseSigns(text))) return readInteger(text, 1, LIMITS.hp);
    const rolled = readDice(text);
    const max = maxTotal(rolled);
    if (max >= 1 && max <= LIMITS.hp) return rolled;
    throw new FieldError(`${quote(text)} comes to ${formatNumber(max)} at most; use 1 to ${formatNumber(LIMITS.hp)}`);
  });
export const flag = () => leaf({ type: ['boolean', 'string'] }, readBoolean);
/** Creates a field that accepts any text. Editors offer `suggestions` as completions. */
export const text = (suggestions: readonly string[] = []) =>
  leaf(withSuggestions(suggestions, { type: ['string', 'number', 'boolean'] }), (raw) => raw.normalize('NFC'));
/** Creates a field for the name of something that the scenario defines. Editors offer `suggestions` as completions. */
export const reference = (refersTo: SchemaTraits['refersTo'], suggestions?: readonly string[]) =>
  withTraits(text(suggestions), { refersTo });
export const oneOf = <const T extends string>(choices: readonly T[]) =>
  leaf(keywordSchema(choices), (raw) => readChoice(raw, choices));

/** Returns a JSON Schema with which editors suggest these keywords and accept their other spellings. */
export const keywordSchema = (choices: readonly string[]): JsonSchema => ({
  anyOf: [
    { enum: choices.map((choice) => (choice === 'true' || choice === 'false' ? choice === 'true' : choice)) },
    { type: 'string', pattern: spellingPattern(choices) },
  ],
});

/** Returns a JSON Schema with which editors offer `suggestions`, and accept anything else that `json` accepts. */
export const withSuggestions = (suggestions: readonly string[], json: JsonSchema): JsonSchema =>
  suggestions.length === 0 ? json : { anyOf: [{ enum: suggestions }, json] };

/** Creates a list field. A single item may be written without the list. */
export const list = <T extends z.ZodType>(item: T) => z.array(item);

/** Creates a field whose keys the user chooses. It is a `Map`, which keeps their order and allows any name. */
export const namedMap = <T extends z.ZodType>(value: T, traits: SchemaTraits = {}) =>
  withTraits(z.map(z.string(), value), traits);

/** Lets a section also be written as a single text, which `expand` turns into its keys. */
export const shorthand = <T extends z.ZodType>(schema: T, json: JsonSchema, expand: (text: string) => RawValue): T =>
  withTraits(schema, { shorthand: { json, expand: (value) => expand(singleValue(value)) } });

/** Creates the field that says which party members face a step of an adventure. */
export const whoField = (defaultValue: string) =>
  text(['best', 'each']).default(defaultValue).describe('best, each, or the name of a member of the party.');
