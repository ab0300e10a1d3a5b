import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../src/scenario/input-error.js';
import { parseAxes, parseValues } from '../../../src/scenario/resolve/ranges.js';
import { flatten } from '../../../src/scenario/tree/tree.js';
import { FieldError } from '../../../src/schema/fields.js';
import { load, loadError } from '../../support/scenarios.js';
import { lineUps, memberOf, sides, weaponsOf, withSetFlags } from '../samples.js';

const FILE = `creatures:
  guard:
    arse: { stats: { alpha: 3 }, weapons: { sword: { damage: moderate, to_hit: 1 } } }
    smart: 2 0 1 2 0
  captain: { extends: guard }
  monk: { extends: guard, arse: { weapons: null } }
groups: { patrol: { guard: 2, captain: 1 } }
${sides('patrol', '{ ogre: 2, late: { creature: orc, count: { arse: 2, smart: 3 }, arrives: 3 } }')}`;

const changed = (...assignments) => load(FILE, withSetFlags(...assignments));

describe('any value has a path', () => {
  test.each([
    ['creatures.guard.arse.stats.strength=5', 'guard', 'arse', { hp: 30 }],
    ['creatures.guard.arse.spd=9', 'captain', 'arse', { spd: 9 }],
    ['creatures.captain.arse.stats.alpha=1', 'captain', 'arse', { hp: 6 }],
    ['creatures.captain.arse.stats.alpha=1', 'guard', 'arse', { hp: 18 }],
    ['Creatures.Ogre.ARSE.Defense=2', 'ogre', 'arse', { def: 2, hp: 18 }],
    ['creatures.ogre.arse={def: 2}', 'ogre', 'arse', { def: 2, hp: 18 }],
    ['creatures.ogre.smart.resilience=7', 'ogre', 'smart', { hp: 7, skill: 3 }],
    ['creatures.captain.smart.stats.armor=3', 'captain', 'smart', { armour: 3, skill: 2 }],
    ['creatures.ogre.smart=1,0,0,9,0', 'ogre', 'smart', { hp: 9, skill: 1 }],
    ['creatures.ogre.smart.stats=[1,0,0,9,0]', 'ogre', 'smart', { hp: 9, skill: 1 }],
  ])('%s applies to %s', (assignment, name, system, sheet) => {
    expect(memberOf(changed(assignment), name, system).sheet).toMatchObject(sheet);
  });

  test('setting a path to the value that it has changes nothing', () => {
    const scenario = load(FILE);
    const values = [...flatten(scenario.bestiary().parsed.tree, '', new Map())];
    expect(values.length).toBeGreaterThan(100);
    expect(changed(...values.map(([path, value]) => `${path}=${value}`)).matchups).toEqual(scenario.matchups);
  });

  test('a weapon is added, changed and removed', () => {
    expect(weaponsOf(changed('creatures.guard.arse.weapons.axe={damage: 3}'), 'captain')).toEqual([
      'sword',
      'axe',
      'fists',
    ]);
    const sword = (scenario) => memberOf(scenario, 'captain').sheet.weapons[0];
    expect(sword(changed('creatures.captain.arse.weapons.sword=9'))).toMatchObject({
      damage: { bonus: 9 },
      modifier: sword(changed()).modifier,
    });
    const unarmed = changed('creatures.captain.arse.weapons.sword=null');
    expect([weaponsOf(unarmed, 'captain'), weaponsOf(unarmed, 'guard')]).toEqual([['fists'], ['sword', 'fists']]);
  });

  test.each(['weapons.axe={damage: 3}', 'weapons={axe: 3}'])('what null removed does not come back with %s', (tail) => {
    expect(weaponsOf(changed('sides.party.members=monk', `creatures.monk.arse.${tail}`), 'monk')).toEqual([
      'axe',
      'fists',
    ]);
  });

  test('a step is addressed by name, and any other list item by position', () => {
    const adventure = `sides: { party: { members: orc } }
steps:
  - { name: door, check: { skill: melee, difficulty: easy, roll: feat }, on_failure: [{ damage: 1 }, { damage: 2 }] }
  - { name: lair, fight: { members: ogre } }
  - { name: camp, rest: {} }`;
    const selection = withSetFlags(
      'steps.door.on_failure.2.damage=5',
      'steps.lair.fight.members.ogre=4',
      'steps.camp=null',
    );
    const [door, lair, ...rest] = load(adventure, selection).matchups[0].encounter.steps;
    expect(door.consequences[1].map(({ damage }) => damage.bonus)).toEqual([1, 5]);
    expect(lair.task.foes.members[0].count).toBe(4);
    expect(rest).toEqual([]);
  });
});

test.each([
  ['sides.party.members.guard=5', '5 guard, 1 captain v 2 ogre, 2 late'],
  ['groups.patrol.guard=0', '0 guard, 1 captain v 2 ogre, 2 late'],
  ['sides.party.members.dragon=1', '2 guard, 1 captain, 1 dragon v 2 ogre, 2 late'],
  ['sides.party.members.guard=null', '1 captain v 2 ogre, 2 late'],
  ['sides.foes.members.late=5', '2 guard, 1 captain v 2 ogre, 5 late'],
  ['sides.foes.members.late.count.smart=5', '2 guard, 1 captain v 2 ogre, 2 late'],
  ['sides.foes.members={orc: 4}', '2 guard, 1 captain v 4 orc'],
  ['sides.foes={members: {orc: 4}}', '2 guard, 1 captain v 4 orc'],
  ['sides.foes.members=patrol', '2 guard, 1 captain v 2 guard, 1 captain'],
])('%s gives %s', (assignment, expected) => {
  const scenario = changed(assignment);
  expect(lineUps(scenario)).toBe(expected);
  expect(scenario.warnings).toEqual([]);
});

test.each([
  ['sides.foes.member.ogre=1', 'Did you mean "members"?'],
  ['sides.foes.members.dargon=1', 'Did you mean "dragon"?'],
  ['sides.foes.members.ogr=null', 'Did you mean "ogre"?'],
  ['creatures.gaurd.arse.def=1', 'Did you mean "guard"?'],
  ['creatures.guard.arse.skills.mele=null', 'Did you mean "melee"?'],
  ['creatures.guard.arse.weapons.axe.damage=1', 'has no "axe"'],
  ['creatures.guard.arse.def.x=1', 'nothing below it'],
  ['creatures.guard.arse.def=', 'give it a value'],
  ['include=other.yaml', 'cannot be overridden'],
])('%s is refused', (assignment, expected) => {
  const message = loadError(FILE, withSetFlags(assignment));
  expect(message).toContain(expected);
  expect(message.startsWith(`--set ${assignment}: `)).toBe(true);
});

test('a value is not cut short at a # sign', () => {
  expect(() => withSetFlags('name=Goblin #2')).toThrow('is a comment');
});

test('any path gives a scenario or an input error', () => {
  const paths = [...flatten(load(FILE).bestiary().parsed.tree, '', new Map()).keys()].map((path) => path.split('.'));
  const junk = fc.oneof(
    fc.constantFrom(...new Set(paths.flat()), '1', '0', '', 'constructor', 'expect', 'steps'),
    fc.string(),
  );
  const path = fc
    .tuple(fc.constantFrom(...paths), fc.nat(7), fc.array(junk, { maxLength: 2 }))
    .map(([known, kept, more]) => [...known.slice(0, kept), ...more].join('.'));
  const value = fc.constantFrom(
    '1',
    '0',
    'null',
    'orc',
    'patrol',
    '{}',
    '[]',
    '[1, 2]',
    '{a: 1}',
    '[{a: null}]',
    '{',
    '*a',
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(path, value), { minLength: 1, maxLength: 2 }), (pairs) => {
      try {
        changed(...pairs.map((pair) => pair.join('=')));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).not.toMatch(/undefined|NaN|\[object|Invalid input/);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

describe('ranges', () => {
  test.each([
    ['1..4', '1 2 3 4'],
    ['3..1', '3 2 1'],
    ['-1..1', '-1 0 1'],
    ['2..2', '2'],
    ['0..10:4', '0 4 8'],
    ['0.1..0.4', '0.1 0.2 0.3 0.4'],
    ['0%..30%', '0% 10% 20% 30%'],
    ['5%..8%', '5% 6% 7% 8%'],
    ['0..50%:25', '0% 25% 50%'],
    ['low, 1d6,low', 'low 1d6'],
    ['{orc: 1, ogre: 2},orc', '{orc: 1, ogre: 2} orc'],
  ])('%s', (raw, values) => expect(parseValues(raw).join(' ')).toBe(values));

  test.each(['', '1,,2', '1...5', '1..5:0', 'a..b', '1..1,000', '0.5..70%', '1..10001'])('%j is refused', (raw) => {
    expect(() => parseValues(raw)).toThrow(FieldError);
  });

  test('a sweep has at most 10,000 cells', () => {
    expect(parseAxes(['a=1..100', 'b=1..100'])).toHaveLength(2);
    expect(() => parseAxes(['a=1..100', 'b=0..100'])).toThrow('10,000 combinations');
  });

  test('any text gives distinct values or an input error', () => {
    const piece = fc.constantFrom(
      '..',
      '..',
      '.',
      ':',
      ',',
      '%',
      '-',
      '0',
      '1',
      '25',
      '1e9',
      '1e-9',
      'e',
      ' ',
      '{',
      ']',
    );
    fc.assert(
      fc.property(fc.oneof(fc.string(), fc.string({ unit: piece, maxLength: 6 })), (raw) => {
        try {
          const values = parseValues(raw);
          expect(new Set(values).size).toBe(values.length);
          expect(values.length).toBeGreaterThan(0);
          expect(values.join()).not.toMatch(/NaN|Infinity/);
        } catch (error) {
          if (!(error instanceof FieldError)) throw error;
        }
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});
