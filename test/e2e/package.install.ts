import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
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

it.each(Object.entries(SOURCES))('installs from a %s, and runs', { timeout: 600_000 }, (_, source) => {
  const here = desk({ 'package.json': '{ "name": "my-game", "version": "9.9.9" }', 'use.mjs': LIBRARY_USER });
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
  expect(execFileSync(process.execPath, ['use.mjs'], { cwd: here.folder, encoding: 'utf8' })).toContain('win_rate');
});
