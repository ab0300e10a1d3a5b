/**
 * Covers abilities ported from other games: hints for wording that is borrowed from them, and the features that they
 * need.
 */

import { describe, expect, test } from 'vitest';
import { CacheControl } from '../../src/ai/caches/cache-control.js';
import { ActionEvaluator } from '../../src/ai/evaluation/action-evaluator.js';
import { BOTH_SYSTEMS } from '../support/fights.js';
import { load, loadError } from '../support/scenarios.js';

const DAMAGE_EFFECTS = [{ damage: 1 }];

describe.each(BOTH_SYSTEMS)('under $system', ({ yaml, begin, hit }) => {
  const yamlWith = (power, options) => yaml({ a: { abilities: { power } } }, { b: 20 }, options);

  test.each([
    [{ effects: DAMAGE_EFFECTS, when: 'on_hit' }, 'Did you mean "hit"?'],
    [{ effects: DAMAGE_EFFECTS, save: {} }, 'Did you mean "resist"?'],
    [{ effects: DAMAGE_EFFECTS, targets: 2 }, '{ foes: 2 }'],
    [{ effects: DAMAGE_EFFECTS, recharge: '5-6' }, 'such as 5'],
    [{ effects: DAMAGE_EFFECTS, uses: '1/day' }, 'leave out the unit'],
    [{ effects: DAMAGE_EFFECTS, when: 'is_hit', if: { attacker: { hp_below: '50%' } } }, 'Did you mean "target"?'],
    [{ effects: DAMAGE_EFFECTS, when: 'hit', if: { chance: '50%' } }, 'beside "when"'],
    [{ effects: DAMAGE_EFFECTS, chance: '50%' }, 'goes with a trigger'],
    [{ effects: DAMAGE_EFFECTS, when: 'hit', chance: '16.7%' }, 'such as 17%'],
    [{ effects: ['prevent'], when: 'about_to_fall' }, '{ prevent: true }'],
    [{ effects: [{ modify: { to_hit: -1 }, stacks: true }] }, 'write "drain"'],
    [{ effects: [{ heal: 'damage' }] }, 'no damage for the healing'],
    [{ effects: [{ heal: 'damage', rounds: 2 }], when: 'hit' }, 'happens at once'],
  ])('%j is refused with a hint', (power, message) => {
    expect(loadError(yamlWith(power))).toContain(message);
  });

  test('an always that depends on the target gets a warning that it cannot change attacks', () => {
    const warnings = (condition, modify) =>
      load(yamlWith({ when: 'always', if: condition, effects: [{ modify }] })).warnings.join();
    expect(warnings({ target: { hp_below: '50%' } }, { attacks: 1 })).toContain('cannot change attacks');
    expect(warnings({ target: { hp_below: '50%' } }, { to_hit: 1 })).toBe('');
    expect(warnings({ hp_below: '50%' }, { attacks: 1 })).toBe('');
  });

  test('the effects of an always that do not depend on the target are in force all the time', () => {
    const conditional = { modify: { damage_reduction: 1 }, if: { target: { hp_below: '50%' } } };
    const power = { when: 'always', effects: [conditional, { state: 'warded' }] };
    const options = { states: { warded: { defences: { weapon: 'half' }, forbids: ['attack'] } } };
    expect(load(yamlWith(power, options)).warnings).toEqual([]);
    const { turns, hp } = begin({ a: { abilities: { power } } }, { b: 20 }, options);
    turns([], hit);
    expect(hp()).toEqual([19, 20]);
  });

  test('being swallowed is not mistaken for a helpful state', () => {
    const states = { swallowed: { forbids: ['move', 'targeted', 'others'] } };
    expect(load(yamlWith({ when: 'hit', effects: [{ state: 'swallowed' }] }, { states })).warnings).toEqual([]);
  });

  test.each([
    [30, 17],
    [31, 18],
  ])('a chance of 30 in 100, on a roll of %i, leaves %i HP', (roll, hpLeft) => {
    const power = { when: 'hit', chance: '30%', uses: 1, effects: DAMAGE_EFFECTS };
    const { turns, hp, fight } = begin({ a: { abilities: { power } } }, { b: 20 });
    turns([hit, roll]);
    expect(hp()[1]).toBe(hpLeft);
    expect(fight.abilities.uses.usesLeft(fight.abilities.all[0])).toBe(hpLeft - 17);
  });

  test('healing can equal the damage dealt', () => {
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
  ])('%j and %j that share a pool compete only if they fire on the same event', (first, second, startHp, hpLeft) => {
    const burst = (when, damage) => ({ when, pool: 'spite', targets: 'foes', effects: [{ damage }] });
    const b = { hp: startHp, pools: { spite: 5 }, abilities: { weak: burst(first, 1), strong: burst(second, 3) } };
    const { turns, hp } = begin({ a: 20 }, { b, c: 20 }, { version: 2 });
    turns(hit);
    expect(hp()[0]).toBe(hpLeft);
  });

  test('an ability that only finishes off the wounded is rated far less of a threat than one that fells anyone', () => {
    const threatOf = (effect, hp) => {
      const { fight } = begin({ a: { abilities: { power: { effects: [effect] } } } }, { b: hp });
      return new ActionEvaluator(fight, [], new CacheControl(true)).model.abilityRates[0];
    };
    const finisher = { take_out: true, if: { target: { hp_below: '50%' } } };
    expect(threatOf(finisher, 20)).toBeGreaterThan(0);
    expect(threatOf(finisher, 20)).toBeLessThan(threatOf({ take_out: true }, 20) / 4);
    expect(threatOf(finisher, 1)).toBe(0);
  });
});
