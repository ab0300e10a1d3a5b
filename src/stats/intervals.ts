import { bisect, normalDistribution, probit } from 'simple-statistics';

/** A figure and the bounds of its interval, 95% unless said otherwise. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export const holds = ({ low, high }: Estimate, line: number): boolean => low < line && line < high;

/** What is known of a figure: enough to draw its interval at any level. */
export interface Sample {
  value: number;
  /** For a share from 0 to 1: how many independent yes-or-no trials it is worth. */
  trials?: number;
  /** For a mean: its standard error. */
  error?: number;
  /** Degrees of freedom, where the spread was itself estimated. */
  freedom?: number;
}

/** How many standard errors leave `risk` outside, both tails together. */
export const zFor = (risk: number): number => -probit(risk / 2);

export const Z95 = zFor(0.05);

/** The share of Student's distribution within ±√freedom · tan(angle), for whole degrees of freedom. */
function shareWithin(angle: number, freedom: number): number {
  const cosine = Math.cos(angle);
  const isOdd = freedom % 2 === 1;
  let series = 0;
  for (let power = isOdd ? 1 : 0, term = isOdd ? cosine : 1; power <= freedom - 2; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}

const FEW_DEGREES = 30;

/** Student's t for the tail that `z` leaves: solved for where there are few degrees, else by Fisher's series. */
export function studentT(z: number, freedom: number | undefined): number {
  if (freedom === undefined) return z;
  if (freedom < 1) return Number.POSITIVE_INFINITY;
  if (freedom < FEW_DEGREES) {
    const [degrees, wanted] = [Math.floor(freedom), 2 * normalDistribution(z, 0, 1, true) - 1];
    const angle = bisect((each) => shareWithin(each, degrees) - wanted, 0, Math.PI / 2, 100, 1e-12);
    return Math.sqrt(degrees) * Math.tan(angle);
  }
  return (
    z +
    (z ** 3 + z) / (4 * freedom) +
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * freedom ** 2) +
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / (384 * freedom ** 3)
  );
}

export function wilson(value: number, trials: number, z = Z95): Estimate {
  const spread = (z * z) / trials;
  const middle = (value + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * value * (1 - value) + (spread * spread) / 4) / (1 + spread);
  return { value, low: value === 0 ? 0 : middle - half, high: value === 1 ? 1 : middle + half };
}

/** Below this many events, that their number is whole matters. */
const FEW_EVENTS = 50;

/**
 * For a yes or no. Wilson's interval holds the truth only 84 times in 100 where a sixth of an event is to be
 * expected, so with few events its end reaches half an event further. That keeps it above 93 for any rate and runs.
 */
export function chance(value: number, trials: number, z = Z95): Estimate {
  const slack = (share: number): number => (share * trials < FEW_EVENTS ? Math.min(share / 2, 0.5 / trials) : 0);
  return {
    value,
    low: wilson(value - slack(value), trials, z).low,
    high: wilson(value + slack(1 - value), trials, z).high,
  };
}

/** `to` less `from`, at the level of their own intervals (Newcombe's method). */
export function differenceOfIntervals(from: Estimate, to: Estimate): Estimate {
  const value = to.value - from.value;
  return {
    value,
    low: value - Math.hypot(to.value - to.low, from.high - from.value),
    high: value + Math.hypot(to.high - to.value, from.value - from.low),
  };
}

/** Above this many runs the normal curve stands in for the binomial. */
const COUNTED_UP_TO = 1000;

/** The highest rank among `runs` sorted values that exceeds the true percentile at most 1 time in 40. 0 if none. */
export function lowRank(share: number, runs: number): number {
  if (runs > COUNTED_UP_TO) return Math.floor(runs * share - Z95 * Math.sqrt(runs * share * (1 - share)));
  let logChance = runs * Math.log(1 - share);
  let rank = 0;
  for (let risk = Math.exp(logChance); risk <= 0.025; risk += Math.exp(logChance)) {
    logChance += Math.log(((runs - rank) * share) / ((rank + 1) * (1 - share)));
    rank++;
  }
  return rank;
}
