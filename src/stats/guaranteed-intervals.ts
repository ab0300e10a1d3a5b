import { type Estimate, studentT } from './intervals.js';

/**
 * Intervals for risks of one in a million and less. Wilson's will not do there: with a handful of events,
 * it misses thousands of times more often than it says.
 */

/** How far a rate seen is from a true rate (Kullback and Leibler). */
function divergence(seen: number, truth: number): number {
  const part = (own: number, other: number): number => (own === 0 ? 0 : own * Math.log(own / other));
  return part(seen, truth) + part(1 - seen, 1 - truth);
}

const HALVINGS = 60;

/**
 * For the mean over `runs` of anything from 0 to 1. Each end is wrong with a chance of at most `risk`,
 * whatever the true mean and however few the runs (the Chernoff-Hoeffding bound).
 */
export function sureShare(value: number, runs: number, risk: number): Estimate {
  const furthest = -Math.log(risk) / runs;
  const end = (limit: number): number => {
    let [near, far] = [value, limit];
    for (let step = 0; step < HALVINGS; step++) {
      const middle = (near + far) / 2;
      if (divergence(value, middle) > furthest) far = middle;
      else near = middle;
    }
    return far;
  };
  return { value, low: end(0), high: end(1) };
}

/** The number of standard errors that goes with `risk` under the same bound. */
const sureZ = (risk: number): number => Math.sqrt(-2 * Math.log(risk));

/**
 * For any other mean, where `spread` is the standard deviation of one run. The second term is room for
 * what is too rare to have shown in the spread, which may well be 0.
 */
export function sureMean(value: number, spread: number, runs: number, risk: number, freedom?: number): Estimate {
  const t = studentT(sureZ(risk), freedom);
  const unseen = (-Math.log(risk) * Math.max(1, Math.abs(value))) / runs;
  const half = Number.isFinite(t) ? (t * spread) / Math.sqrt(runs) + unseen : t;
  return { value, low: value - half, high: value + half };
}
