/** Covers ending a state by attacking: what holds its bearer, or the bearer itself. */

import { describe, expect, test } from 'vitest';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, withAbility } from '../../support/homebrew.js';
import { ARCHER, BOW, GUARD, startFight } from '../../systems/arse/arena.js';

describe.each(BOTH_SYSTEMS)('under $system', ({ system, begin, hit, miss, check, pass, fail }) => {
  const c = withAbility(atFightStart({ state: 'it' }), { hp: 90 });

  describe('until: cut', () => {
    const web = (cut) => ({ states: { it: { forbids: ['turns'], until: { cut } } } });

    test('lets a friend destroy the bonds over several turns, without hurting anyone', () => {
      const { fight, turns, hp, lines } = begin({ a: 90, b: 90 }, { c }, web({ hp: 3 }));
      turns([], hit, miss, [], miss, miss);
      expect(hasState(fight, 0)).toBe(true);
      expect(lines).toContain('  The bonds take 2, and have 1 left.');
      turns([], hit);
      expect([hasState(fight, 0), hp()]).toEqual([false, [90, 90, 90]]);
    });

    test('is made whole again by a new dose from the same source', () => {
      const spinner = withAbility(on('turn_start', { state: 'it' }, { targets: { foes: 1 } }), { hp: 90 });
      const { turns, lines } = begin(
        { a: { hp: 90, tactics: { actions: ['escape'] } } },
        { c: spinner },
        { states: { it: { damage: 5, until: { cut: { hp: 3 } } } } },
      );
      turns(miss, miss, hit, miss, hit);
      expect(lines.filter((line) => line.includes('and have 1 left'))).toHaveLength(2);
    });

    test('takes every attack of a routine', () => {
      const b = {
        hp: 90,
        weapons: { claws: system === 'arse' ? { damage: 2, natural: true, to_hit: 2 } : {} },
        routine: ['claws', 'claws'],
      };
      const { fight, turns } = begin({ a: 90, b }, { c }, web({ hp: 4 }));
      turns([], [hit, hit]);
      expect(hasState(fight, 0)).toBe(false);
    });

    test('counts the defences of the bonds', () => {
      const { fight, turns } = begin({ a: 90, b: 90 }, { c }, web({ hp: 4, defences: { melee: 'double' } }));
      turns([], hit);
      expect(hasState(fight, 0)).toBe(false);
    });

    test('is not tried with a weapon that cannot harm the bonds', () => {
      const { turns, hp } = begin({ a: 90, b: 90 }, { c }, web({ hp: 1, defences: { weapon: 'none' } }));
      turns([], hit);
      expect(hp()[2]).toBe(88);
    });

    test('lets the bearer cut itself free', () => {
      const states = { it: { damage: 5, until: { cut: { hp: 2 } } } };
      const { fight, turns } = begin({ a: 90 }, { c }, { states });
      turns(hit);
      expect(hasState(fight, 0)).toBe(false);
    });
  });

  test.each([
    [{ until: 'escapes' }, [false, false]],
    [{ until: 'escapes', one_at_a_time: true }, [true, false]],
  ])('with %j from two sources, the state holds after one escape and after two: %j', (keys, expected) => {
    const a = { hp: 90, tactics: { actions: ['escape'] } };
    const { fight, turns } = begin({ a }, { c, d: c }, { states: { it: keys } });
    turns([]);
    const afterOne = hasState(fight, 0);
    turns(miss, miss, afterOne ? [] : miss);
    expect([afterOne, hasState(fight, 0)]).toEqual(expected);
  });

  test.each([
    [{ until: { passes: check } }, [miss, pass], 0],
    [{ until: { passes: check }, one_at_a_time: true }, [miss, pass, fail], 1],
    [{ until: { passes: check }, one_at_a_time: true }, [miss, fail, pass], 1],
    [{ until: { passes: check }, one_at_a_time: true }, [miss, pass, pass], 0],
  ])('with %j from two sources, the rolls %j leave %i of them', (keys, rolls, expected) => {
    const { fight, turns } = begin({ a: 90 }, { c, d: c }, { states: { it: keys } });
    turns(rolls);
    const { activeEffects } = fight.abilities;
    expect([1, 2].filter((source) => activeEffects.hasStateFrom(source, 0, 'it'))).toHaveLength(expected);
  });

  test('with one_at_a_time, a wound gives a check against each source', () => {
    const states = { it: { until: { hurt: check }, one_at_a_time: true } };
    const { fight, turns } = begin({ a: 90 }, { c, d: c }, { states });
    turns(miss, [hit, pass, fail]);
    const { activeEffects } = fight.abilities;
    expect([1, 2].map((source) => activeEffects.hasStateFrom(source, 0, 'it'))).toEqual([false, true]);
  });

  describe('an ally who has been turned', () => {
    const turned = (keys = {}, party = {}) => ({
      states: { it: { must: 'attack_allies', ...keys } },
      sides: { party },
    });

    test('is hit by a friend if that may free it', () => {
      const { fight, turns, hp } = begin({ a: 90, b: 90 }, { c }, turned({ until: { hurt: check } }));
      turns(miss, [hit, pass]);
      expect([hasState(fight, 0), hp()]).toEqual([false, [88, 90, 90]]);
    });

    test('is hit by careless friends if the only foe flies', () => {
      const options = turned({}, { tactics: { play: 'careless' } });
      const flier = withAbility(atFightStart([{ state: 'it' }, { state: 'flying', to: 'self' }]), {
        tactics: { target: 'first' },
      });
      const { turns, hp } = begin(
        { a: 90, b: 90 },
        { flier },
        { ...options, states: { ...options.states, flying: { forbids: ['melee'] } } },
      );
      turns(miss, hit);
      expect(hp()[0]).toBe(88);
    });

    test.each([
      ['will soon be itself again', turned({ rounds: 2 })],
      ['can be freed only by fire', turned({ rounds: 2, until: { hurt: { if: { by: 'fire' } } } })],
      ['has careless friends who can get at a foe', turned({ until: 'hurt' }, { tactics: { play: 'careless' } })],
    ])('is left alone if it %s', (_, options) => {
      const { turns, hp } = begin({ a: 90, b: 90 }, { c: { ...c, tactics: { target: 'first' } } }, options);
      turns(miss, hit);
      expect(hp()).toEqual([90, 90, 88]);
    });
  });

  test('must: attack_nearest turns to another victim when the first falls', () => {
    const states = { it: { must: 'attack_nearest', modify: { attacks: 1 } } };
    const { turns, hp } = begin({ a: 90 }, { c: { ...c, hp: 2 }, d: 90 }, { states });
    turns([{ pick: 0 }, hit, hit]);
    expect(hp()).toEqual([90, 0, 88]);
  });

  test('a friend stops hitting one who has been turned as soon as that frees it', () => {
    const states = { it: { must: 'attack_allies', until: 'hurt' } };
    const { turns, hp } = begin(
      { a: 90, b: { hp: 90, ...withAbility(atFightStart({ modify: { attacks: 1 } }, { targets: 'self' })) } },
      { c },
      { states },
    );
    turns([miss], [hit]);
    expect(hp()[0]).toBe(88);
  });

  test('must: attack_nearest attacks a foe when it has no friend', () => {
    const { turns, hp, lines } = begin({ a: 90 }, { c }, { states: { it: { must: 'attack_nearest' } } });
    turns(hit);
    expect(hp()).toEqual([90, 88]);
    expect(lines).toContain('a attacks whoever is nearest, and goes for c.');
  });

  test.each([0, 1])('must: attack_nearest picks among friends and foes at random (%i)', (pick) => {
    const { turns, hp } = begin({ a: 90, b: 90 }, { c }, { states: { it: { must: 'attack_nearest' } } });
    turns([{ pick }, hit]);
    expect(hp()[1 + pick]).toBe(88);
  });
});

describe.each(BOTH_SYSTEMS)('a friend under orders to help, under $system', ({ begin, miss }) => {
  test.each([
    ['the state that hides its bearer', ['targeted'], [], [], false],
    ['not a bearer whom another state hides', [], ['targeted'], [miss], true],
  ])('reaches %s', (_, forbids, otherForbids, rolls, stillHolds) => {
    const states = { it: { forbids: ['move', ...forbids], until: 'helped' }, other: { forbids: otherForbids } };
    const engulf = atFightStart([{ state: 'it' }, { state: 'other' }], { if: { target: { tag: 'prey' } } });
    const party = { a: { tactics: { actions: ['help'] } }, b: { tags: ['prey'] } };
    const { fight, turns } = begin(party, { c: withAbility(engulf) }, { states });
    turns(rolls);
    expect(hasState(fight, 1)).toBe(stillHolds);
  });
});

test('a friend shoots bonds away from a distance, and spends a shot on it', () => {
  const cat = { ...ARCHER, spd: 0, weapons: { bow: { ...BOW, ammo: 1 } }, member: { behind: 8 } };
  const bob = { ...GUARD, hp: 90, spd: 0, ...withAbility(atFightStart({ state: 'it' })) };
  const states = { it: { forbids: ['turns'], until: { cut: { hp: 1 } } } };
  const { fight, turn } = startFight({ party: { ann: GUARD, cat }, foes: { bob }, distance: 5, states });
  turn();
  turn(5, 3);
  const { state } = fight;
  expect([hasState(fight, 0), state.isUsable(state.combatants[1].weapons[0])]).toEqual([false, false]);
});
