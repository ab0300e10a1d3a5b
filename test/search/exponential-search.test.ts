import { expect, test } from 'vitest';
import { ExponentialSearch } from '../../src/search/exponential-search.js';

function searchOver(min, max) {
  const probes = [];
  return { probes, search: new ExponentialSearch(min, max, async (point) => probes.push(point) && point) };
}

test.each([
  [0, 0],
  [1, 1],
  [0, 6],
  [1, 20],
])('finds every threshold from %i to %i from every guess, and stays in range', async (min, max) => {
  for (let threshold = min; threshold <= max + 1; threshold++)
    for (let guess = min - 2; guess <= max + 2; guess++) {
      const { search, probes } = searchOver(min, max);
      expect(await search.findCrossing((point) => point >= threshold, guess)).toEqual([threshold - 1, threshold]);
      expect(new Set(probes).size).toBe(probes.length);
      expect(probes.filter((point) => point < min || point > max)).toEqual([]);
    }
});

test('doubles its stride away from the guess, then bisects', async () => {
  const { search, probes } = searchOver(1, 1000);
  await search.findCrossing((point) => point >= 12);
  expect(probes).toEqual([1, 2, 4, 8, 16, 12, 10, 11]);
});

test('needs two measurements for a right guess, and none for a crossing that it has seen', async () => {
  const { search, probes } = searchOver(1, 1000);
  await search.findCrossing((point) => point >= 700, 700);
  await search.findCrossing((point) => point > 699.5, 3);
  expect(probes).toEqual([700, 699]);
});
