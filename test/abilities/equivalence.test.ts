import { describe, expect, test } from 'vitest';
import { solveCase } from '../../src/analysis/run/exact.js';
import { BOTH } from '../support/fights.js';
import { load } from '../support/scenarios.js';

const on = (when, effect, keys = {}) => ({ abilities: { power: { when, effects: [effect], ...keys } } });
const FOE = { targets: { foes: 1 } };

describe.each(BOTH)('under $system, the exact odds are the same', ({ system, yaml, check }) => {
  const isArse = system === 'arse';
  const claws = (keys) => ({ weapons: { claws: { ...(isArse && { damage: 2, natural: true, to_hit: 2 }), ...keys } } });
  const states = {
    stunned: { forbids: ['turns'] },
    weak: { modify: { to_hit: -1 } },
    bleeding: { damage: 1 },
    mending: { heal: 1 },
  };

  async function odds([a = {}, b = {}]) {
    const options = {
      version: 2,
      max_rounds: 5,
      states,
      rules: { [system]: isArse ? { critical_misses: false } : {} },
    };
    const [played] = load(yaml({ a: { hp: 5, ...a } }, { b: { hp: 6, ...b } }, options)).cases;
    const { summary } = await solveCase(played, 'it');
    return summary.map(({ subject, metric, value }) => `${subject}.${metric} ${value?.toFixed(10)}`);
  }

  const zap = (damage, tags) => on('hit', { damage, tags });
  const resisted = (effect) => on('hit', effect, { resist: check });

  test.each([
    ['double', [zap(1, ['fire']), { defences: { fire: 'double' } }], [zap(2)]],
    ['half', [zap(5, ['fire']), { defences: { fire: 'half' } }], [zap(2)]],
    ['a number', [{}, { defences: { weapon: 1 } }], [{}, { damage_reduction: 1 }]],
    ...(isArse
      ? [['double, on a weapon', [claws({ tags: ['fire'] }), { defences: { fire: 'double' } }], [claws({ damage: 4 })]]]
      : []),
    ['a routine', [{ ...claws(), routine: ['claws', 'claws'] }], [isArse ? claws({ attacks: 2 }) : { attacks: 2 }]],
    ['a state that forbids turns', [resisted({ state: 'stunned', rounds: 2 })], [resisted({ lose_turns: 2 })]],
    [
      'a state that modifies',
      [resisted({ state: 'weak', rounds: 2 })],
      [resisted({ modify: { to_hit: -1 }, rounds: 2 })],
    ],
    ['a state that hurts', [on('hit', { state: 'bleeding', rounds: 2 })], [on('hit', { damage: 1, rounds: 2 })]],
    ['a state that heals', [on('is_hit', { state: 'mending', rounds: 2 })], [on('is_hit', { heal: 1, rounds: 2 })]],
    ['always', [on('always', { modify: { to_hit: 1 } })], [on('fight_start', { modify: { to_hit: 1 } })]],
    [
      'always, attack by attack',
      [on('always', { modify: { to_hit: 1 } }, { if: { target: { hp_above: '1%' } } })],
      [on('fight_start', { modify: { to_hit: 1 } })],
    ],
    [
      'always, when hurt',
      [on('always', { modify: { to_hit: 1 } }, { if: { hp_below: '70%' } })],
      [on({ hp_below: '70%' }, { modify: { to_hit: 1 } })],
    ],
    [
      'an aura',
      [on('always', { state: 'weak' }, { targets: 'foes' })],
      [on('fight_start', { modify: { to_hit: -1 } }, FOE)],
    ],
    ['a drain', [on('fight_start', { drain: { to_hit: 1 } })], [on('fight_start', { modify: { to_hit: -1 } }, FOE)]],
    [
      'a pool',
      [{ ...on('hit', { damage: 1 }, { pool: 'venom', cost: 2 }), pools: { venom: 3 } }],
      [on('hit', { damage: 1 }, { uses: 1 })],
    ],
    ['kill', [resisted({ kill: true })], [resisted({ damage: 99 })]],
  ])('for %s', async (_, inNewWords, inOldWords) => {
    const expected = await odds(inOldWords);
    expect(await odds(inNewWords)).toEqual(expected);
    expect(await odds([])).not.toEqual(expected);
  });
});
