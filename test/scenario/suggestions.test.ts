import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openScenario } from '../../src/cli/input/disk.js';
import { parseOverride } from '../../src/scenario/resolve/overrides.js';
import { parseAxes } from '../../src/scenario/resolve/ranges.js';
import { writeTempFiles } from '../support/files.js';
import { loadError } from '../support/scenarios.js';

const FIGHT = 'sides: { party: { members: hero }, foes: { members: ogre } }';
const hero = (more = '') => `creatures: { hero: { arse: { hp: 9, ${more} } } }\n${FIGHT}`;
const step = (keys) => `sides: { party: { members: ogre } }\nsteps: [{ name: one, ${keys} }]`;

test.each([
  [hero('armour: 2'), 'Did you mean "def"?'],
  [hero('weapons: { axe: medium }'), 'Did you mean "moderate"?'],
  [hero('skills: { melee 2 }'), 'did you mean "melee: 2"?'],
  [hero('abilities: { mend: { when: dawn, effects: { heal: 1 } } }'), 'mend.when: "dawn" is not known'],
  [`${hero()}\nexpect: { win_rate: { min: 50% } }`, 'Did you mean "party.win_rate" or "foes.win_rate"?'],
  [`${hero()}\nexpect: { party.win_rate: { min: 45 } }`, 'with a % sign, or as 0.45'],
  [`${hero()}\nexpect: { party.win_rate: 70% }`, 'Did you mean { min: 70% }?'],
  ['sides: { party: ogre, foes: { members: orc } }', 'Did you mean { members: ogre }?'],
  [step('rest: { hours: 8 }, on_succ: { score: 1 }'), 'Did you mean "on_success"?'],
  [step('swim: { metres: 30 }'), 'Write "system: arse" at the top of the file'],
])('one mistake gets one suggestion: %s', (yaml, hint) => {
  expect(loadError(yaml).split('\n')).toEqual([expect.stringContaining(hint)]);
});

test('a bare value that is invalid for the first key gets no suggestion', () => {
  expect(loadError(step('rest: long'))).not.toContain('Did you mean');
});

test.each([
  ['hp', 'creatures.hero.arse.hp'],
  ['Ogre.HP', 'creatures.ogre.arse.hp'],
  ['creatures.hero.hp', 'creatures.hero.arse.hp'],
  ['foes.ogre', 'sides.foes.members.ogre'],
])('the path %s, which skips keys, gets the suggestion %s', (raw, fullPath) => {
  expect(loadError(hero(), { overrides: [parseOverride(raw, '3')] })).toContain(`Did you mean "${fullPath}"?`);
});

test.each(['10-50', '10 to 50'])('the range %s is answered with two dots', (range) => {
  expect(() => parseAxes([`distance=${range}`])).toThrow('as in 10..50');
});

test('a missing file gets a suggestion if a similar name exists', () => {
  const folder = dirname(writeTempFiles({ 'kraken.yaml': hero(), 'notes.yaml.txt': hero() }));
  const opening = (name) => () => openScenario(join(folder, name));
  for (const name of ['kraken', 'kraken.yml', 'krakn.yaml'])
    expect(opening(name)).toThrow('Did you mean "kraken.yaml"?');
  expect(opening('notes.yaml')).toThrow('Did you mean "notes.yaml.txt"?');
  for (const name of ['troll.yaml', 'nowhere/kraken.yaml']) expect(opening(name)).toThrow(/no such file$/);
});

test('a path that the file sets is suggested before one left at its default', () => {
  const yaml = hero().replace('{ hero:', '{ a: { arse: { def: 1 } }, hero:');
  expect(loadError(yaml, { overrides: [parseOverride('hp', '3')] })).toContain(
    'Did you mean "creatures.hero.arse.hp"?',
  );
});
