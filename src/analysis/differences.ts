import { isDeepStrictEqual } from 'node:util';
import type { Case } from '../scenario/scenario.js';
import { isFraction, pairedDifference, type Ratio, ratioValue, sampleOf, total } from '../stats/blocks.js';
import { type Estimate, independentDifference, interval, type Sample, Z95, zFor } from '../stats/intervals.js';

/** A difference with its own 95% interval, and whether it stands out among all those that are shown with it. */
export interface Difference extends Estimate {
  beyondNoise: boolean;
}

/** Between two cases that `playAlike`, this is known without playing. */
export const NO_DIFFERENCE: Difference = { value: 0, low: 0, high: 0, beyondNoise: false };

export const playAlike = (one: Case, other: Case): boolean =>
  one.seed === other.seed && isDeepStrictEqual(one.encounter, other.encounter);

/** Of `shown` differences that are all nil, any is called real at most 1 time in 20. */
function judge(intervalAt: (z: number) => Estimate, shown: number): Difference {
  const strict = intervalAt(zFor(0.05 / Math.max(1, shown)));
  return { ...intervalAt(Z95), beyondNoise: strict.low > 0 || strict.high < 0 };
}

export const judged = (sample: Sample, shown: number): Difference => judge((z) => interval(sample, z), shown);

/** `after` less `before`, paired where both were measured on as many fights. Nothing, if either has no value. */
export function difference(before: Ratio, after: Ratio, shown: number): Difference | undefined {
  if (!Number.isFinite(ratioValue(before) - ratioValue(after))) return undefined;
  const fights = total(before.fights);
  const paired = pairedDifference(before, after);
  // Room for one unseen fight each way (Bonett and Price), so that few differing fights never pass for certainty.
  const error = Math.hypot(paired.error ?? 0, Math.SQRT2 / fights);
  const found =
    fights === total(after.fights)
      ? judged({ ...paired, error }, shown)
      : judge((z) => independentDifference(sampleOf(before), sampleOf(after), z), shown);
  return isFraction(before) ? { ...found, low: Math.max(-1, found.low), high: Math.min(1, found.high) } : found;
}
