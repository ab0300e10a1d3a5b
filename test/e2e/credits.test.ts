import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { openScenario } from '../../src/cli/input/disk.js';
import { standaloneText } from '../../src/scenario/standalone/standalone.js';
import { createWorkspace, ROOT } from '../support/command.js';
import { load } from '../support/scenarios.js';

const FILES = {
  'theirs.yaml': `credit: Ann, CC BY 4.0
creatures:
  boar: { arse: { stats: { alpha: 2 } } }
  hag: { extends: boar, credit: After Bo }
  wyrm: { extends: boar, credit: After Unused }`,
  'sheet.csv': 'credit: Di\nName,HP,Credit\nRat,3,Ed\nBat,2,',
  'mine.yaml': `credit: Cy
system: arse
include: [theirs.yaml, sheet.csv]
creatures: { crone: { extends: hag } }
sides: { party: { members: { orc: 2 } }, foes: { members: { crone: 1, boar: 1, Rat: 1 } } }`,
  'party.yaml': 'sides: { party: { members: orc } }',
};

const creditsIn = (scenario, name) => scenario.bestiary().parsed.document.creatures.get(name).credit;

it("a creature has its own credit, its file's, and those of what it extends", () => {
  const scenario = openScenario(createWorkspace(FILES).path('mine.yaml'));
  const expected = {
    crone: ['Ann, CC BY 4.0', 'After Bo', 'Cy'],
    boar: ['Ann, CC BY 4.0'],
    Rat: ['Di', 'Ed'],
    orc: undefined,
  };
  for (const version of [scenario, load(standaloneText(scenario))])
    expect(Object.fromEntries(Object.keys(expected).map((name) => [name, creditsIn(version, name)]))).toEqual(expected);
});

it('a page credits only the creatures that take part', async () => {
  const project = createWorkspace(FILES);
  await project.run('run', 'mine.yaml', '--runs', '50', '--formats', 'html');
  await project.run(
    'rank',
    'theirs.yaml',
    '--party',
    'party.yaml',
    '--system',
    'arse',
    '--runs',
    '20',
    '--formats',
    'html',
  );
  expect(project.read('reports/mine/report.html')).toContain('<p>After Bo. (For Crone.)</p>');
  expect(project.read('reports/mine/report.html')).not.toContain('After Unused');
  expect(project.read('reports/theirs/rank/report.html')).toContain('<p>After Unused. (For Wyrm.)</p>');
});

it('converted.yaml keeps the credits', async () => {
  const project = createWorkspace(FILES);
  await project.run(
    'convert',
    'theirs.yaml',
    '--party',
    'party.yaml',
    '--to',
    'smart',
    '--runs',
    '20',
    '--formats',
    'csv',
  );
  expect(creditsIn(openScenario(project.path('reports/theirs/convert/converted.yaml')), 'hag')).toEqual([
    'Ann, CC BY 4.0',
    'After Bo',
  ]);
});

it('changing a credit does not fail a baseline check', async () => {
  const project = createWorkspace(FILES);
  await project.run('check', 'mine.yaml', '--update', '--runs', '50');
  project.write('mine.yaml', FILES['mine.yaml'].replace('Cy', 'Cy and Flo'));
  expect((await project.run('check', 'mine.yaml')).code).toBe(0);
});

const ATTRIBUTIONS = [
  /System Reference Document 5\.1.*Wizards of the Coast.*Creative Commons Attribution 4\.0/,
  /Cairn, by Yochai Gal.*CC BY-SA 4\.0/,
];

it('the book of the classics has the attributions that their licences require', async () => {
  const project = createWorkspace();
  const classics = `${ROOT}scenarios/library/classics.yaml`;
  await project.run('book', classics);
  for (const file of ['book.md', 'book.html'])
    for (const attribution of ATTRIBUTIONS) expect(project.read(`reports/classics/book/${file}`)).toMatch(attribution);
  const scenario = openScenario(classics);
  expect(scenario.bestiary().customNames.filter((name) => creditsIn(scenario, name).length !== 2)).toEqual([]);
});

it('the package and the offline page carry the notices of what they bundle', () => {
  const [notices, page] = ['NOTICES.txt', 'fairfight.html'].map((file) => readFileSync(`${ROOT}dist/${file}`, 'utf8'));
  for (const attribution of ATTRIBUTIONS) expect(notices).toMatch(attribution);
  for (const text of [notices, page])
    for (const library of ['d3-scale', 'vega-scenegraph', 'hucre', 'preact', 'zod'])
      expect(text).toMatch(new RegExp(`^== .*\\b${library}\\b.* ==$`, 'm'));
});
