import { findGradeCounts } from '../../src/analysis/rank/grade-counts.js';
import { DEFAULT_GRADE_SCALE } from '../../src/scenario/grade-scale.js';
import { ThresholdSearch } from '../../src/search/threshold-search.js';
import { binomialInterval } from '../../src/stats/intervals.js';

export const exactly = (value) => ({ value, low: value, high: value });

/** Grades a made-up creature. `measure(count, runs)` gives its `danger` and, if they differ, its `defeats` and `timeouts`. */
export async function gradeMadeUp(maxCount, measure, { guesses, limit = 10_000 } = {}) {
  const search = new ThresholdSearch(1, maxCount, async (count, wanted) => {
    const runs = Math.min(wanted, limit);
    const rates = measure(count, runs);
    return {
      runs,
      runsToShow: 256,
      defeats: rates.danger,
      timeouts: exactly(0),
      riskFromTimeouts: rates.timeouts?.value ?? 0,
      ...rates,
    };
  });
  return { ...(await findGradeCounts(search, DEFAULT_GRADE_SCALE, guesses)), measured: search.measured };
}

/** Returns a `measure` that rolls the dice for a creature whose true danger is known. A longer sample extends a shorter. */
export function sampling(dice, dangerAt) {
  const samples = new Map();
  return (count, runs) => {
    const sample = samples.get(count) ?? { runs: 0, bad: 0 };
    samples.set(count, sample);
    for (; sample.runs < runs; sample.runs++) sample.bad += Number(dice.pick(10_000) < dangerAt(count) * 10_000);
    return { danger: binomialInterval(sample.bad / runs, runs) };
  };
}
