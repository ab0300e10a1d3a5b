import { expect, test } from 'vitest';
import { load, loadError } from '../../support/scenarios.js';

const withAbilities = (abilities) => `
abilities:
  bite: { effects: [{ damage: 1 }] }
  mend: { effects: [{ heal: 1 }] }
creatures:
  rat: { smart: { stats: 1 0 0 1 0, abilities: ${abilities} } }
`;

test.each(['[bite, mend]', '"bite, mend"'])("a system's block may list its abilities as %s", (abilities) => {
  const sheetOf = (raw) => load(withAbilities(raw)).bestiary().character('rat', 'smart', false).sheet;
  expect(sheetOf(abilities).abilities).toHaveLength(2);
  expect(sheetOf(abilities)).toEqual(sheetOf('{ bite: true, mend: true }'));
});

test('a misspelt name in such a list is an error', () => {
  expect(loadError(withAbilities('[bit]'))).toContain('Did you mean "bite"?');
});

test('the error for a list of bare names does not suggest braces, which would fail too', () => {
  expect(loadError('groups: { band: [orc, ogre] }')).toMatch(/each with a colon and a value, belong here, not a list$/);
});
