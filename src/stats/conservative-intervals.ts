/**
 * Confidence intervals for error probabilities of one in a million or less, based on the Chernoff-Hoeffding bound.
 * Wilson's interval is unsuitable at such levels: with a handful of events, it misses the true rate thousands of times
 * more often than it claims.
 */

import { type Estimate, studentT } from './intervals.js';

/** Returns the Kullback-Leibler divergence between two Bernoulli distributions, KL(observed ‖ trueRate). */
function klDivergence(observed: number, trueRate: number): number {
  const term = (p: number, q: number): number => (p === 0 ? 0 : p * Math.log(p / q));
  return term(observed, trueRate) + term(1 - observed, 1 - trueRate);
}

const BISECTION_STEPS = 60;

/**
 * Returns an interval for the mean of `runs` values between 0 and 1: every p with runs · KL(value ‖ p) ≤ -ln(risk).
 * Each end is wrong with probability at most `risk`, whatever the true mean and however few the runs.
 */
export function chernoffInterval(value: number, runs: number, risk: number): Estimate {
  const maxDivergence = -Math.log(risk) / runs;
  const boundTowards = (limit: number): number => {
    let inside = value;
    let outside = limit;
    for (let step = 0; step < BISECTION_STEPS; step++) {
      const middle = (inside + outside) / 2;
      if (klDivergence(value, middle) > maxDivergence) outside = middle;
      else inside = middle;
    }
    return outside;
  };
  return { value, low: boundTowards(0), high: boundTowards(1) };
}

/** Returns the z at which the Chernoff bound on a normal tail, exp(-z² / 2), equals `risk`. */
const chernoffZ = (risk: number): number => Math.sqrt(-2 * Math.log(risk));

/**
 * Returns an interval for an unbounded mean, where `sd` is the standard deviation of one run. It is a Student's t
 * interval plus a Bernstein-style term in 1 / runs, which allows for events too rare to have shown in `sd` (which may
 * well be 0). Unlike `chernoffInterval`, it is an approximation and not a proven bound.
 */
export function conservativeMeanInterval(
  value: number,
  sd: number,
  runs: number,
  risk: number,
  degreesOfFreedom?: number,
): Estimate {
  const t = studentT(chernoffZ(risk), degreesOfFreedom);
  const padding = (-Math.log(risk) * Math.max(1, Math.abs(value))) / runs;
  const halfWidth = Number.isFinite(t) ? (t * sd) / Math.sqrt(runs) + padding : Number.POSITIVE_INFINITY;
  return { value, low: value - halfWidth, high: value + halfWidth };
}
