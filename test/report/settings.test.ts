import { expect, it } from 'vitest';
import { IN_WORDS, pathInWords, variantInWords } from '../../src/report/settings.js';
import { meaningsIn } from '../../src/report/terms.js';

it.each([
  ['creatures.ogre.arse.hp', "Ogre's HP"],
  ['creatures.hill_giant.arse.weapons.club.damage', "Hill giant's club damage"],
  ['sides.foes.members.ogre', 'Ogre count'],
  ['steps.lair.fight.members.orc.count', 'Orc count'],
  ['sides.foes.tactics.flee_below', 'Foes flee below'],
])('%s is "%s"', (path, words) => expect(pathInWords(path)).toBe(words));

it('tells apart two paths that would read alike', () => {
  const axes = ['party', 'foes'].map((side) => ({ path: `sides.${side}.members.ogre`, values: [] }));
  expect(IN_WORDS.titles(axes)).toEqual(['Ogre count (party)', 'Ogre count (foes)']);
});

it('words the variants of for_each, and leaves others as they were named', () => {
  expect(variantInWords('sides.foes.members.orc=2 creatures.orc.arse.hp=9')).toBe("2 × orc and orc's HP at 9");
  expect(variantInWords('two_ogres')).toBe('two_ogres');
});

it('does not explain grades by wins where they go by something else', () => {
  expect(meaningsIn('An even fight.').join()).toContain('Grades go by');
  expect(meaningsIn('An even fight. Judged by chance of a wipe for party.')).toEqual([]);
});
