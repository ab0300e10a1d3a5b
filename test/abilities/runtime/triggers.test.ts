import { describe, expect, test } from 'vitest';
import { AbilityCounter } from '../../../src/engine/state/counters.js';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { load, measure } from '../../support/scenarios.js';

const on = (when, effect, keys = {}) => ({ when, effects: [effect], ...keys });
const withAbility = (ability, hp = 20) => ({ hp, abilities: { power: ability } });
const firedTriggers = (lines) => lines.flatMap((line) => /^(.*) is set off\.$/.exec(line)?.[1] ?? []);

describe.each(BOTH_SYSTEMS)('under $system', ({ yaml, begin, hit, miss, lethal }) => {
  describe('when', () => {
    test('fight_start comes before the first turn, or on arrival', () => {
      const trap = withAbility(on('fight_start', { damage: 3 }));
      const { turns, hp } = begin({ a: 20 }, { b: trap, c: trap }, { members: { c: { arrives: 2 } } });
      expect(hp()[0]).toBe(17);
      turns(miss, miss, miss);
      expect(hp()[0]).toBe(14);
    });

    test('turn_start regenerates the hurt, even on a lost turn, but not the fallen', () => {
      const options = { surprise: { by: 'party' } };
      const { turns, hp, counted } = begin(
        { a: 20 },
        { troll: withAbility(on('turn_start', { heal: 1 }), 3), b: 20 },
        options,
      );
      turns(hit, [], []);
      expect(hp()[1]).toBe(2);
      turns(hit, [], miss);
      expect([hp()[1], counted(1, AbilityCounter.Uses)]).toEqual([0, 1]);
    });

    test('turn_start is not counted as a use when there is nothing to heal', () => {
      const { turns, counted } = begin({ troll: withAbility(on('turn_start', { heal: 1 })) }, { b: 20 });
      turns(miss);
      expect(counted(0, AbilityCounter.Uses)).toBe(0);
    });

    test('hit affects the victim, and a miss triggers nothing', () => {
      const a = { ...withAbility(on('hit', { damage: 3 })), tactics: { target: 'c' } };
      const { turns, hp } = begin({ a }, { b: 20, c: 20 });
      turns(miss, miss, miss, hit);
      expect(hp()).toEqual([20, 20, 15]);
    });

    test('is_hit goes to the attacker, if the one hit still stands', () => {
      const { turns, hp } = begin({ a: 20, b: 20, c: 20 }, { d: withAbility(on('is_hit', { damage: 3 }), 4) });
      turns(miss, hit, hit);
      expect(hp()).toEqual([20, 17, 20, 0]);
    });

    test('hp_below fires below the threshold, not at it, and only once', () => {
      const { turns, hp } = begin({ a: 20 }, { b: withAbility(on({ hp_below: '75%' }, { heal: 9 }), 8) });
      const hpByRound = [1, 2, 3, 4].map(() => {
        turns(hit, miss);
        return hp()[1];
      });
      expect(hpByRound).toEqual([6, 8, 6, 4]);
    });

    test('hp_below fires at once for a wounded start', () => {
      const b = withAbility(on({ hp_below: '50%' }, { damage: 3 }));
      expect(begin({ a: 20 }, { b }, { members: { b: { start_hp: 5 } } }).hp()[0]).toBe(17);
    });

    test('down can stand its owner up again, once', () => {
      const { turns, hp } = begin({ a: 20 }, { b: withAbility(on('down', { heal: 2 }), 2) });
      turns(hit, hit, hit);
      expect(hp()).toEqual([18, 0]);
    });

    test('down can make a last attack', () => {
      const { turns, hp } = begin({ a: 20 }, { b: withAbility(on('down', { attack: 1 }), 1) });
      turns([hit, hit]);
      expect(hp()[0]).toBe(18);
    });

    test('death fires only on death, and down fires too if one hit causes both', () => {
      const abilities = { gasp: on('down', { damage: 1 }), burst: on('death', { damage: 3 }) };
      const slay = (damage) => ({ ...withAbility({ effects: [{ damage }] }), tactics: { actions: ['power'] } });
      const triggersAfter = (damage) => {
        const { turns, lines } = begin({ a: slay(damage) }, { b: { hp: 2, abilities } });
        turns([]);
        return firedTriggers(lines);
      };
      expect(triggersAfter(1 + lethal)).toEqual(["b's gasp"]);
      expect(triggersAfter(2 + lethal)).toEqual(["b's gasp", "b's burst"]);
    });
  });

  describe('triggers', () => {
    test('resolve in the order they were queued, after the whole action', () => {
      const a = {
        abilities: { twice: on('fight_start', { modify: { attacks: 1 } }), sting: on('hit', { damage: 1 }) },
      };
      const abilities = {
        rage: on({ hp_below: '95%' }, { modify: { to_hit: 1 } }),
        thorns: on('is_hit', { damage: 1 }),
      };
      const { turns, lines } = begin({ a }, { b: { abilities } });
      turns([hit, hit]);
      const lastAttack = lines.findLastIndex((line) => line.endsWith('a hit.'));
      expect(firedTriggers(lines.slice(lastAttack))).toEqual([
        "a's sting",
        "b's thorns",
        "b's rage",
        "a's sting",
        "b's thorns",
      ]);
    });

    test('on falling can cause each other in a chain', () => {
      const beetle = withAbility(on('down', { damage: 2 }, { targets: 'everyone' }), 2);
      const { turns, hp } = begin({ a: 20 }, { b: beetle, c: beetle, d: { ...beetle, hp: 4 } });
      turns(hit);
      expect(hp()).toEqual([14, 0, 0, 0]);
    });

    test('do not fire on a triggered attack, so two creatures that strike back stop after one reply', () => {
      const duellist = withAbility(on('is_hit', { attack: 1 }));
      const { turns, hp } = begin({ a: duellist }, { b: duellist });
      turns([hit, hit]);
      expect(hp()).toEqual([18, 18]);
    });

    test('that feed each other still let every fight end', () => {
      const abilities = {
        riposte: on('is_hit', { attack: 2 }),
        follow_up: on('hit', { attack: 1 }),
        rise: on('down', { heal: 5 }),
        last_word: on('death', { attack: 3 }),
      };
      const rates = measure(load(yaml({ a: { abilities } }, { b: { abilities } })).matchups[0], 500);
      expect(rates['fight.timeout_rate']).toBe(0);
      expect(rates['party.win_rate'] + rates['foes.win_rate'] + rates['fight.draw_rate']).toBeCloseTo(1);
    });
  });

  describe('limits', () => {
    const zapper = (keys) => ({
      ...withAbility({ effects: [{ damage: 5 }], ...keys }),
      tactics: { actions: ['power'] },
    });

    /** Returns the foe's HP after each round. Each of `rounds` holds the user's rolls for that round. */
    function foeHpByRound(keys, ...rounds) {
      const { turns, hp } = begin({ a: zapper(keys) }, { b: 99 });
      return rounds.map((rolls) => {
        turns(rolls, miss);
        return hp()[1];
      });
    }

    test('uses run out', () => {
      expect(foeHpByRound({ uses: 2 }, [], [], miss)).toEqual([94, 89, 89]);
    });

    test('a cooldown lets that many turns pass', () => {
      expect(foeHpByRound({ cooldown: 2 }, [], miss, miss, [], miss)).toEqual([94, 94, 94, 89, 89]);
    });

    test('a recharge is rolled at the start of each turn until it comes', () => {
      expect(foeHpByRound({ recharge: 5 }, [], [4, miss], 5, 6)).toEqual([94, 94, 89, 84]);
    });

    test('no recharge is rolled once the uses are gone', () => {
      expect(foeHpByRound({ recharge: 5, uses: 1 }, [], miss)).toEqual([94, 94]);
    });

    test('a cooldown of 1 on is_hit allows it once a round', () => {
      const { turns, hp } = begin({ a: 20, b: 20 }, { c: withAbility(on('is_hit', { damage: 3 }, { cooldown: 1 })) });
      turns(hit, hit, miss, hit, hit);
      expect(hp().slice(0, 2)).toEqual([14, 20]);
    });
  });
});

describe.each(BOTH_SYSTEMS)('no effect is lost under $system', ({ begin, hit, miss, lethal }) => {
  const wounded = (name) => ({ members: { [name]: { start_hp: 5 } } });

  test.each([undefined, { foes: 1 }])('a killing hit still heals the attacker, with targets %j', (targets) => {
    const leech = withAbility({ when: 'hit', targets, effects: [{ damage: 1 }, { heal: 2, to: 'self' }] });
    const { fight, turns, hp } = begin({ leech }, { b: 1 }, wounded('leech'));
    fight.state.hp[1] = 2 - lethal;
    turns(hit);
    expect(hp()[0]).toBe(7);
  });

  test('an HP trigger waits for someone to affect, and then fires once', () => {
    const boss = withAbility(on({ hp_below: '60%' }, { damage: 5 }, { targets: { foes: 1 } }));
    const options = { members: { boss: { start_hp: 5 }, hero: { arrives: 2 } } };
    const { turns, hp } = begin({ boss }, { hero: 20 }, options);
    turns([]);
    expect(hp()[1]).toBe(20);
    turns(miss, hit, miss);
    expect(hp()).toEqual([3, 15]);
  });

  test('a second use of an ability replaces all lasting effects of the first, however they are listed', () => {
    const poison = (...effects) => withAbility({ when: 'fight_start', effects });
    const burn = { damage: 1, rounds: 3 };
    const { turns, hp, lines } = begin(
      { adder: poison({ modify: { to_hit: -9 }, rounds: 3 }, burn), asp: poison(burn) },
      { dummy: 20 },
    );
    turns(miss, miss, hit);
    expect(hp()).toEqual([18, 20, 19]);
    expect(lines.filter((line) => line.includes('works on'))).toHaveLength(1);
  });
});
