import { expect, test } from 'vitest';
import { load, loadError } from '../../support/scenarios.js';
import { lineUps, sides, withSetFlags } from '../samples.js';

const FILE = `${sides()}expect:
  party.win_rate: { min: 60%, max: 80% }
  smart.party.win_rate: { min: 10% }
  party.orc.death_rate: { max: 10%, tolerance: 1% }
variants:
  three ogres:
    set: { sides.foes.members.ogre: 3 }
    expect: { party.win_rate: { max: 30% }, party.orc.death_rate: null }
  no orcs:
    set: { sides.party.members: werewolf }
for_each:
  distance: [0, 20]
  sides.foes.members.ogre: 0..1
`;

const expectations = (variant, system) =>
  load(FILE, { variants: [variant], systems: [system] }).matchups[0].expectations;

test('the file comes first, then its variants, then every combination of for_each', () => {
  const scenario = load(FILE, { systems: ['arse'] });
  expect(
    scenario.matchups.map(({ variant, encounter }) => [variant, lineUps(scenario, variant), encounter.setup.distance]),
  ).toEqual([
    ['base', '2 orc v 1 ogre', 0],
    ['three ogres', '2 orc v 3 ogre', 0],
    ['no orcs', '1 werewolf v 1 ogre', 0],
    ['distance=0 sides.foes.members.ogre=0', '2 orc v 0 ogre', 0],
    ['distance=0 sides.foes.members.ogre=1', '2 orc v 1 ogre', 0],
    ['distance=20 sides.foes.members.ogre=0', '2 orc v 0 ogre', 20],
    ['distance=20 sides.foes.members.ogre=1', '2 orc v 1 ogre', 20],
  ]);
});

test('a range may stand in brackets', () => {
  expect(load(`system: arse\n${sides()}for_each: { distance: [1..3] }`).matchups).toHaveLength(4);
});

test("command-line overrides win over a variant's", () => {
  expect(lineUps(load(FILE, withSetFlags('sides.foes.members.ogre=7')), 'three ogres')).toBe('2 orc v 7 ogre');
});

test('a variant is picked by name', () => {
  expect(load(FILE, { variants: ['Three_Ogres'] }).matchups.map(({ variant }) => variant)).toEqual([
    'three ogres',
    'three ogres',
  ]);
  expect(loadError(FILE, { variants: ['three ogre'] })).toContain('Did you mean "three ogres"?');
});

test('an expect line for one system replaces the line for all systems', () => {
  expect(expectations('base', 'arse')).toEqual([
    { metric: 'party.win_rate', min: 0.6, max: 0.8, tolerance: 0 },
    { metric: 'party.orc.death_rate', min: -Infinity, max: 0.1, tolerance: 0.01 },
  ]);
  expect(expectations('base', 'smart')[0]).toMatchObject({ min: 0.1, max: Infinity });
});

test('a variant replaces or removes whole lines of expect, and drops those about members that it lacks', () => {
  expect(expectations('three ogres', 'arse')).toEqual([
    { metric: 'party.win_rate', min: -Infinity, max: 0.3, tolerance: 0 },
  ]);
  expect(expectations('no orcs', 'arse')).toEqual([{ metric: 'party.win_rate', min: 0.6, max: 0.8, tolerance: 0 }]);
});

test('by default a scenario runs under each system that every member has a block for', () => {
  const systems = (party) =>
    load(`creatures: { imp: { smart: 1 0 0 1 0 } }\n${sides(party)}`).matchups.map(({ system }) => system);
  expect(systems('orc')).toEqual(['arse', 'smart']);
  expect(systems('{ orc: 1, imp: 1 }')).toEqual(['smart']);
  expect(systems('{ orc: 1, imp: { count: { arse: 0, smart: 1 } } }')).toEqual(['arse', 'smart']);
});

test('a variant can be played even if the base has no system that everyone has stats for', () => {
  const yaml = `creatures: { one: { arse: { hp: 9 } }, other: { smart: 1 0 0 1 0 } }
sides: { party: { members: one }, foes: { members: other } }
variants: { mended: { set: { sides.foes.members: orc } } }`;
  expect(load(yaml, { variants: ['mended'] }).matchups.map(({ system }) => system)).toEqual(['arse']);
});
