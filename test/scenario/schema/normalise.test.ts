import { describe, expect, test } from 'vitest';
import { openScenario } from '../../../src/cli/input/disk.js';
import { writeTempFiles } from '../../support/files.js';
import { load, loadError } from '../../support/scenarios.js';
import { lineUps, memberOf, sides, withHero, withSetFlags } from '../samples.js';

const PLAIN = `name: Bridge
system: [arse, smart]
runs: 10000
rules:
  smart: { turn_order: listed }
creatures:
  hero:
    arse:
      stats: { alpha: 3 }
      hp: 1200
      def: 4
      weapons: { axe: very_high, club: 1d6+3, knife: 1d6, pick: 2d6-1 }
    smart: { skill: 2, magic: 0, armour: 1, resilience: 3, trickery: 0 }
    tactics: { flee_below: 70%, finish_downed: true }
${sides('{ hero: 1 }')}`;
const STATS = '{ skill: 2, magic: 0, armour: 1, resilience: 3, trickery: 0 }';

const matchupsIn = (content) => openScenario(writeTempFiles({ 'a.yaml': content })).matchups;

describe('equivalent ways to write a scenario', () => {
  test.each([
    ['a byte-order mark', `\ufeff${PLAIN}`],
    ['CRLF', PLAIN.replaceAll('\n', '\r\n')],
    ['CR', PLAIN.replaceAll('\n', '\r')],
    ['no-break spaces', PLAIN.replaceAll(' ', '\u00a0')],
    ['document markers', `---\n${PLAIN}...\n`],
    ['empty values', `${PLAIN}seed:\ndistance: null\nexpect:\ngroups: {}\ninclude: []\nsteps:\nvariants:\n`],
  ])('%s', (_, content) => expect(matchupsIn(content)).toEqual(matchupsIn(PLAIN)));

  test.each([
    ['[arse, smart]', '[ARSE, S.M.A.R.T.]'],
    ['[arse, smart]', 'ARSE, SMART'],
    ['10000', '10,000'],
    ['10000', '10\u202f000'],
    ['10000', '"10000"'],
    ['10000', '1e4'],
    ['turn_order: listed', 'Turn Order: Listed'],
    ['turn_order', 'turn-order'],
    ['hp: 1200', 'HP: 1,200'],
    ['def:', 'Defense:'],
    ['alpha', 'Strength'],
    ['listed', 'ｌｉｓｔｅｄ'],
    ['very_high', 'Very High'],
    ['very_high', '{ Damage: very-high }'],
    ['1d6+3', '1D6 + 3'],
    ['knife: 1d6', 'knife: D6'],
    ['2d6-1', '2d6 − 1'],
    ['armour', 'ARMOR'],
    [`smart: ${STATS}`, 'S.M.A.R.T.: 2 0 1 3 0'],
    [STATS, '2,0,1,3,0'],
    [STATS, '[2, 0, 1, 3, 0]'],
    [STATS, '{ stats: 2, 0, 1, 3, 0 }'],
    [STATS, '{ resilience: 3, stats: 2/0/1/9/0 }'],
    [STATS, '{ <<: { skill: 2, armour: 1, resilience: 9 }, Resilience: 3 }'],
    [STATS, '{ Resilience: 3, <<: { skill: 2, armour: 1, resilience: 9 } }'],
    ['70%', '0.7'],
    ['70%', '70 %'],
    ['true', 'Yes'],
  ])('%s and %s', (usual, other) => {
    expect(PLAIN).toContain(usual);
    expect(load(PLAIN.replace(usual, other)).matchups).toEqual(load(PLAIN).matchups);
  });

  test('JSON, indented with tabs', () => {
    const json = JSON.stringify({ sides: { party: { members: { orc: 2 } }, foes: { members: 'ogre' } } }, null, '\t');
    expect(load(json).matchups).toEqual(load(sides()).matchups);
  });
});

test('a comma within a number does not end it, even inside braces', () => {
  expect(memberOf(load(withHero('{ arse: { hp: 1,500, def: 2 } }')), 'hero').sheet).toMatchObject({ hp: 1500, def: 2 });
});

test('anchors and merge keys copy a definition', () => {
  const scenario = load(`creatures:\n  a: &a { smart: 2 0 1 7 0 }\n  b: { <<: *a, behind: 2 }\n${sides('b')}`);
  expect(memberOf(scenario, 'b', 'smart')).toMatchObject({ behind: 2, startHp: 7 });
});

test.each(['no', '1', 'null', 'constructor', '__proto__', 'Dr. Who', 'v1.5', '鬼', 'Żmij', '=1+1'])(
  'a creature may be called %s',
  (name) => {
    const yaml = `creatures:\n  ${name}: { extends: orc }\n${sides(`{ ${name}: 1 }`)}expect:\n  party.${name}.death_rate: { max: 5% }`;
    const scenario = load(yaml, withSetFlags(`creatures.${name}.arse.hp=9`, `sides.party.members.${name}=3`));
    expect(lineUps(scenario)).toBe(`3 ${name} v 1 ogre`);
    expect(memberOf(scenario, name).startHp).toBe(9);
    expect(scenario.matchups[0].expectations).toMatchObject([{ metric: `party.${name}.death_rate`, max: 0.05 }]);
  },
);

test('a decimal point in a name is significant', () => {
  expect(loadError(`creatures: { v15: { extends: orc } }\n${sides('{ v1.5: 1 }')}`)).toContain('no creature "v1.5"');
});

test.each([
  ['50%', 9],
  ['0.5', 9],
  ['1.0', 18],
  ['1', 1],
  ['1%', 1],
])('start_hp: %s is %i of 18', (raw, hp) => {
  expect(memberOf(load(sides(`{ ogre: { start_hp: ${raw} } }`)), 'ogre').startHp).toBe(hp);
});

test('UTF-16 with a byte order mark is read', () => {
  expect(matchupsIn(Buffer.from(`\ufeff${sides()}`, 'utf16le'))).toEqual(matchupsIn(sides()));
});

test.each([
  ['Latin-1', Buffer.from(`name: Caf\xe9\n${sides()}`, 'latin1')],
  ['UTF-16 with no mark', Buffer.from(sides(), 'utf16le')],
])('%s is refused as not UTF-8', (_, bytes) => expect(() => matchupsIn(bytes)).toThrow('it is not UTF-8'));

test.each([
  ['weapons: { axe: (1d6+1) }', 'weapons: { axe: 1d6+1 }'],
  ['weapons: { axe: { damage: —1 + d6, to_hit: — 2 } }', 'weapons: { axe: { damage: 1d6-1, to_hit: -2 } }'],
  ['–2', '-2'].map(
    (raw) => `abilities: { hex: { resist: { skill: heal, difficulty: ${raw} }, effects: { damage: 1 } } }`,
  ),
])('%s is read as %s', (raw, plain) => {
  const [a, b] = [raw, plain].map((keys) => load(withHero(`{ arse: { hp: 5, ${keys} } }`)).matchups);
  expect(a).toEqual(b);
});

test('a // comment that breaks a JSON file is named as the cause', () => {
  expect(loadError('// two orcs\n{\n  "sides": {\n    "party": { "members": "orc" }\n  }\n}')).toMatch(
    /:1:1: a comment begins with #/,
  );
});
