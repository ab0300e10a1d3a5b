import { expect, test } from 'vitest';
import { openScenario } from '../../src/cli/input/disk.js';
import { sidesOf } from '../../src/scenario/encounter.js';
import { tally } from '../support/scenarios.js';
import { creaturesIn } from '../support/sheets.js';

// Users keep their files for years. Never edit the samples of a released version: if a test fails, fix the loader.

const open = (name) => openScenario(`test/formats/version-1/${name}`);

const describeMatchup = ({ variant, system, encounter }) =>
  `${variant}, ${system}: ${sidesOf(encounter)
    .map(({ members }) => members.map(({ count, name, startHp }) => `${count} ${name} (${startHp})`).join(', '))
    .join(' v ')}`;

test.each(['library.yaml', 'fight.yaml', 'adventure.yaml', 'loose.json'])('%s of version 1 opens and plays', (name) => {
  const { matchups, warnings } = open(name);
  expect(warnings).toEqual([]);
  for (const matchup of matchups) expect(tally(matchup, 10).runs).toBe(10);
});

test('the version 1 fight keeps its meaning', () => {
  const { matchups } = open('fight.yaml');
  expect(matchups.map(describeMatchup).slice(0, 5)).toEqual([
    'base, arse: 3 runner (12), 1 mage (10) v 1 troll (17), 2 late (15)',
    'base, smart: 3 runner (2), 1 mage (3) v 1 troll (3), 3 late (2), 2 zombie of troll (1)',
    'ogres, arse: 3 runner (12), 1 mage (10) v 1 troll (17), 2 late (15), 2 ogre (18)',
    'ogres, smart: 3 runner (2), 1 mage (3) v 1 troll (3), 3 late (2), 2 ogre (4), 2 zombie of troll (1)',
    'sides.party.members.runner=1, arse: 1 runner (12), 1 mage (10) v 1 troll (17), 2 late (15)',
  ]);
  expect(matchups[3]).toMatchObject({
    scenario: 'Under the bridge',
    runs: 20_000,
    seed: 7,
    switches: { turn_order: 'listed', carry_over: 'all' },
    expectations: [
      { metric: 'party.win_rate', min: 0.3, max: Infinity },
      { metric: 'party.mage.death_rate', max: 0.1, tolerance: 0.01 },
    ],
  });
});

test('the version 1 adventure and the loosely written file keep their meaning', () => {
  expect(
    open('adventure.yaml').matchups.map(({ encounter }) => encounter.steps.map(({ name }) => name).join(' ')),
  ).toEqual(['door wall roof chute sump cellar blaze darts wire lair pay camp', 'door lair pay camp']);
  expect(open('loose.json').matchups.map(describeMatchup)).toEqual(['base, smart: 1 Dr. No (3) v 2 Orc (1)']);
});

test.each(['fight.yaml', 'adventure.yaml'])('%s of version 2 opens and plays', (name) => {
  const { matchups, warnings } = openScenario(`test/formats/version-2/${name}`);
  expect(warnings).toEqual([]);
  for (const matchup of matchups) expect(tally(matchup, 10).runs).toBe(10);
});

test('the play levels and orders of version 2 keep their meaning', () => {
  const [{ encounter }] = openScenario('test/formats/version-2/fight.yaml').matchups;
  expect(sidesOf(encounter).flatMap(({ members }) => members.map(({ tactics }) => tactics))).toMatchObject([
    { play: 'sensible', target: 'best', charge: 'best', delay: false, keepDistance: 10 },
    { play: 'sensible', target: 'best', targetFirst: ['troll'], delay: 'best', keepDistance: 'best' },
    { play: 'sensible', target: 'weakest', charge: 'best', fleeBelow: 0.25 },
    { play: 'careless', target: 'weakest', charge: true, delay: false, keepDistance: 0 },
  ]);
});

test.each(['starter.csv', 'starter.xlsx'])('%s with spreadsheet columns 1 means what it did', (name) => {
  const creatures = creaturesIn(openScenario(`test/formats/spreadsheet-columns-1/${name}`));
  expect(Object.keys(creatures)).toEqual(['Bandit', 'Bandit Chief', 'Lookout']);
  expect(creatures['Bandit Chief']).toMatchObject({
    'arse.hp': '18',
    'arse.stats.agility': '1',
    'arse.weapons.axe.damage': 'high',
    'smart.resilience': '3',
  });
});

test('notes whose headers resemble recognised ones are still notes', () => {
  const { Slinger } = creaturesIn(openScenario('test/formats/spreadsheet-columns-1/notes.csv'));
  expect(Object.entries(Slinger).filter(([path]) => path.startsWith('arse.'))).toEqual([
    ['arse.stats.strength', '2'],
    ['arse.skills.melee', '1'],
    ['arse.hp', '8'],
    ['arse.weapons.sling.damage', '1d3'],
    ['arse.defences.fire.takes', 'double'],
    ['arse.defences.cold.takes', 'half'],
  ]);
});
