/** The `rules` section, which holds each system's rule switches and numeric house rules. */

import { z } from 'zod';
import type { HouseRule, SystemReader } from '../../engine/system/system-reader.js';
import { type JsonSchema, leaf, oneOf, readInteger, withSuggestions } from '../../schema/fields.js';
import { foldSpelling } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';

/** Returns the schema of a numeric house rule. Its value is stored as a string, like that of any other switch. */
function houseRuleField({ book, min, max, description }: HouseRule) {
  const json: JsonSchema = { type: ['integer', 'string'], minimum: min, maximum: max };
  return leaf(withSuggestions(['book'], json), (text) =>
    String(foldSpelling(text) === 'book' ? book : readInteger(text, min, max)),
  )
    .default(String(book))
    .describe(`${description} Default: ${book}.`);
}

/** Returns the schema of one system's section of `rules`. */
export function switchesSchema({ switches, houseRules = {}, title }: SystemReader) {
  const fields: Record<string, z.ZodType<string>> = {};
  for (const [name, { values, description }] of Object.entries(switches))
    fields[name] = oneOf(values).default(values[0]).describe(description);
  for (const [name, rule] of Object.entries(houseRules)) fields[name] = houseRuleField(rule);
  return z.object(fields).prefault({}).describe(`The switches of ${title}`);
}

/** Returns the switches without the house rules that still have their rulebook value. */
export const activeSwitches = (system: string, switches: Readonly<Record<string, string>>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(switches).filter(([name, value]) => value !== READERS[system].houseRules?.[name]?.book.toString()),
  );
