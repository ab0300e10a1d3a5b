import type { Credit } from '../scenario/credits.js';
import { nameOf } from './creatures/grammar.js';
import { listed } from './words.js';

/** A credit as it is printed, with the names of the creatures that it covers. */
export function creditWords({ text, creatures }: Credit): string {
  const line = text.replace(/\s+/g, ' ');
  return creatures.length === 0
    ? line
    : `${line}${/[.!?]$/.test(line) ? '' : '.'} (For ${listed(creatures.map(nameOf))}.)`;
}
