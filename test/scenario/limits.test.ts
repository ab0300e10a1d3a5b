import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { combatantRows } from '../../src/analysis/run/combatants.js';
import { openScenario } from '../../src/cli/input/disk.js';
import { writeTempFiles } from '../support/files.js';
import { load, loadError, tally } from '../support/scenarios.js';
import { memberOf, sides, withHero } from './samples.js';

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('');
const armed = (damage) => withHero(`{ arse: { hp: 5, weapons: { gun: ${damage} } } }`);

test.each([
  [(orcs) => sides(`{ orc: ${orcs} }`), 999, '1,000 combatants'],
  [(hp) => withHero(`{ arse: { hp: ${hp} } }`), 1e6, '1 to 1,000,000'],
  [(bonus) => withHero(`{ arse: { hp: 5, bonus_hp: ${bonus} } }`), 999_995, '1,000,000 HP'],
  [(hp) => withHero(`{ smart: 1 0 0 ${hp} 0 }`), 1e6, '1 to 1,000,000'],
  [(rounds) => `max_rounds: ${rounds}\n${sides()}`, 10_000, '1 to 10,000'],
  [(runs) => `runs: ${runs}\n${sides()}`, 1e9, '1 to 1,000,000,000'],
  [(dice) => armed(`${dice}d6`), 100, '100 dice'],
  [(faces) => armed(`1d${faces}`), 1000, '1,000 sides'],
])('limit %#: the maximum is allowed, and one more is refused', (scenario, max, message) => {
  expect(load(scenario(max)).matchups).not.toEqual([]);
  expect(loadError(scenario(max + 1))).toContain(message);
});

test('files that would exhaust memory are refused within 128 MB', () => {
  const files = {
    'large.yaml': ['#'.repeat(1_000_001), 'limit of 1 MB'],
    'deep.yaml': [`name: ${'['.repeat(990_000)}`, 'nested more than 40 deep'],
    'aliases.yaml': [
      `a0: &a0 [x]\n${lines(30, (index) => `a${index + 1}: &a${index + 1} [*a${index}, *a${index}, *a${index}]\n`)}`,
      'aliases expand',
    ],
    'loop.yaml': ['creatures: &all { orc: *all }', 'no finished anchor'],
    'product.yaml': [`${sides()}for_each: { seed: 1..10000, runs: 1..10000, distance: 1..10000 }`, '10,000 variants'],
    'variants.yaml': [`${sides()}variants:\n${lines(10_001, (index) => `  v${index}: {}\n`)}`, '10,000 variants'],
    'range.yaml': [`${sides()}for_each: { seed: 1..1000000000 }`, '10,000 values'],
    'itself.yaml': ['include: itself.yaml', 'a circle'],
  };
  const folder = dirname(
    writeTempFiles(Object.fromEntries(Object.entries(files).map(([name, [text]]) => [name, text]))),
  );
  const run = spawnSync(process.execPath, ['--max-old-space-size=128', 'dist/bundle/main.js', 'validate', folder], {
    encoding: 'utf8',
  });
  expect(run.status).toBe(2);
  for (const [name, [, message]] of Object.entries(files))
    expect(run.stderr).toMatch(new RegExp(`${name}:.*${message}`));
});

test.each([150, 5000])('a chain of %i extends is read in either order', (length) => {
  const chain = Array.from({ length }, (_, index) => `  c${index + 1}: { extends: c${index} }\n`);
  for (const order of [chain, chain.toReversed()]) {
    const scenario = load(`creatures:\n${order.join('')}  c0: { smart: 1 0 0 7 0 }\n${sides(`c${length}`)}`);
    expect(memberOf(scenario, `c${length}`, 'smart').sheet.hp).toBe(7);
  }
});

test.each([
  [500, false],
  [501, true],
])('a chain of %i includes gets the same result in either order', (length, refused) => {
  const names = Array.from({ length }, (_, index) => `f${index}.yaml`);
  const files = Object.fromEntries(
    names.map((name, index) => [name, index === 0 ? '{}' : `include: ${names[index - 1]}`]),
  );
  const main = writeTempFiles({ 'main.yaml': '', ...files });
  for (const order of [names, names.toReversed()]) {
    const open = () => openScenario(main, { draft: `include: [${order}]\n${sides()}` });
    if (refused) expect(open).toThrow('the limit is 500 includes');
    else expect(open().matchups).not.toEqual([]);
  }
});

test('at most 100 problems are reported', () => {
  const messages = loadError(`creatures:\n${lines(500, (index) => `  c${index}: { behind: far }\n`)}`).split('\n');
  expect(messages.slice(99)).toEqual([expect.stringContaining('creatures.c99.behind'), '… and more.']);
});

test('damage beyond 32 bits in one fight is counted exactly', () => {
  const scenario = load(`max_rounds: 5000
creatures:
  titan:
    smart:
      stats: 0 0 0 1000000 0
      abilities:
        quake: { when: turn_start, targets: foes, effects: [{ damage: 999999 }] }
        mend: { when: turn_start, targets: self, effects: [{ heal: 1000000 }] }
      damage_reduction: 10
rules: { smart: { turn_order: listed } }
${sides('titan', 'titan')}`);
  const rows = combatantRows(tally(scenario.matchups[0], 3, true)).filter(({ metric }) => metric === 'damage_dealt');
  expect(rows.map(({ value }) => value)).toEqual([5000 * 999_989, 5000 * 999_989]);
});
