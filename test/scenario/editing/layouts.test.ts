import { expect, it } from 'vitest';
import { textWithOverride, writeOverrides } from '../../../src/scenario/editing/rewrite.js';
import { withValue } from '../../../src/scenario/editing/yaml-text.js';
import { bundleFileSystem } from '../../../src/scenario/files/bundle.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { Scenario } from '../../../src/scenario/scenario.js';
import { sides } from '../samples.js';

const edit = (text, path, value, variant = 'base') =>
  textWithOverride(Scenario.fromText(text), variant, parseOverride(path, value));
const hero = (body) => `creatures:\n  hero:\n    ${body.replaceAll('\n', '\n    ')}\n\n# The end\n`;

it.each([
  ['smart.armour', '7', 'smart: 2, 0, 2, 2, 0 # line', 'smart: 2, 0, 7, 2, 0 # line'],
  ['smart.trickery', '1', 'smart: "2/0/2/2/0"', 'smart: "2/0/2/2/1"'],
  ['smart.magic', '3', 'smart:\n- 1\n- 1\n- 0\n- 1\n- 0', 'smart:\n- 1\n- 3\n- 0\n- 1\n- 0'],
  ['smart', '4 0 1 4 0', 'smart: { stats: 1 0 0 1 0, attacks: 2 }', 'smart: { stats: 4 0 1 4 0, attacks: 2 }'],
  ['arse.hp', '5', 'arse: { hp: 1,000, def: 3 }', 'arse: { hp: 5, def: 3 }'],
  ['arse', '{hp: 5}', 'arse: { hp: 9, def: 3 }', 'arse: {hp: 5, def: 3}'],
  ['arse.def', '4', 'arse:\n  hp: 9 # few', 'arse:\n  hp: 9 # few\n  def: 4'],
  ['arse.def', '4', 'arse:\n  def:\n  hp: 9', 'arse:\n  def: 4\n  hp: 9'],
  ['tags.2', 'c', 'tags: a, b', 'tags: a, c'],
  ['tags', '[c]', 'tags:\n- a\n- b', 'tags:\n  [c]'],
])('sets %s to %s in %j', (path, value, before, after) => {
  expect(edit(hero(before), `creatures.hero.${path}`, value)).toBe(hero(after));
});

it('changes one side of an anchor and keeps the other', () => {
  const text = 'creatures:\n  a: { arse: &b { hp: 9 } }\n  b: { arse: { <<: *b } }\n  c: { arse: *b }\n';
  expect(edit(text, 'creatures.b.arse.hp', '5')).toBe(text.replace('<<: *b', '<<: *b, hp: 5'));
  expect(edit(text, 'creatures.c.arse.hp', '5')).toBe(text.replace('arse: *b', 'arse: {hp: 5}'));
  expect(edit(text, 'creatures.a.arse.hp', '5')).toBe(
    text.replace('9', '5').replace('<<: *b', '<<: *b, hp: 9').replace('arse: *b', 'arse: {hp: 9}'),
  );
});

it('edits only one of two variants that share their text', () => {
  const text = `${sides()}variants:\n  a: { set: &s { frontage: 3 } }\n  b: { set: *s }\n`;
  expect(edit(text, 'frontage', '4', 'a')).toBe(text.replace('3', '4').replace('*s', '{frontage: 3}'));
  expect(edit(text, 'distance', '4', 'b')).toBe(text.replace('*s', '{frontage: 3, distance: 4 }'));
});

it('notices a change to a member that is given only by its name', () => {
  const scenario = Scenario.fromText(sides('ogre', 'orc'));
  expect(writeOverrides(scenario, ['base'], [parseOverride('sides.foes.members', 'zombie')]).text).toBe(
    sides('ogre', 'zombie'),
  );
});

it('fills in a key that has no value', () => {
  expect(withValue('include:\nruns: 1\n', ['include'], '[a.csv]')).toBe('include: [a.csv]\nruns: 1\n');
});

it('loads the edited file only once', () => {
  const main = 'a.yaml';
  let loads = 0;
  const files = { [main]: hero('smart: 1 1 1 1 1') };
  const scenario = new Scenario(bundleFileSystem({ main, files }), main, { onFile: () => loads++ });
  textWithOverride(scenario, 'base', parseOverride('creatures.hero.smart.trickery', '2'));
  expect(loads).toBe(2);
});
