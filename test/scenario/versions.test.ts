import { expect, test } from 'vitest';
import { planTrial } from '../../src/analysis/compare/sensitivity.js';
import { partyAndFoes } from '../../src/analysis/party-and-foes.js';
import { disk, openScenario } from '../../src/cli/disk.js';
import { loadScenario, simulate } from '../../src/index.js';
import { sidesOf } from '../../src/scenario/encounter.js';
import { override } from '../../src/scenario/overrides.js';
import { desk } from '../support/command.js';
import { load } from '../support/scenarios.js';

const sides = (tactics = '{}') => `
system: smart
runs: 500
sides:
  party: { members: { ogre: 1, werewolf: 1 }, tactics: ${tactics} }
  foes: { members: { orc: 2, ogre: 1, werewolf: 1 }, tactics: ${tactics} }
`;
const tacticsOf = ({ encounter }) => sidesOf(encounter).map(({ members }) => members[0].tactics);
const targetsOf = (played) => tacticsOf(played).map(({ target }) => target);

test('the versions differ only for those who have no play', () => {
  expect(targetsOf(load(sides()).cases[0])).toEqual(['weakest', 'weakest']);
  expect(targetsOf(load(`version: 2${sides()}`).cases[0])).toEqual(['best', 'best']);
  expect(load(`version: 2${sides()}`).cases).toEqual(load(sides('{ play: sensible }')).cases);
  expect(load(`version: 2${sides('{ play: careless }')}`).cases).toEqual(load(sides('{ play: careless }')).cases);
});

test.each([
  [1, 2, 'weakest'],
  [2, 1, 'best'],
])('a file of version %i decides over an include of version %i', async (own, included, target) => {
  const here = desk({
    'beasts.yaml': `version: ${included}\ncreatures: { brute: { extends: ogre } }`,
    'fight.yaml': `version: ${own}\ninclude: [beasts.yaml]${sides()}`,
    'alone.yaml': `version: ${own}${sides()}`,
  });
  expect(targetsOf(openScenario(here.path('fight.yaml')).cases[0])).toEqual([target, target]);
  const { arenas } = partyAndFoes(disk, [here.path('beasts.yaml')], here.path('alone.yaml'), {});
  expect(targetsOf(arenas[0].stage([['brute', 2]]))).toEqual([target, target]);
  const metricsOf = async (file) => (await simulate(loadScenario(here.path(file))))[0].metrics;
  expect(await metricsOf('fight.yaml')).toEqual(await metricsOf('alone.yaml'));
  const { stdout } = await here.run(
    'skills',
    'fight.yaml',
    '--character',
    'werewolf',
    '--runs',
    '50',
    '--formats',
    'csv',
  );
  expect(stdout).toContain(own === 1 ? 'Play: sensible, told to attack the weakest.' : 'Play: sensible.');
});

test('--set and variants reach the player', () => {
  const yaml = `${sides()}variants: { tired: { set: { sides.party.tactics.play: careless } } }`;
  const { cases } = load(yaml, { overrides: [override('sides.foes.tactics.play', 'sensible')] });
  expect(cases.map(targetsOf)).toEqual([
    ['weakest', 'best'],
    ['random', 'best'],
  ]);
});

test.each([
  ['{}', 'weakest strongest random first deadliest'],
  ['{ target: first }', 'weakest strongest random deadliest best'],
  ['{ play: careless }', 'weakest strongest first deadliest'],
])('compare --tactics sets %s against every other way to pick a target', (tactics, choices) => {
  const scenario = load(`version: 2${sides(tactics)}`);
  const { alternatives } = planTrial(scenario, scenario.cases[0], { tactics: true });
  const rules = alternatives.filter(({ order }) => order.target);
  expect(rules.map(({ choice }) => choice).join(' ')).toBe(`${choices} ${choices}`);
});

test('run mentions the upgrade once, and only for files that it would change', async () => {
  const here = desk({
    'old/a.yaml': sides(),
    'old/b.yaml': sides(),
    'old/played.yaml': sides('{ play: careless }'),
    'new.yaml': `version: 2${sides()}`,
  });
  const { stdout, stderr } = await here.run('run', 'old', 'new.yaml', '--formats', 'csv');
  expect(stdout.match(/"version: 2".*/g)).toEqual([expect.stringMatching(/top of old.a\.yaml and old.b\.yaml\./)]);
  expect(stderr).toBe('');
  expect((await here.run('run', 'new.yaml', '--formats', 'csv')).stdout).not.toContain('version');
});
