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

/** Returns true if every fight of one matchup goes exactly as the same fight of the other does. */
export const playIdentically = (a: Matchup, b: Matchup): boolean =>
  a.seed === b.seed && equal(a.encounter, b.encounter);

/** Applies Bonferroni's correction, so that the chance of any false positive among the `comparisons` is at most 5%. */
function withSignificance(intervalAt: (z: number) => Estimate, comparisons: number): Difference {
  const corrected = intervalAt(zForRisk(0.05 / Math.max(1, comparisons)));
  return { ...intervalAt(Z95), beyondNoise: corrected.low > 0 || corrected.high < 0 };
}

/** Estimates a weighted sum of ratios that were measured on the same fights, and tests whether it differs from 0. */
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

/** One metric as it was measured in one matchup. `ratio` is undefined if the matchup has no such metric. */
export interface MatchupRatio {
  matchup: Matchup;
  ratio: Ratio | undefined;
}

/** Does what `difference` does, but gives exactly 0, with no interval, for matchups that play identically. */
export function matchupDifference(before: MatchupRatio, after: MatchupRatio, comparisons: number) {
  if (playIdentically(before.matchup, after.matchup)) return NO_DIFFERENCE;
  return before.ratio && after.ratio && difference(before.ratio, after.ratio, comparisons);
}
