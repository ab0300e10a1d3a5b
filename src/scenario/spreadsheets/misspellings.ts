import { distance } from 'fastest-levenshtein';

/** These words are close to a known header, but users mean them as written. */
const REAL_WORDS = 'ability armoury attack credits kill rage ranger seed skills start wealth'.split(' ');

const transpositionsOf = (word: string): string[] =>
  Array.from(word.slice(1), (letter, index) => word.slice(0, index) + letter + word[index] + word.slice(index + 2));

/**
 * Returns true if `text` is a typo for `header`: one letter added, missing, changed or swapped with its neighbour, or
 * two edits in a long word. Both must be in lower case, without spaces.
 */
export function isMisspelling(text: string, header: string): boolean {
  if (REAL_WORDS.includes(text) || /\d/.test(text)) return false;
  const edits = distance(text, header);
  if (edits === 2 && transpositionsOf(header).includes(text)) return true;
  // In a short header, a changed letter often makes a different word, such as DEF and DEX.
  if (header.length <= 4)
    return edits === 1 && text.length !== header.length && Math.max(text.length, header.length) > 3;
  return edits <= (Math.min(text.length, header.length) >= 9 ? 2 : 1);
}
