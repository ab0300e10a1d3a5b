import { expect, test } from 'vitest';
import { estimate, percentileRows } from '../../src/analysis/summary.js';
import { SeededDice } from '../../src/dice/seeded.js';
import { BLOCKS } from '../../src/stats/blocks.js';
import { lowRank } from '../../src/stats/intervals.js';
import { load, tally } from '../support/scenarios.js';

const blocks = (valueAt) => Float64Array.from({ length: BLOCKS }, (_, block) => valueAt(block));

test('a mean that has not varied is not passed off as certain', () => {
  const threeEach = (fights) => ({ kind: 'mean', top: fights.map((each) => 3 * each), bottom: fights, fights });
  const few = estimate(threeEach(blocks((block) => Number(block < 5))));
  expect(few.value).toBe(3);
  expect(Math.min(3 - few.low, few.high - 3)).toBeGreaterThan(0.4);
  const many = estimate(threeEach(blocks(() => 100)));
  expect([many.low, many.high]).toEqual([expect.closeTo(2.9996, 3), expect.closeTo(3.0004, 3)]);
  expect(many.low).toBeLessThan(3);
});

test('the attacks that it takes to fell someone have an honest interval when falls are few', () => {
  const dice = new SeededDice(1);
  const fights = blocks(() => 1);
  const figures = Array.from({ length: 1000 }, (_, trial) => {
    dice.startFight(trial);
    return estimate({ kind: 'tries', top: fights, bottom: blocks(() => Number(dice.pick(64) === 0)), fights });
  }).filter(Boolean);
  expect(figures.filter(({ low, high }) => low <= 64 && 64 <= high).length / figures.length).toBeGreaterThan(0.93);
  expect(Math.min(...figures.map(({ low }) => low))).toBeGreaterThan(1);
});

test('the ranks that bound a median are those of the printed tables', () => {
  expect([5, 6, 10, 20, 100, 1000].map((runs) => lowRank(0.5, runs))).toEqual([0, 1, 2, 6, 40, 469]);
  // 0.95 to the 72nd power is the first under 1 in 40.
  expect([71, 72].map((runs) => lowRank(0.05, runs))).toEqual([0, 1]);
});

test.each([1, 3, 10, 40, 100])('the percentiles of %i runs hold the truth 19 times in 20', (runs) => {
  const [played] = load('system: arse\nsides: { party: { members: ogre }, foes: { members: ogre } }').cases;
  const truth = percentileRows(tally(played, 20_000), 20_000);
  const samples = Array.from({ length: 200 }, (_, at) =>
    percentileRows(tally({ ...played, seed: at + 2 }, runs), runs),
  );
  for (const [at, { value }] of truth.entries()) {
    expect(samples.filter((rows) => rows[at].low <= value && value <= rows[at].high).length).toBeGreaterThanOrEqual(
      190,
    );
  }
});
