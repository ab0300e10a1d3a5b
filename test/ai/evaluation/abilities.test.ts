import { describe, expect, test } from 'vitest';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { load, measure } from '../../support/scenarios.js';

const damageAbility = (damage, keys = {}) => ({ effects: [{ damage }], ...keys });

describe.each(BOTH_SYSTEMS)('under $system', ({ yaml, begin, hit, miss }) => {
  describe('a sensible player', () => {
    test('takes the action with the highest expected value', () => {
      const abilities = { big: damageAbility(5), wide: damageAbility(4, { targets: 'foes' }) };
      const hpAfterTurn = (foes) => {
        const { turns, hp } = begin({ a: { abilities } }, foes);
        turns([]);
        return hp().slice(1);
      };
      expect(hpAfterTurn({ b: 20 })).toEqual([15]);
      expect(hpAfterTurn({ b: 20, c: 20, d: 20 })).toEqual([16, 16, 16]);
    });

    test('sets off a chain of death blasts in a crowd', () => {
      const abilities = { burst: damageAbility(1, { when: 'down', targets: 'everyone' }) };
      const { turns, hp } = begin(
        { a: { hp: 900, abilities: { spark: damageAbility(1) } } },
        {
          fuse: { hp: 1, abilities: { burst: damageAbility(2, { when: 'down', targets: 'everyone' }) } },
          keg: { hp: 2, abilities },
          ogre: 50,
        },
        { members: { keg: { count: 60 } } },
      );
      turns([]);
      expect(
        hp()
          .slice(1)
          .filter((left) => left > 0),
      ).toEqual([]);
    });

    test('attacks when that scores higher than its ability', () => {
      const { turns, hp } = begin({ a: { abilities: { spark: damageAbility('1d2-1') } } }, { b: 20 });
      turns(hit);
      expect(hp()[1]).toBe(18);
    });

    test('does not blast more friends than foes', () => {
      const { turns, hp } = begin(
        { a: { abilities: { blast: damageAbility(5, { targets: 'everyone' }) } }, b: 20, c: 20 },
        { d: 20 },
      );
      turns(miss);
      expect(hp()).toEqual([20, 20, 20, 20]);
    });

    test.each([
      [10, { heal_below: '50%' }, [miss], 10],
      [9, { heal_below: '50%' }, [], 14],
      [15, { heal_below: '80%' }, [], 20],
    ])('with an ally at %i of 20 HP and %j, heals only below the threshold', (start_hp, tactics, rolls, left) => {
      const a = { tactics, abilities: { mend: { targets: { allies: 1 }, effects: [{ heal: 5 }] } } };
      const { turns, hp } = begin({ a, b: 20 }, { c: 20 }, { members: { b: { start_hp } } });
      turns(rolls);
      expect(hp()[1]).toBe(left);
    });

    test('gives a blessing to one who lacks it, and then fights', () => {
      const bless = { targets: { allies: 1 }, effects: [{ modify: { attacks: 1 } }] };
      const options = { members: { b: { start_hp: 10 } } };
      const { turns, hp } = begin({ a: { abilities: { bless } }, b: 20 }, { c: 20 }, options);
      turns([], [miss, miss], miss, [], [miss, miss], miss, [hit, hit]);
      expect(hp()[2]).toBe(16);
    });

    test('stuns a foe who is not yet stunned', () => {
      const daze = { abilities: { daze: { effects: [{ lose_turns: 2 }] } } };
      const { turns, fight } = begin({ a: daze, b: daze, c: 20 }, { d: 20, e: 20 });
      turns([], []);
      expect([...fight.state.lostTurns]).toEqual([0, 0, 0, 2, 2]);
    });

    test('does not stun for ever when nobody else will fight', () => {
      const gaze = { effects: [{ lose_turns: 1 }] };
      const brute = { abilities: { crush: damageAbility(6) } };
      const rates = measure(load(yaml({ a: { abilities: { gaze } } }, { brute })).matchups[0], 200);
      expect(rates['fight.timeout_rate']).toBe(0);
    });
  });

  describe('listed actions', () => {
    const abilities = { big: damageAbility(9), small: damageAbility(3), tiny: damageAbility(1) };

    /** Returns the damage dealt in the first turn, which shows which action was used. */
    function damageDealt(actions, rolls = [], foes = { b: 20 }, options = {}) {
      const { turns, hp } = begin({ a: { abilities, tactics: { actions } }, ally: 20 }, foes, options);
      turns(rolls);
      return 20 - hp()[2];
    }

    test('are tried in order, before a free choice', () => {
      expect(damageDealt(['tiny', 'big'])).toBe(1);
      expect(damageDealt(['attack', 'big'], hit)).toBe(2);
    });

    test('reserve the abilities that they name, so those are never chosen freely', () => {
      expect(damageDealt([{ use: 'big', if: { foes_at_least: 2 } }])).toBe(3);
    });

    const members = { a: { start_hp: 10 }, ally: { start_hp: 5 } };
    test.each([
      [{ foes_at_least: 2 }, { foes_at_least: 3 }],
      [{ foes_at_most: 2 }, { foes_at_most: 1 }],
      [{ hp_below: '51%' }, { hp_below: '50%' }],
      [{ hp_above: '49%' }, { hp_above: '50%' }],
      [{ ally_hp_below: '26%' }, { ally_hp_below: '25%' }],
      [
        { foes_at_least: 2, hp_below: '51%' },
        { foes_at_least: 2, hp_below: '50%' },
      ],
    ])('%j is met, and %j is not', (met, unmet) => {
      const damageWith = (condition) =>
        damageDealt([{ use: 'tiny', if: condition }], [], { b: 20, c: 20 }, { members });
      expect([damageWith(met), damageWith(unmet)]).toEqual([1, 9]);
    });

    test('allies_down_at_least counts the fallen', () => {
      const tactics = { actions: [{ use: 'big', if: { allies_down_at_least: 1 } }] };
      const { turns, hp } = begin({ ally: 2, a: { abilities: { big: damageAbility(9) }, tactics } }, { b: 20 });
      turns(miss, miss, hit, []);
      expect(hp()[2]).toBe(11);
    });

    test('are skipped when they would have no effect', () => {
      const abilities = { mend: { effects: [{ heal: 5 }] }, guard: { effects: [{ modify: { damage_reduction: 1 } }] } };
      const { turns, hp } = begin({ a: { abilities, tactics: { actions: ['mend', 'guard'] } } }, { b: 20 });
      turns([], miss, hit);
      expect(hp()).toEqual([20, 18]);
    });
  });
});
