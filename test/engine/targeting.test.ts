import { describe, expect, test } from 'vitest';
import { SeededDice } from '../../src/dice/seeded.js';
import { heal, hurt } from '../../src/engine/harm.js';
import { chooseTarget } from '../../src/engine/targeting.js';
import { BOTH, scriptedSmart } from '../support/fights.js';
import { pick } from '../support/scripted.js';

describe.each(BOTH)('under $system', ({ system, begin, hit, miss, lethal }) => {
  const fierce = system === 'arse' ? { weapons: { claws: { damage: 9 } } } : { attacks: 3 };
  const foes = { a: 10, b: 5, c: 15, d: { hp: 12, ...fierce } };

  /** Whom the hero chooses, given these picks among equals. */
  function choice(target, lineUp, picks = [], options = {}) {
    const { fight, dice } = begin({ hero: { tactics: { target } } }, lineUp, options);
    return fight.combatants[dice.during(picks, () => chooseTarget(fight, 0))].name;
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

test('the index of the weakest agrees with a plain search, whatever happens', () => {
  const { fight } = scriptedSmart({ hero: '1 0 0 1 0' }, { foe: '1 0 0 6 0' }, { members: { foe: 8 } });
  const dice = new SeededDice(1);
  for (let run = 1; run <= 100; run++) {
    dice.startFight(run);
    fight.reset();
    for (let step = 0; step < 30; step++) {
      const who = 1 + dice.pick(8);
      if (dice.pick(5) === 0) heal(fight, who, 2);
      else if (fight.isOnField(who)) hurt(fight, 0, who, dice.pick(4));
      const standing = [1, 2, 3, 4, 5, 6, 7, 8].filter((foe) => fight.isStanding(foe));
      const fewest = Math.min(...standing.map((foe) => fight.hp[foe]));
      const picks = standing.map((_, at) => fight.weakest[1].any({ pick: (options) => at % options }));
      expect([...new Set(picks)].sort()).toEqual(standing.filter((foe) => fight.hp[foe] === fewest));
    }
  }
});
