/** `count` dice of `sides` sides, plus `bonus`. A plain number has no dice. */
export interface Dice {
  readonly count: number;
  readonly sides: number;
  readonly bonus: number;
}

const MAX_DICE = 100;
const MAX_SIDES = 1000;
const MAX_BONUS = 1_000_000;

export const constant = (bonus: number): Dice => ({ count: 0, sides: 1, bonus });

/** Reads `3`, `d6` or `2d6 - 1`. Returns the reason as text when it cannot. */
export function parseDice(text: string): Dice | string {
  const parts = /^(?:(\d*) *d *(\d+)(?: *([+-]) *(\d+))?|\+?(\d+))$/i.exec(text.trim().replace(/[−–]/g, '-'));
  if (parts === null) return 'write a whole number of 0 or more, or dice such as 1d6 or 2d6+1';
  const [, count, sides, sign, bonus, plain] = parts;
  const dice =
    plain === undefined
      ? { count: Number(count || 1), sides: Number(sides), bonus: Number(`${sign ?? ''}${bonus ?? 0}`) || 0 }
      : constant(Number(plain));
  if (plain === undefined && (dice.count < 1 || dice.count > MAX_DICE)) return `roll from 1 to ${MAX_DICE} dice`;
  if (dice.sides < 1 || dice.sides > MAX_SIDES) return 'a die has from 1 to 1,000 sides';
  if (Math.abs(dice.bonus) > MAX_BONUS) return 'the limit is 1,000,000';
  return dice;
}

export function formatDice({ count, sides, bonus }: Dice): string {
  if (count === 0) return String(bonus);
  return `${count}d${sides}${bonus > 0 ? '+' : ''}${bonus || ''}`;
}

export const meanOf = ({ count, sides, bonus }: Dice): number => (count * (sides + 1)) / 2 + bonus;
