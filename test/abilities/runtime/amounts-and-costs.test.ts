/** Covers the words that count something: drains that run out, shared HP, several pools, victims and the source's turns. */

import { describe, expect, test } from 'vitest';
import { Status } from '../../../src/engine/state/combatant.js';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';
import { load, loadError } from '../../support/scenarios.js';

describe.each(BOTH_SYSTEMS)('under $system', ({ system, yaml, begin, hit, miss }) => {
  const stat = system === 'arse' ? 'alpha' : 'skill';
  const statOf = ({ state }, who) => state.statColumns[state.stats.findIndex(({ name }) => name === stat)][who];
  const refusal = (c, options) => loadError(yaml({ a: 20 }, { c }, options));

  test('a drain takes no more of a stat than there is', () => {
    const { fight } = begin({ a: 20 }, { c: withAbility(atFightStart({ drain: { [stat]: 9 } })) });
    expect(statOf(fight, 0) - statOf(fight, 1)).toBe(-3);
  });

  test.each([
    [2, Status.Standing],
    [3, Status.Dead],
  ])('a fatal drain of %i of 3 gives status %i', (loss, status) => {
    const { fight } = begin({ a: 20 }, { c: withAbility(atFightStart({ drain: { [stat]: loss }, fatal: true })) });
    expect(fight.state.status[0]).toBe(status);
  });

  test('a fatal drain of a number that cannot run out is refused', () => {
    expect(refusal(withAbility(atFightStart({ drain: { to_hit: 1 }, fatal: true })))).toContain(
      'nothing that this drains can run out',
    );
  });

  test.each([
    ['fight_start', 'allies', [true, true]],
    ['fight_start', 'other_allies', [false, true]],
    ['always', 'other_allies', [false, true]],
  ])('on %s, targets: %s reaches the user and its friend: %j', (when, targets, expected) => {
    const a = withAbility(on(when, { state: 'it' }, { targets }));
    const { fight } = begin({ a, b: 20 }, { c: 20 }, { states: { it: { modify: { to_hit: 1 } } } });
    expect([0, 1, 2].map((who) => hasState(fight, who))).toEqual([...expected, false]);
  });

  test('a weapon with damage: 0 only sets off what its hit does, whatever bonus its user has', () => {
    const weapons = { claws: null, fists: null, net: { damage: 0, ...(system === 'arse' && { to_hit: 2 }) } };
    const rage = on('always', { modify: { [system === 'arse' ? 'damage' : 'to_hit']: 1 } });
    const a = { weapons, abilities: { rage, snare: on('hit', { state: 'it' }) } };
    const { fight, turns, hp } = begin({ a }, { c: 20 }, { states: { it: { forbids: ['turns'] } } });
    turns(hit);
    expect([hp()[1], hasState(fight, 1)]).toEqual([20, true]);
  });

  test('damage: damage passes on what set it off', () => {
    const c = withAbility(on('is_hurt', { damage: 'damage' }, { targets: 'attacker' }));
    const { turns, hp } = begin({ a: 20 }, { c });
    turns(hit);
    expect(hp()).toEqual([18, 18]);
  });

  test.each([
    [30, [9, 9]],
    [5, [9, 5]],
  ])('one who splits shares its HP with a half of at most %i', (halfHp, expected) => {
    const c = withAbility(on('is_hit', { summon: { creature: 'half', reserve: 1, shares_hp: true } }), { hp: 21 });
    const { fight, turns, hp } = begin({ a: 20 }, { c }, { creatures: { half: halfHp } });
    turns(hit);
    expect([hp().slice(1), [1, 2].map((who) => fight.state.maxHp(who))]).toEqual([expected, expected]);
  });

  test('an ability with two pools needs both, and pays both', () => {
    const zap = on('turn_start', { damage: 1 }, { pool: ['round', 'day'], cost: [1, 2] });
    const jab = on('turn_end', { damage: 5 }, { pool: 'round' });
    const a = { pools: { round: { uses: 1, each_round: true }, day: 3 }, abilities: { zap, jab } };
    const { turns, hp } = begin({ a }, { c: 20 });
    turns(miss);
    expect(hp()[1]).toBe(19);
    turns(miss, miss);
    expect(hp()[1]).toBe(14);
    expect(refusal({ ...a, abilities: { zap: { ...zap, cost: [1, 1, 1] } } })).toContain(
      'a list with one for each pool',
    );
  });

  test.each([[['round', 'day']], [['day', 'round']], ['day, round']])(
    'triggers that share any of %j take turns',
    (pool) => {
      const abilities = {
        zap: on('turn_start', { damage: 5 }, { pool }),
        jab: on('turn_start', { damage: 1 }, { pool: 'round' }),
      };
      const { turns, hp } = begin(
        { a: { pools: { round: { uses: 2, each_round: true }, day: 1 }, abilities } },
        { c: 20 },
      );
      turns(miss);
      expect(hp()[1]).toBe(15);
    },
  );

  test.each([
    [{ rounds: 5 }, { until: 'source_turn_starts' }],
    [{ until: 'source_turn_ends' }, { rounds: 5 }],
  ])('of doses with %j and then %j, the longer holds', (first, second) => {
    const c = {
      abilities: { first: atFightStart({ state: 'it', ...first }), second: atFightStart({ state: 'it', ...second }) },
    };
    const { fight, turns } = begin({ a: 20 }, { c }, { states: { it: { modify: { checks: -1 } } } });
    turns(miss, miss, miss, miss);
    expect(hasState(fight, 0)).toBe(true);
  });

  test('victims_at_least counts those on whom it has put a state', () => {
    const keys = { repeat: 3, if: { not: { causes: 'it', victims_at_least: 2 } } };
    const c = withAbility(atFightStart({ state: 'it' }, keys));
    const { fight } = begin({ a: 20, b: 20, d: 20 }, { c }, { states: { it: { modify: { to_hit: -1 } } } });
    expect([0, 1, 2].filter((who) => hasState(fight, who)).length).toBe(2);
  });

  test.each([
    ['source_turn_starts', [true, true, false, false]],
    ['source_turn_ends', [true, true, true, false]],
  ])('until: %s counts from the turn after the one that gave it', (until, expected) => {
    const probe = on('turn_start', { damage: 1 }, { targets: 'foes', if: { target: { state: 'it' } } });
    const a = { abilities: { mark: on('hit', { state: 'it', until }, { targets: 'victim' }), probe } };
    const { fight, turns, hp } = begin({ a }, { c: 20 }, { states: { it: {} } });
    const after = (roll) => {
      turns(roll);
      return hasState(fight, 1);
    };
    const [first, second, last] = [after(hit), after(miss), after(miss)];
    expect([first, second, hp()[1] === 17, last]).toEqual(expected);
  });

  test('a second hit renews a state that would end with this turn', () => {
    const a = withAbility(on('hit', { state: 'it', until: 'source_turn_ends' }, { targets: 'victim' }));
    const { fight, turns } = begin({ a }, { c: 20 }, { states: { it: {} } });
    turns(hit, miss, hit);
    expect(hasState(fight, 1)).toBe(true);
  });

  test('a state whose ending waits for a later effect is given', () => {
    const states = { it: { until: { if: { not: { causes: 'other' } } } }, other: { modify: { to_hit: -1 } } };
    const c = withAbility(atFightStart([{ state: 'it', to: 'self' }, { state: 'other' }]));
    expect(hasState(begin({ a: 20 }, { c }, { states }).fight, 1)).toBe(true);
  });

  test('a burn in its own turn stops what happens at the end of that turn only', () => {
    const a = withAbility(on('turn_end', { heal: 1 }, { if: { not: { hurt_by: 'fire' } } }));
    const c = withAbility(on('is_hit', { damage: 4 }, { tags: ['fire'] }));
    const { turns, hp } = begin({ a }, { c });
    turns(hit);
    expect(hp()[0]).toBe(16);
    turns(miss, miss);
    expect(hp()[0]).toBe(17);
  });

  test("a burn from a turn_start trigger stops what happens at the next turn's start only", () => {
    const knit = on('turn_start', { heal: 1 }, { if: { not: { hurt_by: 'fire' } } });
    const burn = on('turn_start', { damage: 4 }, { targets: 'self', tags: ['fire'], uses: 1 });
    const { turns, hp } = begin({ a: { abilities: { knit, burn } } }, { c: 20 });
    turns(miss, miss, miss, miss);
    expect(hp()[0]).toBe(16);
    turns(miss);
    expect(hp()[0]).toBe(17);
  });

  describe('a named weapon', () => {
    const weapon = system === 'arse' ? { damage: 2, natural: true, to_hit: 2 } : {};

    test('fells whoever falls to what its hit sets off', () => {
      const abilities = {
        venom: on('hit', { damage: 9 }, { weapon: 'claws' }),
        feast: on('fells', { state: 'it' }, { weapon: 'claws', ...SELF }),
      };
      const { fight, turns } = begin(
        { a: { weapons: { claws: weapon }, abilities } },
        { c: 11, d: 20 },
        { states: { it: {} } },
      );
      turns(hit);
      expect(hasState(fight, 0)).toBe(true);
    });

    test.each([[['tail', 'claws']], ['tail, claws']])('may be one of a list: %j', (list) => {
      const venom = on('hit', { damage: 5 }, { weapon: list });
      const three = { claws: weapon, horn: weapon, tail: weapon };
      const a = { weapons: three, abilities: { venom }, routine: ['claws', 'horn', 'tail'] };
      const { turns, hp } = begin({ a }, { c: 40 });
      turns([hit, hit, hit]);
      expect(hp()[1]).toBe(40 - 3 * 2 - 2 * 5);
    });

    const weapons = { claws: weapon, silk: { ...weapon, only_by_ability: true } };

    test('that is only_by_ability is used as often as its ability, for what its hit sets off', () => {
      const abilities = {
        spin: { uses: 1, effects: [{ attack: 1, with: 'silk' }] },
        stick: on('hit', { damage: 5 }, { weapon: 'silk' }),
      };
      const { turns, hp } = begin({ a: { weapons, abilities } }, { c: 20 });
      turns(hit, miss, hit);
      expect(hp()[1]).toBe(20 - 7 - 2);
    });

    test('that is only_by_ability needs an ability, and has no place in a routine', () => {
      expect(load(yaml({ a: 20 }, { c: { weapons } })).warnings.join()).toContain('none names it');
      expect(refusal({ weapons, routine: ['claws', 'silk'] })).toContain('take it out of the routine');
      expect(refusal({ weapons, tactics: { actions: ['silk'] } })).toContain('"silk"');
    });
  });

  test('one who is carried can strike its carrier in the air', () => {
    const states = { it: { forbids: ['move', 'targeted', 'others'] }, flying: { forbids: ['melee'] } };
    const c = withAbility(atFightStart([{ state: 'it' }, { state: 'flying', to: 'self' }]));
    const { turns, hp } = begin({ a: 20 }, { c }, { states });
    turns(hit);
    expect(hp()[1]).toBe(18);
  });
});
