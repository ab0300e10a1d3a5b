import { expect, test } from 'vitest';
import { History } from '../../src/page/live/history.js';
import { withSetting } from '../../src/page/live/reading.js';

const SIDES = 'sides:\n  party: { members: { ogre: 2 } } # ours\n  foes: { members: { orc: 3 } }\n';
const shelved = (text) => ({ main: 'a.yaml', files: { 'a.yaml': text } });
const after = (text, path, value, variant = 'base') =>
  withSetting(shelved(text), variant, [path, value]).files['a.yaml'];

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
])('a value is written %s', (_, text, path, value, wanted) => expect(after(text, path, value)).toBe(wanted));

test('a built-in creature can be changed in a file that has a credit', () => {
  expect(after(`credit: Jo\n${SIDES}`, 'creatures.orc.arse.hp', '9')).toContain(
    'orc: { extends: orc, arse: { hp: 9 } }',
  );
});

test('a JSON file stays JSON', () => {
  const text = JSON.stringify({ sides: { a: { members: 'orc' }, b: { members: 'orc' } } }, null, 2);
  expect(JSON.parse(after(text, 'creatures.orc.arse.hp', '2d6')).creatures).toEqual({
    orc: { extends: 'orc', arse: { hp: '2d6' } },
  });
});

test('a change goes into the variant in hand, and one that for_each would undo is refused', () => {
  const text = `${SIDES}variants:\n  far: { set: { distance: 9 } }\nfor_each: { frontage: [1, 2] }\n`;
  expect(after(text, 'distance', '20', 'far')).toBe(text.replace('9', '20'));
  expect(() => after(text, 'frontage', '3', 'frontage=1')).toThrow(/only the text/);
});

test('keystrokes in one field are undone together, with or without storage', () => {
  const history = new History(shelved(''), 'key');
  for (const [text, field] of [
    ['3', 'hp'],
    ['30', 'hp'],
    ['5', 'def'],
  ])
    history.add({ shelf: shelved(text), change: text }, field);
  expect(history.changes).toEqual(['30', '5']);
  history.go(-1);
  expect(history.now.change).toBe('30');
});
