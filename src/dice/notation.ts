import { isPlain, mostOfPool, oddsOfPools, type Pool } from './pool.js';

/** `count` dice of `sides` sides, plus `bonus`. A plain number has no dice. */
export interface Dice {
  readonly count: number;
  readonly sides: number;
  readonly bonus: number;
  /** Only for unlike, dropped or exploding dice. `count` is then that of all the dice, and `sides` the most. */
  readonly pools?: readonly Pool[];
}

export const MAX_DICE = 100;
const MAX_SIDES = 1000;
const MAX_BONUS = 1_000_000;
/** The odds of pools take far longer to work out than those of like dice. */
const MAX_POOLED = 1000;
const MAX_EXPLOSIONS = 10;
const LONGEST = 1000;

export const constant = (bonus: number): Dice => ({ count: 0, sides: 1, bonus });

/** Word processors and PDFs put dashes for a minus, and Asian keyboards type full-width figures and signs. */
export const plainSigns = (text: string): string =>
  text.replace(/[\u2010-\u2015\u2212\ufe63]/g, '-').replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'));

const EXPECTED = 'write a whole number of 0 or more, or dice such as 1d6, 2d6+1, 1d6+1d4, 2d6kh1 or 1d6!cap2';

/** Brackets that are only added mean nothing. Others are left, to be refused. */
function unbracketed(text: string): string {
  const opened = text.replace(/(^|[+(])\s*\(([^()]+)\)(?=\s*($|[-+)]))/, '$1$2');
  return opened === text ? text : unbracketed(opened);
}

const TERM =
  /^([-+]?)\s*(?:(\d*)\s*d\s*(\d+|%)\s*(?:(!)\s*(?:cap\s*(\d+)\s*)?)?(?:k([hl])\s*(\d+)?)?|(\d+)(?:\.00?)?)\s*$/i;

/** Reads `3`, or a sum of dice and numbers: `d6`, `2d6 - 1`, `(3+1d6)`, `2d6kh1+1d4!cap2`. Returns the reason as text when it cannot. */
export function parseDice(text: string): Dice | string {
  if (text.length > LONGEST) return EXPECTED;
  const terms = unbracketed(plainSigns(text).trim())
    .replace(/\+\s*-/g, '-')
    .trim()
    .split(/(?=[-+])/);
  const pools: Pool[] = [];
  let bonus = 0;
  for (const term of terms) {
    const parts = TERM.exec(term);
    if (parts === null) return EXPECTED;
    const [sign, plain] = [parts[1], parts[8]];
    if (plain !== undefined) {
      bonus += Number(sign + plain);
      if (Math.max(Number(plain), Math.abs(bonus)) > MAX_BONUS) return 'the limit is 1,000,000';
      continue;
    }
    const pool = sign === '-' ? 'dice can be added, but not taken away' : readPool(parts);
    if (typeof pool === 'string') return pool;
    const like = pools.findIndex((other) => isPlain(pool) && isPlain(other) && other.sides === pool.sides);
    if (like < 0) pools.push(pool);
    else pools[like] = { ...pool, count: pools[like].count + pool.count, keep: pools[like].count + pool.count };
  }
  // With no dice, `6-1` is likelier to be a range than a sum.
  if (pools.length === 0) return terms.length > 1 || terms[0].startsWith('-') ? EXPECTED : constant(bonus);
  const count = pools.reduce((sum, pool) => sum + pool.count, 0);
  if (count > MAX_DICE) return HOW_MANY;
  const dice = { count, sides: Math.max(...pools.map(({ sides }) => sides)), bonus };
  if (pools.length === 1 && isPlain(pools[0])) return dice;
  return mostOf({ ...dice, pools, bonus: 0 }) > MAX_POOLED
    ? 'unlike, dropped or exploding dice may add up to at most 1,000; use fewer, or smaller ones'
    : { ...dice, pools };
}

const HOW_MANY = `roll from 1 to ${MAX_DICE} dice`;

function readPool([, , dice, faces, explodes, cap, end, kept]: RegExpExecArray): Pool | string {
  const count = Number(dice || 1);
  const sides = faces === '%' ? 100 : Number(faces);
  const keep = end === undefined ? count : Number(kept ?? 1);
  const explosions = Number(cap ?? 0);
  if (sides < 1 || sides > MAX_SIDES) return 'a die has from 1 to 1,000 sides';
  if (count < 1 || count > MAX_DICE) return HOW_MANY;
  if (keep < 1 || keep > count) return `keep from 1 to ${count} of these dice`;
  if (explodes && cap === undefined) return `say how often a die may be rolled again, as in ${count}d${sides}!cap3`;
  if (explosions > MAX_EXPLOSIONS) return `a die may be rolled again at most ${MAX_EXPLOSIONS} times`;
  return { count, sides, keep, lowest: keep < count && end?.toLowerCase() === 'l', explosions };
}

const formatPool = ({ count, sides, keep, lowest, explosions }: Pool): string =>
  `${count}d${sides}${explosions > 0 ? `!cap${explosions}` : ''}${keep < count ? `k${lowest ? 'l' : 'h'}${keep}` : ''}`;

export function formatDice({ count, sides, bonus, pools }: Dice): string {
  if (count === 0) return String(bonus);
  return `${pools?.map(formatPool).join('+') ?? `${count}d${sides}`}${bonus > 0 ? '+' : ''}${bonus || ''}`;
}

export function meanOf({ count, sides, bonus, pools }: Dice): number {
  if (pools === undefined) return (count * (sides + 1)) / 2 + bonus;
  // Means are rounded down, so a whole one must not come out a hair short.
  return (
    Number(
      oddsOfPools(pools)
        .reduce((sum, chance, total) => sum + chance * total, 0)
        .toFixed(10),
    ) + bonus
  );
}

export const mostOf = ({ count, sides, bonus, pools }: Dice): number =>
  (pools?.reduce((sum, pool) => sum + mostOfPool(pool), 0) ?? count * sides) + bonus;
