import { mkdirSync, utimesSync } from 'node:fs';
import { expect, it } from 'vitest';
import { BRAWL, desk } from '../support/command.js';

const FIGHT = `${BRAWL.replace('3000', '200')}system: smart\nexpect: { party.win_rate: { min: 1% } }\n`;
const BEASTS = 'creatures: { boar: { arse: { stats: { alpha: 2 } } } }';
const PARTY = 'sides: { party: { members: orc } }';

it.each([
  ['book beasts.yaml --formats md', 'reports/beasts/book/book', '.md'],
  [
    'convert beasts.yaml --party party.yaml --to smart --runs 50 --formats csv',
    'reports/beasts/convert/converted',
    '.yaml',
  ],
  ['run a.yaml --formats vega --quiet', 'reports/a/fates', '.vl.json'],
  ['check a.yaml --runs 200 --json', 'reports/check', '.md'],
])('%s keeps a file that it never wrote, and one that was edited, but not its own', async (line, stem, ending) => {
  const here = desk({ 'a.yaml': FIGHT, 'beasts.yaml': BEASTS, 'party.yaml': PARTY, [stem + ending]: 'mine' });
  const rerun = (seed) => here.run(...line.split(' '), '--seed', seed, '--workers', '1');
  expect(await rerun('1')).toMatchObject({ code: 0, stderr: expect.stringContaining(`kept as ${stem}.kept${ending}`) });
  expect((await rerun('2')).stderr).not.toContain('kept');
  const edited = `${here.read(stem + ending)}\nMy edit`;
  here.write(stem + ending, edited);
  expect((await rerun('2')).stderr).toContain(`kept as ${stem}.kept-2${ending}`);
  expect([here.read(`${stem}.kept${ending}`), here.read(`${stem}.kept-2${ending}`)]).toEqual(['mine', edited]);
  expect(here.read(stem + ending)).not.toContain('My edit');
});

it('init keeps a schema that it did not write', async () => {
  const here = desk({ 'fairfight.schema.json': 'mine' });
  await here.run('init');
  expect(here.read('fairfight.kept.schema.json')).toBe('mine');
});

it("check --update keeps a damaged baseline, and a spreadsheet's of the same name", async () => {
  const here = desk({
    'a.yaml': FIGHT,
    'a.csv': 'name,smart\nrat,1 0 0 1 0',
    'party.yaml': PARTY,
    'a.baseline.json': '<<<<<<< HEAD',
  });
  await here.run('check', 'a.csv', '--party', 'party.yaml', '--update', '--runs', '100');
  expect(here.read('a.kept.baseline.json')).toBe('<<<<<<< HEAD');
  const ofSheet = here.read('a.baseline.json');
  await here.run('check', 'a.yaml', '--update', '--runs', '100');
  expect(here.read('a.kept-2.baseline.json')).toBe(ofSheet);
});

it('two scenarios of one file name that run at once both keep their results', async () => {
  const names = ['W', 'X', 'Y', 'Z'];
  const here = desk(Object.fromEntries(names.map((name) => [`${name}/a.yaml`, FIGHT.replace('Brawl', name)])));
  await Promise.all(
    names.map((name) => here.run('run', `${name}/a.yaml`, '--formats', 'csv', '--runs', '20000', '--workers', '1')),
  );
  const summaries = Object.entries(here.files('reports')).filter(([file]) => file.endsWith('summary.csv'));
  expect(summaries.map(([, text]) => text.split('\n')[1][0]).sort()).toEqual(names);
});

it('a lock that a killed run left behind is taken over', async () => {
  const here = desk({ 'a.yaml': FIGHT });
  mkdirSync(here.path('reports/.fairfight.lock'), { recursive: true });
  utimesSync(here.path('reports/.fairfight.lock'), 0, 0);
  expect((await here.run('run', 'a.yaml', '--formats', 'csv')).code).toBe(0);
});

it('a scenario outside the project keeps its folder from one run to the next', async () => {
  const [here, elsewhere] = [desk({ 'a.yaml': FIGHT }), desk({ 'a.yaml': FIGHT })];
  const folderOf = async (file) =>
    /Files are in (.*)\./.exec((await here.run('run', file, '--formats', 'csv')).stdout)[1];
  const far = elsewhere.path('a.yaml');
  expect([await folderOf(far), await folderOf('a.yaml'), await folderOf(far)]).toEqual([
    'reports/a',
    'reports/a-2',
    'reports/a',
  ]);
});
