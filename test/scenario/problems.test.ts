import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { load, loadError, tally } from '../support/scenarios.js';
import { sides, withHero } from './samples.js';

const FIGHT = sides();

test('all problems in a file are reported at once, in order, each with its position', () => {
  const yaml = `runs: many
system: ars
creatures:
  hero:
    arse: { hp: 5, skills: { mele: 1 }, deff: 4, weapons: { axe: 1d } }
sides:
  party: { members: { hero: 1, okr: 1 }, tactics: { target: weekest } }
  foes: { members: { ogre: two } }
`;
  expect(loadError(yaml).split('\n')).toEqual([
    'test.yaml:1:7: runs: "many" is not a number',
    'test.yaml:2:9: system: "ars" is not known. Did you mean "arse"?',
    'test.yaml:5:36: creatures.hero.arse.skills.mele: there is no skill "mele". Did you mean "melee"?',
    'test.yaml:5:41: creatures.hero.arse: "deff" is not a key here. Did you mean "def"?',
    expect.stringMatching(/^test.yaml:5:66: creatures.hero.arse.weapons.axe.damage: cannot read "1d": write/),
    expect.stringMatching(/^test.yaml:7:32: sides.party.members.okr: there is no creature "okr"/),
    expect.stringMatching(/^test.yaml:7:61: sides.party.tactics.target: "weekest" .* Did you mean "weakest"\?$/),
    'test.yaml:8:28: sides.foes.members.ogre.count: "two" is not a number',
  ]);
});

test.each([
  ['', '1:1', 'the file is empty'],
  ['- a', '1:1', 'this is no scenario'],
  ['sides:\n\tparty: {}', '2:1', 'indented with a tab'],
  ['```yaml\nruns: 5\n```', '1:1', 'Markdown'],
  ['sides:\n   a: 1\n  b: 1', '3:1', 'line them up'],
  [`runs:10\n${FIGHT}`, '1:1', 'a space after the colon'],
  [`name: Part 1: the bridge\n${FIGHT}`, '1:7', 'put quotes around'],
  [`name: !include a.yaml\n${FIGHT}`, '1:16', 'YAML tag'],
  [`${FIGHT}---\n${FIGHT}`, '4:1', 'a second document'],
  [`\ufeffruns: x\n${FIGHT}`, '1:7', 'not a number'],
  [`runs: 5\nruns: 6\n${FIGHT}`, '2:1', 'given twice'],
  [`runs: 5\nRuns: 6\n${FIGHT}`, '2:1', 'given twice'],
  [`runs: 10.000\n${FIGHT}`, '1:7', 'a decimal or thousands'],
  [`distance: 10 m\n${FIGHT}`, '1:11', 'leave out the unit'],
  [`version: 3\nweather: rain\n${FIGHT}`, '1:10', 'needs a newer fairfight'],
  [`version: draft\n${FIGHT}`, '1:10', 'write 2'],
  [`seed: *luck\n${FIGHT}`, '1:7', 'no finished anchor &luck'],
  [sides('{ orc:2 }'), '2:23', 'a space after the colon'],
  [sides('{ rco: 2 }'), '2:23', 'Did you mean "orc"?'],
  [sides('[orc, orc]'), '2:21', 'not a list'],
  [sides('{ orc: { start_hp: 0% } }'), '2:40', 'a count of 0'],
  [`system: arse\n${sides('{ orc: { start_hp: 50 } }')}`, '3:40', 'for a share, write a % sign'],
  [`groups: { band: { orc: 1 } }\n${sides('{ band: 2 }')}`, '3:23', 'It is a group'],
  [`groups: { unused: { orcs: 1 } }\n${FIGHT}`, '1:21', 'Did you mean "orc"?'],
  [`groups: { band: band }\n${sides('band')}`, '1:17', 'leads back to itself'],
  [withHero('{ extends: orc, hp: 5 }'), '2:25', 'one level down, under "arse:"'],
  [withHero('{ extends: [orc, ogre] }'), '2:11', 'not a list'],
  [withHero('{ smart: 2 0 1 2 }'), '2:18', 'five numbers'],
  [withHero('{ arse: { hp: 9, load: 1,5 } }'), '2:32', 'write decimals with a point'],
  [withHero('{ extends: orc, tactics: { flee_below: 70 } }'), '2:48', 'does 70 mean 70%?'],
  [`${FIGHT}expect: { party.win_rate: { tolerance: 1 } }`, '4:40', 'does 1 mean 1%?'],
  [`${FIGHT}expect: { party.winrate: { min: 5% } }`, '4:11', 'Did you mean "party.win_rate"?'],
  [`${FIGHT}expect: { party.win_rate: { min: 5% }, Party.Win Rate: { max: 9% } }`, '4:40', 'the same metric'],
  [`${FIGHT}variants: { v: { sides.foes.pc: true } }`, '4:18', 'under "set:"'],
  [`${FIGHT}variants: { Base: {} }`, '4:13', 'another name'],
  [`${FIGHT}variants: { v: { set: { sides.foes.members.ogre: 999 } } }`, '1:1', '(in the variant "v")'],
  [`${FIGHT}for_each: { distance: [0, 1,000] }`, '4:29', 'write 1000, not 1,000'],
])('%j is one problem, at %s: %s', (yaml, position, message) => {
  const lines = loadError(yaml).split('\n');
  expect(lines).toEqual([expect.stringContaining(message)]);
  expect(lines[0]).toMatch(new RegExp(`^test.yaml:${position}: `));
});

test('an invalid list item does not hide errors in the next', () => {
  const yaml = `sides: { party: { members: orc } }\nsteps: [{ rest: {} }, { name: b, fight: { members: orcs } }, 7, { name: d }]`;
  expect(loadError(yaml).split('\n')).toEqual(
    ['name is missing', 'Did you mean "orc"?', 'not "7"', 'say what happens'].map((message) =>
      expect.stringContaining(message),
    ),
  );
});

test('a file with any words changed is played or refused, and never crashes', () => {
  const stored = (name) => readFileSync(`test/formats/version-1/${name}.yaml`, 'utf8');
  const withoutSharedSections = (name) =>
    stored(name)
      .replace(/^(version|include|rules|creatures):.*\n( .*\n)*/gm, '')
      .replace('whelp', 'troll');
  const files = ['fight', 'adventure'].map((name) =>
    (stored('library') + withoutSharedSections(name)).split(/([\w.%+]+)/),
  );
  const word = fc.constantFrom(
    '',
    'null',
    '0',
    '-1',
    '1000',
    'x',
    'troll',
    'crew',
    'party',
    '[]',
    '{}',
    '[a, b]',
    '{a: 1}',
  );
  const edits = fc.array(fc.tuple(fc.nat(), word), { minLength: 1, maxLength: 3 });
  for (const parts of files) expect(load(parts.join('')).matchups).not.toEqual([]);
  fc.assert(
    fc.property(fc.constantFrom(...files), fc.noBias(edits), (original, changes) => {
      const parts = [...original];
      for (const [index, text] of changes) parts[2 * (index % (parts.length >> 1)) + 1] = text;
      try {
        for (const matchup of load(parts.join(''), { variants: ['base'] }).matchups) tally(matchup, 1);
      } catch (error) {
        if (error.name !== 'InputError') throw error;
        expect(error.message).toMatch(/^test.yaml:\d+:\d+: /);
        expect(error.message).not.toMatch(/undefined|NaN|\[object|Invalid input/);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('a problem takes one line, even if a name contains a line break', () => {
  expect(loadError(sides('{ "a\\nb": 1 }')).split('\n')).toHaveLength(1);
});

test.each([
  [`name: Goblin #2\n${FIGHT}`, '#2 is a comment'],
  [
    withHero('{ extends: ogre, arse: { weapons: { clb: null } } }'),
    'no "clb" for null to remove. Did you mean "club"?',
  ],
  ['sides: { foes: { members: orc }, party: { members: ogre } }', 'put this side first'],
  [sides('{ orc: 0 }'), 'this side has nobody'],
  [sides('{ orc: { arrives: 101 } }'), 'after max_rounds'],
])('%j loads with a warning: %s', (yaml, message) => {
  expect(load(yaml).warnings).toEqual([expect.stringContaining(message)]);
});
