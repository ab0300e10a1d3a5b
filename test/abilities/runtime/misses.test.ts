import { describe, expect, test } from 'vitest';
import { AbilityCounter } from '../../../src/engine/state/counters.js';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { hasState, on, withAbility } from '../../support/homebrew.js';

describe.each(BOTH_SYSTEMS)('under $system', ({ system, begin, hit, miss, check, fail }) => {
  test.each([
    [miss, 17],
    [hit, 18],
  ])('with a graze, the roll %i leaves %i HP', (roll, hpLeft) => {
    const { turns, hp } = begin({ a: withAbility(on('misses', { damage: 3 })) }, { b: 20 });
    turns(roll);
    expect(hp()[1]).toBe(hpLeft);
  });

  test("is_missed knows the attack's tags", () => {
    const spite = (by) => withAbility(on('is_missed', { damage: 3 }, { if: { by } }));
    const hpLeft = ['melee', 'ranged'].map((by) => {
      const { turns, hp } = begin({ a: 20 }, { b: spite(by) });
      turns(miss);
      return hp()[0];
    });
    expect(hpLeft).toEqual([17, 20]);
  });

  test.each([
    [{ modify: { to_hit: -9 } }, { targets: 'attacker' }, 1],
    [{ prevent: true }, {}, 0],
  ])('a blow that %j turns', (effect, keys, misses) => {
    const abilities = { spite: on('is_missed', { damage: 3 }), turn: on('about_to_be_hit', effect, keys) };
    const { turns, counted } = begin({ a: 20 }, { b: { abilities } });
    turns(hit);
    expect(counted(1, AbilityCounter.Uses)).toBe(misses);
  });

  test('a blow whose attacker a reaction fells is no miss', () => {
    const abilities = {
      spite: on('is_missed', { state: 'it' }, { targets: 'self' }),
      spikes: on('about_to_be_hit', { damage: 9 }),
    };
    const { turns, fight } = begin({ a: 5, c: 20 }, { b: { abilities } }, { states: { it: {} } });
    turns(hit);
    expect(hasState(fight, 2)).toBe(false);
  });

  test('two who strike back at a miss do not do so for ever', () => {
    const duellist = withAbility(on('is_missed', { attack: 1, sets_off_hit: true }));
    const { turns, counted } = begin({ a: duellist }, { b: duellist });
    turns([miss, miss]);
    expect([0, 1].map((who) => counted(who, AbilityCounter.Uses))).toEqual([0, 1]);
  });

  test('a sensible player prefers a weapon that also grazes', () => {
    const weapon = system === 'arse' ? { damage: 2, natural: true } : 0;
    const a = withAbility(on('misses', { damage: 2 }, { weapon: 'acid' }), { weapons: { claw: weapon, acid: weapon } });
    const { turns, hp } = begin({ a }, { b: 20 });
    turns(miss);
    expect(hp()[1]).toBe(18);
  });

  test('a reward for resisting is no reason to use a charm again', () => {
    const effects = [{ state: 'it' }, { state: 'proof', if: { resisted: true } }];
    const a = { abilities: { charm: { resist: check, effects } }, tactics: { actions: ['charm'] } };
    const { fight, turns, counted } = begin(
      { a },
      { b: 20 },
      { states: { it: { forbids: ['attack_source'] }, proof: { defences: { it: 'none' } } } },
    );
    turns(fail, [], miss);
    expect([hasState(fight, 1), counted(0, AbilityCounter.Uses)]).toEqual([true, 1]);
  });
});
