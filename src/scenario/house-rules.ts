import type { HouseRule } from '../engine/system-reader.js';
import { type JsonSchema, leaf, offering, readWhole } from '../schema/fields.js';
import { fold } from '../schema/spelling.js';
import { READERS } from '../systems/all-readers.js';

/** A house rule is kept as text, as every switch is. */
export function houseRuleField({ book, min, max, about }: HouseRule) {
  const json: JsonSchema = { type: ['integer', 'string'], minimum: min, maximum: max };
  return leaf(offering(['book'], json), (typed) => String(fold(typed) === 'book' ? book : readWhole(typed, min, max)))
    .default(String(book))
    .describe(`${about} Default: ${book}.`);
}

/** The switches less the house rules that are as the book has them. */
export const switchesInForce = (system: string, switches: Readonly<Record<string, string>>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(switches).filter(([name, value]) => value !== READERS[system].houseRules?.[name]?.book.toString()),
  );
