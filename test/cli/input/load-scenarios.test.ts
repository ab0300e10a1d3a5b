import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadScenarios, playableScenarios } from '../../../src/cli/input/load-scenarios.js';
import { writeTempFiles } from '../../support/files.js';

const SIDES = 'sides: { party: { members: hero }, foes: { members: orc } }';

const createFolder = () =>
  dirname(
    writeTempFiles({
      'both.yaml': `creatures: { hero: { extends: ogre } }\n${SIDES}`,
      'declared.yaml': `system: arse\ncreatures: { hero: { extends: ogre } }\n${SIDES}`,
      'only.yaml': `creatures: { hero: { arse: { hp: 9 } } }\n${SIDES}\nvariants: { far: { set: { distance: 9 } } }`,
      'bestiary.yaml': 'creatures: { imp: { extends: orc } }',
    }),
  );

const loadedMatchups = (input, selection) =>
  playableScenarios(loadScenarios([input], selection)).map((scenario) =>
    scenario.matchups.map(({ scenario: name, variant, system }) => `${name} ${variant} ${system}`),
  );

test('files in a folder that lack the selected system or variant are skipped', () => {
  expect(loadedMatchups(createFolder(), { systems: ['smart'] })).toEqual([['both base smart']]);
  expect(loadedMatchups(createFolder(), { variants: ['far'] })).toEqual([['only far arse']]);
});

test('bestiaries in a folder are still loaded, so that they can be validated', () => {
  const names = loadScenarios([createFolder()], { systems: ['smart'] }).map(({ scenario }) => scenario.name);
  expect(names).toEqual(['bestiary', 'both']);
});

test('an explicitly named file must have the selected system and variant', () => {
  expect(() => loadedMatchups(join(createFolder(), 'only.yaml'), { systems: ['smart'] })).toThrow(/hero.*smart/);
  expect(() => loadedMatchups(join(createFolder(), 'both.yaml'), { variants: ['far'] })).toThrow(
    'has no variant "far"',
  );
});

test('it is an error if no file has the variant, or if the selection leaves nothing to play', () => {
  expect(() => loadedMatchups(createFolder(), { variants: ['base', 'fat'] })).toThrow(/variant "fat".*"far"/);
  expect(() => loadedMatchups(createFolder(), { variants: ['far'], systems: ['smart'] })).toThrow('nothing to play');
});
