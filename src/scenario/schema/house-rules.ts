import type { HouseRule } from '../../engine/system/system-reader.js';
import { type JsonSchema, leaf, readInteger, withSuggestions } from '../../schema/fields.js';
import { foldSpelling } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';

/** Returns the schema of a numeric house rule. Its value is stored as a string, like that of any other switch. */
export function houseRuleField({ book, min, max, description }: HouseRule) {
  const json: JsonSchema = { type: ['integer', 'string'], minimum: min, maximum: max };
  return leaf(withSuggestions(['book'], json), (text) =>
    String(foldSpelling(text) === 'book' ? book : readInteger(text, min, max)),
  )
    .default(String(book))
    .describe(`${description} Default: ${book}.`);
}

/** Returns the switches without the house rules that still have their rulebook value. */
export const activeSwitches = (system: string, switches: Readonly<Record<string, string>>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(switches).filter(([name, value]) => value !== READERS[system].houseRules?.[name]?.book.toString()),
  );
