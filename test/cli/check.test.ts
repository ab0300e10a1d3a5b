import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { BRAWL, desk } from '../support/command.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'fairfight-check-'));
afterAll(() => rmSync(folder, { recursive: true }));

const read = (name) => readFileSync(join(folder, name), 'utf8');
const write = (name, text) => writeFileSync(join(folder, name), text);
const check = (...words) =>
  spawnSync(process.execPath, [here('../../dist/bundle/main.js'), 'check', '--workers', '1', ...words], {
    cwd: folder,
    encoding: 'utf8',
  });

test('a designer takes a baseline, makes a change, is told of it, and accepts it', () => {
  copyFileSync(here('../analysis/check/version-1.yaml'), join(folder, 'duel.yaml'));
  expect(check('duel.yaml')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nothing to check it against'),
  });
  expect(existsSync(join(folder, 'duel.baseline.json'))).toBe(false);

  expect(check('duel.yaml', '--update')).toMatchObject({ status: 0, stdout: 'duel.baseline.json is new.\n' });
  const baseline = read('duel.baseline.json');

  write('duel.yaml', read('duel.yaml').replace('3 0 1 3 0', '2 0 1 3 0'));
  const failed = check('duel.yaml', '--json');
  expect(failed.status).toBe(1);
  expect(JSON.parse(failed.stdout).results[0].changes).toEqual([
    { path: 'creatures.guard.smart.skill', from: '3', to: '2' },
  ]);
  expect(failed.stderr).toMatch(/party\.win_rate fell from/);
  expect(read('reports/check.md')).toMatch(/^\*\*Balance check failed/);
  expect(read('reports/check.junit.xml')).toContain('tests="1" failures="1"');
  expect(read('duel.baseline.json')).toBe(baseline);

  expect(check('duel.yaml', '--update').stdout).toBe('duel.baseline.json is updated.\n');
  expect(check('duel.yaml', '--seed', '2')).toMatchObject({ status: 0, stderr: '' });
});

test('a pattern that matches no file is an error', () => {
  expect(check('nowhere/*.yaml').status).toBe(2);
});

const BOUNDED = `${BRAWL}system: smart\nexpect: { party.win_rate: { min: 1% } }`;

test.each([
  ['fights/b.yaml', 'gone.yaml'],
  ['fights/more', 'gone'],
  ['fights/loop', 'loop'],
  ['fights/a.baseline.json', 'gone.json'],
])('a broken link at %s is an error', async (link, target) => {
  const project = desk({ 'fights/a.yaml': BOUNDED });
  symlinkSync(target, project.path(link));
  const { code, stderr } = await project.run(
    'check',
    link.endsWith('json') ? 'fights/a.yaml' : 'fights',
    '--runs',
    '200',
  );
  expect([code, stderr]).toEqual([2, expect.stringMatching(`${link}: .*link to something that cannot be found`)]);
});

test('a broken link that a pattern cannot reach stops nothing', async () => {
  const project = desk({ 'fights/a.yaml': BOUNDED });
  symlinkSync('gone', project.path('fights/cover.png'));
  expect((await project.run('check', 'fights/*.yaml', '--runs', '200')).code).toBe(0);
  symlinkSync('gone', project.path('fights/b.yaml'));
  expect((await project.run('check', 'fights/*.yaml', '--runs', '200')).code).toBe(2);
});

test('a renamed scenario does not leave its baseline behind, and a baseline that is not used is named', async () => {
  const project = desk({ 'fights/a.yaml': BOUNDED, 'fights/m.csv': 'name,smart\nrat,1 0 0 1 0' });
  const checked = (...words) => project.run('check', ...words, '--runs', '200', '--workers', '1');
  await checked('fights/a.yaml', '--update');
  await checked('fights/m.csv', '--party', 'fights/a.yaml', '--update');
  expect(await checked('fights')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('m.baseline.json guards a bestiary'),
  });
  renameSync(project.path('fights/a.yaml'), project.path('fights/b.yaml'));
  expect(await checked('fights')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/a.baseline.json is the baseline of no scenario.*b.yaml has none/),
  });
  expect(await checked('fights', '--update')).toMatchObject({ code: 0, stderr: expect.stringContaining('Delete it') });
});

test('an expect for a system that is never played is an error', async () => {
  const project = desk({ 'a.yaml': BOUNDED.replace('expect: {', 'expect: { arse.party.win_rate: { min: 99% },') });
  expect(await project.run('check', 'a.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('expect.arse.party.win_rate is for a system'),
  });
});

test('a bound that seems to be missed fails if --runs is too low to judge it', async () => {
  const even = 'system: smart\nsides: { party: { members: orc, pc: false }, foes: { members: orc } }';
  const project = desk({ 'a.yaml': `${even}\nexpect: { party.win_rate: { min: 62% } }` });
  expect(await project.run('check', 'a.yaml', '--runs', '10')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('too few fights'),
  });
});

test('a scenario in a folder that has lost a side is an error, and a bestiary there is none', async () => {
  const project = desk({ 'a.yaml': BOUNDED, 'b.yaml': BRAWL, 'beasts.yaml': 'creatures: { imp: { extends: orc } }' });
  expect((await project.run('check', '.', '--update', '--runs', '200')).code).toBe(0);
  project.write('b.yaml', BRAWL.replace(/ {2}foes.*/, ''));
  expect(await project.run('check', '.')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^b.yaml.*nothing to play/),
  });
});

test("the JUnit file has only the attributes that Jenkins's schema allows", async () => {
  const project = desk({ 'a.yaml': BOUNDED });
  await project.run('check', 'a.yaml', '--runs', '200');
  const attributesOf = (tag) =>
    new RegExp(`<${tag} .*`).exec(project.read('reports/check.junit.xml'))[0].match(/\w+(?==")/g);
  expect(attributesOf('testsuites')).toEqual(['name', 'tests', 'failures', 'errors']);
  expect(attributesOf('testcase')).toEqual(['classname', 'name']);
});
