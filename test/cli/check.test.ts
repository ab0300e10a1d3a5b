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
import { BRAWL, createWorkspace } from '../support/command.js';

const pathFromTest = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'fairfight-check-'));
afterAll(() => rmSync(folder, { recursive: true }));

const read = (name) => readFileSync(join(folder, name), 'utf8');
const write = (name, text) => writeFileSync(join(folder, name), text);
const check = (...args) =>
  spawnSync(process.execPath, [pathFromTest('../../dist/bundle/main.js'), 'check', '--workers', '1', ...args], {
    cwd: folder,
    encoding: 'utf8',
  });

test('check records a baseline, fails after a change, and passes once the baseline is updated', () => {
  copyFileSync(pathFromTest('../analysis/check/version-1.yaml'), join(folder, 'duel.yaml'));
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

  expect(check('duel.yaml', '--update').stdout).toMatch(/^duel.baseline.json is updated.*These grades have changed/s);
  expect(check('duel.yaml', '--seed', '2')).toMatchObject({ status: 0, stderr: '' });
});

test('a pattern that matches no file is an error', () => {
  expect(check('nowhere/*.yaml').status).toBe(2);
});

const WITH_EXPECT = `${BRAWL}system: smart\nexpect: { party.win_rate: { min: 1% } }`;

test.each([
  ['fights/b.yaml', 'gone.yaml'],
  ['fights/more', 'gone'],
  ['fights/loop', 'loop'],
  ['fights/a.baseline.json', 'gone.json'],
])('a broken link at %s is an error', async (link, target) => {
  const project = createWorkspace({ 'fights/a.yaml': WITH_EXPECT });
  symlinkSync(target, project.path(link));
  const { code, stderr } = await project.run(
    'check',
    link.endsWith('json') ? 'fights/a.yaml' : 'fights',
    '--runs',
    '200',
  );
  expect([code, stderr]).toEqual([2, expect.stringMatching(`${link}: .*link to something that cannot be found`)]);
});

test('a broken link that the pattern cannot match is ignored', async () => {
  const project = createWorkspace({ 'fights/a.yaml': WITH_EXPECT });
  symlinkSync('gone', project.path('fights/cover.png'));
  expect((await project.run('check', 'fights/*.yaml', '--runs', '200')).code).toBe(0);
  symlinkSync('gone', project.path('fights/b.yaml'));
  expect((await project.run('check', 'fights/*.yaml', '--runs', '200')).code).toBe(2);
});

test('an unused baseline gives a warning, or an error if a scenario seems to have been renamed', async () => {
  const project = createWorkspace({ 'fights/a.yaml': WITH_EXPECT, 'fights/m.csv': 'name,smart\nrat,1 0 0 1 0' });
  const runCheck = (...args) => project.run('check', ...args, '--runs', '200', '--workers', '1');
  await runCheck('fights/a.yaml', '--update');
  await runCheck('fights/m.csv', '--party', 'fights/a.yaml', '--update');
  expect(await runCheck('fights')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('m.baseline.json guards a bestiary'),
  });
  renameSync(project.path('fights/a.yaml'), project.path('fights/b.yaml'));
  expect(await runCheck('fights')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/a.baseline.json is the baseline of no scenario.*b.yaml has none/),
  });
  expect(await runCheck('fights', '--update')).toMatchObject({ code: 0, stderr: expect.stringContaining('Delete it') });
});

test('an expect for a system that is never played is an error', async () => {
  const project = createWorkspace({
    'a.yaml': WITH_EXPECT.replace('expect: {', 'expect: { arse.party.win_rate: { min: 99% },'),
  });
  expect(await project.run('check', 'a.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('expect.arse.party.win_rate is for a system'),
  });
});

test('a bound that seems to be missed fails if --runs is too low to judge it', async () => {
  const even = 'system: smart\nsides: { party: { members: orc, pc: false }, foes: { members: orc } }';
  const project = createWorkspace({ 'a.yaml': `${even}\nexpect: { party.win_rate: { min: 62% } }` });
  expect(await project.run('check', 'a.yaml', '--runs', '10')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('too few fights'),
  });
});

test('in a folder, a checked scenario that has lost a side is an error, but a bestiary is not', async () => {
  const project = createWorkspace({
    'a.yaml': WITH_EXPECT,
    'b.yaml': BRAWL,
    'beasts.yaml': 'creatures: { imp: { extends: orc } }',
  });
  expect((await project.run('check', '.', '--update', '--runs', '200')).code).toBe(0);
  project.write('b.yaml', BRAWL.replace(/ {2}foes.*/, ''));
  expect(await project.run('check', '.')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^b.yaml.*nothing to play/),
  });
});

test("the JUnit file has only the attributes that Jenkins's schema allows", async () => {
  const project = createWorkspace({ 'a.yaml': WITH_EXPECT });
  await project.run('check', 'a.yaml', '--runs', '200');
  const attributesOf = (tag) =>
    new RegExp(`<${tag} .*`).exec(project.read('reports/check.junit.xml'))[0].match(/\w+(?==")/g);
  expect(attributesOf('testsuites')).toEqual(['name', 'tests', 'failures', 'errors']);
  expect(attributesOf('testcase')).toEqual(['classname', 'name']);
});
