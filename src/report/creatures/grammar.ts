import { type Portrait, spoken } from '../../engine/portrait.js';
import { capitalised } from '../words.js';

/** The little English that a stat block needs. "It" is always the creature itself, and "they" one whom it affects. */

/** What a system calls things. */
export interface Terms extends Portrait {
  health: string;
  hasSpace: boolean;
}

export interface Person {
  /** Of a verb in its plain form. */
  verb(plain: string): string;
  their: string;
}

const THIRD: Readonly<Record<string, string>> = { be: 'is', have: 'has', do: 'does', go: 'goes', pass: 'passes' };
const third = (plain: string): string => THIRD[plain] ?? `${plain}s`;

export const IT: Person = { verb: third, their: 'its' };
/** As in "the victim takes". */
export const SOMEONE: Person = { verb: third, their: 'their' };
/** As in "must pass a check or take". */
export const OR_ELSE: Person = { verb: (plain) => plain, their: 'their' };
export const THEY: Person = { verb: (plain) => (plain === 'be' ? 'are' : plain), their: 'their' };

/** `mend_wounds` as "Mend wounds". States are written so too, which marks them as terms of the game. */
export const nameOf = (name: string): string => capitalised(spoken(name));

export const sentence = (words: string): string => `${capitalised(words)}.`;

/** With a comma before the last, where that keeps long items apart. */
export function joined(items: readonly string[], word: 'and' | 'or' = 'and'): string {
  if (items.length < 2) return items.join('');
  const isLong = items.some((item) => /,| and | or /.test(item.replace(/\(.*?\)/g, '')));
  return `${items.slice(0, -1).join(', ')}${isLong ? ',' : ''} ${word} ${items.at(-1)}`;
}

const NUMBERS = ['no', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];

/** A small number as a word. Dice and potencies stay as they are. */
export const inWords = (amount: number | string): string => NUMBERS[Number(amount)] ?? String(amount);

export const counted = (amount: number | string, one: string, many = `${one}s`): string =>
  `${inWords(amount)} ${String(amount) === '1' ? one : many}`;

export const times = (amount: number | string): string =>
  ({ 1: 'once', 2: 'twice' })[String(amount)] ?? `${inWords(amount)} times`;

export const shareWords = (share: number): string =>
  share === 1 ? 'full' : share === 0.5 ? 'half' : `${Number((share * 100).toPrecision(6))}%`;

/** Runs of neighbours that have the same key. */
export function runsOf<T>(items: readonly T[], keyOf: (item: T, at: number) => unknown): T[][] {
  const keys = items.map((item, at) => JSON.stringify(keyOf(item, at)));
  const runs: T[][] = [];
  items.forEach((item, at) => {
    if (at > 0 && keys[at] === keys[at - 1]) runs[runs.length - 1].push(item);
    else runs.push([item]);
  });
  return runs;
}

/** A value that may differ by potency: "3", "P", or "1/1/2/3/5/8". */
export function byPotency(values: readonly string[]): string {
  if (values.every((value) => value === values[0])) return values[0];
  const sign = ['', '+', '−'].find((each) => values.every((value, at) => value === `${each}${at + 1}`));
  return sign === undefined ? values.join('/') : `${sign}P`;
}
