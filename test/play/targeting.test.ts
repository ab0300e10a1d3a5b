import { describe, expect, test } from 'vitest';
import { BOTH } from '../support/fights.js';
import { pick } from '../support/scripted.js';

describe.each(BOTH)('under $system', ({ system, begin, hit, miss, lethal }) => {
  const fierce = system === 'arse' ? { weapons: { claws: { damage: 9 } } } : { attacks: 3 };
  const foes = { a: 10, b: 5, c: 15, d: { hp: 12, ...fierce } };

  /** Whom the hero strikes, given these picks among equals. */
  function choice(target, lineUp, picks = [], options = {}) {
    const { fight, turn, hp } = begin({ hero: { tactics: { target } } }, lineUp, options);
    const before = hp();
    turn(...picks, hit);
    return fight.combatants[hp().findIndex((left, who) => left < before[who])].name;
  }

  test.each([
    ['weakest', 'b'],
    ['strongest', 'c'],
    ['first', 'a'],
    ['deadliest', 'd'],
    [['d', 'weakest'], 'd'],
    [['c', 'd'], 'c'],
  ])('%j goes for %s', (target, name) => {
    expect(choice(target, foes)).toBe(name);
  });

  test.each([
    ['weakest', { a: 5, b: 9, c: 5 }, ['a', 'c']],
    ['strongest', { a: 5, b: 9, c: 9 }, ['b', 'c']],
    ['deadliest', { a: fierce, b: 9, c: fierce }, ['a', 'c']],
    ['random', { a: 5, b: 9, c: 7 }, ['a', 'b', 'c']],
  ])('%s gives each of equals one fall of the dice', (target, lineUp, names) => {
    expect(names.map((_, at) => choice(target, lineUp, [pick(at)])).sort()).toEqual(names);
    expect(() => choice(target, lineUp, [pick(names.length)])).toThrow('asked to pick');
  });

  test('a name may be that of a member, or of its creature', () => {
    const members = { b: { creature: 'c' } };
    expect(choice(['b', 'first'], { a: 5, b: 9, c: 9 }, [], { members })).toBe('b');
    expect(choice(['c', 'first'], { a: 5, b: 9, c: 9 }, [], { members })).toBe('b');
  });

  test('the rule takes over once the named are down', () => {
    const { turns, hp } = begin({ hero: { tactics: { target: ['c', 'strongest'] } } }, { a: 5, b: 9, c: 2 });
    turns(hit, miss, miss, hit);
    expect(hp()).toEqual([20, 5, 7, 0]);
  });

  test("a creature's tactics override its side's, key by key", () => {
    const sides = { party: { tactics: { target: 'strongest', flee_below: '10%' } } };
    const { fight } = begin({ hero: { tactics: { target: 'first' } } }, { a: 5 }, { sides });
    expect(fight.combatants[0].tactics).toMatchObject({ target: 'first', fleeBelow: 0.1 });
  });

  test('finish_downed strikes the fallen until they are dead', () => {
    const { turns, hp } = begin({ hero: { tactics: { finish_downed: true } } }, { a: 2, b: 20 });
    for (let blows = 0; blows < 2 + Math.ceil(lethal / 2); blows++) turns(hit, miss);
    expect(hp()).toEqual([20, -lethal, 18]);
  });
});
