import { expect, it } from 'vitest';
import { describePath, describeVariant, READABLE_PATHS } from '../../../src/report/text/paths.js';

it.each([
  ['creatures.ogre.arse.hp', "Ogre's HP"],
  ['creatures.hill_giant.arse.weapons.club.damage', "Hill giant's club damage"],
  ['sides.foes.members.ogre', 'Ogre count'],
  ['steps.lair.fight.members.orc.count', 'Orc count'],
  ['sides.foes.tactics.flee_below', 'Foes flee below'],
])('%s is "%s"', (path, expected) => expect(describePath(path)).toBe(expected));

it('distinguishes two paths that would get the same label', () => {
  const axes = ['party', 'foes'].map((side) => ({ path: `sides.${side}.members.ogre`, values: [] }));
  expect(READABLE_PATHS.titles(axes)).toEqual(['Ogre count (party)', 'Ogre count (foes)']);
});

it('puts for_each variants into English, and leaves named variants unchanged', () => {
  expect(describeVariant('sides.foes.members.orc=2 creatures.orc.arse.hp=9')).toBe("2 × orc and orc's HP at 9");
  expect(describeVariant('two_ogres')).toBe('two_ogres');
});
