import { expect, test } from 'vitest';
import { withFieldValue } from '../../../src/page/live/state/parse-bundle.js';

const SIDES = 'sides:\n  party: { members: { ogre: 2 } } # ours\n  foes: { members: { orc: 3 } }\n';
const bundleOf = (text) => ({ main: 'a.yaml', files: { 'a.yaml': text } });
const textAfterEdit = (text, path, value, variant = 'base') =>
  withFieldValue(bundleOf(text), variant, { path, label: path }, value).files['a.yaml'];

test.each([
  ['where it stands', SIDES, 'sides.foes.members.orc', '4', SIDES.replace('orc: 3', 'orc: 4')],
  [
    'in a map on one line',
    SIDES,
    'sides.party.tactics.play',
    'expert',
    SIDES.replace('} } #', '}, tactics: { play: expert } } #'),
  ],
  [
    'with the line ends of the file',
    SIDES.replaceAll('\n', '\r\n'),
    'rules.arse.damage',
    'static',
    `${SIDES}rules:\n  arse: { damage: static }\n`.replaceAll('\n', '\r\n'),
  ],
  [
    'by writing out a group',
    'groups: { band: { ogre: 1, orc: 2 } }\nsides: { a: { members: band }, b: { members: band } }\n',
    'sides.b.members.orc',
    '5',
    'groups: { band: { ogre: 1, orc: 2 } }\nsides: { a: { members: band }, b: { members: {ogre: 1, orc: 5} } }\n',
  ],
])('a value is written %s', (_, text, path, value, expected) =>
  expect(textAfterEdit(text, path, value)).toBe(expected),
);

test('a built-in creature can be changed in a file that has a credit', () => {
  expect(textAfterEdit(`credit: Jo\n${SIDES}`, 'creatures.orc.arse.hp', '9')).toContain(
    'orc: { extends: orc, arse: { hp: 9 } }',
  );
});

test('a JSON file stays JSON', () => {
  const text = JSON.stringify({ sides: { a: { members: 'orc' }, b: { members: 'orc' } } }, null, 2);
  expect(JSON.parse(textAfterEdit(text, 'creatures.orc.arse.hp', '2d6')).creatures).toEqual({
    orc: { extends: 'orc', arse: { hp: '2d6' } },
  });
});

test('a change is written to the current variant, and one that for_each would undo is refused', () => {
  const text = `${SIDES}variants:\n  far: { set: { distance: 9 } }\nfor_each: { frontage: [1, 2] }\n`;
  expect(textAfterEdit(text, 'distance', '20', 'far')).toBe(text.replace('9', '20'));
  expect(() => textAfterEdit(text, 'frontage', '3', 'frontage=1')).toThrow(/only the text/);
});
