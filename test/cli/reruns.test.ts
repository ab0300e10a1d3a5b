import { mkdirSync, utimesSync } from 'node:fs';
import { expect, it } from 'vitest';
import { BRAWL, createWorkspace } from '../support/command.js';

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
])(
  '%s backs up a file that it did not write or that was edited, but overwrites its own',
  async (line, stem, ending) => {
    const project = createWorkspace({
      'a.yaml': FIGHT,
      'beasts.yaml': BEASTS,
      'party.yaml': PARTY,
      [stem + ending]: 'mine',
    });
    const rerun = (seed) => project.run(...line.split(' '), '--seed', seed, '--workers', '1');
    expect(await rerun('1')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining(`kept as ${stem}.kept${ending}`),
    });
    expect((await rerun('2')).stderr).not.toContain('kept');
    const edited = `${project.read(stem + ending)}\nMy edit`;
    project.write(stem + ending, edited);
    expect((await rerun('2')).stderr).toContain(`kept as ${stem}.kept-2${ending}`);
    expect([project.read(`${stem}.kept${ending}`), project.read(`${stem}.kept-2${ending}`)]).toEqual(['mine', edited]);
    expect(project.read(stem + ending)).not.toContain('My edit');
  },
);

it('init backs up a schema that it did not write', async () => {
  const project = createWorkspace({ 'fairfight.schema.json': 'mine' });
  await project.run('init');
  expect(project.read('fairfight.kept.schema.json')).toBe('mine');
});

it('check --update backs up a damaged baseline, and the baseline of a spreadsheet with the same name', async () => {
  const project = createWorkspace({
    'a.yaml': FIGHT,
    'a.csv': 'name,smart\nrat,1 0 0 1 0',
    'party.yaml': PARTY,
    'a.baseline.json': '<<<<<<< HEAD',
  });
  await project.run('check', 'a.csv', '--party', 'party.yaml', '--update', '--runs', '100');
  expect(project.read('a.kept.baseline.json')).toBe('<<<<<<< HEAD');
  const spreadsheetBaseline = project.read('a.baseline.json');
  await project.run('check', 'a.yaml', '--update', '--runs', '100');
  expect(project.read('a.kept-2.baseline.json')).toBe(spreadsheetBaseline);
});

it('scenarios with the same file name that run concurrently all keep their results', async () => {
  const names = ['W', 'X', 'Y', 'Z'];
  const project = createWorkspace(
    Object.fromEntries(names.map((name) => [`${name}/a.yaml`, FIGHT.replace('Brawl', name)])),
  );
  await Promise.all(
    names.map((name) => project.run('run', `${name}/a.yaml`, '--formats', 'csv', '--runs', '20000', '--workers', '1')),
  );
  const summaries = Object.entries(project.files('reports')).filter(([file]) => file.endsWith('summary.csv'));
  expect(summaries.map(([, text]) => text.split('\n')[1][0]).sort()).toEqual(names);
});

it('a lock that a killed run left behind is taken over', async () => {
  const project = createWorkspace({ 'a.yaml': FIGHT });
  mkdirSync(project.path('reports/.fairfight.lock'), { recursive: true });
  utimesSync(project.path('reports/.fairfight.lock'), 0, 0);
  expect((await project.run('run', 'a.yaml', '--formats', 'csv')).code).toBe(0);
});

it('a scenario outside the project keeps its folder from one run to the next', async () => {
  const [project, elsewhere] = [createWorkspace({ 'a.yaml': FIGHT }), createWorkspace({ 'a.yaml': FIGHT })];
  const folderOf = async (file) =>
    /Files are in (.*)\./.exec((await project.run('run', file, '--formats', 'csv')).stdout)[1];
  const outsideFile = elsewhere.path('a.yaml');
  expect([await folderOf(outsideFile), await folderOf('a.yaml'), await folderOf(outsideFile)]).toEqual([
    'reports/a',
    'reports/a-2',
    'reports/a',
  ]);
});
