import { expect, test } from 'vitest';
import { LIMITS } from '../../src/schema/limits.js';
import { FIGHT_RANGES } from '../../src/search/fight-ranges.js';
import { Sample, SampleCache } from '../../src/search/sample.js';
import { load, localPool, tally } from '../support/scenarios.js';

const [DUEL] = load('system: smart\nsides: { party: { members: ogre }, foes: { members: ogre } }').matchups;

function countingPool() {
  const pool = {
    played: 0,
    extend(tallies, runs) {
      pool.played += Math.max(0, runs - tallies.runs);
      return localPool.extend(tallies, runs);
    },
  };
  return pool;
}

test('the ranges never overlap, and fit the 32 bits of a fight number', () => {
  const ranges = Object.values(FIGHT_RANGES).sort((a, b) => a.first - b.first);
  const ends = ranges.flatMap(({ first, last }) => [first, last]);
  for (const [index, end] of ends.entries()) expect(end).toBeLessThan(ends[index + 1] ?? 2 ** 32);
  expect(FIGHT_RANGES.reported).toEqual({ first: 1, last: LIMITS.runs });
});

test('a sample that grows in steps equals one played at once, and replays nothing', async () => {
  const pool = countingPool();
  const sample = new Sample(pool, DUEL);
  for (const runs of [10, 300, 50, 700]) await sample.growTo(runs);
  expect(pool.played).toBe(700);
  expect(sample.tallies.lengths).toEqual(tally(DUEL, 700).lengths);
});

test('each range plays its own fights', async () => {
  const samples = Object.keys(FIGHT_RANGES).map((range) => new Sample(localPool, DUEL, { range }).growTo(300));
  expect(new Set((await Promise.all(samples)).map(({ lengths }) => lengths.join())).size).toBe(4);
});

test('a sample stops at the end of its range', async () => {
  const { first, last } = FIGHT_RANGES.searching;
  const sample = new Sample(localPool, DUEL, { range: 'searching', offset: last - first - 4 });
  expect((await sample.growTo(100)).runs).toBe(5);
});

test('a cache saves fights, and gives the same results when it has no room', async () => {
  async function playRounds(cache) {
    const pool = countingPool();
    const results = [];
    for (const runs of [50, 200])
      for (const seed of [1, 2]) {
        const sample = cache.getOrCreate(seed, () => new Sample(pool, { ...DUEL, seed }));
        results.push((await sample.growTo(runs)).lengths.join());
      }
    return { results, played: pool.played };
  }
  const cached = await playRounds(new SampleCache());
  expect(cached.played).toBe(400);
  expect(await playRounds(new SampleCache(0))).toEqual({ ...cached, played: 500 });
});
