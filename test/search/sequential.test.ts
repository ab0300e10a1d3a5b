import { expect, test } from 'vitest';
import { geometricSchedule, sampleUntil } from '../../src/search/sequential.js';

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
