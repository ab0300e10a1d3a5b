// biome-ignore-all lint/suspicious/noThenProperty: "then" is the scenario's word
import { describe, expect, test } from 'vitest';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';
import { load } from '../../support/scenarios.js';

describe.each(BOTH_SYSTEMS)(
  'a state that follows another, under $system',
  ({ begin, hit, miss, check, pass, fail }) => {
    /** The second combatant puts the state `first` on the first one. `held` names the states that the first one has. */
    function start(states, hp = 20) {
      const scripted = begin(
        { a: 20 },
        { b: withAbility(atFightStart({ state: 'first' }), { hp }), c: 20 },
        { states },
      );
      return { ...scripted, held: () => Object.keys(states).filter((name) => hasState(scripted.fight, 0, name)) };
    }

    /** Plays a round for each argument, and returns the states that are held after each. */
    const afterRounds = ({ turns, held }, ...rounds) =>
      rounds.map((rolls) => {
        turns(...rolls);
        return held().join();
      });
    const quiet = [miss, miss, miss];

    test('does not send to the foe a marker that the ability asks of its user', () => {
      const b = withAbility(on('is_hit', [{ damage: 3 }, { state: 'it' }], { if: { not: { state: 'it' } } }));
      const states = { it: { rounds: 1, then: 'weary' }, weary: { modify: { to_hit: -1 } } };
      const { fight, turns } = begin({ a: 20 }, { b }, { states });
      turns(hit);
      expect([hasState(fight, 0), hasState(fight, 1)]).toEqual([false, true]);
    });

    test('lasts for its own rounds, and may lead to a third', () => {
      const states = { first: { rounds: 1, then: 'second' }, second: { rounds: 2, then: 'third' }, third: {} };
      expect(afterRounds(start(states), quiet, quiet, quiet, quiet)).toEqual(['second', 'second', 'third', 'third']);
    });

    test('may lead back to the first', () => {
      const states = { first: { rounds: 1, then: 'second' }, second: { rounds: 1, then: 'first' } };
      expect(afterRounds(start(states), quiet, quiet, quiet)).toEqual(['second', 'first', 'second']);
    });

    test.each([
      ['turn_starts', quiet],
      ['source_turn_starts', quiet],
      ['attacks', quiet],
      ['hurt', [miss, hit, miss]],
      ['source_hurt', [hit, miss, miss]],
    ])('is not ended by the same %s that ended the first', (until, round) => {
      const states = { first: { until, then: 'second' }, second: { until, then: 'third' }, third: { until } };
      expect(afterRounds(start(states), round, round, round)).toEqual(['second', 'third', '']);
    });

    test.each([
      ['action', { until: 'attacks' }, { until: 'attacks' }, [hit]],
      ['wound', { until: 'hurt' }, { until: 'source_hurt' }, [hit, hit]],
    ])('outlasts the one %s that ended the first in two ways', (_, first, second, rolls) => {
      const abilities = { start: atFightStart({ state: 'first' }, SELF), lunge: { effects: [{ attack: 1 }] } };
      const states = { first: { ...first, then: 'second' }, second };
      const { fight, turns } = begin({ a: { abilities, tactics: { actions: ['lunge'] } } }, { b: 20 }, { states });
      turns(...rolls);
      expect(hasState(fight, 0, 'second')).toBe(true);
    });

    test('gets its own check only in the next turn', () => {
      const states = { first: { until: { passes: check }, else: 'second' }, second: { until: { passes: check } } };
      const withCheck = (roll) => [[miss, roll], miss, miss];
      expect(afterRounds(start(states), withCheck(fail), withCheck(fail), withCheck(pass))).toEqual([
        'second',
        'second',
        '',
      ]);
    });

    test('counts the turn in whose start it begins', () => {
      const states = { first: { until: 'turn_starts', then: 'second' }, second: { rounds: 2 } };
      expect(afterRounds(start(states), quiet, quiet)).toEqual(['second', '']);
    });

    test.each([
      [{ rounds: 1 }, ['second']],
      [{ until: 'source_falls' }, []],
      [{ until: { if: { foes_at_most: 1 } } }, []],
    ])('is given after its source has fallen only if it would last: %j', (second, expected) => {
      const { turns, held } = start(
        { first: { until: 'source_falls', then: 'second' }, second: { ...second, rounds: 2 } },
        2,
      );
      turns(hit);
      expect(held()).toEqual(expected);
    });

    test('cannot go round for ever when each ends as soon as it is held', () => {
      const selfEnding = (name, next) => ({ until: { if: { state: name } }, then: next });
      const states = { first: selfEnding('first', 'second'), second: selfEnding('second', 'first') };
      expect(afterRounds(start(states), quiet)[0]).toMatch(/^(first|second)$/);
    });
  },
);

test.each([
  [{ until: { passes: { skill: 'melee' } } }, 'until.passes', 'S.M.A.R.T. has no skills'],
  [{ until: { if: { state: 'missing' } } }, 'until.if.state', 'there is no state "missing"'],
  [{ rounds: 1, then: 'missing' }, 'then', 'there is no state "missing"'],
])('a later state with the ending %j still opens, as it did when released, and lasts', (second, path, cause) => {
  const [, { yaml, begin, miss }] = BOTH_SYSTEMS;
  const args = [
    { a: 20 },
    { b: withAbility(atFightStart({ state: 'first' })) },
    { states: { first: { rounds: 1, then: 'second' }, second } },
  ];
  expect(load(yaml(...args)).warnings).toEqual([
    expect.stringContaining(
      `states.second.${path}: until this is fixed, "second" lasts the rest of the fight: ${cause}`,
    ),
  ]);
  const { fight, turns } = begin(...args);
  for (let count = 0; count < 3; count++) turns(miss, miss);
  expect(hasState(fight, 0, 'second')).toBe(true);
});
