import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { createWorkspace, ROOT } from '../support/command.js';
import { typeCheckConsumer } from '../support/consumer.js';

const { version } = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'));

const npm = (cwd, ...args) => execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

const SOURCES = {
  tarball: (folder) => `./${npm(ROOT, 'pack', '--silent', '--pack-destination', folder).trim().split('\n').at(-1)}`,
  'git URL': () => `git+${pathToFileURL(ROOT)}`,
};

const LIBRARY_SCRIPT = `import { loadScenario, simulate } from 'fairfight';
console.log(JSON.stringify(await simulate(loadScenario('encounter.yaml', { runs: 100 }))));`;

const BESTIARY = 'name,strength,melee,hp,def,damage,smart\nbear,4,2,30,4,2d6,5 0 1 6 0\n';
const PARTY = 'version: 2\nsides: { party: { members: { orc: 3 } } }\n';
const FEW_RUNS = '--runs 200';
const BEAR_VS_PARTY = `bear.csv --party party.yaml ${FEW_RUNS}`;
const VARY_OGRES = 'fight.yaml --system smart --vary sides.foes.members.ogre=1..3';
const FIGHT = 'version: 2\nsides: { party: { members: { orc: 6 } }, foes: { members: { ogre: 1 } } }\n';

/** Every command except `run`, each with a file that it must write or a pattern that its output must match. */
const COMMANDS = [
  ['init monsters.xlsx', 'monsters.xlsx'],
  ['validate monsters.xlsx', /is valid/],
  ['replay fight.yaml --system smart --fight 1', /Round 1/],
  [`compare fight.yaml --system smart --tactics ${FEW_RUNS}`, 'reports/fight/compare/report.html'],
  [`sweep ${VARY_OGRES} ${FEW_RUNS}`, 'reports/fight/sweep/report.html'],
  [`tune ${VARY_OGRES} --target party.win_rate=50% ${FEW_RUNS}`, 'reports/fight/tune/report.html'],
  [`skills fight.yaml --system smart --list ${FEW_RUNS}`, 'reports/fight/skills/report.html'],
  [`rank ${BEAR_VS_PARTY} --system smart --formats xlsx`, 'reports/bear/rank/tables.xlsx'],
  [`encounters ${BEAR_VS_PARTY} --system smart --grade deadly`, 'reports/bear/encounters/report.html'],
  [`convert ${BEAR_VS_PARTY} --to smart`, 'reports/bear/convert/converted.yaml'],
  ['book monsters.xlsx', 'reports/monsters/book/book.html'],
  [`check ${BEAR_VS_PARTY} --update`, 'bear.baseline.json'],
  [`check ${BEAR_VS_PARTY}`, /Balance check passed/],
];

it.each(Object.entries(SOURCES))('installs from a %s, and runs', { timeout: 600_000 }, (_, source) => {
  const project = createWorkspace({
    'package.json': '{ "name": "my-game", "version": "9.9.9" }',
    'use.mjs': LIBRARY_SCRIPT,
    'bear.csv': BESTIARY,
    'party.yaml': PARTY,
    'fight.yaml': FIGHT,
  });
  npm(project.folder, 'install', '--no-audit', '--no-fund', '--prefer-offline', source(project.folder));
  const fairfight = (...args) => npm(project.folder, 'exec', '--no', '--', 'fairfight', ...args);
  expect(fairfight('--version').trim()).toBe(version);
  fairfight('init');
  expect(JSON.parse(project.read('fairfight.schema.json')).properties).toHaveProperty('sides');
  expect(fairfight('run', 'encounter.yaml', '--runs', '2000', '--formats', 'csv,svg,html,png')).toMatch(
    /ARSE[\s\S]*Wins: [\s\S]*S\.M\.A\.R\.T\.[\s\S]*Wins: /,
  );
  // Without its fonts this chart is a few plain bars, and a third of the size.
  expect(readFileSync(project.path('reports/encounter/win_rates.png')).length).toBeGreaterThan(25_000);
  for (const [line, outcome] of COMMANDS) {
    const printed = fairfight(...line.split(' '));
    if (typeof outcome === 'string') expect(statSync(project.path(outcome)).size, line).toBeGreaterThan(0);
    else expect(printed, line).toMatch(outcome);
  }
  const commands = [...fairfight('--help').matchAll(/^ {2}(\w+) {2,}[A-Z]/gm)].map(([, name]) => name);
  expect(new Set(commands)).toEqual(new Set(['run', ...COMMANDS.map(([line]) => line.split(' ')[0])]));
  expect(execFileSync(process.execPath, ['use.mjs'], { cwd: project.folder, encoding: 'utf8' })).toContain('win_rate');
  expect(typeCheckConsumer(project)).toEqual({ status: 0, output: '' });
});
