import { expect } from 'vitest';
import { solveCase } from '../../src/analysis/run/exact.js';
import { summarise } from '../../src/analysis/summary.js';
import { load, tally } from './scenarios.js';

/** A scenario's exact figures by `subject.metric`, once each has been found within four standard errors of sampling. */
export async function agreedFigures(yaml, runs = 20_000) {
  const [played] = load(yaml).cases;
  const { summary } = await solveCase(played, 'it');
  const sampled = summarise(tally(played, runs));
  for (const [index, { subject, metric, value }] of summary.entries()) {
    if (!/_(rate|mean|share)$/.test(metric)) continue;
    const { low, high, value: seen } = sampled[index];
    expect(Math.abs(seen - value), `${subject}.${metric}`).toBeLessThanOrEqual(high - low + 1e-9);
  }
  return Object.fromEntries(summary.map(({ subject, metric, value }) => [`${subject}.${metric}`, value]));
}
