import { expect, test } from 'vitest';
import { geometricSchedule, isSettled, marginAt, sampleUntil } from '../../src/search/sequential.js';

test.each([
  [100, 1000, 4, [100, 400, 1000]],
  [100, 400, 2, [100, 200, 400]],
  [100, 30, 2, [30]],
])('a schedule from %i to %i by a factor of %i is %j', (first, max, factor, sizes) => {
  expect([...geometricSchedule(first, max, factor)]).toEqual(sizes);
});

test.each([
  [20, [10, 20]],
  [999, [10, 20, 40]],
])('with a rule that needs %i runs, the looks are %j', async (needed, expected) => {
  const looks = [];
  const measure = async (runs) => looks.push(runs) && runs;
  expect(await sampleUntil([10, 20, 40], measure, (runs) => runs >= needed)).toBe(expected.at(-1));
  expect(looks).toEqual(expected);
});

test('a schedule can depend on the results so far', async () => {
  let latest = 1;
  function* squares() {
    for (;;) yield (latest + 1) ** 2;
  }
  const measure = async (runs) => (latest = runs);
  expect(await sampleUntil(squares(), measure, (runs) => runs > 100)).toBe(676);
});

test('an empty schedule is an error', async () => {
  await expect(sampleUntil([], async () => 0, Boolean)).rejects.toThrow('at least one look');
});

test('the margin is 3 points, and less near 0 or 1', () => {
  expect([0.5, 0.2, 0.05, 0.01, 0.99].map(marginAt)).toEqual(
    [0.03, 0.03, 0.02, 0.004, 0.004].map((each) => expect.closeTo(each, 9)),
  );
});

test.each([
  [0.9, 0.6, 1, true],
  [0.51, 0.48, 0.54, true],
  [0.51, 0.46, 0.56, false],
  [0.49, 0.46, 0.52, true],
  [0.45, 0.36, 0.54, false],
])('%d (%d to %d) is settled against a half: %s', (value, low, high, expected) => {
  expect(isSettled({ value, low, high }, 0.5)).toBe(expected);
});
