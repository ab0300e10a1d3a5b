import { describe, expect, test } from 'vitest';
import { scriptedSmart } from '../../../support/fights.js';
import { pick } from '../../../support/scripted.js';

const ORC = '1 0 1 1 0';
const FIRST = { tactics: { target: 'first' } };

describe('an attack', () => {
  test.each([
    ['hits with the roll as its damage', 0, 3, 3],
    ['loses the ARMOUR', 2, 3, 1],
    ['hits on exactly SKILL', 1, 4, 3],
    ['deals at least 1', 3, 2, 1],
    ['misses above SKILL', 0, 5, 0],
  ])('%s', (_, armour, roll, damage) => {
    const { turn, hp } = scriptedSmart({ hero: '4 0 0 1 0' }, { foe: `1 0 ${armour} 9 0` });
    turn(roll);
    expect(hp()).toEqual([1, 9 - damage]);
  });

  test('is rolled the same way by opponents, and ARMOUR never wears away', () => {
    const { turn, hp } = scriptedSmart({ hero: '0 0 2 9 0' }, { foe: '5 0 0 1 0' });
    for (const roll of [1, 5, 1, 5]) turn(roll);
    expect(hp()).toEqual([3, 1]);
  });

  test.each([
    [2, 'RESILIENCE 2 → 0, down.'],
    [3, 'RESILIENCE 2 → -1, dead.'],
  ])('of %i leaves its victim %s', (roll, expected) => {
    const { turn, lines } = scriptedSmart({ hero: '6 0 0 1 0' }, { foe: '1 0 0 2 0' });
    turn(roll);
    expect(lines.at(-1)).toContain(expected);
  });

  test('takes a bonus on SKILL, and says so', () => {
    const { turn, hp, lines } = scriptedSmart({ hero: { stats: '2 0 0 1 0', bonus: 1 } }, { foe: '0 0 0 9 0' });
    for (const roll of [3, 1, 4]) turn(roll);
    expect(hp()).toEqual([1, 6]);
    expect(lines).toContain('hero strikes at foe: SKILL 2 +1, rolls 3: a hit.');
  });

  test('can be reduced to nothing by damage reduction, which comes after ARMOUR', () => {
    const foe = { stats: '0 0 2 9 0', damage_reduction: 1 };
    const { turn, hp } = scriptedSmart({ hero: { stats: '6 0 0 1 0', attacks: 2 } }, { foe });
    turn(1, 5);
    expect(hp()).toEqual([1, 7]);
  });

  test('picks a new target for each attack, and stops when no foe is standing', () => {
    const hero = { stats: '6 0 0 1 0', attacks: 3, ...FIRST };
    const { turn, hp } = scriptedSmart({ hero }, { a: ORC, b: ORC });
    turn(2, 2);
    expect(hp()).toEqual([1, 0, 0]);
  });
});

describe('carry-over', () => {
  const hero = { stats: '6 0 0 1 0', ...FIRST };

  test('fells two orcs with a roll of 3, as in the book', () => {
    const { turn, hp } = scriptedSmart({ hero: '3 0 0 1 0' }, { a: ORC, b: ORC });
    turn(pick(1), 3);
    expect(hp()).toEqual([1, 0, 0]);
  });

  test.each([
    ['needs a point to be left', 2, [0, 1, 1]],
    ['pays ARMOUR afresh for each victim', 4, [0, 0, 1]],
    ['goes on down the line', 5, [0, 0, 0]],
  ])('%s', (_, roll, expectedHp) => {
    const { turn, hp } = scriptedSmart({ hero }, { a: ORC, b: ORC, c: ORC });
    turn(roll);
    expect(hp().slice(1)).toEqual(expectedHp);
  });

  test('deals all its damage to the last foe, and may kill', () => {
    const { turn, hp } = scriptedSmart({ hero }, { a: ORC, b: ORC });
    turn(5);
    expect(hp()).toEqual([1, 0, -1]);
  });

  test("goes to the target that the attacker's tactics choose", () => {
    const { turn, hp } = scriptedSmart({ hero: '6 0 0 1 0' }, { a: '0 0 0 9 0', b: '0 0 0 1 0', c: '0 0 0 5 0' });
    turn(4);
    expect(hp()).toEqual([1, 9, 0, 2]);
  });

  test('pays for damage reduction too', () => {
    const { turn, hp } = scriptedSmart({ hero }, { a: { stats: ORC, damage_reduction: 2 }, b: '0 0 0 5 0' });
    turn(6);
    expect(hp()).toEqual([1, 0, 3]);
  });

  test.each([
    ['pcs', [9, -1, 9, 9, 0, 6]],
    ['all', [9, 0, 6, 9, 0, 6]],
    ['none', [9, -1, 9, 9, -1, 9]],
  ])('under carry_over: %s', (carry_over, expectedHp) => {
    const side = (name) => ({ [name]: '6 0 0 9 0', [`${name}_weak`]: '0 0 0 1 0', [`${name}_next`]: '0 0 0 9 0' });
    const sides = {
      party: { tactics: { target: ['b_weak', 'b_next'] } },
      foes: { tactics: { target: ['a_weak', 'a_next'] } },
    };
    const { turn, hp } = scriptedSmart(side('a'), side('b'), { rules: { carry_over }, sides });
    for (const roll of [4, 6, 6, 4]) turn(roll);
    expect(hp()).toEqual(expectedHp);
  });

  test("depends on the side's pc setting", () => {
    const { turn, hp } = scriptedSmart({ hero }, { a: ORC, b: ORC }, { sides: { party: { pc: false } } });
    turn(3);
    expect(hp()).toEqual([1, -1, 1]);
  });
});
