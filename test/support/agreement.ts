import { expect } from 'vitest';
import { summarise } from '../../src/analysis/metrics/summary.js';
import { solveMatchup } from '../../src/analysis/run/exact.js';
import { load, tally } from './scenarios.js';

/** Solves a scenario, and expects sampling to agree within four standard errors. Returns values by `subject.metric`. */
export async function crossCheckedMetrics(yaml, runs = 20_000) {
  const [matchup] = load(yaml).matchups;
  const { summary } = await solveMatchup(matchup, 'it');
  const sampled = summarise(tally(matchup, runs));
  for (const [index, { subject, metric, value }] of summary.entries()) {
    if (!/_(rate|mean|share)$/.test(metric)) continue;
    const { low, high, value: sampledValue } = sampled[index];
    expect(Math.abs(sampledValue - value), `${subject}.${metric}`).toBeLessThanOrEqual(high - low + 1e-9);
  }
  return Object.fromEntries(summary.map(({ subject, metric, value }) => [`${subject}.${metric}`, value]));
}
