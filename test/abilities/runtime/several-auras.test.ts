// biome-ignore-all lint/suspicious/noThenProperty: "then" is the scenario's word
import { describe, expect, test } from 'vitest';
import { knockOut } from '../../../src/engine/rules/damage.js';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, withAbility } from '../../support/homebrew.js';
import { GUARD, startFight } from '../../systems/arse/arena.js';

const sourcesOf = (fight, who) =>
  [...fight.state.combatants.keys()].filter((source) => fight.abilities.activeEffects.hasStateFrom(source, who, 'it'));

function fell(fight, who) {
  knockOut(fight, 0, who);
  fight.turnHooks.resolveTriggers();
}

describe.each(BOTH_SYSTEMS)('under $system', ({ begin }) => {
  const states = { it: { forbids: ['attack_source'], modify: { checks: -1 } } };
  const nymph = (...more) => withAbility(on('always', [{ state: 'it' }, ...more], { targets: 'foes' }));

  test.each([
    ['copies of one creature', { b: nymph() }, { b: 2 }],
    ['two creatures', { b: nymph(), c: nymph() }, {}],
  ])('the auras of %s are each a source until their owners fall', (_, foes, members) => {
    for (const [first, second] of [
      [1, 2],
      [2, 1],
    ]) {
      const { fight } = begin({ a: 20 }, foes, { states, members });
      expect(sourcesOf(fight, 0)).toEqual([1, 2]);
      fell(fight, first);
      expect(sourcesOf(fight, 0)).toEqual([second]);
      fell(fight, second);
      expect(hasState(fight, 0)).toBe(false);
    }
  });

  test('the weaker of two auras with one name is no source while the stronger holds', () => {
    const { fight } = begin({ a: 20 }, { b: nymph(), c: nymph({ modify: { to_hit: -2 } }) }, { states });
    expect(sourcesOf(fight, 0)).toEqual([2]);
    fell(fight, 2);
    expect(sourcesOf(fight, 0)).toEqual([1]);
  });

  test('an aura is a source beside a dose that wears off', () => {
    const charmer = withAbility(atFightStart({ state: 'it', rounds: 1 }));
    const options = { states: { it: { ...states.it, then: 'steeled' }, steeled: { defences: { it: 'none' } } } };
    const { fight, turns } = begin({ a: 20 }, { b: nymph(), c: charmer }, options);
    expect(sourcesOf(fight, 0)).toEqual([1, 2]);
    turns([]);
    expect(sourcesOf(fight, 0)).toEqual([1]);
  });
});

test('one who stands in two clouds chokes on each, and on the other once one has gone', () => {
  const abilities = {
    cloud: atFightStart({ state: 'it', zone: 2, until: 'source_falls' }),
    choke: on('before_foes_turn', { damage: 3 }, { if: { target: { suffers: 'it' } } }),
  };
  const mage = { ...GUARD, spd: 0, abilities };
  const party = { ann: { ...GUARD, spd: 0 } };
  const { fight, turn, hp } = startFight({ party, foes: { bob: mage, cat: mage }, distance: 30, states: { it: {} } });
  const before = hp()[0];
  turn();
  expect(before - hp()[0]).toBe(6);
  fell(fight, 1);
  expect(sourcesOf(fight, 0)).toEqual([2]);
});
