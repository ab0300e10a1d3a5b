/** Compares the results of two builds, and judges whether the gain from one to the other matters. */

import { BLOCK_COUNT, type Ratio, rangeOf, ratioValue, totalOf, type ValueRange } from '../../stats/block-ratios.js';
import { binomialInterval } from '../../stats/intervals.js';
import { sumOf } from '../../stats/lists.js';
import { difference } from '../metrics/differences.js';
import type { Difference } from '../metrics/result.js';
import type { TraitVerdict } from './result.js';

/** To matter, a trait's ranks together must move a rate by this much, or a mean by this fraction of itself. */
const MIN_EFFECT = 0.01;

/** Combines ratios that were measured on the same fight numbers into one ratio for their mean. */
export function averageRatios(ratios: readonly Ratio[]): Ratio {
  const [{ kind, fights }] = ratios;
  if (ratios.length === 1) return ratios[0];
  const numerator = new Float64Array(BLOCK_COUNT);
  const denominator = new Float64Array(BLOCK_COUNT);
  for (const ratio of ratios) {
    // This scales every denominator to the same total, so that each ratio has equal weight.
    const weight = totalOf(fights) / totalOf(ratio.denominator);
    for (let block = 0; block < BLOCK_COUNT; block++) {
      numerator[block] += weight * ratio.numerator[block];
      denominator[block] += weight * ratio.denominator[block];
    }
  }
  if (kind !== 'mean') return { kind: 'share', numerator, denominator, fights };
  const spans = ratios.map(rangeOf);
  const meanOf = (key: keyof ValueRange): number => sumOf(spans, (span) => span[key]) / spans.length;
  const range = { min: meanOf('min'), max: meanOf('max'), step: meanOf('step') };
  return { kind, numerator, denominator, fights, range };
}

/** Returns `after` minus `before`. That always exists, because every run gives a value to any `--metric`. */
export const gainBetween = (before: Ratio, after: Ratio, comparisons: number): Difference =>
  difference(before, after, comparisons) as Difference;

export const scaledDown = ({ value, low, high, beyondNoise }: Difference, divisor: number): Difference => ({
  value: value / divisor,
  low: low / divisor,
  high: high / divisor,
  beyondNoise,
});

/** Returns the smallest gain in this metric that matters. */
export const minGainFor = (ratio: Ratio): number =>
  MIN_EFFECT * (ratio.kind === 'mean' ? Math.abs(ratioValue(ratio)) : 1);

/**
 * Returns true if seeing no change in this many runs shows that under 1% of runs change. The trait then counts as weak,
 * even though its interval allows for a large change in those few runs.
 */
export const canRuleOutEffect = (runs: number): boolean => binomialInterval(0, runs).high < MIN_EFFECT;

/** A gain is `weak` only if it is shown to be small. If the runs are too few to tell, it is `within noise`. */
export function verdictOnGain(gain: Difference, direction: number, minGain: number): TraitVerdict {
  const { value, low, high, beyondNoise } = gain;
  if (beyondNoise && Math.abs(value) >= minGain) return direction * value > 0 ? 'matters' : 'harmful';
  return beyondNoise || Math.max(-low, high) < minGain ? 'weak' : 'within noise';
}
