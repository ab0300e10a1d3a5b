import { describe, expect, test } from 'vitest';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF } from '../../support/homebrew.js';
import { duel, GUARD } from '../../systems/arse/arena.js';

const FOCUS = { tags: ['focus'] };
const until = { source_uses: 'focus' };

describe.each(BOTH_SYSTEMS)('until: source_uses, under $system', ({ begin, miss }) => {
  const states = { it: { until }, stunned: { forbids: ['turns'], until }, dazed: { modify: { to_hit: -1 }, until } };

  test.each([
    [FOCUS, false],
    [{}, true],
  ])('after an ability with %j, the state holds: %s', (keys, holds) => {
    const abilities = {
      mark: atFightStart({ state: 'it' }, FOCUS),
      rage: on('turn_end', { modify: { to_hit: 1 } }, { ...SELF, ...keys }),
    };
    const { fight, turns } = begin({ a: { abilities } }, { c: 20 }, { states });
    const heldAtFirst = hasState(fight, 1);
    turns(miss);
    expect([heldAtFirst, hasState(fight, 1)]).toEqual([true, holds]);
  });

  test("another creature's use ends nothing", () => {
    const a = { abilities: { rage: on('turn_end', { modify: { to_hit: 1 } }, { ...SELF, ...FOCUS }) } };
    const { fight, turns } = begin({ a }, { c: { abilities: { mark: atFightStart({ state: 'it' }) } } }, { states });
    turns(miss);
    expect(hasState(fight, 0)).toBe(true);
  });

  test('one use keeps its state on all of its targets', () => {
    const abilities = { mark: atFightStart({ state: 'it' }, { ...FOCUS, targets: 'foes' }) };
    const { fight } = begin({ a: { abilities } }, { b: 20, c: 20 }, { states });
    expect([hasState(fight, 1), hasState(fight, 2)]).toEqual([true, true]);
  });

  test.each([
    [FOCUS, [miss], 20],
    [{}, [[]], 17],
  ])('a sensible player does not give up a stun for a little damage: %j', (keys, rolls, hpLeft) => {
    const abilities = {
      stun: atFightStart({ state: 'stunned' }, { ...FOCUS, targets: 'foes' }),
      zap: { ...keys, effects: [{ damage: 3, ignores_armour: true }] },
    };
    const { turns, hp } = begin({ a: { abilities, tactics: { play: 'sensible' } } }, { c: 20 }, { states });
    turns(...rolls);
    expect(hp()[1]).toBe(hpLeft);
  });
});

test('until: source_uses ends a zone', () => {
  const abilities = {
    cloud: atFightStart({ state: 'it', zone: 1, until }, FOCUS),
    rage: on('turn_end', { modify: { to_hit: 1 } }, { ...SELF, ...FOCUS }),
  };
  const still = { ...GUARD, spd: 0 };
  const { fight, turn } = duel({ ...still, abilities }, still, { distance: 9, states: { it: { damage: 2 } } });
  const heldAtFirst = hasState(fight, 1);
  turn();
  expect([heldAtFirst, hasState(fight, 1)]).toEqual([true, false]);
});

describe.each(BOTH_SYSTEMS)('under $system', ({ begin, hit, check, fail }) => {
  test('a reaction to failing keeps a state up, and the hit still sets off its ability', () => {
    const a = { abilities: { venom: on('hit', { lose_turns: 1 }, { if: { damage_at_least: 2 } }) } };
    const abilities = {
      mark: atFightStart({ state: 'it' }),
      defy: on('about_to_fail', { prevent: true }, { uses: 1 }),
    };
    const { fight, turns } = begin({ a }, { c: { abilities } }, { states: { it: { until: { source_hurt: check } } } });
    turns([hit, fail]);
    expect([hasState(fight, 0), fight.state.lostTurns[1]]).toEqual([true, 1]);
  });
});

describe.each(BOTH_SYSTEMS)('a state that two sources have given, under $system', ({ begin, hit, check }) => {
  const source = (hp) => ({ hp, abilities: { mark: atFightStart({ state: 'it' }) } });
  const sourcesLeft = ({ abilities }) => [1, 2].filter((who) => abilities.activeEffects.hasStateFrom(who, 0, 'it'));

  test.each([
    ['b', [2]],
    ['c', [1]],
  ])('loses only the dose of %s when that one is hurt', (name, expected) => {
    const options = {
      states: { it: { until: ['source_hurt', 'source_falls'] } },
      sides: { party: { tactics: { target: [name] } } },
    };
    const { fight, turns } = begin({ a: 20 }, { b: source(20), c: source(20) }, options);
    turns(hit);
    expect(sourcesLeft(fight)).toEqual(expected);
  });

  test('outlasts the first of them, even if it has an else', () => {
    const states = { it: { rounds: 3, until: { passes: check, source_falls: true }, else: 'worse' }, worse: {} };
    const { fight, turns } = begin({ a: 20 }, { b: source(2), c: source(20) }, { states });
    turns(hit);
    expect(sourcesLeft(fight)).toEqual([2]);
  });
});

describe.each(BOTH_SYSTEMS)('a check to keep a state up, under $system', ({ begin, hit, check, pass }) => {
  test.each([
    [3, true],
    [2, false],
  ])('with harder_per_damage: %i, is passed by a bare success after 2 damage: %s', (harder_per_damage, holds) => {
    const states = { it: { until: { source_hurt: { ...check, harder_per_damage } } } };
    const { fight, turns } = begin(
      { a: 20 },
      { c: { abilities: { mark: atFightStart({ state: 'it' }) } } },
      { states },
    );
    turns([hit, pass]);
    expect(hasState(fight, 0)).toBe(holds);
  });
});
