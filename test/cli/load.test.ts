import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadScenarios, playableOf } from '../../src/cli/load.js';
import { onDisk } from '../support/files.js';

const SIDES = 'sides: { party: { members: hero }, foes: { members: orc } }';

const folder = () =>
  dirname(
    onDisk({
      'both.yaml': `creatures: { hero: { extends: ogre } }\n${SIDES}`,
      'declared.yaml': `system: arse\ncreatures: { hero: { extends: ogre } }\n${SIDES}`,
      'only.yaml': `creatures: { hero: { arse: { hp: 9 } } }\n${SIDES}\nvariants: { far: { set: { distance: 9 } } }`,
      'bestiary.yaml': 'creatures: { imp: { extends: orc } }',
    }),
  );

const played = (typed, selection) =>
  playableOf(loadScenarios([typed], selection)).map((scenario) =>
    scenario.cases.map(({ scenario: name, variant, system }) => `${name} ${variant} ${system}`),
  );

test("a folder's files that lack the system or the variant are passed over", () => {
  expect(played(folder(), { systems: ['smart'] })).toEqual([['both base smart']]);
  expect(played(folder(), { variants: ['far'] })).toEqual([['only far arse']]);
});

test('its bestiaries are still there to be validated', () => {
  const names = loadScenarios([folder()], { systems: ['smart'] }).map(({ scenario }) => scenario.name);
  expect(names).toEqual(['bestiary', 'both']);
});

test('a file that was named must have them', () => {
  expect(() => played(join(folder(), 'only.yaml'), { systems: ['smart'] })).toThrow(/hero.*smart/);
  expect(() => played(join(folder(), 'both.yaml'), { variants: ['far'] })).toThrow('has no variant "far"');
});

test('a variant that no file has is an error, as is nothing being left', () => {
  expect(() => played(folder(), { variants: ['base', 'fat'] })).toThrow(/variant "fat".*"far"/);
  expect(() => played(folder(), { variants: ['far'], systems: ['smart'] })).toThrow('nothing to play');
});
