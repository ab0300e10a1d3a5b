import { expect, test } from 'vitest';
import { openScenario } from '../../src/cli/disk.js';
import { History } from '../../src/page/live/history.js';
import { read, withOverrides, withSetting } from '../../src/page/live/reading.js';
import { shelfOf } from '../../src/scenario/shelf.js';
import { desk } from '../support/command.js';

const SIDES = 'sides:\n  party: { members: { ogre: 2 } } # ours\n  foes: { members: { orc: 3 } }\n';
const shelved = (text) => ({ main: 'a.yaml', files: { 'a.yaml': text } });
const after = (text, path, value, variant = 'base') =>
  withSetting(shelved(text), [], variant, [path, value]).files['a.yaml'];

test('a shelf has all that is included, and no path of the disk', () => {
  const here = desk({
    'lib/b.yaml': 'include: [../far/c.yaml]',
    'far/c.yaml': 'creatures: { c: { extends: orc } }',
    'd.yaml': 'creatures: { d: { extends: orc } }',
  });
  here.write('in/a.yaml', `include: [../lib/b.yaml, ${here.path('d.yaml')}]\n${SIDES.replace('orc: 3', 'c: 1, d: 2')}`);
  const scenario = openScenario(here.path('in/a.yaml'));
  const shelf = shelfOf(scenario);
  expect(Object.keys(shelf.files)).toEqual(['a.yaml', '../lib/b.yaml', 'd.yaml', '../far/c.yaml']);
  expect(JSON.stringify(shelf)).not.toContain(here.folder);
  expect(read(shelf, []).scenario.cases).toEqual(scenario.cases);
});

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

test('what the command line set wins over the variants, as it did there', () => {
  const text = `${SIDES}variants:\n  far: { set: { distance: 9 } }\n`;
  const { scenario } = read(withOverrides(shelved(text), [], [['distance', '4']]), []);
  expect(['base', 'far'].map((name) => scenario.vary(name, [], 'arse')[0].encounter.matchup.distance)).toEqual([4, 4]);
});

test('a variant that spells a path otherwise gives way to the command line too', () => {
  const text = `${SIDES}variants:\n  many: { set: { sides.Foes.members.Orc: 9 } }\n`;
  const { scenario } = read(withOverrides(shelved(text), [], [['sides.foes.members.orc', '4']]), []);
  expect(scenario.vary('many', [], 'arse')[0].encounter.matchup.sides[1].members[0].count).toBe(4);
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
