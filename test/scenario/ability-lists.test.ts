import { expect, test } from 'vitest';
import { load, refusal } from '../support/scenarios.js';

const withAbilities = (abilities) => `
abilities:
  bite: { effects: [{ damage: 1 }] }
  mend: { effects: [{ heal: 1 }] }
creatures:
  rat: { smart: { stats: 1 0 0 1 0, abilities: ${abilities} } }
`;

test.each(['[bite, mend]', '"bite, mend"'])("a system's block may list its abilities as %s", (abilities) => {
  const sheetOf = (typed) => load(withAbilities(typed)).bestiary().character('rat', 'smart', false).sheet;
  expect(sheetOf(abilities).abilities).toHaveLength(2);
  expect(sheetOf(abilities)).toEqual(sheetOf('{ bite: true, mend: true }'));
});

test('a misspelt name in such a list is an error', () => {
  expect(refusal(withAbilities('[bit]'))).toContain('Did you mean "bite"?');
});

test('a list of bare names is not told to use braces, which would be refused too', () => {
  expect(refusal('groups: { band: [orc, ogre] }')).toMatch(/each with a colon and a value, belong here, not a list$/);
});
