import { getEventListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { FightCounter } from '../../src/simulate/fight-counter.js';
import { ParallelSimulator } from '../../src/simulate/parallel-simulator.js';
import { WorkerPool } from '../../src/simulate/pool.js';
import { Tallies } from '../../src/simulate/tally/tallies.js';
import work from '../../src/simulate/worker.js';
import { load, tally } from '../support/scenarios.js';

const duel = (play) =>
  load(`system: smart\nsides: { party: { members: ogre, tactics: { play: ${play} } }, foes: { members: ogre } }`)
    .matchups[0];
const DUEL = duel('sensible');

/** Plays small batches on this thread, a moment after they are sent. `onJob` may throw. */
class SlowSimulator extends ParallelSimulator {
  jobs = 0;
  onJob = () => {};

  constructor(signal) {
    super(2, 1, signal);
  }

  async send(job) {
    const number = ++this.jobs;
    await setImmediate();
    this.onJob(number);
    return work(job);
  }
}

const failAt = (failing) => (number) => {
  if (number === failing) throw new Error('broken');
};

test('concurrent extensions of one tally play each fight once', async () => {
  const [pool, tallies] = [new SlowSimulator(), new Tallies(DUEL.encounter, DUEL.seed)];
  await Promise.all([300, 1000, 500].map((runs) => pool.extend(tallies, runs)));
  expect(tallies.runs).toBe(1000);
  expect(tallies.lengths).toEqual(tally(DUEL, 1000).lengths);
});

test('a tally without counters refuses to give one', () => {
  const tallies = new Tallies(DUEL.encounter, DUEL.seed, { counters: false });
  expect(() => tallies.blocks(tallies.width)).toThrow('did not keep');
});

test('a tally that lost a batch cannot be extended, even by another simulator', async () => {
  const [pool, tallies] = [new SlowSimulator(), new Tallies(DUEL.encounter, DUEL.seed)];
  pool.onJob = failAt(2);
  await expect(pool.extend(tallies, 1000)).rejects.toThrow('broken');
  await expect(new SlowSimulator().extend(tallies, 1000)).rejects.toThrow('broken');
});

test('a training is shared, unless it failed', async () => {
  const [pool, { encounter }] = [new SlowSimulator(), duel('expert')];
  pool.onJob = failAt(1);
  await expect(pool.train(encounter)).rejects.toThrow('broken');
  const [first, second] = await Promise.all([pool.train(encounter), pool.train({ ...encounter })]);
  expect(second).toBe(first);
});

test('map keeps the order of its items, and starts no more after a failure', async () => {
  const pool = new SlowSimulator();
  const items = Array.from({ length: 50 }, (_, index) => index);
  expect(await pool.map(items, (item) => (item % 2 ? Promise.resolve(item) : setImmediate(item)))).toEqual(items);
  const started = [];
  const failing = pool.map(items, async (item) => {
    started.push(item);
    failAt(0)(await setImmediate(item));
  });
  await expect(failing).rejects.toThrow('broken');
  await setImmediate();
  expect(started).toEqual([0, 1, 2]);
});

test('a job keeps the order of its results, and estimates its total from the items that are done', async () => {
  const pool = new SlowSimulator();
  const totals = [];
  pool.progress = new FightCounter(({ total }) => totals.push(total));
  pool.expectFights(50);
  // The items grow, so an estimate from the first few in order would be far too low.
  const sizes = Array.from({ length: 60 }, (_, index) => index + 1);
  expect(await pool.mapJob(sizes, async (runs) => (await pool.simulate(DUEL, runs)).runs)).toEqual(sizes);
  expect(totals[Math.floor(totals.length / 3)] / 1830).toBeCloseTo(1, 0.5);
});

describe('aborting', () => {
  const reason = new Error('enough');

  test('rejects with the reason, and sends no more jobs', async () => {
    const controller = new AbortController();
    const pool = new SlowSimulator(controller.signal);
    pool.onJob = () => controller.abort(reason);
    await expect(pool.simulate(DUEL, 1e9)).rejects.toBe(reason);
    await expect(pool.train(duel('expert').encounter)).rejects.toBe(reason);
    expect(pool.jobs).toBe(3);
  });

  test('stops busy worker threads', async () => {
    const controller = new AbortController();
    const pool = new WorkerPool(1, { signal: controller.signal });
    pool.progress = new FightCounter(() => controller.abort(reason));
    await expect(pool.simulate(DUEL, 1e9)).rejects.toBe(reason);
    await pool.close();
  });

  test('leaves no listener on the signal once the pool is closed', async () => {
    const { signal } = new AbortController();
    await new WorkerPool(1, { signal }).close();
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });
});
