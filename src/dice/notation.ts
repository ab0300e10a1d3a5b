/** `count` dice of `sides` sides, plus `bonus`. A plain number has no dice. */
export interface Dice {
  readonly count: number;
  readonly sides: number;
  readonly bonus: number;
}

const MAX_DICE = 100;
const MAX_SIDES = 1000;
const MAX_BONUS = 1_000_000;
const LONGEST = 1000;

export const constant = (bonus: number): Dice => ({ count: 0, sides: 1, bonus });

/** Word processors and PDFs put dashes for a minus, and Asian keyboards type full-width figures and signs. */
export const plainSigns = (text: string): string =>
  text.replace(/[\u2010-\u2015\u2212\ufe63]/g, '-').replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'));

const EXPECTED = 'write a whole number of 0 or more, or dice such as 1d6 or 2d6+1';

/** Brackets that are only added mean nothing. Others are left, to be refused. */
function unbracketed(text: string): string {
  const opened = text.replace(/(^|[+(])\s*\(([^()]+)\)(?=\s*($|[-+)]))/, '$1$2');
  return opened === text ? text : unbracketed(opened);
}

/** Reads `3`, or a sum of like dice and numbers: `d6`, `2d6 - 1`, `(3+1d6)`. Returns the reason as text when it cannot. */
export function parseDice(text: string): Dice | string {
  if (text.length > LONGEST) return EXPECTED;
  const terms = unbracketed(plainSigns(text).trim())
    .replace(/\+\s*-/g, '-')
    .trim()
    .split(/(?=[-+])/);
  const dice = { count: 0, sides: 1, bonus: 0 };
  for (const term of terms) {
    const parts = /^([-+]?)\s*(?:(\d*)\s*d\s*(\d+|%)|(\d+)(?:\.00?)?)\s*$/i.exec(term);
    if (parts === null) return EXPECTED;
    const [, sign, count, faces, plain] = parts;
    if (plain !== undefined) {
      dice.bonus += Number(sign + plain);
      if (Math.max(Number(plain), Math.abs(dice.bonus)) > MAX_BONUS) return 'the limit is 1,000,000';
      continue;
    }
    const sides = faces === '%' ? 100 : Number(faces);
    if (sign === '-') return 'dice can be added, but not taken away';
    if (dice.count > 0 && sides !== dice.sides) return 'one roll has one kind of die, as in 2d6+1';
    if (sides < 1 || sides > MAX_SIDES) return 'a die has from 1 to 1,000 sides';
    dice.sides = sides;
    dice.count += Number(count || 1);
    if (Number(count || 1) < 1 || dice.count > MAX_DICE) return `roll from 1 to ${MAX_DICE} dice`;
  }
  // With no dice, `6-1` is likelier to be a range than a sum.
  return dice.count === 0 && (terms.length > 1 || terms[0].startsWith('-')) ? EXPECTED : dice;
}

export function formatDice({ count, sides, bonus }: Dice): string {
  if (count === 0) return String(bonus);
  return `${count}d${sides}${bonus > 0 ? '+' : ''}${bonus || ''}`;
}

export const meanOf = ({ count, sides, bonus }: Dice): number => (count * (sides + 1)) / 2 + bonus;

export const mostOf = ({ count, sides, bonus }: Dice): number => count * sides + bonus;
