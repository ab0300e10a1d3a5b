import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { openScenario } from '../src/cli/input/disk.js';
import * as library from '../src/index.js';
import { measure } from './support/scenarios.js';

const { check, compare, InputError, loadScenario, simulate } = library;
const DUEL = new URL('analysis/check/version-1.yaml', import.meta.url);
const WEAKER = { 'creatures.guard.smart.skill': 2 };

test('the library exports its documented API and nothing else', () => {
  expect(Object.keys(library).sort()).toEqual([
    'InputError',
    'check',
    'compare',
    'encounters',
    'loadScenario',
    'parseScenario',
    'rank',
    'simulate',
    'sweep',
    'tune',
  ]);
});

test('simulate gives the figures of run', async () => {
  const [{ metrics, ...label }] = await simulate(loadScenario(DUEL, { runs: 2000 }));
  expect(label).toEqual({ scenario: 'A guard against a troll', variant: 'base', system: 'smart', runs: 2000, seed: 1 });
  const values = Object.fromEntries(Object.entries(metrics).map(([name, { value }]) => [name, value]));
  expect(values).toEqual(measure(openScenario(fileURLToPath(DUEL)).matchups[0], 2000));
});

test('compare gives the second minus the first', async () => {
  const scenarios = [{}, WEAKER].map((set) => loadScenario(DUEL, { set, runs: 2000 }));
  const [{ differences }] = await compare(scenarios, { metric: 'party.guard.death_rate' });
  expect(differences['party.win_rate'].high).toBeLessThan(0);
  expect(differences['party.guard.death_rate']).toMatchObject({ beyondNoise: true });
});

test('check checks each scenario that it is given, even if two come from one file', async () => {
  const { passed, results, message } = await check([loadScenario(DUEL), loadScenario(DUEL, { set: WEAKER })]);
  expect([passed, ...results.map(({ verdict }) => verdict)]).toEqual([false, 'passed', 'failed']);
  expect(message).toContain('creatures.guard.smart.skill: 3 → 2');
});

test('a matchup with nothing to check gives a warning, and does not count as passed', async () => {
  const file = new URL('analysis/check/half-checked.yaml', import.meta.url);
  const { results, warnings } = await check(loadScenario(file, { runs: 500 }));
  expect(results.map(({ system }) => system)).toEqual(['smart']);
  expect(warnings).toEqual([expect.stringContaining('nothing checks base under arse')]);
});

test('bad input is an InputError', async () => {
  for (const options of [{ run: 5 }, { runs: 0.5 }, { system: 'gurps' }, { variant: 'x' }, { set: { nothing: 1 } }])
    expect(() => loadScenario(DUEL, options)).toThrow(InputError);
  expect(() => loadScenario('missing.yaml')).toThrow(InputError);
  await expect(simulate('duel.yaml')).rejects.toThrow(InputError);
  await expect(check([])).rejects.toThrow(InputError);
  await expect(compare(loadScenario(DUEL))).rejects.toThrow(InputError);
});

test('a script that imports the package by name leaves no thread running', () => {
  const script = `
    import { loadScenario, simulate } from 'fairfight';
    const threads = new Set();
    process.on('worker', (thread) => threads.add(thread.on('exit', () => threads.delete(thread))));
    const set = { 'sides.foes.members': { troll: 2 } };
    const [{ runs }] = await simulate(loadScenario(new URL(${JSON.stringify(DUEL)}), { runs: 100, set }));
    console.log(runs, threads.size);`;
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: '1' },
    timeout: 100_000,
  });
  expect({ stdout, stderr }).toEqual({ stdout: '100 0\n', stderr: '' });
});
