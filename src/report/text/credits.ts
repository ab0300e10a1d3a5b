import type { Credit } from '../../scenario/resolve/credits.js';
import { displayTitle } from '../creatures/grammar.js';
import { formatList, withFullStop } from './format.js';

/** Formats a credit as one line, followed by the names of the creatures that it covers. */
export function formatCredit({ text, creatures }: Credit): string {
  const line = text.replace(/\s+/g, ' ');
  return creatures.length === 0 ? line : `${withFullStop(line)} (For ${formatList(creatures.map(displayTitle))}.)`;
}
