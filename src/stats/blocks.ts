import type { Sample } from './intervals.js';

/** Sums are kept apart by fight number modulo this, which gives independent blocks to take a spread from. */
export const BLOCKS = 256;

/** What one run can add to a mean. */
export interface Span {
  least: number;
  most: number;
  /** How far one rare event may move it, such as a blow that seldom lands. */
  step: number;
}

/** A figure that is one sum over another, block by block. */
export interface Ratio {
  /**
   * `rate`: yes or no once a fight. `share`: any other figure from 0 to 1. `tries`: how many go to each success.
   * `mean`: the rest.
   */
  kind: 'rate' | 'share' | 'tries' | 'mean';
  top: Float64Array;
  bottom: Float64Array;
  fights: Float64Array;
  /** By default a count: from 0 up, in steps of 1. */
  span?: Partial<Span>;
  /** For `tries`: a standard error that the blocks do not show, as a share of the figure. */
  doubt?: number;
}

const isFraction = ({ kind }: Ratio): boolean => kind === 'rate' || kind === 'share';

export const spanOf = (ratio: Ratio): Span => ({
  least: 0,
  most: isFraction(ratio) ? 1 : Number.POSITIVE_INFINITY,
  step: 1,
  ...ratio.span,
});

/** A plain loop, since every figure takes several of these and `reduce` is many times slower. */
export function total(blocks: Float64Array): number {
  let sum = 0;
  for (let block = 0; block < blocks.length; block++) sum += blocks[block];
  return sum;
}

export const ratioValue = ({ top, bottom }: Ratio): number => total(top) / total(bottom);

/** A ratio and the weight with which it counts in a sum of ratios. */
export type Term = readonly [ratio: Ratio, weight: number];

/**
 * A weighted sum of ratios measured on the same fight numbers, such as a difference. Each block's pull on
 * the sum is taken whole, so luck that the terms share cancels.
 */
export function pairedSum(terms: readonly Term[]): Sample & { error: number; pulls: Float64Array } {
  const pulls = new Float64Array(BLOCKS);
  let value = 0;
  for (const [ratio, weight] of terms) {
    const own = ratioValue(ratio);
    const bottom = total(ratio.bottom);
    value += weight * own;
    for (let block = 0; block < BLOCKS; block++) {
      pulls[block] += (weight * (ratio.top[block] - own * ratio.bottom[block])) / bottom;
    }
  }
  const used = Math.min(...terms.map(([{ bottom }]) => bottom.filter((sum) => sum > 0).length));
  const squares = pulls.reduce((sum, pull) => sum + pull * pull, 0);
  return { value, error: used > 1 ? Math.sqrt((squares * used) / (used - 1)) : 0, freedom: used - 1, pulls };
}

export function sampleOf(ratio: Ratio): Sample {
  const fights = total(ratio.fights);
  if (ratio.kind === 'rate') return { value: ratioValue(ratio), trials: fights };
  const { value, error, freedom } = pairedSum([[ratio, 1]]);
  if (ratio.kind !== 'share') {
    // What was never seen may still happen: give it the room of a rate seen 0 times.
    return value === 0 && total(ratio.top.map(Math.abs)) === 0 ? { value, trials: fights } : { value, error, freedom };
  }
  if (value === 0 || value === 1 || error < 1e-15) return { value, trials: Math.min(fights, total(ratio.bottom)) };
  return { value, trials: (value * (1 - value)) / error ** 2, freedom };
}
