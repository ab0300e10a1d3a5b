/**
 * Differences between matchups, with significance tests. Both matchups use the same fight numbers (common random
 * numbers), so the difference is taken block by block and their shared luck cancels.
 */

import equal from 'fast-deep-equal/es6/index.js';
import type { Matchup } from '../../scenario/scenario.js';
import { type Ratio, ratioValue, totalOf, type WeightedRatio } from '../../stats/block-ratios.js';
import { differenceOfIntervals, type Estimate, Z95, zForRisk } from '../../stats/intervals.js';
import { ratioInterval, weightedSumInterval } from '../../stats/ratio-intervals.js';
import type { Difference } from './result.js';

/** The exact difference between two matchups that `playIdentically`. */
export const NO_DIFFERENCE: Difference = { value: 0, low: 0, high: 0, beyondNoise: false };

export const playIdentically = (a: Matchup, b: Matchup): boolean =>
  a.seed === b.seed && equal(a.encounter, b.encounter);

/** Tests at a level of 5% / `comparisons`, so that the chance of any false positive in a report is at most 5%. */
function withSignificance(intervalAt: (z: number) => Estimate, comparisons: number): Difference {
  const corrected = intervalAt(zForRisk(0.05 / Math.max(1, comparisons)));
  return { ...intervalAt(Z95), beyondNoise: corrected.low > 0 || corrected.high < 0 };
}

export const testLinearCombination = (terms: readonly WeightedRatio[], comparisons: number): Difference =>
  withSignificance((z) => weightedSumInterval(terms, z), comparisons);

/** Returns `after` minus `before`, paired if both have as many fights. Returns undefined if either has no value. */
export function difference(before: Ratio, after: Ratio, comparisons: number): Difference | undefined {
  if (!Number.isFinite(ratioValue(before) - ratioValue(after))) return undefined;
  // A `tries` interval is asymmetric, so its ends are combined instead of its standard errors.
  if (before.kind === 'tries' || totalOf(before.fights) !== totalOf(after.fights))
    return withSignificance(
      (z) => differenceOfIntervals(ratioInterval(before, z), ratioInterval(after, z)),
      comparisons,
    );
  return testLinearCombination(
    [
      [after, 1],
      [before, -1],
    ],
    comparisons,
  );
}
