import { expect, test } from 'vitest';
import { normaliseArgs } from '../../src/cli/args/normalise-args.js';
import { run } from '../../src/cli/commands/run.js';
import { tune } from '../../src/cli/commands/tune.js';
import { BRAWL, createWorkspace } from '../support/command.js';

const FLAGS = { ...run.flags, ...tune.flags };
const normalised = (...args) => normaliseArgs(args, FLAGS);

test.each([
  ['a.yaml --exact=yes --json=No --write=1', 'a.yaml --exact=true --json=false --write=true'],
  ['--exact off a.yaml', 'a.yaml --exact=false'],
  ['--exact a.yaml', 'a.yaml --exact'],
  ['a.yaml --json -- b.yaml -c.yaml', 'a.yaml b.yaml ./-c.yaml --json'],
  ['--formats csv png a.yaml', 'a.yaml --formats csv --formats png'],
  ['a.yaml --system arse smart b.yaml', 'a.yaml b.yaml --system arse --system smart'],
  ['a.yaml --system arse fights', 'a.yaml fights --system arse'],
  ['--variant near far fights --json', 'fights --variant near --variant far --json'],
  ['--variant near far --runs 9 fights', 'fights --variant near --variant far --runs 9'],
  ['--set a=1 fights --runs 9', 'fights --set a=1 --runs 9'],
  ['a.yaml --runs 100 fights', 'a.yaml fights --runs 100'],
  ['a.yaml --set a=2 0 1 2 0 b={ c: 1 }', 'a.yaml --set a=2 0 1 2 0 --set b={ c: 1 }'],
  ['a.yaml --runs 5 --runs 9', 'a.yaml --runs 5 --runs 9'],
  ['--system arse misspelt', 'misspelt --system arse'],
  ['a.yaml --set a=1 b=1/2', 'a.yaml --set a=1 --set b=1/2'],
  ['a.yaml --set runs=9,seed=2,a.b=x,c.d=y', 'a.yaml --set runs=9 --set seed=2 --set a.b=x --set c.d=y'],
  ['a.yaml --vary a=50 100 b=1..3', 'a.yaml --vary a=50,100 --vary b=1..3'],
])('%s', (input, expected) => expect(normalised(...input.split(' ')).join(' ')).toBe(expected));

test.each(['50 100', '1d6 2d6+1', '10% 20%', '-1 0 +1', '.5 1.5', 'rolled static'])(
  '--vary a=%s is a list',
  (values) => {
    expect(normalised('--vary', `bog hag.hp=${values}`)[1]).toBe(`bog hag.hp=${values.replaceAll(' ', ',')}`);
  },
);

test.each(['1d6 + 1', '1d6 +1', '1 .. 6', '1 to 6', '50 %', '2 0 1 2 0,3 0 1 2 0', '{ a: 1 }', '"bog hag"'])(
  '--vary a=%s stays as it is',
  (values) => expect(normalised('--vary', `a=${values}`)[1]).toBe(`a=${values}`),
);

test('a number that the shell has split is rejoined, and a title is not split', () => {
  expect(normalised('a.yaml', '--runs', '10', '000')).toEqual(['a.yaml', '--runs', '10 000']);
  expect(normalised('--set', 'name=Ogre, hp=30')).toEqual(['--set', 'name=Ogre, hp=30']);
});

test('a value that cannot be interpreted is an error', () => {
  expect(() => normalised('--runs', '10 0')).toThrow('PowerShell');
  expect(() => normalised('--set', 'runs=1 0 0')).toThrow('PowerShell');
  expect(() => normalised('--exact=maybe')).toThrow('yes or no');
});

test.each([
  ['a.yaml --runs 100 200', /--runs takes one number/],
  ['a.yaml --seed 1 2', /--seed takes one number/],
  ['a.yaml --set a.hp=50 100', /one number or several/],
  ['a.yaml --set runs=100 200', /one number or several/],
  ['a.yaml --set a.hp=50,100', /one number or several/],
  ['a.yaml --set name=Bog hag', /"hag" could be part of the value, or a folder/],
  ['a.yaml --target 50% --target 70%', /--target takes one value, but was given 50% and 70%/],
])('%s is ambiguous, and refused', (input, message) => expect(() => normalised(...input.split(' '))).toThrow(message));

test('the files on disk do not change what an argument means', async () => {
  const project = createWorkspace({
    'a.yaml': WITH_VARIANTS,
    'smart/b.yaml': BRAWL,
    'far/c.yaml': BRAWL,
    'no/d.yaml': BRAWL,
  });
  const { stdout } = await project.run(
    ...'validate a.yaml --system arse smart --variant near far --quiet no --json'.split(' '),
  );
  expect(JSON.parse(stdout)).toMatchObject([{ file: 'a.yaml', systems: ['arse', 'smart'], variants: ['near', 'far'] }]);
});

test.each(['-1 DEF', '--weak', 'a, b'])('the replay command that is printed for the variant %j runs', async (name) => {
  const project = createWorkspace({
    '-a.yaml': `${BRAWL}system: smart\nvariants: { "${name}": { set: { max_rounds: 9 } } }`,
  });
  const { stdout } = await project.run('run', '*.yaml', '--runs', '50', '--formats', 'csv');
  const replay = await project.shell(stdout.match(/fairfight replay .*/g).at(-1));
  expect(replay).toMatchObject({ code: 0, stdout: expect.stringContaining(`Brawl: ${name}, `) });
});

const WITH_VARIANTS = `${BRAWL}variants: { near: { set: { distance: 1 } }, far: { set: { distance: 9 } }, near far: { set: { distance: 5 } } }`;

test.each([
  [
    ['--variant', 'near,far'],
    ['near', 'far'],
  ],
  [
    ['--variant', 'base far'],
    ['base', 'far'],
  ],
  [['--variant', 'near far'], ['near far']],
])('%j chooses %j', async (args, variants) => {
  const { stdout } = await createWorkspace({ 'a.yaml': WITH_VARIANTS }).run(
    'validate',
    '--json=yes',
    ...args,
    '--system',
    'arse smart',
    '--',
    'a.yaml',
  );
  expect(JSON.parse(stdout)).toMatchObject([{ variants, systems: ['arse', 'smart'] }]);
});

test('a sweep from PowerShell has both values and both formats', async () => {
  const project = createWorkspace({ 'a.yaml': BRAWL, 'vega/notes.txt': '' });
  const { code } = await project.run(
    'sweep',
    'a.yaml',
    '--vary',
    'distance=50 100',
    '--formats',
    'csv',
    'vega',
    '--runs',
    '50',
  );
  expect(code).toBe(0);
  expect(project.read('reports/a/sweep/sweep.csv')).toMatch(/,50,[\s\S]*,100,/);
  expect(project.files('reports/a/sweep')).toHaveProperty(['sweep.vl.json']);
});
