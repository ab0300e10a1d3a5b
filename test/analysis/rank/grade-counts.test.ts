import { expect, test } from 'vitest';
import { SeededDice } from '../../../src/dice/seeded.js';
import { binomialInterval } from '../../../src/stats/intervals.js';
import { exactly, gradeMadeUp, sampling } from '../../support/grade-search.js';

const countsOf = ({ easy, tense, hard, deadly, even }) => [easy, tense, hard, deadly, even].map(({ count }) => count);
const gradeExactly = (dangers, options) =>
  gradeMadeUp(dangers.length, (count) => ({ danger: exactly(dangers[count - 1]) }), options);

test.each([
  [[0.01, 0.04, 0.08, 0.15, 0.3, 0.45, 0.65, 0.8], [2, 4, 5, 7, 6], 6.25],
  [[0.05, 0.2, 0.5], [null, 1, 2, 3, 3], 3],
  [[0.02, 0.98], [1, null, null, 2, null], 1.5],
  [[0.7, 1], [null, null, null, 1, 1], 0],
  [[0, 0, 0.02], [3, null, null, null, null], Number.POSITIVE_INFINITY],
])('dangers of %j give easy, tense, hard, deadly and even at %j', async (dangers, expected, breakEven) => {
  const grading = await gradeExactly(dangers);
  expect(countsOf(grading)).toEqual(expected);
  expect(grading.breakEven.value).toBeCloseTo(breakEven, 9);
});

test('a fight turns deadly by its risk, and even by its defeats', async () => {
  const grading = await gradeMadeUp(30, (count) => ({
    danger: exactly(Math.min(1, count / 10)),
    defeats: exactly(count / 40),
  }));
  expect([grading.deadly.count, grading.even.count]).toEqual([5, 20]);
});

test('fights that time out are stalemates, and never deadly', async () => {
  const timeouts = [0, 0.2, 0.9, 0.6, 0.01];
  const dangers = [0, 0.55, 0.95, 1, 1];
  const grading = await gradeMadeUp(5, (count) => ({
    danger: exactly(dangers[count - 1]),
    timeouts: exactly(timeouts[count - 1]),
    defeats: exactly(dangers[count - 1] - timeouts[count - 1]),
  }));
  expect([...countsOf(grading).slice(0, 4), grading.stalemate]).toEqual([1, null, null, 5, 2]);
});

test('a count says if it is on the line, and if the runs were too few to settle it', async () => {
  const measure = (count, runs) => ({ danger: binomialInterval([0, 0.51, 1][count - 1], runs) });
  const [ample, few] = await Promise.all([10_000, 100].map((limit) => gradeMadeUp(3, measure, { limit })));
  expect(ample.easy).toMatchObject({ count: 1, onTheLine: false, tooFewRuns: false });
  expect(ample.deadly).toMatchObject({ count: 2, onTheLine: true, tooFewRuns: false });
  expect(few.deadly).toMatchObject({ count: 2, tooFewRuns: true });
  expect(few.hard).toMatchObject({ count: null, tooFewRuns: true });
});

test('the counts do not depend on the guesses, but good ones save measurements', async () => {
  const dangersFor = (scale) => Array.from({ length: 100 }, (_, index) => Math.min(1, (index + 1) / scale));
  const unguided = await gradeExactly(dangersFor(83));
  expect(countsOf(unguided)).toEqual([4, 10, 29, 42, expect.toBeOneOf([41, 42])]);
  for (const scale of [3, 60, 500]) {
    const guided = await gradeExactly(dangersFor(83), { guesses: (await gradeExactly(dangersFor(scale))).crossings });
    expect(countsOf(guided)).toEqual(countsOf(unguided));
    if (scale === 60) expect(guided.measured.size).toBeLessThan(unguided.measured.size);
  }
});

test('sampled counts are nearly always within 3 points of their grades, and cost few runs', async () => {
  const ranges = { easy: [0, 0.05], tense: [0.05, 0.2], hard: [0.2, 0.5], deadly: [0.5, 1] };
  const misses = [];
  let runs = 0;
  for (let seed = 1; seed <= 200; seed++) {
    const dice = new SeededDice(seed);
    dice.startFight(1);
    const dangerAt = (count) => 1 / (1 + ((2 + seed / 10) / count) ** 5);
    const grading = await gradeMadeUp(30, sampling(dice, dangerAt));
    for (const sample of grading.measured.values()) runs += sample.runs;
    for (const [grade, [low, high]] of Object.entries(ranges)) {
      const { count } = grading[grade];
      if (count !== null) misses.push(Math.max(low - dangerAt(count), dangerAt(count) - high));
    }
  }
  expect(misses.length).toBeGreaterThan(700);
  expect(misses.filter((miss) => miss > 0.03).length / misses.length).toBeLessThan(0.01);
  expect(runs / 200).toBeLessThan(3000);
});
