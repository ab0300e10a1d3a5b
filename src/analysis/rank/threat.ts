import { median } from 'simple-statistics';
import type { Estimate } from '../../stats/intervals.js';

/** A creature is an outlier when its threat is surely this many times its printed price, or that part of it. */
export const OUTLYING = 2;
/** With fewer creatures to compare, there is no saying which is the odd one. */
export const FEWEST_TO_COMPARE = 3;

/** The price at which a creature would pay as the others do. Where only a bound is known, there is no `value`. */
export interface Threat {
  value?: number;
  low: number;
  high: number;
  outlier: 'underpriced' | 'overpriced' | null;
}

interface Priced {
  price: { value: number };
  breakEven: Estimate;
  most: number;
  stalemate?: number;
}

const isInRange = (number: number): boolean => number > 0 && Number.isFinite(number);
const isMeasured = ({ breakEven }: Priced): boolean => isInRange(breakEven.value);

/**
 * The least or the most that the median pay may be. With other luck, a creature that breaks even near 1 or near the
 * most would join those that it is taken over, or leave them; so it is taken with and without each.
 */
function boundOfPay(creatures: readonly Priced[], end: 'low' | 'high'): number {
  const payOf = ({ price, breakEven, most }: Priced): number =>
    price.value * Math.min(most, Math.max(1, breakEven[end]));
  const isSure = ({ breakEven }: Priced): boolean => isInRange(breakEven.low) && isInRange(breakEven.high);
  const sure = creatures.filter(isSure).map(payOf);
  const unsure = creatures
    .filter((each) => !isSure(each) && each.breakEven.high > 0 && Number.isFinite(each.breakEven.low))
    .map(payOf)
    .sort((a, b) => (end === 'low' ? a - b : b - a));
  const medians = Array.from({ length: unsure.length + 1 }, (_, joined) => [...sure, ...unsure.slice(0, joined)])
    .filter(({ length }) => length >= FEWEST_TO_COMPARE)
    .map((pays) => median(pays));
  return end === 'low' ? Math.min(...medians) : Math.max(...medians);
}

/**
 * Were prices right, every fight that breaks even would pay the same. The median of their pay sets the scale.
 * A creature that makes stalemates has no threat: its fights do not show it.
 */
export function threatsOf(creatures: readonly Priced[]): (Threat | undefined)[] | undefined {
  const decisive = creatures.filter(({ stalemate }) => stalemate === undefined);
  const measured = decisive.filter(isMeasured);
  if (measured.length < FEWEST_TO_COMPARE) return undefined;
  const usualPay = median(measured.map(({ price, breakEven }) => price.value * breakEven.value));
  const [leastPay, mostPay] = [boundOfPay(decisive, 'low'), boundOfPay(decisive, 'high')];
  return creatures.map((creature): Threat | undefined => {
    if (creature.stalemate !== undefined) return undefined;
    const { price, breakEven, most } = creature;
    // A number of 0 stands for "under 1", and an infinite one for "over the most".
    const low = Number.isFinite(breakEven.high) ? leastPay / Math.max(1, breakEven.high) : 0;
    const high = mostPay / Math.min(most, breakEven.low);
    return {
      value: isMeasured(creature) ? usualPay / breakEven.value : undefined,
      low,
      high,
      outlier: low >= OUTLYING * price.value ? 'underpriced' : high <= price.value / OUTLYING ? 'overpriced' : null,
    };
  });
}
