/**
 * Textbook confidence intervals: Wilson's score interval for a proportion, Newcombe's for a difference, Student's t
 * quantiles, and distribution-free bounds for percentiles.
 */

import { bisect, normalDistribution, probit } from 'simple-statistics';

/** A value with the bounds of its confidence interval. The level is 95% unless stated otherwise. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export const strictlyContains = ({ low, high }: Estimate, point: number): boolean => low < point && point < high;

/** The statistics needed to compute a metric's interval at any confidence level. Baseline files store these keys. */
export interface SampleStats {
  value: number;
  /** For a fraction from 0 to 1: the effective number of independent yes-or-no trials. */
  trials?: number;
  /** For a mean: its standard error. */
  error?: number;
  /** The degrees of freedom, if the variance was estimated from the sample. */
  freedom?: number;
}

/** Returns the two-sided normal critical value: the z that leaves probability `risk` in both tails together. */
export const zForRisk = (risk: number): number => -probit(risk / 2);

export const Z95 = zForRisk(0.05);

/** Returns P(|T| ≤ √ν · tan(angle)) for Student's t with integer degrees of freedom ν, by a finite series. */
function studentCentralMass(angle: number, degreesOfFreedom: number): number {
  const cosine = Math.cos(angle);
  const isOdd = degreesOfFreedom % 2 === 1;
  let series = 0;
  let term = isOdd ? cosine : 1;
  for (let power = isOdd ? 1 : 0; power <= degreesOfFreedom - 2; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}

const MIN_DEGREES_FOR_EXPANSION = 30;

/**
 * Returns the Student's t critical value that has the same tail probability as the normal critical value `z`. It uses
 * bisection when there are few degrees of freedom, and otherwise the Cornish-Fisher expansion.
 */
export function studentT(z: number, degreesOfFreedom: number | undefined): number {
  if (degreesOfFreedom === undefined) return z;
  if (degreesOfFreedom < 1) return Number.POSITIVE_INFINITY;
  if (degreesOfFreedom < MIN_DEGREES_FOR_EXPANSION) {
    const degrees = Math.floor(degreesOfFreedom);
    const targetMass = 2 * normalDistribution(z, 0, 1, true) - 1;
    const angle = bisect((guess) => studentCentralMass(guess, degrees) - targetMass, 0, Math.PI / 2, 100, 1e-12);
    return Math.sqrt(degrees) * Math.tan(angle);
  }
  return (
    z +
    (z ** 3 + z) / (4 * degreesOfFreedom) +
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * degreesOfFreedom ** 2) +
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / (384 * degreesOfFreedom ** 3)
  );
}

/** Returns Wilson's score interval for the proportion `value`, observed in `trials` trials. */
export function wilsonInterval(value: number, trials: number, z = Z95): Estimate {
  const z2OverN = (z * z) / trials;
  const centre = (value + z2OverN / 2) / (1 + z2OverN);
  const halfWidth = Math.sqrt(z2OverN * value * (1 - value) + (z2OverN * z2OverN) / 4) / (1 + z2OverN);
  return { value, low: value === 0 ? 0 : centre - halfWidth, high: value === 1 ? 1 : centre + halfWidth };
}

/** Below this many events, the discreteness of the count matters, and a continuity correction is applied. */
const FEW_EVENTS = 50;

/**
 * Returns Wilson's interval, with a continuity correction of half an event at an end that has few events. Uncorrected,
 * its 95% interval covers only 84% of the time when about a sixth of an event is expected. The correction keeps
 * coverage above 93% for any rate and any number of trials.
 */
export function binomialInterval(value: number, trials: number, z = Z95): Estimate {
  const correction = (rate: number): number => (rate * trials < FEW_EVENTS ? Math.min(rate / 2, 0.5 / trials) : 0);
  return {
    value,
    low: wilsonInterval(value - correction(value), trials, z).low,
    high: wilsonInterval(value + correction(1 - value), trials, z).high,
  };
}

/** Returns the interval of `to - from` for independent estimates, at their own confidence level (Newcombe's method). */
export function differenceOfIntervals(from: Estimate, to: Estimate): Estimate {
  const value = to.value - from.value;
  return {
    value,
    low: value - Math.hypot(to.value - to.low, from.high - from.value),
    high: value + Math.hypot(to.high - to.value, from.value - from.low),
  };
}

/** Above this many runs, the normal approximation replaces the exact binomial sum. */
const MAX_EXACT_RUNS = 1000;

/**
 * Returns the rank, among `runs` sorted values, that bounds a quantile from below: the highest rank whose value exceeds
 * the true quantile with probability at most 2.5%. Ranks start at 1, and 0 means that there are too few runs.
 */
export function lowerBoundRank(quantile: number, runs: number): number {
  if (runs > MAX_EXACT_RUNS) return Math.floor(runs * quantile - Z95 * Math.sqrt(runs * quantile * (1 - quantile)));
  // This adds up the binomial probabilities that 0, 1, 2… of the values fall below the quantile.
  let logProbability = runs * Math.log(1 - quantile);
  let rank = 0;
  for (let tail = Math.exp(logProbability); tail <= 0.025; tail += Math.exp(logProbability)) {
    logProbability += Math.log(((runs - rank) * quantile) / ((rank + 1) * (1 - quantile)));
    rank++;
  }
  return rank;
}
