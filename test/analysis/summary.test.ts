import { expect, test } from 'vitest';
import { estimate } from '../../src/analysis/summary.js';
import { SeededDice } from '../../src/dice/seeded.js';
import { BLOCKS } from '../../src/stats/blocks.js';

const blocks = (valueAt) => Float64Array.from({ length: BLOCKS }, (_, block) => valueAt(block));

test('a mean that has not varied in a few runs is not passed off as certain', () => {
  const threeEach = (fights) => ({ kind: 'mean', top: fights.map((each) => 3 * each), bottom: fights, fights });
  const few = estimate(threeEach(blocks((block) => Number(block < 5))));
  expect(few.value).toBe(3);
  expect(Math.min(3 - few.low, few.high - 3)).toBeGreaterThan(0.4);
  expect(estimate(threeEach(blocks(() => 100)))).toEqual({ value: 3, low: 3, high: 3 });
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
