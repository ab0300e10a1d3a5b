/** @module-tag long */
import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Ajv from 'ajv';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { createWorkspace, ROOT } from '../support/command.js';

/** Builds a copy of fairfight with the `d20` folder and one extra registry line, then runs its CLI. */

const REGISTRY_LINE = "d20: { reader: () => import('./d20/reader.js'), rules: () => import('./d20/rules.js') },";
const TOY_FOLDER = join(ROOT, 'test/systems/d20');
const toyFiles = (extension) =>
  readdirSync(TOY_FOLDER)
    .filter((name) => name.endsWith(extension))
    .map((name) => [name, readFileSync(join(TOY_FOLDER, name), 'utf8')]);
const SCENARIOS = Object.fromEntries(toyFiles('.yaml'));
let projectCopy = '';

beforeAll(() => {
  projectCopy = mkdtempSync(join(tmpdir(), 'fairfight-d20-'));
  for (const name of ['src', 'scripts', 'scenarios', 'build.js', 'package.json', 'tsconfig.json'])
    cpSync(join(ROOT, name), join(projectCopy, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(projectCopy, 'node_modules'), 'junction');
  mkdirSync(join(projectCopy, 'src/systems/d20'));
  for (const [name, code] of toyFiles('.ts'))
    writeFileSync(join(projectCopy, 'src/systems/d20', name), code.replaceAll('../src/', ''));
  const registry = join(projectCopy, 'src/systems/registry.ts');
  writeFileSync(registry, readFileSync(registry, 'utf8').replace(/^};/m, `${REGISTRY_LINE}\n};`));
  execSync('npm run build', { cwd: projectCopy });
});

afterAll(() => rmSync(projectCopy, { recursive: true, force: true }));

const toyWorkspace = () => createWorkspace(SCENARIOS, join(projectCopy, 'dist/bundle/main.js'));

async function stdoutOf(workspace, command) {
  const { code, stdout, stderr } = await workspace.run(...command.split(' '));
  expect(code, stderr).toBe(0);
  return stdout;
}

const partyWinRate = (text) => Number(/Wins: party ([\d.]+)%/.exec(text)?.[1]) / 100;

test.each([
  ['validate warren.yaml', /knight +Toy d20 +VIGOUR 9, AC 13, \+3 for 1d4 +14 coins/],
  ['run duel.yaml --exact', /Wins: party 80\.000%/],
  ['run warren.yaml', /second_wind .* healing .*hex .* damage .*last_call .* summoned/s],
  ['run delve.yaml', /Chance to finish: \d.*pit +5\d\.\d%/s],
  ['replay warren.yaml --fight 2 --why', /shaman weighs: use hex.*knight rolls \d+ to save, needing 12.*VIGOUR \d/s],
  ['compare warren.yaml --rulings --tactics', /twenty_always_hits: false .* within noise/],
  [
    'sweep duel.yaml --vary creatures.knight.d20.ac=1,21',
    /runs from (4[7-9]|5[0-2])\.\d% .* at 1 to 9[456]\.\d% .* at 21/,
  ],
  ['tune duel.yaml --vary creatures.imp.d20.ac=5..24 --target party.win_rate=50%', /Closest to 50%: \S+ac=21,/],
  ['skills warren.yaml --best --budget 5 --runs 100', /5 coins/],
  ['skills warren.yaml --list --runs 100', /of 3 stats/],
  ['rank warren.yaml --runs 200', /The most dangerous is shaman/],
  ['check duel.yaml', /Balance check passed/],
])('%s', async (command, expected) => {
  const workspace = toyWorkspace();
  const text = await stdoutOf(workspace, command);
  expect(text).toMatch(expected);
  const reports = text.includes('Files are in') ? Object.entries(workspace.files('reports')) : [];
  // HTML pages are skipped because they also contain library code.
  for (const [name, content] of [['stdout', text], ...reports.filter(([name]) => !name.endsWith('.html'))])
    expect(content, name).not.toMatch(/\b(ARSE|S\.M\.A\.R\.T|RESILIENCE|DEF|SPD|SP|XP|NaN)\b/);
});

test('sampling agrees with the exact odds at each play level, and sensible beats careless', async () => {
  const workspace = toyWorkspace();
  const odds = [];
  for (const play of ['careless', 'sensible', 'expert']) {
    const command = `run warren.yaml --formats csv --set sides.party.tactics.play=${play}`;
    const exact = partyWinRate(await stdoutOf(workspace, `${command} --exact`));
    const sampled = partyWinRate(await stdoutOf(workspace, `${command} --runs 10000`));
    expect(Math.abs(sampled - exact)).toBeLessThan(4 * Math.sqrt((exact * (1 - exact)) / 10000));
    odds.push(exact);
  }
  expect(odds[1]).toBeGreaterThan(odds[0]);
});

test('convert reports that the system has no converter', async () => {
  const { code, stderr } = await toyWorkspace().run('convert', 'warren.yaml', '--party', 'duel.yaml', '--to', 'd20');
  expect(code).toBe(2);
  expect(stderr).toContain('Toy d20 has no way to describe or to write a creature');
});

test('the starter scenario still opens, and the help names the system', async () => {
  const workspace = toyWorkspace();
  await stdoutOf(workspace, 'init');
  expect(await stdoutOf(workspace, 'validate encounter.yaml')).toContain('is valid');
  expect(await stdoutOf(workspace, 'run --help')).toContain('arse or smart or d20');
});

test('the JSON Schema knows its keys', () => {
  const schema = JSON.parse(readFileSync(join(projectCopy, 'dist/scenario.schema.json'), 'utf8'));
  const validate = new Ajv({ allowUnionTypes: true, allowMatchingProperties: true }).compile(schema);
  for (const [name, yaml] of Object.entries(SCENARIOS)) expect(validate(parse(yaml)), name).toBe(true);
  expect(validate(parse(SCENARIOS['duel.yaml'].replace('ac: 16', 'armour: 16')))).toBe(false);
});
