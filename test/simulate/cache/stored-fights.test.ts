import { setImmediate } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { summarise } from '../../../src/analysis/metrics/summary.js';
import { rankArenas, rankResults } from '../../../src/analysis/rank/analyse.js';
import { curveRows } from '../../../src/analysis/run/curves.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { DiskCache } from '../../../src/simulate/cache/disk-cache.js';
import { ParallelSimulator } from '../../../src/simulate/parallel-simulator.js';
import work from '../../../src/simulate/worker.js';
import { loadFixture } from '../../support/bestiaries.js';
import { createWorkspace } from '../../support/command.js';
import { load } from '../../support/scenarios.js';

const brawl = (play = 'sensible') =>
  load(`system: smart\nsides: { party: { members: { orc: 2 }, tactics: { play: ${play} } }, foes: { members: ogre } }`)
    .matchups[0];

/** Plays small batches on this thread, finishes them out of order, and keeps the jobs that it was sent. */
class CountingSimulator extends ParallelSimulator {
  jobs = [];
  maxFights = Infinity;

  constructor(folder) {
    super(2, 1);
    this.cache = folder && new DiskCache(folder, []);
  }

  get fights() {
    return this.jobs.reduce((sum, { request }) => sum + request.count, 0);
  }

  async send(job) {
    if (this.fights > this.maxFights) throw new Error('interrupted');
    if (this.jobs.push(job) % 2) await setImmediate();
    await setImmediate();
    return work(job);
  }
}

/** Returns everything that a report reads from a sample, and the number of fights that were played for it. */
async function play(folder, runs, { seed = 1, ...options } = {}) {
  const simulator = new CountingSimulator(folder);
  const tallies = await simulator.simulate({ ...brawl(), seed }, runs, { curves: true, ...options });
  const cells = Array.from({ length: tallies.width }, (_, cell) => tallies.blocks(cell));
  const { lengths, firstFightOfLength, closest, worst } = tallies;
  const figures = [cells, lengths, firstFightOfLength, closest, worst, tallies.curves && curveRows(tallies)];
  return { figures, played: simulator.fights };
}

afterEach(() => vi.restoreAllMocks());

test.each([{}, { first: 1000 }, { counters: false, curves: false }])(
  'stored fights give the same tallies with %j',
  async (options) => {
    const { folder } = createWorkspace();
    for (const [runs, unstored] of [
      [100, 100],
      [700, 600],
      [700, 0],
      [400, 300],
      [700, 0],
    ]) {
      const { figures } = await play(undefined, runs, options);
      expect(await play(folder, runs, options)).toEqual({ figures, played: unstored });
    }
  },
);

test.each([{ seed: 2 }, { first: 2 }, { counters: false }, { curves: false }])(
  'a sample with %j has its own entries',
  async (options) => {
    const { folder } = createWorkspace();
    await play(folder, 50);
    expect((await play(folder, 50, options)).played).toBe(50);
  },
);

test('an interrupted sample resumes near where it stopped', async () => {
  const { folder } = createWorkspace();
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => {
    now += 100;
    return now;
  });
  const simulator = Object.assign(new CountingSimulator(folder), { maxFights: 1500 });
  await expect(simulator.simulate(brawl(), 2000, { curves: true })).rejects.toThrow('interrupted');
  vi.restoreAllMocks();
  const { figures, played } = await play(folder, 2000);
  expect(played).toBeLessThan(600);
  expect(figures).toEqual((await play(undefined, 2000)).figures);
});

test('an expert is trained only once', async () => {
  const { folder } = createWorkspace();
  const [cold, warm] = [0, 1].map(() => new CountingSimulator(folder));
  const summary = summarise(await cold.simulate(brawl('expert'), 100));
  expect(summarise(await warm.simulate(brawl('expert'), 100))).toEqual(summary);
  expect(cold.jobs.map(({ kind }) => kind)).toContain('learn');
  expect(warm.jobs).toEqual([]);
});

test('the limits of space that only training meets are not reported, since a warm run would not meet them', async () => {
  const yaml = `system: arse
frontage: 1
sides: { party: { members: orc, tactics: { play: expert } }, foes: { members: { orc: 2 } } }`;
  const [matchup] = load(yaml).matchups;
  const simulator = new CountingSimulator();
  await simulator.train(matchup.encounter);
  expect(simulator.limitsMet).toBe(0);
  await simulator.simulate(matchup, 50);
  expect(simulator.limitsMet).not.toBe(0);
});

test('after one creature is edited, a ranking plays only that creature', async () => {
  const { folder } = createWorkspace();
  async function rank(cacheFolder, overrides) {
    const simulator = new CountingSimulator(cacheFolder);
    const { arenas } = loadFixture(['beasts.yaml'], 'tiers.yaml', { overrides }, { everyTier: true });
    const results = rankResults(await rankArenas(simulator, arenas, { maxFoes: 8 }));
    const foes = new Set(simulator.jobs.map(({ request }) => request.encounter.setup.sides[1].members[0].name));
    return { results, limitsMet: simulator.limitsMet, foes: [...foes] };
  }
  const edit = [parseOverride('creatures.wolf.smart', '3 0 0 2 0')];
  expect((await rank(folder, [])).foes).toHaveLength(4);
  expect(await rank(folder, edit)).toEqual({ ...(await rank(undefined, edit)), foes: ['wolf'] });
});
