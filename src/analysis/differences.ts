import { pairedDifference, type Ratio, ratioValue, sampleOf, total } from '../stats/blocks.js';
import { type Estimate, independentDifference, interval, type Sample, Z95, zFor } from '../stats/intervals.js';

/** A difference with its own 95% interval, and whether it stands out among all those that are shown with it. */
export interface Difference extends Estimate {
  beyondNoise: boolean;
}

/** Of `shown` differences that are all nil, any is called real at most 1 time in 20. */
export function judged(sample: Sample, shown: number): Difference {
  const strict = interval(sample, zFor(0.05 / Math.max(1, shown)));
  return { ...interval(sample), beyondNoise: strict.low > 0 || strict.high < 0 };
}

/** `after` less `before`, paired where both were measured on as many fights. Nothing, if either has no value. */
export function difference(before: Ratio, after: Ratio, shown: number): Difference | undefined {
  if (!Number.isFinite(ratioValue(before) - ratioValue(after))) return undefined;
  if (total(before.fights) === total(after.fights)) return judged(pairedDifference(before, after), shown);
  const [plain, strict] = [Z95, zFor(0.05 / Math.max(1, shown))].map((z) =>
    independentDifference(sampleOf(before), sampleOf(after), z),
  );
  return { ...plain, beyondNoise: strict.low > 0 || strict.high < 0 };
}
