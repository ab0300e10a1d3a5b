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

  test('a reaction answers only what it names, whatever shares its pool and is listed before it', () => {
    const parry = on('about_to_be_hit', { modify: { damage_reduction: 1 } }, { pool: 'wits' });
    const counter = on('about_to_be_hit', { prevent: true }, { pool: 'wits', if: { by: 'hex' } });
    const a = withAbility({ tags: ['hex'], effects: [{ damage: 9 }] });
    for (const abilities of [
      { parry, counter },
      { counter, parry },
    ]) {
      const { turns, hp } = begin({ a }, { b: { pools: { wits: 1 }, abilities } });
      turns([]);
      expect(hp()[1]).toBe(20);
    }
  });

  test('a state that forbids turns ends the turn in progress', () => {
    const weapons = { claw: system === 'arse' ? { damage: 2, natural: true, to_hit: 2 } : 0 };
    const b = withAbility(on('about_to_be_hit', { state: 'it' }, { targets: 'attacker' }));
    const twice = withAbility(on('always', { modify: { attacks: 1 } }), { weapons });
    for (const a of [{ weapons, routine: ['claw', 'claw'] }, twice]) {
      const { turns, hp } = begin({ a }, { b }, { states: { it: { forbids: ['turns'] } } });
      turns(hit);
      expect(hp()[1]).toBe(18);
    }
  });

  test('an action under orders renews a state in its last turn', () => {
    const a = withAbility({ targets: 'self', effects: [{ state: 'it' }] }, { tactics: { actions: ['power'] } });
    const { fight, turns } = begin({ a }, { b: 20 }, { states: { it: { modify: { checks: 1 }, rounds: 1 } } });
    turns([], miss, []);
    expect(hasState(fight, 0)).toBe(true);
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

    test('with rounds, has its one check when they have passed', () => {
      const { fight, turns } = begin({ a: 20 }, { b: biter }, { states: statesWith({ rounds: 2 }) });
      turns(miss, miss);
      expect(statesOn(fight)).toEqual(['it']);
      turns([miss, fail]);
      expect(statesOn(fight)).toEqual(['stone']);
    });

    test('is not put off by a second dose', () => {
      const gazer = withAbility(on('before_foes_turn', [{ state: 'it' }, { damage: 1 }]));
      const { fight, turns } = begin({ a: 20 }, { b: gazer }, { states: statesWith({ rounds: 2 }) });
      turns(miss, miss, [miss, fail]);
      expect(statesOn(fight)).toEqual(['stone']);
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

test('a defence can make every hit critical, and a real critical hit is no worse', () => {
  const a = { ...UNARMED, weapons: { claw: { damage: 2, natural: true }, fists: null } };
  const { fight, turn, hp } = startFight({
    party: { a },
    foes: { b: { ...GUARD, defences: { melee: { critical: true } } } },
  });
  const { mean, hitChance } = fight.attacks.forecast(0, fight.state.combatants[0].weapons[0], 1);
  expect(mean).toBeCloseTo(4 * hitChance);
  for (const roll of [5, MISS, 2]) turn(roll);
  expect(hp()[1]).toBe(10);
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

  test.each([
    ['an archer, who gets away', ARCHER, -14, 0],
    ['a guard, who stays and keeps the use', GUARD, 0, 1],
  ])('with a state that lasts only for the move serves %s', (_, creature, position, usesLeft) => {
    const slip = on('fight_start', [{ state: 'it' }, { move: 14 }, { end: 'it' }], { ...SELF, uses: 1 });
    const states = { it: { forbids: ['free_attacks'] } };
    const { fight } = startFight({
      party: { a: { ...creature, abilities: { slip } } },
      foes: { b: GUARD },
      distance: 1,
      states,
    });
    const { uses, all } = fight.abilities;
    expect([fight.state.line.position[0], uses.usesLeft(all[0])]).toEqual([position, usesLeft]);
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

describe.each(BOTH_SYSTEMS)('under $system', ({ begin }) => {
  test('becoming immune to areas does not end a state that one has left behind', () => {
    const a = withAbility(atFightStart({ state: 'it' }, { targets: { foes: 2 } }));
    const b = withAbility(atFightStart({ state: 'buried' }, { targets: 'self' }));
    const states = { it: { modify: { to_hit: -1 } }, buried: { defences: { area: 'none' } } };
    const { fight } = begin({ a }, { b }, { states });
    expect([hasState(fight, 1), hasState(fight, 1, 'buried')]).toEqual([true, true]);
  });
});
