import equal from 'fast-deep-equal/es6/index.js';
import type { Case } from '../scenario/scenario.js';
import { type Ratio, ratioValue, type Term, total } from '../stats/blocks.js';
import { intervalOf, intervalOfSum } from '../stats/estimates.js';
import { differenceOfIntervals, type Estimate, Z95, zFor } from '../stats/intervals.js';

/** A difference with its own 95% interval, and whether it stands out among all those that are shown with it. */
export interface Difference extends Estimate {
  beyondNoise: boolean;
}

/** Between two cases that `playAlike`, this is known without playing. */
export const NO_DIFFERENCE: Difference = { value: 0, low: 0, high: 0, beyondNoise: false };

export const playAlike = (one: Case, other: Case): boolean =>
  one.seed === other.seed && equal(one.encounter, other.encounter);

/** Of `shown` differences that are all nil, any is called real at most 1 time in 20. */
function judge(intervalAt: (z: number) => Estimate, shown: number): Difference {
  const strict = intervalAt(zFor(0.05 / Math.max(1, shown)));
  return { ...intervalAt(Z95), beyondNoise: strict.low > 0 || strict.high < 0 };
}

export const judged = (terms: readonly Term[], shown: number): Difference =>
  judge((z) => intervalOfSum(terms, z), shown);

/** `after` less `before`, paired where both were measured on as many fights. Nothing, if either has no value. */
export function difference(before: Ratio, after: Ratio, shown: number): Difference | undefined {
  if (!Number.isFinite(ratioValue(before) - ratioValue(after))) return undefined;
  // The intervals of tries are lopsided, which only their own ends show.
  if (before.kind === 'tries' || total(before.fights) !== total(after.fights))
    return judge((z) => differenceOfIntervals(intervalOf(before, z), intervalOf(after, z)), shown);
  return judged(
    [
      [after, 1],
      [before, -1],
    ],
    shown,
  );
}
