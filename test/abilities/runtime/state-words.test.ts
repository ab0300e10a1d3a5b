/** Covers states that get worse, defences that change the roll to hit, moves on foot, and entries with several parts. */

import { describe, expect, test } from 'vitest';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';
import { load, loadError } from '../../support/scenarios.js';
import { ARCHER, GUARD, MISS, startFight, UNARMED } from '../../systems/arse/arena.js';

describe.each(BOTH_SYSTEMS)('under $system', ({ system, yaml, begin, hit, miss, check, pass, fail }) => {
  test('the condition of an entry that does several things is tested once', () => {
    const power = atFightStart({ damage: 12, state: 'it', if: { target: { hp_above: '50%' } } });
    const { fight, hp } = begin({ a: withAbility(power) }, { b: 20 }, { states: { it: { forbids: ['healing'] } } });
    expect([hp()[1], hasState(fight, 1)]).toEqual([8, true]);
  });

  describe('else', () => {
    const statesWith = (keys) => ({
      it: { modify: { checks: 0 }, until: { passes: check }, else: 'stone', ...keys },
      stone: { forbids: ['turns'] },
    });
    const biter = withAbility(atFightStart({ state: 'it' }), { hp: 2 });
    const statesOn = (fight) => ['it', 'stone'].filter((name) => fight.abilities.activeEffects.hasState(0, name));

    test.each([
      ['with no time limit', {}],
      ['in its last round', { rounds: 1 }],
    ])('takes the place of a state whose check fails %s, even once its source has fallen', (_, keys) => {
      const after = (roll) => {
        const { fight, turns } = begin({ a: 20 }, { b: biter, c: 20 }, { states: statesWith(keys) });
        turns([hit, roll]);
        return statesOn(fight);
      };
      expect([pass, fail].map(after)).toEqual([[], ['stone']]);
    });

    test('makes a mild state worth more than an attack', () => {
      const touch = { targets: { foes: 1 }, effects: [{ state: 'it' }] };
      const a = { abilities: { touch }, tactics: { play: 'sensible' } };
      const { fight, turns } = begin({ a }, { b: 60 }, { states: statesWith({}) });
      turns([]);
      expect(hasState(fight, 1)).toBe(true);
    });

    test('needs a check to fail, and the remedy is accepted', () => {
      const text = (keys) => yaml({ a: biter }, { b: 20 }, { states: statesWith(keys) });
      expect(loadError(text({ until: 'hurt' }))).toContain('there is no check to fail');
      expect(load(text({})).warnings).toEqual([]);
    });
  });

  test('to_be_hit changes the roll of an attack that has the tag, as to_hit does', () => {
    const chanceToHit = (a, b) => {
      const { fight } = begin({ a }, { b });
      return fight.attacks.forecast(0, fight.state.combatants[0].weapons[0], 1).hitChance;
    };
    const against = (tag) => chanceToHit(20, { defences: { [tag]: { to_be_hit: -2 } } });
    expect(against('melee')).toBe(chanceToHit(withAbility(on('always', { modify: { to_hit: -2 } })), 20));
    expect(against('melee')).toBeLessThan(against('ranged'));
    const { turns, hp } = begin({ a: 20 }, { b: { defences: { melee: { to_be_hit: system === 'arse' ? -9 : -2 } } } });
    turns(hit, miss);
    expect(hp()[1]).toBe(20);
  });
});

describe('move', () => {
  const positionAfter = (party, distance, states) => {
    const { fight } = startFight({ party, foes: { b: GUARD }, distance, states });
    return fight.state.line.position[0];
  };
  const dash = on('fight_start', { move: 8 });

  test('goes as far as it says, or until beside a foe', () => {
    expect([12, 5].map((distance) => positionAfter({ a: { ...GUARD, abilities: { dash } } }, distance))).toEqual([
      8, 4,
    ]);
  });

  test('does not leave the reach of a foe, as a teleport does', () => {
    const archer = (effect) => ({ a: { ...ARCHER, abilities: { dash: on('fight_start', effect) } } });
    expect([{ move: 14 }, { teleport: 14 }].map((effect) => positionAfter(archer(effect), 1))).toEqual([0, -14]);
  });

  test('is stopped by a state that forbids moving', () => {
    const abilities = { stuck: on('always', { state: 'it' }, SELF), dash };
    expect(positionAfter({ a: { ...GUARD, abilities } }, 12, { it: { forbids: ['move'] } })).toBe(0);
  });

  test('as a minor action, brings a foe within a charge', () => {
    const a = { ...UNARMED, abilities: { dash: { action: 'minor', effects: [{ move: 6 }] } } };
    const { narrateTurn } = startFight({ party: { a }, foes: { b: ARCHER }, distance: 18 });
    expect(narrateTurn(MISS)).toMatch(/uses dash[\s\S]*attacks b/);
  });
});
