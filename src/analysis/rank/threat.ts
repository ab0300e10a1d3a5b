/**
 * Compares each creature's printed price with its measured danger. If prices were right, every even fight would give
 * the same reward (price × break-even count). So a creature's threat is the median reward / its break-even count.
 */

import { median } from 'simple-statistics';
import type { Estimate } from '../../stats/intervals.js';

/** A creature is an outlier if its whole threat interval is at least this factor above or below its printed price. */
export const OUTLIER_FACTOR = 2;
/** With fewer creatures than this, the median cannot show which one is mispriced. */
export const MIN_TO_COMPARE = 3;

/** The price that would match a creature's danger. `value` is absent if only a bound is known. */
export interface Threat {
  value?: number;
  low: number;
  high: number;
  outlier: 'underpriced' | 'overpriced' | null;
}

interface PricedCreature {
  price: { value: number };
  breakEven: Estimate;
  maxCount: number;
  stalemate?: number;
}

/** A break-even count of 0 means "under 1", and an infinite one means "over `maxCount`". */
const isInRange = (count: number): boolean => count > 0 && Number.isFinite(count);
const isMeasured = ({ breakEven }: PricedCreature): boolean => isInRange(breakEven.value);

/**
 * Returns one end of the median reward's interval. Sampling error could move a creature that breaks even near 1 or near
 * `maxCount` into or out of the median, so the median is taken as each of those is added, from the most extreme.
 */
function medianRewardBound(creatures: readonly PricedCreature[], end: 'low' | 'high'): number {
  const rewardOf = ({ price, breakEven, maxCount }: PricedCreature): number =>
    price.value * Math.min(maxCount, Math.max(1, breakEven[end]));
  const isSurelyInRange = ({ breakEven }: PricedCreature): boolean =>
    isInRange(breakEven.low) && isInRange(breakEven.high);
  const mayBeInRange = ({ breakEven }: PricedCreature): boolean => breakEven.high > 0 && Number.isFinite(breakEven.low);
  const included = creatures.filter(isSurelyInRange).map(rewardOf);
  const borderline = creatures
    .filter((creature) => mayBeInRange(creature) && !isSurelyInRange(creature))
    .map(rewardOf)
    .sort((a, b) => (end === 'low' ? a - b : b - a));
  const sets = [included, ...borderline.map((_, last) => [...included, ...borderline.slice(0, last + 1)])];
  const medians = sets.filter(({ length }) => length >= MIN_TO_COMPARE).map((rewards) => median(rewards));
  return end === 'low' ? Math.min(...medians) : Math.max(...medians);
}

function outlierOf(price: number, low: number, high: number): Threat['outlier'] {
  if (low >= OUTLIER_FACTOR * price) return 'underpriced';
  return high <= price / OUTLIER_FACTOR ? 'overpriced' : null;
}

/** Returns undefined if too few creatures were measured. A creature with a stalemate has no measurable threat. */
export function threatsOf(creatures: readonly PricedCreature[]): (Threat | undefined)[] | undefined {
  const decisive = creatures.filter(({ stalemate }) => stalemate === undefined);
  const measured = decisive.filter(isMeasured);
  if (measured.length < MIN_TO_COMPARE) return undefined;
  const medianReward = median(measured.map(({ price, breakEven }) => price.value * breakEven.value));
  const lowReward = medianRewardBound(decisive, 'low');
  const highReward = medianRewardBound(decisive, 'high');
  return creatures.map((creature): Threat | undefined => {
    if (creature.stalemate !== undefined) return undefined;
    const { price, breakEven, maxCount } = creature;
    const low = Number.isFinite(breakEven.high) ? lowReward / Math.max(1, breakEven.high) : 0;
    const high = highReward / Math.min(maxCount, breakEven.low);
    const value = isMeasured(creature) ? medianReward / breakEven.value : undefined;
    return { value, low, high, outlier: outlierOf(price.value, low, high) };
  });
}
