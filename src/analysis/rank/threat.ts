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
}

const isMeasured = ({ breakEven: { value } }: Priced): boolean => value > 0 && Number.isFinite(value);

/** Were prices right, every fight that breaks even would pay the same. The median of their pay sets the scale. */
export function threatsOf(creatures: readonly Priced[]): Threat[] | undefined {
  const measured = creatures.filter(isMeasured);
  if (measured.length < FEWEST_TO_COMPARE) return undefined;
  const [usualPay, leastPay, mostPay] = (['value', 'low', 'high'] as const).map((end) =>
    median(measured.map(({ price, breakEven }) => price.value * breakEven[end])),
  );
  return creatures.map((creature): Threat => {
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
