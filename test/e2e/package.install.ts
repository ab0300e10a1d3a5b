import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { desk, ROOT } from '../support/command.js';

const { version } = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'));

const npm = (cwd, ...words) => execFileSync('npm', words, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

const SOURCES = {
  tarball: (folder) => `./${npm(ROOT, 'pack', '--silent', '--pack-destination', folder).trim().split('\n').at(-1)}`,
  'git URL': () => `git+${pathToFileURL(ROOT)}`,
};

const LIBRARY_USER = `import { loadScenario, simulate } from 'fairfight';
console.log(JSON.stringify(await simulate(loadScenario('encounter.yaml', { runs: 100 }))));`;

const BESTIARY = 'name,strength,melee,hp,def,damage,smart\nbear,4,2,30,4,2d6,5 0 1 6 0\n';
const PARTY = 'version: 2\nsides: { party: { members: { orc: 3 } } }\n';
const FEW = '--runs 200';
const MET = `bear.csv --party party.yaml ${FEW}`;
const OGRES = 'fight.yaml --system smart --vary sides.foes.members.ogre=1..3';
const FIGHT = 'version: 2\nsides: { party: { members: { orc: 6 } }, foes: { members: { ogre: 1 } } }\n';

/** Every command but `run`, with a file that it must write or words that it must print. */
const USES = [
  ['init monsters.xlsx', 'monsters.xlsx'],
  ['validate monsters.xlsx', /is valid/],
  ['replay fight.yaml --system smart --fight 1', /Round 1/],
  [`compare fight.yaml --system smart --tactics ${FEW}`, 'reports/fight/compare/report.html'],
  [`sweep ${OGRES} ${FEW}`, 'reports/fight/sweep/report.html'],
  [`tune ${OGRES} --target party.win_rate=50% ${FEW}`, 'reports/fight/tune/report.html'],
  [`skills fight.yaml --system smart --list ${FEW}`, 'reports/fight/skills/report.html'],
  [`rank ${MET} --system smart --formats xlsx`, 'reports/bear/rank/tables.xlsx'],
  [`encounters ${MET} --system smart --grade deadly`, 'reports/bear/encounters/report.html'],
  [`convert ${MET} --to smart`, 'reports/bear/convert/converted.yaml'],
  ['book monsters.xlsx', 'reports/monsters/book/book.html'],
  [`check ${MET} --update`, 'bear.baseline.json'],
  [`check ${MET}`, /Balance check passed/],
];

it.each(Object.entries(SOURCES))('installs from a %s, and runs', { timeout: 600_000 }, (_, source) => {
  const here = desk({
    'package.json': '{ "name": "my-game", "version": "9.9.9" }',
    'use.mjs': LIBRARY_USER,
    'bear.csv': BESTIARY,
    'party.yaml': PARTY,
    'fight.yaml': FIGHT,
  });
  npm(here.folder, 'install', '--no-audit', '--no-fund', '--prefer-offline', source(here.folder));
  const fairfight = (...words) => npm(here.folder, 'exec', '--no', '--', 'fairfight', ...words);
  expect(fairfight('--version').trim()).toBe(version);
  fairfight('init');
  expect(JSON.parse(here.read('fairfight.schema.json')).properties).toHaveProperty('sides');
  expect(fairfight('run', 'encounter.yaml', '--runs', '2000', '--formats', 'csv,svg,html,png')).toMatch(
    /ARSE[\s\S]*Wins: [\s\S]*S\.M\.A\.R\.T\.[\s\S]*Wins: /,
  );
  // Without its fonts this chart is a few plain bars, and a third of the size.
  expect(readFileSync(here.path('reports/encounter/win_rates.png')).length).toBeGreaterThan(25_000);
  for (const [line, outcome] of USES) {
    const printed = fairfight(...line.split(' '));
    if (typeof outcome === 'string') expect(statSync(here.path(outcome)).size, line).toBeGreaterThan(0);
    else expect(printed, line).toMatch(outcome);
  }
  const commands = [...fairfight('--help').matchAll(/^ {2}(\w+) {2,}[A-Z]/gm)].map(([, name]) => name);
  expect(new Set(commands)).toEqual(new Set(['run', ...USES.map(([line]) => line.split(' ')[0])]));
  expect(execFileSync(process.execPath, ['use.mjs'], { cwd: here.folder, encoding: 'utf8' })).toContain('win_rate');
});
