import { appendFileSync, chmodSync, cpSync, readFileSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { parseScenario, simulate } from '../../src/index.js';
import { createWorkspace, ROOT } from '../support/command.js';
import { filesUnder } from '../support/files.js';

const FILES = {
  'beasts.yaml': 'creatures: { Zebrafrog: { smart: 2 0 0 2 0 }, Quokkabear: { smart: 3 0 0 4 0 } }',
  'fight.yaml': `include: [beasts.yaml]
runs: 1000
frontage: 1
creatures: { Xylophonist: { smart: 3 0 1 3 0 } }
sides: { party: { members: { Xylophonist: 2 } }, foes: { members: { Zebrafrog: 2 } } }`,
};
const RUN = ['run', 'fight.yaml', '--formats', 'csv'];

/** Returns all that a command prints and writes. */
const outputOf = async (here, ...args) => ({ ...(await here.run(...args)), files: here.files('reports') });

afterEach(() => vi.unstubAllEnvs());

test.each([
  [['run', 'fight.yaml', '--set', 'sides.party.tactics.play=expert']],
  [['rank', 'beasts.yaml', '--party', 'fight.yaml']],
  [['book', 'beasts.yaml', '--party', 'fight.yaml']],
])('%j gives the same bytes with the cache off, cold and warm, and stores no names', async (args) => {
  const here = createWorkspace(FILES);
  const off = await outputOf(here, ...args, '--no-cache');
  expect([off.code, filesUnder(here.cacheFolder)]).toEqual([0, []]);
  rmSync(here.path('reports'), { recursive: true });
  expect(await outputOf(here, ...args)).toEqual(off);
  const entries = filesUnder(here.cacheFolder);
  expect(await outputOf(here, ...args)).toEqual(off);
  expect(filesUnder(here.cacheFolder)).toEqual(entries);
  const stored = entries.map((file) => file + gunzipSync(readFileSync(file)).toString('latin1').replaceAll('\0', ''));
  expect(stored.length).toBeGreaterThan(5);
  expect(stored.filter((text) => /zebrafrog|quokkabear|xylophonist|beasts/i.test(text))).toEqual([]);
});

test('a chart that the user has edited is not taken for the one that was drawn', async () => {
  const here = createWorkspace(FILES);
  const { files } = await outputOf(here, 'run', 'fight.yaml');
  here.write('reports/fight/win_rates.svg', '<svg/>');
  await here.run('run', 'fight.yaml');
  expect(here.read('reports/fight/win_rates.svg')).toBe(files['fight/win_rates.svg']);
});

test('two processes can fill the cache at once, and damage to it changes nothing', async () => {
  const here = createWorkspace(FILES);
  const rank = async (out, ...flags) => {
    const args = ['rank', 'beasts.yaml', '--party', 'fight.yaml', '--json', '--formats', 'csv', '--out', out];
    return here.run(...args, ...flags);
  };
  const [expected, ...together] = await Promise.all([rank('a', '--no-cache'), rank('b'), rank('c')]);
  expect(together).toEqual([expected, expected]);
  for (const file of filesUnder(here.cacheFolder)) truncateSync(file, 60);
  expect(await rank('d')).toEqual(expected);
});

test('a full disk, a read-only folder or a file in its place only costs time', async () => {
  const here = createWorkspace(FILES);
  const replay = 'fairfight replay fight.yaml --play expert,sensible --fight 1';
  const expected = await here.shell(`${replay} --no-cache`);
  expect(expected).toMatchObject({ code: 0, stderr: '' });
  // With this limit, every write to a file fails.
  expect(await here.shell(`ulimit -f 0; ${replay}`)).toEqual(expected);
  expect(filesUnder(here.cacheFolder)).toEqual([]);
  chmodSync(here.cacheFolder, 0o500);
  expect(await here.shell(replay)).toEqual(expected);
  expect(await here.shell(`export FAIRFIGHT_CACHE_DIR=fight.yaml; ${replay}`)).toEqual(expected);
  expect(here.read('fight.yaml')).toBe(FILES['fight.yaml']);
});

test('a new build uses nothing that an older one stored', async () => {
  const copy = createWorkspace();
  for (const part of ['package.json', 'dist/bundle', 'dist/build-id.txt', 'dist/simulate/worker.bundle.js'])
    cpSync(join(ROOT, part), copy.path(part), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), copy.path('node_modules'));
  const here = createWorkspace(FILES, copy.path('dist/bundle/main.js'));
  const entryCounts = [];
  for (const changed of [undefined, undefined, 'dist/build-id.txt', 'dist/simulate/worker.bundle.js']) {
    if (changed) appendFileSync(copy.path(changed), '\n');
    expect((await here.run(...RUN)).code).toBe(0);
    entryCounts.push(filesUnder(here.cacheFolder).length);
  }
  // The fight and its careless twin each have an entry.
  expect(entryCounts).toEqual([2, 2, 4, 6]);
});

test('the library uses the cache only if it is asked to', async () => {
  const { cacheFolder } = createWorkspace();
  vi.stubEnv('FAIRFIGHT_CACHE_DIR', cacheFolder);
  const scenario = parseScenario('runs: 100\nsides: { party: { members: ogre }, foes: { members: orc } }');
  const expected = await simulate(scenario, { workers: 1 });
  expect(filesUnder(cacheFolder)).toEqual([]);
  expect(await simulate(scenario, { workers: 1, cache: true })).toEqual(expected);
  expect(filesUnder(cacheFolder)).toHaveLength(expected.length);
});
