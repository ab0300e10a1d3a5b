import { describe, expect, test } from 'vitest';
import { AbilityCounter } from '../../../src/engine/state/counters.js';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';
import { duel, GUARD, startFight, UNARMED } from '../../systems/arse/arena.js';

const HOLD = { forbids: ['move'], until: 'source_falls' };
const SWALLOWED = { forbids: ['move', 'targeted', 'others'], until: 'source_falls' };

describe.each(BOTH_SYSTEMS)('under $system', ({ begin, hit, miss }) => {
  const grabber = (hp) => withAbility(atFightStart({ state: 'it' }), { hp });

  test.each([
    ['earlier', 1],
    ['later', 2],
  ])('a state from two sources outlasts the fall of the %s one, but not of both', (_, first) => {
    const target = first === 1 ? ['b', 'c'] : ['c', 'b'];
    const { fight, turns } = begin(
      { a: { tactics: { target } } },
      { b: grabber(2), c: grabber(2) },
      { states: { it: HOLD } },
    );
    const sources = () => [1, 2].filter((who) => fight.abilities.activeEffects.hasStateFrom(who, 0, 'it'));
    expect(sources()).toEqual([1, 2]);
    turns(hit);
    expect(sources()).toEqual([3 - first]);
    for (let turn = 1; turn <= 2; turn++) turns(turn === first ? [] : miss);
    turns(hit);
    expect(hasState(fight, 0)).toBe(false);
  });

  test.each([
    ['before', 1],
    ['after', 2],
  ])('a timed dose that comes %s an untimed one keeps its own duration', (_, timed) => {
    const turnsHeld = (rounds) => {
      const lasting = withAbility(atFightStart({ state: 'it', rounds }), { hp: 50 });
      const [b, c] = timed === 1 ? [lasting, grabber(2)] : [grabber(2), lasting];
      const a = { hp: 50, tactics: { target: timed === 1 ? ['c'] : ['b'] } };
      const { fight, turns } = begin({ a }, { b, c }, { states: { it: HOLD } });
      let count = 0;
      for (; hasState(fight, 0); count++) {
        turns(count === 0 ? hit : miss);
        for (const who of [1, 2]) turns(who === timed ? miss : []);
      }
      return count;
    };
    expect([1, 3].map(turnsHeld)).toEqual([1, 3]);
  });

  test('a source whose timed dose has run out no longer keeps a state going', () => {
    const brief = withAbility(atFightStart({ state: 'it', rounds: 1 }), { hp: 50 });
    const a = { tactics: { target: ['b'] } };
    const { fight, turns } = begin({ a }, { b: grabber(2), c: brief }, { states: { it: HOLD } });
    turns(miss, miss, miss);
    expect([1, 2].map((who) => fight.abilities.activeEffects.hasStateFrom(who, 0, 'it'))).toEqual([true, false]);
    turns(hit);
    expect(hasState(fight, 0)).toBe(false);
  });

  test('nobody can swallow the one who has swallowed it', () => {
    const toad = withAbility(on('hit', { state: 'it' }, { targets: 'victim', uses: 1 }));
    const { fight, turns, counted } = begin({ a: toad }, { b: toad }, { states: { it: SWALLOWED } });
    turns(hit, hit);
    expect([hasState(fight, 0), hasState(fight, 1)]).toEqual([false, true]);
    expect(counted(1, AbilityCounter.Uses)).toBe(0);
  });
});

describe('on the battlefield', () => {
  /** `b` seizes `a` as the fight starts, and `a` then uses `effect` as its turn starts. */
  function isHeldAfter(effect, { state = HOLD, reach = 1, range, keys = { targets: 'foes' } } = {}) {
    const a = { ...UNARMED, spd: 20, abilities: { power: on('turn_start', effect, keys) } };
    const b = {
      ...UNARMED,
      weapons: { claw: { damage: 3, reach } },
      abilities: { grab: atFightStart({ state: 'it' }, { range }) },
    };
    const scenario = { party: { a: { ...a, tactics: { play: 'sensible' } } }, foes: { b }, states: { it: state } };
    const { fight } = startFight(scenario);
    fight.turnHooks.turnStarts(0);
    return hasState(fight, 0);
  }

  test('a hold ends when a push takes its source out of reach', () => {
    expect([1, 2, 10].map((push) => isHeldAfter({ push }))).toEqual([true, false, false]);
    expect([3, 4].map((push) => isHeldAfter({ push }, { reach: 3 }))).toEqual([true, false]);
    expect([5, 6].map((push) => isHeldAfter({ push }, { range: 5 }))).toEqual([true, false]);
  });

  test('a hold from a legendary action with no range outlasts a push', () => {
    const abilities = { grab: on('after_foes_turn', [{ state: 'it' }, { push: 5 }]) };
    const { fight } = startFight({
      party: { a: UNARMED },
      foes: { b: { ...UNARMED, abilities } },
      states: { it: HOLD },
    });
    fight.turnHooks.turnEnds(0);
    expect([hasState(fight, 0), fight.state.line.distance(0, 1) >= 5]).toEqual([true, true]);
  });

  test('a state that does not end with its source is no hold', () => {
    expect(isHeldAfter({ push: 10 }, { state: { forbids: ['move'] } })).toBe(true);
  });

  test('a captive goes with a carrier who is pushed, but is freed by its own teleport', () => {
    const state = { ...SWALLOWED, damage: 3 };
    expect(isHeldAfter({ push: 10 }, { state })).toBe(true);
    expect(isHeldAfter({ teleport: 10 }, { state, keys: SELF })).toBe(false);
    expect(isHeldAfter({ teleport: 10 }, { state: { ...state, until: 'escapes' }, keys: SELF })).toBe(false);
  });
});

test('one who is swallowed from a distance is inside at once, and can strike the swallower', () => {
  const worm = {
    ...UNARMED,
    weapons: { fists: null, bite: { damage: 1, natural: true, reach: 3 } },
    ...withAbility(on('hit', { state: 'it' })),
  };
  const { fight, turn, narrateTurn } = startFight({
    party: { worm },
    foes: { bob: UNARMED },
    distance: 3,
    states: { it: SWALLOWED },
  });
  turn(5);
  const [wormAt, bobAt] = fight.state.battlefield.position;
  expect(bobAt).toBe(wormAt);
  expect(narrateTurn(11)).toContain('bob attacks worm');
});

test.each([
  [{}, true],
  [{ range: 2 }, false],
])('a hold from an action with %j outlasts a push of 4 m: %s', (keys, holds) => {
  const root = { ...keys, effects: [{ state: 'it' }] };
  const gust = on('turn_end', { push: 4 }, { targets: 'foes' });
  const ann = { ...GUARD, abilities: { root, gust }, tactics: { actions: ['root'] } };
  const { fight, turn } = duel(ann, GUARD, {
    distance: 1,
    states: { it: { forbids: ['move'], until: 'source_falls' } },
  });
  turn();
  expect(hasState(fight, 1)).toBe(holds);
});

test('one who is carried gets free by teleporting, even from an action with no range', () => {
  const ann = { ...GUARD, abilities: { gulp: { effects: [{ state: 'it' }] } }, tactics: { actions: ['gulp'] } };
  const { fight, turn } = duel(ann, GUARD, { distance: 1, states: { it: { forbids: ['move', 'others'] } } });
  turn();
  const [held, from] = [hasState(fight, 1), fight.state.line.position[1]];
  fight.state.line.position[1] += 9;
  fight.abilities.passives.displaced(1, from);
  expect([held, hasState(fight, 1)]).toEqual([true, false]);
});
