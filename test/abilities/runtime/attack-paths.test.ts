/** An attack can be made by an action, an ability, a trigger or a compulsion. The same rules must hold on each path. */

import { describe, expect, test } from 'vitest';
import { AbilityCounter } from '../../../src/engine/state/counters.js';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';
import { BOW, duel, GUARD, MISS, UNARMED } from '../../systems/arse/arena.js';

const ordered = (power, keys = {}) => ({ ...withAbility(power, keys), tactics: { actions: ['power', 'attack'] } });

describe.each(BOTH_SYSTEMS)('under $system', ({ system, begin, hit }) => {
  const weapon = (keys) => (system === 'arse' ? { damage: 2, natural: true, to_hit: 2, ...keys } : keys);

  test('an action whose attack cannot be made is not used, even under orders', () => {
    const weapons = { claws: weapon({}), bite: weapon({ if: { target: { hp_below: '50%' } } }) };
    const { turns, hp, counted } = begin(
      { a: ordered({ effects: [{ attack: 1, with: 'bite' }] }, { weapons }) },
      { b: 20 },
    );
    turns(hit);
    expect([counted(0, AbilityCounter.Uses), hp()[1]]).toEqual([0, 18]);
  });

  test('an action is used if it first gives its user the state that its attack needs', () => {
    const weapons = { claws: weapon({}), paws: weapon({ if: { state: 'it' } }) };
    const a = ordered(
      {
        effects: [
          { state: 'it', to: 'self' },
          { attack: 1, with: 'paws' },
        ],
      },
      { weapons },
    );
    const { turns, hp, fight } = begin({ a }, { b: 20 }, { states: { it: {} } });
    turns(hit);
    expect([hasState(fight, 0), hp()[1]]).toEqual([true, 18]);
  });

  test('heal: damage counts an earlier attack', () => {
    const a = ordered({ effects: [{ attack: 1 }, { heal: 'damage', to: 'self' }] });
    const { turns, hp } = begin({ a }, { b: 20 }, { members: { a: { start_hp: 10 } } });
    turns(hit);
    expect(hp()).toEqual([12, 18]);
  });

  test('damage_at_least leaves out what the ability itself has dealt', () => {
    const a = withAbility(on('hit', [{ damage: 5 }, { state: 'it', if: { damage_at_least: 3 } }]));
    const { turns, fight } = begin({ a }, { b: 20 }, { states: { it: {} } });
    turns(hit);
    expect(hasState(fight, 1)).toBe(false);
  });

  test('an ability that is tagged weapon is not taken for an attack', () => {
    const a = withAbility(on('turn_start', { damage: 5 }, { tags: ['weapon'] }));
    const { turns, hp } = begin({ a }, { b: withAbility(on('about_to_be_hit', { prevent: true })) });
    turns(hit);
    expect(hp()[1]).toBe(15);
  });

  test('a ray whose ability and weapon both have the tag is reflected onto its user', () => {
    const weapons = { ray: weapon({ tags: ['spell'] }) };
    const a = ordered({ tags: ['spell'], effects: [{ attack: 1, with: 'ray' }] }, { weapons });
    const b = withAbility(on('about_to_be_hit', { reflect: true }, { if: { by: 'spell' } }));
    const { turns, hp } = begin({ a }, { b });
    turns(hit);
    expect(hp()).toEqual([18, 20]);
  });

  test('cutting bonds ends a state that lasts until its bearer attacks', () => {
    const states = { web: { damage: 5, until: { cut: { hp: 2 } } }, it: { until: 'attacks' } };
    const a = withAbility(atFightStart({ state: 'it' }, SELF), { hp: 90 });
    const { turns, fight } = begin({ a }, { b: withAbility(atFightStart({ state: 'web' }), { hp: 90 }) }, { states });
    turns(hit);
    expect([hasState(fight, 0, 'web'), hasState(fight, 0)]).toEqual([false, false]);
  });
});

const DUMMY = { ...UNARMED, hp: 90 };
/** A critical miss, and then each of these results on its table. */
const ENDS_TURN = [12, 5];
const GIVES_COUNTER = [12, 2];

test('a limited parry is not spent on an ability that makes no roll to hit', () => {
  const ann = { ...GUARD, ...withAbility(on('turn_start', { damage: 5 }, { tags: ['melee'] })) };
  const parry = on('about_to_be_hit', { modify: { def: 2 } }, { uses: 1, if: { by: 'melee' } });
  expect(duel(ann, { ...DUMMY, ...withAbility(parry) }).narrateTurn(MISS)).not.toContain("bob's power");
});

test.each([
  ['the attacks of an ability', ordered({ effects: [{ attack: 3 }] })],
  ['the abilities of a routine', { ...withAbility({ effects: [{ damage: 1 }] }), routine: ['sword', 'power'] }],
])('a critical miss that ends the turn stops %s', (_, keys) => {
  const { turn, hp } = duel({ ...GUARD, ...keys }, DUMMY);
  turn(...ENDS_TURN);
  expect(hp()[1]).toBe(90);
});

test('the attacks of an ability reload between shots', () => {
  const weapons = { bow: { ...BOW, damage: 2, skill: 'melee', range: 20, reload: 1 } };
  const { turn, hp } = duel({ ...UNARMED, ...ordered({ effects: [{ attack: 2, with: 'bow' }] }, { weapons }) }, DUMMY);
  turn(5, 5);
  expect(hp()[1]).toBe(86);
});

test('a counter-attack against the attack of a trigger sets off hit abilities', () => {
  const ann = { ...GUARD, ...withAbility(on('turn_start', { attack: 1 })) };
  const bob = { ...DUMMY, weapons: { claw: { damage: 1, natural: true }, fists: null } };
  const { turn, hp } = duel(ann, { ...bob, ...withAbility(on('hit', { damage: 5 })) });
  turn(...GIVES_COUNTER, 5, MISS);
  expect(hp()[0]).toBe(12);
});

test('a compelled routine takes the hardest weapon of each step', () => {
  const weapons = { claw: { damage: 1, natural: true }, tail: { damage: 9, natural: true }, fists: null };
  const ann = { ...UNARMED, weapons, routine: ['claw or tail', 'claw or tail'] };
  const bob = { ...DUMMY, ...withAbility(atFightStart({ state: 'it' })) };
  const { turn, hp } = duel(ann, bob, { states: { it: { must: 'attack_nearest' } } });
  turn(5, 5);
  expect(hp()[1]).toBe(72);
});

test('a reaction that does not fire gives no protection against a blow that carries over', () => {
  const { begin } = BOTH_SYSTEMS.find(({ system }) => system === 'smart');
  const ward = on('about_to_be_hit', { prevent: true }, { if: { by: 'ranged' } });
  const c = withAbility(ward, { defences: { weapon: { to_be_hit: -5 } } });
  const { turns, hp } = begin({ a: 20 }, { b: 1, c }, { rules: { smart: { turn_order: 'listed' } } });
  turns(3);
  expect(hp()).toEqual([20, 0, 18]);
});

test.each([
  [30, 0],
  [1, 1],
])('from %i m, a trigger that boosts its user for an attack fires %i times', (distance, uses) => {
  const effects = [{ state: 'it', to: 'self' }, { attack: 1 }, { end: 'it', to: 'self' }];
  const ann = { ...GUARD, ...withAbility(on('turn_start', effects, { uses: 1, targets: { foes: 1 } })) };
  const { narrateTurn } = duel(ann, DUMMY, { distance, states: { it: { modify: { damage: 2 } } } });
  const narration = narrateTurn(...Array(2 * uses).fill(MISS));
  expect(narration.split('power is set off').length - 1).toBe(uses);
});
