import { type DicePool, isPlainPool, maxPoolTotal, poolsDistribution } from './dice-pool.js';

/** A dice expression: `count` dice with `sides` sides each, plus `bonus`. A plain number has a `count` of 0. */
export interface Dice {
  readonly count: number;
  readonly sides: number;
  readonly bonus: number;
  /** Set only for mixed, dropped or exploding dice. `count` then covers all pools, and `sides` is the largest die's. */
  readonly pools?: readonly DicePool[];
}

export const MAX_DICE = 100;
const MAX_SIDES = 1000;
const MAX_BONUS = 1_000_000;
/** Limits the total of mixed, dropped or exploding dice, whose distribution is far slower to compute. */
const MAX_POOL_TOTAL = 1000;
const MAX_EXPLOSIONS = 10;
const MAX_TEXT_LENGTH = 1000;

export const constantDice = (bonus: number): Dice => ({ count: 0, sides: 1, bonus });

/** Converts to ASCII the dashes that word processors and PDFs use for a minus, and full-width digits and signs. */
export const normaliseSigns = (text: string): string =>
  text.replace(/[\u2010-\u2015\u2212\ufe63]/g, '-').replace(/[\uff01-\uff5e]/g, (char) => char.normalize('NFKC'));

const SYNTAX_HINT = 'write a whole number of 0 or more, or dice such as 1d6, 2d6+1, 1d6+1d4, 2d6kh1 or 1d6!cap2';
const DICE_COUNT_HINT = `roll from 1 to ${MAX_DICE} dice`;

/** Removes brackets around terms that are simply added. Other brackets stay, so that the parser rejects them. */
function stripBrackets(text: string): string {
  const stripped = text.replace(/(^|[+(])\s*\(([^()]+)\)(?=\s*($|[-+)]))/, '$1$2');
  return stripped === text ? text : stripBrackets(stripped);
}

/** Matches a term that is a whole number. A spreadsheet may have added `.0` or `.00`. */
const NUMBER_TERM = /^([-+]?)\s*(\d+)(?:\.00?)?\s*$/;
/** Matches a term such as `+4d6!cap2kh3`. Its groups are: sign, count, sides, `!`, cap, `h` or `l`, and dice kept. */
const DICE_TERM = /^([-+]?)\s*(\d*)\s*d\s*(\d+|%)\s*(?:(!)\s*(?:cap\s*(\d+)\s*)?)?(?:k([hl])\s*(\d+)?)?\s*$/i;

/**
 * Parses a number, or a sum of dice and numbers, such as `3`, `d6`, `2d6 - 1`, `(3+1d6)` or `2d6kh1+1d4!cap2`. Returns
 * an error message if the text is not valid.
 */
export function parseDice(text: string): Dice | string {
  if (text.length > MAX_TEXT_LENGTH) return SYNTAX_HINT;
  const terms = stripBrackets(normaliseSigns(text).trim())
    .replace(/\+\s*-/g, '-')
    .trim()
    .split(/(?=[-+])/);
  const pools: DicePool[] = [];
  let bonus = 0;
  for (const term of terms) {
    const [, sign, digits] = NUMBER_TERM.exec(term) ?? [];
    if (digits !== undefined) {
      bonus += Number(sign + digits);
      if (Math.max(Number(digits), Math.abs(bonus)) > MAX_BONUS) return 'the limit is 1,000,000';
      continue;
    }
    const pool = parsePool(term);
    if (typeof pool === 'string') return pool;
    addPool(pools, pool);
  }
  // A sum without dice is rejected, because `6-1` is more likely to mean a range.
  if (pools.length === 0) return terms.length > 1 || terms[0].startsWith('-') ? SYNTAX_HINT : constantDice(bonus);
  const count = pools.reduce((sum, pool) => sum + pool.count, 0);
  if (count > MAX_DICE) return DICE_COUNT_HINT;
  const dice = { count, sides: Math.max(...pools.map(({ sides }) => sides)), bonus };
  if (pools.length === 1 && isPlainPool(pools[0])) return dice;
  return maxTotal({ ...dice, pools, bonus: 0 }) > MAX_POOL_TOTAL
    ? 'unlike, dropped or exploding dice may add up to at most 1,000; use fewer, or smaller ones'
    : { ...dice, pools };
}

/** Adds a pool to the list. Plain dice of the same size are merged, so that `1d6+1d6` is `2d6`. */
function addPool(pools: DicePool[], pool: DicePool): void {
  const index = pools.findIndex((other) => isPlainPool(pool) && isPlainPool(other) && other.sides === pool.sides);
  if (index < 0) pools.push(pool);
  else pools[index] = { ...pool, count: pools[index].count + pool.count, keep: pools[index].count + pool.count };
}

/** Parses one term of dice. Returns an error message if it is not valid. */
function parsePool(term: string): DicePool | string {
  const match = DICE_TERM.exec(term);
  if (match === null) return SYNTAX_HINT;
  const [, sign, countText, sidesText, explodes, cap, keepEnd, keepText] = match;
  if (sign === '-') return 'dice can be added, but not taken away';
  const count = Number(countText || 1);
  const sides = sidesText === '%' ? 100 : Number(sidesText);
  const keep = keepEnd === undefined ? count : Number(keepText ?? 1);
  const explosions = Number(cap ?? 0);
  if (sides < 1 || sides > MAX_SIDES) return 'a die has from 1 to 1,000 sides';
  if (count < 1 || count > MAX_DICE) return DICE_COUNT_HINT;
  if (keep < 1 || keep > count) return `keep from 1 to ${count} of these dice`;
  if (explodes && cap === undefined) return `say how often a die may be rolled again, as in ${count}d${sides}!cap3`;
  if (explosions > MAX_EXPLOSIONS) return `a die may be rolled again at most ${MAX_EXPLOSIONS} times`;
  return { count, sides, keep, lowest: keep < count && keepEnd?.toLowerCase() === 'l', explosions };
}

function formatPool({ count, sides, keep, lowest, explosions }: DicePool): string {
  const exploding = explosions > 0 ? `!cap${explosions}` : '';
  const keeping = keep < count ? `k${lowest ? 'l' : 'h'}${keep}` : '';
  return `${count}d${sides}${exploding}${keeping}`;
}

export function formatDice({ count, sides, bonus, pools }: Dice): string {
  if (count === 0) return String(bonus);
  const dice = pools?.map(formatPool).join('+') ?? `${count}d${sides}`;
  if (bonus === 0) return dice;
  return bonus > 0 ? `${dice}+${bonus}` : `${dice}${bonus}`;
}

/** Returns the mean total. Unlike `Roll.mean`, it counts negative totals as they are. */
export function meanTotal({ count, sides, bonus, pools }: Dice): number {
  if (pools === undefined) return (count * (sides + 1)) / 2 + bonus;
  const mean = poolsDistribution(pools).reduce((sum, probability, total) => sum + probability * total, 0);
  // Callers round means down, so floating-point error must not leave a whole mean just below its true value.
  return Number(mean.toFixed(10)) + bonus;
}

export const maxTotal = ({ count, sides, bonus, pools }: Dice): number =>
  (pools?.reduce((sum, pool) => sum + maxPoolTotal(pool), 0) ?? count * sides) + bonus;
