import { expect, test } from 'vitest';
import { parseCommandLine } from '../../../src/cli/args/parse-command-line.js';
import { BRAWL, createWorkspace } from '../../support/command.js';

/** Returns the files and flag values of a command line. Double quotes keep words together, as in a shell. */
function read(line: string) {
  const args = line.match(/"[^"]*"|\S+/g).map((word) => word.replace(/^"(.*)"$/, '$1'));
  const request = parseCommandLine(args, '1.0.0');
  return 'values' in request ? request.values : request;
}

test.each([
  ['run a.yaml --exact=yes --json=No --watch=1', { files: ['a.yaml'], exact: true, json: false, watch: true }],
  ['tune a.yaml --vary a=1..3 --write=1', { files: ['a.yaml'], vary: ['a=1..3'], write: true }],
  ['run --exact off a.yaml', { files: ['a.yaml'], exact: false }],
  ['run --exact a.yaml', { files: ['a.yaml'], exact: true }],
  ['run --exact maybe', { files: ['maybe'], exact: true }],
  ['run a.yaml --json=no --json', { files: ['a.yaml'], json: true }],
  [
    'run a.yaml --json -- b.yaml -c.yaml --quiet',
    { files: ['a.yaml', 'b.yaml', './-c.yaml', './--quiet'], json: true },
  ],
  ['run --formats csv png a.yaml', { files: ['a.yaml'], formats: ['csv', 'png'] }],
  ['run a.yaml --system arse smart b.yaml', { files: ['a.yaml', 'b.yaml'], system: ['arse', 'smart'] }],
  ['run a.yaml --system arse fights', { files: ['a.yaml', 'fights'], system: ['arse'] }],
  ['convert --to smart --system arse fights more', { files: ['fights', 'more'], to: 'smart', system: ['arse'] }],
  ['book a.yaml --formats md fights', { files: ['a.yaml', 'fights'], formats: ['md'] }],
  ['run --variant near far fights --json', { files: ['fights'], variant: ['near', 'far'], json: true }],
  ['run --variant near far --runs 9 fights', { files: ['fights'], variant: ['near', 'far'], runs: '9' }],
  ['run --set a=1 fights --runs 9', { files: ['fights'], set: ['a=1'], runs: '9' }],
  ['run a.yaml --runs 100 fights', { files: ['a.yaml', 'fights'], runs: '100' }],
  ['run a.yaml --set a=2 0 1 2 0 b={ c: 1 }', { files: ['a.yaml'], set: ['a=2 0 1 2 0', 'b={ c: 1 }'] }],
  ['run a.yaml --runs 5 --runs 9', { files: ['a.yaml'], runs: '9' }],
  ['rank a.yaml --runs 5 --runs 9 --workers 2', { files: ['a.yaml'], runs: '9', workers: 2 }],
  ['run a.yaml --runs 10 000', { files: ['a.yaml'], runs: '10 000' }],
  ['run --system arse misspelt', { files: ['misspelt'], system: ['arse'] }],
  ['run a.yaml --set a=1 b=1/2', { files: ['a.yaml'], set: ['a=1', 'b=1/2'] }],
  ['run a.yaml --set runs=9,seed=2,a.b=x,c.d=y', { files: ['a.yaml'], set: ['runs=9', 'seed=2', 'a.b=x', 'c.d=y'] }],
  ['run a.yaml --set "name=Ogre, hp=30"', { files: ['a.yaml'], set: ['name=Ogre, hp=30'] }],
  ['sweep a.yaml --vary a=50 100 b=1..3', { files: ['a.yaml'], vary: ['a=50,100', 'b=1..3'] }],
  ['sweep a.yaml --vary a=-10% -5%', { files: ['a.yaml'], vary: ['a=-10%,-5%'] }],
  ['run a.yaml --variant "-1 DEF" --variant=--weak', { files: ['a.yaml'], variant: ['-1 DEF', '--weak'] }],
  ["run a.yaml --set='a'.b='c'", { files: ['a.yaml'], set: ["'a'.b='c'"] }],
  [
    'compare --set a=1 x.yaml --play y.yaml --set b=2 z.yaml',
    { files: ['x.yaml', 'y.yaml', 'z.yaml'], set: ['a=1', 'b=2'], play: true },
  ],
  ['init', { files: [] }],
])('%s', (line, expected) => expect(read(line)).toEqual(expected));

test.each([
  ['run a.yaml --runs "10 0"', /PowerShell/],
  ['run a.yaml --set "runs=1 0 0"', /PowerShell/],
  ['run a.yaml --exact=maybe', /yes or no/],
  ['run a.yaml --runs 100 200', /--runs takes one number/],
  ['run a.yaml --seed 1 2', /--seed takes one number/],
  ['run a.yaml --set a.hp=50 100', /one number or several/],
  ['run a.yaml --set runs=100 200', /one number or several/],
  ['run a.yaml --set a.hp=50,100', /one number or several/],
  ['run a.yaml --set name=Bog hag', /"hag" could be part of the value, or a folder/],
  ['tune a.yaml --vary a=1..3 --target 50% --target 70%', /--target takes one value, but was given 50% and 70%/],
  ['run a.yaml --workers 0', /from 1 to 256/],
  ['run a.yaml --out', /following: out/],
  ['run a.yaml --out --fast', /Unknown argument: fast/],
  ['run a.yaml --help=yes', /Unknown argument: help/],
  ['run --files a.yaml', /no flag before them/],
  ['init a.yaml b.yaml', /takes one file/],
])('%s is refused', (line, message) => expect(() => read(line)).toThrow(message));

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
