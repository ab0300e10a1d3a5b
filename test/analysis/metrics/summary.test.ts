import { expect, test } from 'vitest';
import { estimateOf, percentileRows } from '../../../src/analysis/metrics/summary.js';
import { SeededDice } from '../../../src/dice/seeded.js';
import { BLOCK_COUNT } from '../../../src/stats/block-ratios.js';
import { lowerBoundRank } from '../../../src/stats/intervals.js';
import { load, tally } from '../../support/scenarios.js';

const blocks = (valueAt) => Float64Array.from({ length: BLOCK_COUNT }, (_, block) => valueAt(block));

test('a mean that has never varied still has an interval of non-zero width', () => {
  const threeEach = (fights) => ({
    kind: 'mean',
    numerator: fights.map((count) => 3 * count),
    denominator: fights,
    fights,
  });
  const few = estimateOf(threeEach(blocks((block) => Number(block < 5))));
  expect(few.value).toBe(3);
  expect(Math.min(3 - few.low, few.high - 3)).toBeGreaterThan(0.4);
  const many = estimateOf(threeEach(blocks(() => 100)));
  expect([many.low, many.high]).toEqual([expect.closeTo(2.9996, 3), expect.closeTo(3.0004, 3)]);
  expect(many.low).toBeLessThan(3);
});

test('the interval of attacks_to_fell keeps its coverage when falls are rare', () => {
  const dice = new SeededDice(1);
  const fights = blocks(() => 1);
  const estimates = Array.from({ length: 1000 }, (_, trial) => {
    dice.startFight(trial);
    return estimateOf({
      kind: 'tries',
      numerator: fights,
      denominator: blocks(() => Number(dice.pick(64) === 0)),
      fights,
    });
  }).filter(Boolean);
  expect(estimates.filter(({ low, high }) => low <= 64 && 64 <= high).length / estimates.length).toBeGreaterThan(0.93);
  expect(Math.min(...estimates.map(({ low }) => low))).toBeGreaterThan(1);
});

test('the order statistics that bound a median match the published tables', () => {
  expect([5, 6, 10, 20, 100, 1000].map((runs) => lowerBoundRank(0.5, runs))).toEqual([0, 1, 2, 6, 40, 469]);
  // 72 is the smallest n for which 0.95 ** n is under 2.5%.
  expect([71, 72].map((runs) => lowerBoundRank(0.05, runs))).toEqual([0, 1]);
});

test.each([1, 3, 10, 40, 100])('the percentile intervals of %i runs contain the true value 95% of the time', (runs) => {
  const [matchup] = load('system: arse\nsides: { party: { members: ogre }, foes: { members: ogre } }').matchups;
  const truth = percentileRows(tally(matchup, 20_000), 20_000);
  const samples = Array.from({ length: 200 }, (_, index) =>
    percentileRows(tally({ ...matchup, seed: index + 2 }, runs), runs),
  );
  for (const [index, { value }] of truth.entries()) {
    expect(
      samples.filter((rows) => rows[index].low <= value && value <= rows[index].high).length,
    ).toBeGreaterThanOrEqual(190);
  }
});
