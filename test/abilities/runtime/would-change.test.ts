/** A trigger that would change nothing does not fire, and spends no use. */

import { describe, expect, test } from 'vitest';
import { AbilityCounter } from '../../../src/engine/state/counters.js';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';
import { load } from '../../support/scenarios.js';
import { duel, GUARD, startFight, UNARMED } from '../../systems/arse/arena.js';

describe.each(BOTH_SYSTEMS)('under $system', ({ begin, hit, miss }) => {
  const states = {
    it: { modify: { checks: -1 } },
    helpless: { forbids: ['reactions'] },
    meek: { forbids: ['attack'] },
  };
  const given = (state) => on('fight_start', { state }, SELF);

  test('an action that ends a state and gives it straight back is used only once', () => {
    const shapes = { bat: { tags: ['shape'] }, wolf: { tags: ['shape'] } };
    const change = { ...SELF, effects: [{ end: 'shape' }, { state: 'bat' }] };
    const a = { abilities: { change, born: given('wolf') }, tactics: { actions: ['change', 'attack'] } };
    const { fight, turns, hp } = begin({ a }, { b: 20 }, { states: shapes });
    turns([], miss, hit);
    expect([hasState(fight, 0, 'wolf'), hasState(fight, 0, 'bat'), hp()[1]]).toEqual([false, true, 18]);
  });

  test.each([
    ['healing for the unhurt', on('hit', { heal: 'damage', to: 'self' }), {}],
    ['a state that the victim already has', on('hit', { state: 'it' }), { abilities: { own: given('it') } }],
    ['damage that defences stop', on('hit', { damage: 1, tags: ['cut'] }), { defences: { cut: 1 } }],
    [
      'damage that would heal the unhurt',
      on('turn_start', { damage: 1, tags: ['cut'] }),
      { defences: { cut: 'heals' } },
    ],
    ['an end with nothing to end', on('hit', { end: 'it' }, { targets: 'victim' }), {}],
    ['an effect whose own condition fails', on('turn_start', { damage: 1, if: { hp_below: '50%' } }), {}],
  ])('%s spends no use', (_, power, b) => {
    const { turns, counted } = begin({ a: withAbility({ ...power, uses: 1 }) }, { b }, { states });
    turns(hit);
    expect(counted(0, AbilityCounter.Uses)).toBe(0);
  });

  test('neither a riposte nor a dodge is spent where the blow can do nothing', () => {
    const abilities = {
      riposte: on('is_hit', { attack: 1 }, { uses: 1 }),
      dodge: on('about_to_be_hit', { prevent: true }, { uses: 1 }),
    };
    const defences = { weapon: 'none' };
    const { turns, counted } = begin(
      { a: { defences, tactics: { play: 'careless' } } },
      { b: { defences, abilities } },
    );
    turns(hit);
    expect([0, 1].map((index) => counted(1, AbilityCounter.Uses, index))).toEqual([0, 0]);
  });

  test('a second dose that lasts longer does fire', () => {
    const { turns, counted } = begin({ a: withAbility(on('hit', { state: 'it', rounds: 2 })) }, { b: 20 }, { states });
    turns(hit, miss, hit);
    expect(counted(0, AbilityCounter.Uses)).toBe(2);
  });

  test.each(['helpless', 'meek'])('one who is %s makes no riposte, but its spines still hurt', (state) => {
    const abilities = {
      riposte: on('is_hit', { attack: 1 }, { uses: 1 }),
      spines: on('is_hit', { damage: 1 }),
      own: given(state),
    };
    const { turns, counted, hp } = begin({ a: 20 }, { b: { abilities } }, { states });
    turns(hit);
    expect(hp()).toEqual([19, 18]);
    expect(counted(1, AbilityCounter.Uses)).toBe(0);
  });

  test('an attack is left out of a trigger that also does something else, if reactions are forbidden', () => {
    const abilities = { riposte: on('is_hit', [{ damage: 1 }, { attack: 1 }]), own: given('helpless') };
    const { turns, hp } = begin({ a: 20 }, { b: { abilities } }, { states });
    turns(hit);
    expect(hp()).toEqual([19, 18]);
  });

  test('an end by itself on a hit is for the victim', () => {
    const { fight, turns } = begin(
      { a: withAbility(on('hit', { end: 'it' })) },
      { b: withAbility(given('it')) },
      { states },
    );
    turns(hit);
    expect(hasState(fight, 1)).toBe(false);
  });
});

describe('on the battlefield', () => {
  const usesAtStart = (power, distance) => {
    const { fight } = startFight({ party: { a: { ...GUARD, abilities: { power } } }, foes: { b: GUARD }, distance });
    return 1 - fight.abilities.uses.usesLeft(fight.abilities.all[0]);
  };

  test.each([
    ['a teleport', on('fight_start', { teleport: 30 }, { uses: 1 })],
    ['a teleport of a chosen ally', on('fight_start', { teleport: 30 }, { uses: 1, targets: { allies: 1 } })],
    ['a pull', atFightStart({ pull: 5 }, { uses: 1 })],
  ])('%s of 0 m spends no use', (_, power) => {
    expect([1, 25].map((distance) => usesAtStart(power, distance))).toEqual([0, 1]);
  });

  test('a blast around the victim of a hit still happens when the victim dies', () => {
    const a = { ...UNARMED, weapons: { axe: 5 }, abilities: { power: on('hit', { damage: 2 }, { area: 1 }) } };
    const { turn, hp } = startFight({ party: { a }, foes: { b: { ...UNARMED, hp: 1 }, c: UNARMED } });
    turn(5);
    expect(hp()).toEqual([18, 0, 16]);
  });
});

describe('a state that has no effect under S.M.A.R.T.', () => {
  const { begin, yaml } = BOTH_SYSTEMS.find(({ system }) => system === 'smart');
  const power = on('fight_start', { state: 'it' }, SELF);

  test.each([[{ forbids: ['full_speed'] }], [{ modify: { def: 2 } }], [{ arse: { damage: 1 } }]])(
    'is given only if a condition tests for it, and gets a warning: %j',
    (it) => {
      const tester = on('death', { damage: 1 }, { if: { state: 'it' } });
      const isGiven = (abilities) => hasState(begin({ a: { abilities } }, { b: 20 }, { states: { it } }).fight, 0);
      expect([isGiven({ power }), isGiven({ power, tester })]).toEqual([false, true]);
      const { warnings } = load(yaml({ a: withAbility(power) }, { b: 20 }, { states: { it } }));
      expect(warnings.join()).toContain('nothing of this has a meaning under S.M.A.R.T.');
    },
  );
});

test.each([
  [[{ state: 'nimble' }, { move: 6 }, { end: 'nimble' }], /ann is moved \d m/],
  [[{ heal: 2 }, { summon: 'pup' }], /pup of ann.* joins/],
])('an action on its user counts all of its effects as changes: %j', (effects, expected) => {
  const ann = { ...GUARD, abilities: { power: { effects } }, tactics: { actions: ['power'] } };
  const options = { distance: 1, states: { nimble: { forbids: ['free_attacks'] } }, creatures: { pup: GUARD } };
  const { narrateTurn } = duel(ann, GUARD, options, [12, 10, 8].slice(0, effects[0].heal ? 3 : 2));
  expect(narrateTurn()).toMatch(expected);
});
