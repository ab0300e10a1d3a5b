import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { openScenario } from '../../../src/cli/input/disk.js';
import { commandLine } from '../../../src/report/text/command-line.js';
import { describePlay } from '../../../src/report/text/tactics.js';
import { BRAWL, createWorkspace } from '../../support/command.js';
import { load } from '../../support/scenarios.js';

const scenarioYaml = (header, party = '{}', foes = '{}') =>
  `${header}\nsides:\n  party: { members: { ogre: 2 }, tactics: ${party} }\n  foes: { members: { orc: 3 }, tactics: ${foes} }`;
const CHARGE = '{ target: weakest, charge: true, delay: false, keep_distance: 0 }';
const playLine = (yaml, system = 'arse') => describePlay([load(yaml, { systems: [system] }).matchups[0].encounter]);

test.each([
  [scenarioYaml('version: 2\ndistance: 10'), 'sensible'],
  [scenarioYaml('distance: 10', CHARGE, CHARGE), 'sensible, told to attack the weakest and to charge'],
  [scenarioYaml('distance: 0', CHARGE, CHARGE), 'sensible, told to attack the weakest'],
  [scenarioYaml('version: 2\ndistance: 10', '{ play: careless }'), 'careless (party); sensible (foes)'],
  [
    scenarioYaml('version: 2\ndistance: 10', '{ target: orc, charge: false }', '{ play: careless, keep_distance: 5 }'),
    'sensible, told to attack orc first and not to charge (party); careless, told to keep 5 m away (foes)',
  ],
  [scenarioYaml('version: 2', '{ charge: true, cast: never, heal_below: 30% }'), 'sensible'],
])('describes the play of %j', (yaml, expected) => expect(playLine(yaml)).toBe(`Play: ${expected}.`));

test('orders to charge are not mentioned under a system with no movement', () => {
  expect(playLine(scenarioYaml('distance: 10', CHARGE, CHARGE), 'smart')).toBe(
    'Play: sensible, told to attack the weakest.',
  );
});

test('names members that have their own orders, and the foes of each adventure step', () => {
  const members = '{ ogre: 1, zombie: 1, orc: { tactics: { surrender_below: 50% } } }';
  expect(playLine(`version: 2\nsides: { party: { members: ${members} }, foes: { members: orc } }`)).toBe(
    'Play: sensible (party, foes); sensible, told to surrender below 50% HP (orc of party).',
  );
  expect(describePlay([openScenario('test/formats/version-2/adventure.yaml').matchups[0].encounter])).toBe(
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
])('%s says how the sides were played, in the terminal and on its page', async (command) => {
  const workspace = createWorkspace({ 'a.yaml': scenarioYaml('version: 2', '{ play: careless }') });
  const [name, ...args] = command.split(' ');
  const { stdout } = await workspace.run(
    name,
    'a.yaml',
    ...args,
    '--runs',
    '50',
    '--formats',
    'html',
    '--workers',
    '1',
  );
  const page = Object.entries(workspace.files('reports')).find(([file]) => file.endsWith('report.html'))[1];
  for (const text of [stdout, page]) expect(text).toContain('Play: careless (party); sensible (foes).');
});

test('a sweep over play levels says which value used which level', async () => {
  const workspace = createWorkspace({ 'a.yaml': `version: 2\nsystem: smart\n${BRAWL}` });
  const vary = 'sides.foes.tactics.play=careless,sensible';
  const { stdout } = await workspace.run('sweep', 'a.yaml', '--vary', vary, '--formats', 'csv');
  expect(stdout).toMatch(/^Play: sensible \(party\); careless \(foes\)\. .*\(play=careless\)$/m);
  expect(stdout).toMatch(/^Play: sensible\. .*\(play=sensible\)$/m);
});

test('a printed command prefers double quotes, and sh reads back the same arguments', () => {
  const plain = ['my file.yaml', "it's", 'a,b', '@us', 'C:\\games\\a.yaml', 'x={ a: 1 }', ''];
  expect(commandLine(['run', ...plain])).toBe(`fairfight run ${plain.map((arg) => `"${arg}"`).join(' ')}`);
  const args = [...plain, '$HOME', 'a"b', "`it's`", 'end\\', 'a\\\\b', 'go!'];
  const script = `fairfight() { printf '%s\\n' "$@"; }; ${commandLine(args)}`;
  expect(execFileSync('sh', ['-c', script], { encoding: 'utf8' })).toBe(`${args.join('\n')}\n`);
});
