import { distance } from 'fastest-levenshtein';

/** These are one letter from a column's header, but are words that a designer means as they stand. */
const OTHER_WORDS = 'ability armoury attack credits kill rage ranger seed skills start wealth'.split(' ');

const swapsOf = (word: string): string[] =>
  Array.from(word.slice(1), (letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2));

/**
 * Whether `typed` is a slip for `header`: one letter added, missing, changed or swapped with its neighbour, or two in
 * a long word. Both are in lower case, without spaces.
 */
export function isMisspelling(typed: string, header: string): boolean {
  if (OTHER_WORDS.includes(typed) || /\d/.test(typed)) return false;
  const edits = distance(typed, header);
  if (edits === 2 && swapsOf(header).includes(typed)) return true;
  // One changed letter turns a short word into another, as DEF into DEX.
  if (header.length <= 4)
    return edits === 1 && typed.length !== header.length && Math.max(typed.length, header.length) > 3;
  return edits <= (Math.min(typed.length, header.length) >= 9 ? 2 : 1);
}
