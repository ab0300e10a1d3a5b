import { expect, test } from 'vitest';
import { ThresholdSearch } from '../../src/search/threshold-search.js';

const searchOver = (valueAt, limit = 1000) =>
  new ThresholdSearch(1, 9, async (point, runs) => ({ value: valueAt(point, runs), runs: Math.min(runs, limit) }));
const from = (threshold, runsNeeded = 0) => ({
  isPast: ({ value }) => value >= threshold,
  isSettled: ({ runs }) => runs >= runsNeeded,
});
const runsByPoint = ({ measured }) => Object.fromEntries([...measured].map(([point, { runs }]) => [point, runs]));

test('only the points beside the crossing get more than the first runs', async () => {
  const search = searchOver((point) => point);
  expect(await search.findCrossing(from(6, 100))).toEqual([5, 6]);
  expect(runsByPoint(search)).toEqual({ 1: 16, 2: 16, 4: 16, 5: 128, 6: 128, 7: 16 });
});

test('moves on when more runs put a point on the other side', async () => {
  const search = searchOver((point, runs) => (point === 2 && runs < 64 ? 99 : point));
  expect(await search.findCrossing(from(6, 100))).toEqual([5, 6]);
});

test('stops at the limit on runs, settled or not', async () => {
  const search = searchOver((point) => point, 40);
  expect(await search.findCrossing(from(6, 100), 6)).toEqual([5, 6]);
  expect(runsByPoint(search)).toEqual({ 5: 40, 6: 40 });
});

test('picks the nearer end of a crossing, the lower in a tie, and never one outside the range', async () => {
  async function nearest(target) {
    const search = searchOver((point) => point);
    return search.nearerOf(await search.findCrossing(from(target)), ({ value }) => value - target);
  }
  expect(await Promise.all([4.4, 4.5, 4.6, -3, 30].map(nearest))).toEqual([4, 4, 5, 1, 9]);
});
