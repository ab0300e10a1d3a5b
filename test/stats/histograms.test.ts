import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bucketValue, HistogramCounter, MergedHistograms, quantileIndex } from '../../src/stats/histograms.js';
import { WideSums } from '../../src/stats/wide-sums.js';

/** Counts each batch of values in the second row of a two-row histogram, and merges the batches. */
function merged(...batches) {
  const histograms = new MergedHistograms(2);
  for (const values of batches) {
    const counter = new HistogramCounter(2);
    counter.add(0, 7);
    for (const value of values) counter.add(1, value);
    histograms.merge(counter);
  }
  const buckets = new Float64Array(histograms.width);
  return {
    sum: histograms.addRowTo(1, buckets),
    percentile: (fraction) => bucketValue(quantileIndex(buckets, fraction)),
  };
}

test.each([
  ['exact below 512', 511, 0],
  ['within 1% up to a million', 1e6, 0.01],
  ['within 1% far beyond', 1e13, 0.01],
])('percentiles are %s, and sums exact', (_, max, tolerance) => {
  const batch = fc.array(fc.integer({ min: 0, max }), { minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(batch, batch, (first, second) => {
      const { sum, percentile } = merged(first, second);
      const sorted = [...first, ...second].sort((a, b) => a - b);
      expect(sum).toBe(sorted.reduce((a, b) => a + b));
      for (const percent of [5, 25, 50, 75, 95]) {
        const truth = sorted[Math.ceil((percent * sorted.length) / 100) - 1];
        expect(Math.abs(percentile(percent / 100) - truth)).toBeLessThanOrEqual(tolerance * truth);
      }
    }),
    { seed: 1 },
  );
});

test('a percentile is never a value that did not occur', () => {
  expect([0, 0.5, 1, 1.2].map((fraction) => quantileIndex([0, 2, 0, 2, 0], fraction))).toEqual([1, 1, 3, 3]);
});

test('a histogram holds a thousand million fights of a thousand million HP', () => {
  const counter = new HistogramCounter(1);
  for (let fight = 0; fight < 100_000; fight++) counter.add(0, 999_999_999);
  const histograms = new MergedHistograms(1);
  for (let batch = 0; batch < 10_000; batch++) histograms.merge(counter);
  const buckets = new Float64Array(histograms.width);
  expect(histograms.addRowTo(0, buckets) / 1e9).toBeCloseTo(999_999_999, 5);
  expect(Math.max(...buckets)).toBe(1e9);
});

test('sums beyond 2^53 lose nothing, whatever the order', () => {
  const term = fc.oneof(fc.integer({ min: -5, max: 5 }), fc.integer({ min: -(2 ** 40), max: 2 ** 52 }));
  fc.assert(
    fc.property(fc.array(term, { minLength: 50, maxLength: 200 }), (terms) => {
      const sums = new WideSums(2);
      for (const value of terms) sums.addAll(Float64Array.of(value), 0);
      for (const value of terms.toReversed()) sums.addAll(Float64Array.of(value), 1);
      const exact = Number(terms.reduce((sum, value) => sum + BigInt(value), 0n));
      expect([sums.at(0), sums.at(1)]).toEqual([exact, exact]);
    }),
    { seed: 1 },
  );
});
