/** Checks with the exact solver that two ways of writing the same ability give the same odds. */

import { describe, expect, test } from 'vitest';
import { solveMatchup } from '../../src/analysis/run/exact.js';
import { BOTH_SYSTEMS } from '../support/fights.js';
import { load } from '../support/scenarios.js';

const withTrigger = (when, effect, keys = {}) => ({ abilities: { power: { when, effects: [effect], ...keys } } });
const FOE = { targets: { foes: 1 } };

describe.each(BOTH_SYSTEMS)('under $system, the exact odds are the same', ({ system, yaml, check }) => {
  const isArse = system === 'arse';
  const claws = (keys) => ({ weapons: { claws: { ...(isArse && { damage: 2, natural: true, to_hit: 2 }), ...keys } } });
  const states = {
    stunned: { forbids: ['turns'] },
    weak: { modify: { to_hit: -1 } },
    bleeding: { damage: 1 },
    mending: { heal: 1 },
  };

  async function exactOdds([a = {}, b = {}]) {
    const options = {
      version: 2,
      max_rounds: 5,
      states,
      rules: { [system]: isArse ? { critical_misses: false } : {} },
    };
    const [matchup] = load(yaml({ a: { hp: 5, ...a } }, { b: { hp: 6, ...b } }, options)).matchups;
    const { summary } = await solveMatchup(matchup, 'it');
    return summary.map(({ subject, metric, value }) => `${subject}.${metric} ${value?.toFixed(10)}`);
  }

  const damageOnHit = (damage, tags) => withTrigger('hit', { damage, tags });
  const resistibleOnHit = (effect) => withTrigger('hit', effect, { resist: check });

  test.each([
    ['double', [damageOnHit(1, ['fire']), { defences: { fire: 'double' } }], [damageOnHit(2)]],
    ['half', [damageOnHit(5, ['fire']), { defences: { fire: 'half' } }], [damageOnHit(2)]],
    ['a number', [{}, { defences: { weapon: 1 } }], [{}, { damage_reduction: 1 }]],
    ...(isArse
      ? [['double, on a weapon', [claws({ tags: ['fire'] }), { defences: { fire: 'double' } }], [claws({ damage: 4 })]]]
      : []),
    ['a routine', [{ ...claws(), routine: ['claws', 'claws'] }], [isArse ? claws({ attacks: 2 }) : { attacks: 2 }]],
    [
      'a state that forbids turns',
      [resistibleOnHit({ state: 'stunned', rounds: 2 })],
      [resistibleOnHit({ lose_turns: 2 })],
    ],
    [
      'a state that modifies',
      [resistibleOnHit({ state: 'weak', rounds: 2 })],
      [resistibleOnHit({ modify: { to_hit: -1 }, rounds: 2 })],
    ],
    [
      'a state that hurts',
      [withTrigger('hit', { state: 'bleeding', rounds: 2 })],
      [withTrigger('hit', { damage: 1, rounds: 2 })],
    ],
    [
      'a state that heals',
      [withTrigger('is_hit', { state: 'mending', rounds: 2 })],
      [withTrigger('is_hit', { heal: 1, rounds: 2 })],
    ],
    [
      'always',
      [withTrigger('always', { modify: { to_hit: 1 } })],
      [withTrigger('fight_start', { modify: { to_hit: 1 } })],
    ],
    [
      'always, attack by attack',
      [withTrigger('always', { modify: { to_hit: 1 } }, { if: { target: { hp_above: '1%' } } })],
      [withTrigger('fight_start', { modify: { to_hit: 1 } })],
    ],
    [
      'always, when hurt',
      [withTrigger('always', { modify: { to_hit: 1 } }, { if: { hp_below: '70%' } })],
      [withTrigger({ hp_below: '70%' }, { modify: { to_hit: 1 } })],
    ],
    [
      'an aura',
      [withTrigger('always', { state: 'weak' }, { targets: 'foes' })],
      [withTrigger('fight_start', { modify: { to_hit: -1 } }, FOE)],
    ],
    [
      'a drain',
      [withTrigger('fight_start', { drain: { to_hit: 1 } })],
      [withTrigger('fight_start', { modify: { to_hit: -1 } }, FOE)],
    ],
    [
      'a pool',
      [{ ...withTrigger('hit', { damage: 1 }, { pool: 'venom', cost: 2 }), pools: { venom: 3 } }],
      [withTrigger('hit', { damage: 1 }, { uses: 1 })],
    ],
    ['kill', [resistibleOnHit({ kill: true })], [resistibleOnHit({ damage: 99 })]],
  ])('for %s', async (_, creatures, equivalentCreatures) => {
    const expected = await exactOdds(equivalentCreatures);
    expect(await exactOdds(creatures)).toEqual(expected);
    expect(await exactOdds([])).not.toEqual(expected);
  });
});
