import { describe, expect, test } from 'vitest';
import { Appraisal } from '../../src/play/sensible/appraisal.js';
import { BOTH } from '../support/fights.js';
import { load, refusal } from '../support/scenarios.js';

const HURT = [{ damage: 1 }];

describe.each(BOTH)('under $system', ({ yaml, begin, hit }) => {
  const having = (power, options) => yaml({ a: { abilities: { power } } }, { b: 20 }, options);

  test.each([
    [{ effects: HURT, when: 'on_hit' }, 'Did you mean "hit"?'],
    [{ effects: HURT, save: {} }, 'Did you mean "resist"?'],
    [{ effects: HURT, targets: 2 }, '{ foes: 2 }'],
    [{ effects: HURT, recharge: '5-6' }, 'such as 5'],
    [{ effects: HURT, uses: '1/day' }, 'leave out the unit'],
    [{ effects: HURT, when: 'is_hit', if: { attacker: { hp_below: '50%' } } }, 'Did you mean "target"?'],
    [{ effects: HURT, when: 'hit', if: { chance: '50%' } }, 'beside "when"'],
    [{ effects: HURT, chance: '50%' }, 'goes with a trigger'],
    [{ effects: HURT, when: 'hit', chance: '16.7%' }, 'such as 17%'],
    [{ effects: ['prevent'], when: 'about_to_fall' }, '{ prevent: true }'],
    [{ effects: [{ modify: { to_hit: -1 }, stacks: true }] }, 'write "drain"'],
    [{ effects: [{ heal: 'damage' }] }, 'no damage for the healing'],
    [{ effects: [{ heal: 'damage', rounds: 2 }], when: 'hit' }, 'happens at once'],
  ])('%j is answered with a remedy', (power, message) => {
    expect(refusal(having(power))).toContain(message);
  });

  test('an always that asks about the target is warned that it cannot change attacks', () => {
    const warnings = (condition, modify) =>
      load(having({ when: 'always', if: condition, effects: [{ modify }] })).warnings.join();
    expect(warnings({ target: { hp_below: '50%' } }, { attacks: 1 })).toContain('cannot change attacks');
    expect(warnings({ target: { hp_below: '50%' } }, { to_hit: 1 })).toBe('');
    expect(warnings({ hp_below: '50%' }, { attacks: 1 })).toBe('');
  });

  test('to be swallowed is not taken for a help', () => {
    const states = { swallowed: { forbids: ['move', 'targeted', 'others'] } };
    expect(load(having({ when: 'hit', effects: [{ state: 'swallowed' }] }, { states })).warnings).toEqual([]);
  });

  test.each([
    [30, 17],
    [31, 18],
  ])('a chance of 30 in 100, on a roll of %i, leaves %i HP', (roll, left) => {
    const power = { when: 'hit', chance: '30%', uses: 1, effects: HURT };
    const { turns, hp, fight } = begin({ a: { abilities: { power } } }, { b: 20 });
    turns([hit, roll]);
    expect(hp()[1]).toBe(left);
    expect(fight.usesLeft(fight.abilities.all[0])).toBe(left - 17);
  });

  test('healing can go by the damage dealt', () => {
    const drink = { when: 'hit', effects: [{ heal: 'damage', to: 'self' }] };
    const wound = { when: 'fight_start', effects: [{ damage: 5 }] };
    const { turns, hp } = begin({ a: { abilities: { drink } } }, { b: { abilities: { wound } } });
    turns(hit);
    expect(hp()).toEqual([17, 18]);
  });

  test.each([
    ['down', 'down', 2, 17],
    [{ hp_below: '60%' }, { hp_below: '60%' }, 4, 17],
    [{ hp_below: '60%' }, { hp_below: '70%' }, 4, 16],
  ])('%j and %j that share a pool are rivals only at the same moment', (first, second, own, left) => {
    const burst = (when, damage) => ({ when, pool: 'spite', targets: 'foes', effects: [{ damage }] });
    const b = { hp: own, pools: { spite: 5 }, abilities: { weak: burst(first, 1), strong: burst(second, 3) } };
    const { turns, hp } = begin({ a: 20 }, { b, c: 20 }, { version: 2 });
    turns(hit);
    expect(hp()[0]).toBe(left);
  });

  test('what finishes off the wounded makes its owner far less of a threat than what fells anyone', () => {
    const rate = (effect, hp) => {
      const { fight } = begin({ a: { abilities: { power: { effects: [effect] } } } }, { b: hp });
      return new Appraisal(fight, []).power.ofAbility[0];
    };
    const finisher = { take_out: true, if: { target: { hp_below: '50%' } } };
    expect(rate(finisher, 20)).toBeGreaterThan(0);
    expect(rate(finisher, 20)).toBeLessThan(rate({ take_out: true }, 20) / 4);
    expect(rate(finisher, 1)).toBe(0);
  });
});
