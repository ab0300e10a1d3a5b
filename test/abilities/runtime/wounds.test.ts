/** Covers the words that follow a loss of HP, and states that end on a condition. */

import { describe, expect, test } from 'vitest';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';
import { load, loadError } from '../../support/scenarios.js';

describe.each(BOTH_SYSTEMS)('under $system', ({ yaml, begin, hit, miss, check, pass }) => {
  const thorns = (keys = {}) => on('is_hurt', { damage: 1 }, keys);

  describe('is_hurt', () => {
    test.each([
      ['a hit', 20, [hit], 19],
      ['a hit and its rider', withAbility(on('hit', { damage: 1 })), [hit], 18],
      ['an ability', withAbility({ effects: [{ damage: 9 }] }), [], 19],
      ['a miss', 20, [miss], 20],
      ['a blow that fells', withAbility({ effects: [{ damage: 20 }] }), [], 20],
    ])('answers each loss of HP that its owner survives: %s', (_, a, rolls, hpLeft) => {
      const { turns, hp } = begin({ a }, { b: withAbility(thorns()), c: { hp: 90, damage_reduction: 20 } });
      turns(rolls);
      expect(hp()[0]).toBe(hpLeft);
    });

    test('is not set off by a hit that does no damage', () => {
      const { turns, hp } = begin(
        { a: { tactics: { play: 'careless' } } },
        { b: withAbility(thorns(), { defences: { melee: 9 } }) },
      );
      turns(hit);
      expect(hp()).toEqual([20, 20]);
    });

    test('is not set off by another, so two cannot answer each other for ever', () => {
      const { turns, hp } = begin({ a: withAbility(thorns()) }, { b: withAbility(thorns()) });
      turns(hit);
      expect(hp()).toEqual([19, 18]);
    });

    test('knows the tags of each wound', () => {
      const a = withAbility(on('hit', { damage: 1, tags: ['fire'] }));
      const { turns, hp } = begin({ a }, { b: withAbility(thorns({ if: { by: 'fire' } })) });
      turns(hit);
      expect(hp()).toEqual([19, 17]);
    });
  });

  test.each([
    [{ each_turn: true }, [19, 19]],
    [{ each_round: true }, [19, 20]],
  ])('a pool with %j leaves two attackers at %j HP', (refill, expected) => {
    const twice = withAbility(on('always', { modify: { attacks: 1 } }));
    const c = withAbility(thorns({ pool: 'spite' }), { pools: { spite: { uses: 1, ...refill } } });
    const { turns, hp } = begin({ a: twice, b: twice }, { c });
    turns([hit, hit], [hit, hit]);
    expect(hp().slice(0, 2)).toEqual(expected);
  });

  test.each([
    ['damage', 15],
    ['extra_damage', 13],
  ])('after a hit of 2 and a further 3, %s takes 10 HP to %i', (word, healed) => {
    const a = withAbility(on('hit', [{ damage: 3 }, { drain: { hp: word } }, { heal: word, to: 'self' }]));
    const { fight, turns, hp } = begin({ a }, { b: 20 }, { members: { a: { start_hp: 10 } } });
    turns(hit);
    expect([hp()[0], fight.state.maxHp(1)]).toEqual([healed, 30 - healed]);
  });

  test.each([
    [5, 1],
    [6, 0],
  ])(
    'a check that is harder for each 6 damage, rolled at its limit after %i damage, leaves %i HP',
    (damage, hpLeft) => {
      const resist = { ...check, harder_per_damage: 6 };
      const b = withAbility(on('about_to_fall', { prevent: true, if: { resisted: true } }, { ...SELF, resist }), {
        hp: damage,
      });
      const { turns, hp } = begin({ a: withAbility({ effects: [{ damage }] }) }, { b });
      turns(pass);
      expect(hp()[1]).toBe(hpLeft);
    },
  );

  describe('until', () => {
    const singer = (keys = {}) => ({ abilities: { song: atFightStart({ state: 'it' }), ...keys } });
    const endingOn = (until) => ({ states: { it: { forbids: ['healing'], until }, stunned: { forbids: ['turns'] } } });

    test('a wound ends a state only if it meets the condition, whose target is whoever dealt it', () => {
      const { fight, turns } = begin(
        { a: singer(), b: 20 },
        { c: 20 },
        endingOn({ hurt: { if: { not: { suffers: 'it' } } } }),
      );
      turns(hit);
      expect(hasState(fight, 2)).toBe(true);
      turns(hit);
      expect(hasState(fight, 2)).toBe(false);
    });

    test('a state ends as soon as its condition holds, whose target is the source', () => {
      const b = withAbility(on('hit', { state: 'stunned' }));
      const { fight, turns } = begin({ a: singer() }, { b }, endingOn({ if: { target: { state: 'stunned' } } }));
      turns(miss);
      expect(hasState(fight, 1)).toBe(true);
      turns(hit);
      expect(hasState(fight, 1)).toBe(false);
    });

    test('a condition on the round or on recent damage is followed, though nothing else asks about them', () => {
      for (const condition of [{ round_at_least: 2 }, { hurt_by: 'melee' }]) {
        const { fight, turns } = begin({ a: singer() }, { b: 20 }, endingOn({ if: condition }));
        turns(miss, miss);
        expect(hasState(fight, 1)).toBe(true);
        turns(hit);
        expect(hasState(fight, 1)).toBe(false);
      }
    });

    test('no use is spent on a state that would end at once', () => {
      const a = withAbility(on('hit', { state: 'it' }, { uses: 1 }));
      const { fight, turns } = begin({ a }, { b: 20 }, endingOn({ if: { hp_above: '10%' } }));
      turns(hit);
      expect(fight.abilities.uses.usesLeft(fight.abilities.all[0])).toBe(1);
    });
  });

  test.each([
    [
      { effects: [{ damage: 1 }], resist: { ...check, harder_per_damage: 2 } },
      { when: 'is_hurt' },
      'no damage to go by',
    ],
    [
      on('hit', { heal: 'extra_damage', to: 'self' }),
      { effects: [{ damage: 1 }, { heal: 'extra_damage', to: 'self' }] },
      'put a "damage" before it',
    ],
  ])('%j is refused, and the remedy is accepted', (power, remedy, message) => {
    const text = (keys) => yaml({ a: withAbility({ ...power, ...keys }) }, { b: 20 });
    expect(loadError(text({}))).toContain(message);
    expect(load(text(remedy)).warnings).toEqual([]);
  });

  test('a pool refills in one way only', () => {
    const a = withAbility(thorns({ pool: 'spite' }), {
      pools: { spite: { uses: 1, each_turn: true, each_round: true } },
    });
    expect(loadError(yaml({ a }, { b: 20 }))).toContain('each_round or each_turn, not both');
  });
});
