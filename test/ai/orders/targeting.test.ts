import { describe, expect, test } from 'vitest';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { pick } from '../../support/scripted.js';

describe.each(BOTH_SYSTEMS)('under $system', ({ system, begin, hit, miss, lethal }) => {
  const fierce = system === 'arse' ? { weapons: { claws: { damage: 9 } } } : { attacks: 3 };
  const foes = { a: 10, b: 5, c: 15, d: { hp: 12, ...fierce } };

  /** Returns the name of the foe that the hero attacks. `picks` scripts the random tie-breaks. */
  function chosenTarget(target, lineUp, picks = [], options = {}) {
    const { fight, turn, hp } = begin({ hero: { tactics: { target } } }, lineUp, options);
    const before = hp();
    turn(...picks, hit);
    return fight.state.combatants[hp().findIndex((left, who) => left < before[who])].name;
  }

  test.each([
    ['weakest', 'b'],
    ['strongest', 'c'],
    ['first', 'a'],
    ['deadliest', 'd'],
    [['d', 'weakest'], 'd'],
    [['c', 'd'], 'c'],
  ])('%j targets %s', (target, name) => {
    expect(chosenTarget(target, foes)).toBe(name);
  });

  test.each([
    ['weakest', { a: 5, b: 9, c: 5 }, ['a', 'c']],
    ['strongest', { a: 5, b: 9, c: 9 }, ['b', 'c']],
    ['deadliest', { a: fierce, b: 9, c: fierce }, ['a', 'c']],
    ['random', { a: 5, b: 9, c: 7 }, ['a', 'b', 'c']],
  ])('%s gives each tied foe an equal chance', (target, lineUp, names) => {
    expect(names.map((_, index) => chosenTarget(target, lineUp, [pick(index)])).sort()).toEqual(names);
    expect(() => chosenTarget(target, lineUp, [pick(names.length)])).toThrow('asked to pick');
  });

  test('a name may be that of a member, or of its creature', () => {
    const members = { b: { creature: 'c' } };
    expect(chosenTarget(['b', 'first'], { a: 5, b: 9, c: 9 }, [], { members })).toBe('b');
    expect(chosenTarget(['c', 'first'], { a: 5, b: 9, c: 9 }, [], { members })).toBe('b');
  });

  test('the rule takes over once the named foes are down', () => {
    const { turns, hp } = begin({ hero: { tactics: { target: ['c', 'strongest'] } } }, { a: 5, b: 9, c: 2 });
    turns(hit, miss, miss, hit);
    expect(hp()).toEqual([20, 5, 7, 0]);
  });

  test("a creature's tactics override its side's, key by key", () => {
    const sides = { party: { tactics: { target: 'strongest', flee_below: '10%' } } };
    const { fight } = begin({ hero: { tactics: { target: 'first' } } }, { a: 5 }, { sides });
    expect(fight.state.combatants[0].tactics).toMatchObject({ target: 'first', fleeBelow: 0.1 });
  });

  test('finish_downed attacks fallen foes until they are dead', () => {
    const { turns, hp } = begin({ hero: { tactics: { finish_downed: true } } }, { a: 2, b: 20 });
    for (let attacks = 0; attacks < 2 + Math.ceil(lethal / 2); attacks++) turns(hit, miss);
    expect(hp()).toEqual([20, -lethal, 18]);
  });
});
