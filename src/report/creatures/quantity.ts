/** The numbers in an ability's text. A spell has one value for each potency, and one sentence must cover them all. */

import { type Dice, formatDice } from '../../dice/notation.js';
import { withSign } from '../../engine/system/stat-block-view.js';
import { numberWord, timesInWords } from './grammar.js';

export interface Quantity {
  /** "3" or "1d6" if it is constant, "P" if it equals the potency, and otherwise a list such as "1/1/2/3/5/8". */
  text: string;
  /** The value, if it is the same plain number at every potency. */
  fixed?: number;
  isList?: boolean;
}

/** An amount that is text is printed as it is, such as `damage` for the damage that was just dealt. */
type Amount = number | Dice | string;

function formatAmount(amount: Amount, isSigned: boolean): string {
  if (typeof amount === 'object') return formatDice(amount);
  if (typeof amount === 'string') return amount;
  if (amount === Infinity) return 'all';
  return isSigned ? withSign(amount) : String(amount);
}

/** Summarises the amounts at potencies 1, 2, 3 and so on. An ability that is not a spell has only one. */
export function byPotency(amounts: readonly Amount[], { isSigned = false } = {}): Quantity {
  // A constant is stored as zero dice and a bonus.
  const values = amounts.map((amount) => (typeof amount === 'object' && amount.count === 0 ? amount.bonus : amount));
  const texts = values.map((value) => formatAmount(value, isSigned));
  const [first] = values;
  if (new Set(texts).size === 1) return { text: texts[0], fixed: typeof first === 'number' ? first : undefined };
  if (values.every((value, index) => value === index + 1)) return { text: isSigned ? '+P' : 'P' };
  if (values.every((value, index) => value === -(index + 1))) return { text: '−P' };
  return { text: texts.join('/'), isList: true };
}

export const quantityInWords = ({ text, fixed }: Quantity): string => (fixed === undefined ? text : numberWord(fixed));

export const quantityOfTimes = ({ text, fixed }: Quantity): string =>
  fixed === undefined ? `${text} times` : timesInWords(fixed);
