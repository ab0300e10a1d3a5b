import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { openScenario } from '../../src/cli/disk.js';
import { commandLine } from '../../src/report/command-line.js';
import { playOf } from '../../src/report/play.js';
import { BRAWL, desk } from '../support/command.js';
import { load } from '../support/scenarios.js';

const fight = (top, party = '{}', foes = '{}') =>
  `${top}\nsides:\n  party: { members: { ogre: 2 }, tactics: ${party} }\n  foes: { members: { orc: 3 }, tactics: ${foes} }`;
const CHARGE = '{ target: weakest, charge: true, delay: false, keep_distance: 0 }';
const said = (yaml, system = 'arse') => playOf([load(yaml, { systems: [system] }).cases[0].encounter]);

test.each([
  [fight('version: 2\ndistance: 10'), 'sensible'],
  [fight('distance: 10', CHARGE, CHARGE), 'sensible, told to attack the weakest and to charge'],
  [fight('distance: 0', CHARGE, CHARGE), 'sensible, told to attack the weakest'],
  [fight('version: 2\ndistance: 10', '{ play: careless }'), 'careless (party); sensible (foes)'],
  [
    fight('version: 2\ndistance: 10', '{ target: orc, charge: false }', '{ play: careless, keep_distance: 5 }'),
    'sensible, told to attack orc first and not to charge (party); careless, told to keep 5 m away (foes)',
  ],
  [fight('version: 2', '{ charge: true, cast: never, heal_below: 30% }'), 'sensible'],
])('the play of %j is put in words', (yaml, words) => expect(said(yaml)).toBe(`Play: ${words}.`));

test('nobody is said to charge under a system in which nobody moves', () => {
  expect(said(fight('distance: 10', CHARGE, CHARGE), 'smart')).toBe('Play: sensible, told to attack the weakest.');
});

test('members with orders of their own, and the foes of each step, are named', () => {
  const members = '{ ogre: 1, zombie: 1, orc: { tactics: { surrender_below: 50% } } }';
  expect(said(`version: 2\nsides: { party: { members: ${members} }, foes: { members: orc } }`)).toBe(
    'Play: sensible (party, foes); sensible, told to surrender below 50% HP (orc of party).',
  );
  expect(playOf([openScenario('test/formats/version-2/adventure.yaml').cases[0].encounter])).toBe(
    'Play: sensible (party); careless (kennel); sensible, told to attack the weakest and to give no ground (hall).',
  );
});

test.each([
  'run',
  'compare',
  'compare --tactics',
  'sweep --vary sides.foes.members.orc=1..2',
  'tune --vary sides.foes.members.orc=1..4 --target party.win_rate=50%',
  'skills',
  'rank',
  'encounters',
])('%s says how the sides were played, in print and on its page', async (command) => {
  const here = desk({ 'a.yaml': fight('version: 2', '{ play: careless }') });
  const [name, ...words] = command.split(' ');
  const { stdout } = await here.run(name, 'a.yaml', ...words, '--runs', '50', '--formats', 'html', '--workers', '1');
  const page = Object.entries(here.files('reports')).find(([file]) => file.endsWith('report.html'))[1];
  for (const text of [stdout, page]) expect(text).toContain('Play: careless (party); sensible (foes).');
});

test('a sweep over the player says which value had which', async () => {
  const here = desk({ 'a.yaml': `version: 2\nsystem: smart\n${BRAWL}` });
  const vary = 'sides.foes.tactics.play=careless,sensible';
  const { stdout } = await here.run('sweep', 'a.yaml', '--vary', vary, '--formats', 'csv');
  expect(stdout).toMatch(/^Play: sensible \(party\); careless \(foes\)\. .*\(play=careless\)$/m);
  expect(stdout).toMatch(/^Play: sensible\. .*\(play=sensible\)$/m);
});

test('a printed command has double quotes wherever they will do, and sh reads it back', () => {
  const plain = ['my file.yaml', "it's", 'a,b', '@us', 'C:\\games\\a.yaml', 'x={ a: 1 }', ''];
  expect(commandLine(['run', ...plain])).toBe(`fairfight run ${plain.map((word) => `"${word}"`).join(' ')}`);
  const words = [...plain, '$HOME', 'a"b', "`it's`", 'end\\', 'a\\\\b', 'go!'];
  const script = `fairfight() { printf '%s\\n' "$@"; }; ${commandLine(words)}`;
  expect(execFileSync('sh', ['-c', script], { encoding: 'utf8' })).toBe(`${words.join('\n')}\n`);
});
