import { describe, expect, test } from 'vitest';
import { AbilityCounter } from '../../../src/engine/state/counters.js';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF } from '../../support/homebrew.js';

describe.each(BOTH_SYSTEMS)('a state that a blow ends, under $system', ({ begin, hit, miss }) => {
  const bonus = (when, condition) => on(when, { damage: 1 }, { if: condition });
  const hide = atFightStart({ state: 'it' }, SELF);
  const mark = atFightStart({ state: 'it' });

  test.each([
    ['attacks', hide, { state: 'it' }],
    ['attacks', hide, { tag: 'sly' }],
    ['hurt', mark, { target: { state: 'it' } }],
    ['hurt', mark, { target: { suffers: 'it' } }],
    ['hurt', mark, { causes: 'it' }],
  ])('by "until: %s" counts for that hit, and not for the next: %#', (until, give, condition) => {
    const abilities = { bonus: bonus('hit', condition), give };
    const { fight, turns, counted } = begin(
      { a: { abilities } },
      { b: 20 },
      { states: { it: { until, tags: ['sly'] } } },
    );
    turns(hit);
    expect([counted(0, AbilityCounter.Uses), hasState(fight, 0), hasState(fight, 1)]).toEqual([1, false, false]);
    turns(miss, hit);
    expect(counted(0, AbilityCounter.Uses)).toBe(1);
  });

  test('counts only for the first of two attacks in one action', () => {
    const abilities = { bonus: bonus('hit', { state: 'it' }), hide, fury: on('always', { modify: { attacks: 1 } }) };
    const usesAfter = (rolls) => {
      const { turns, counted } = begin({ a: { abilities } }, { b: 20 }, { states: { it: { until: 'attacks' } } });
      turns(rolls);
      return counted(0, AbilityCounter.Uses);
    };
    expect([usesAfter([hit, hit]), usesAfter([miss, hit])]).toEqual([1, 0]);
  });

  test('does not count for an earlier attack of the action', () => {
    const abilities = { bonus: bonus('hit', { state: 'next' }), hide, fury: on('always', { modify: { attacks: 1 } }) };
    // biome-ignore lint/suspicious/noThenProperty: the scenario's word
    const states = { it: { until: 'attacks', then: 'next' }, next: { until: 'attacks' } };
    const { turns, counted } = begin({ a: { abilities } }, { b: 20 }, { states });
    turns([hit, hit]);
    expect(counted(0, AbilityCounter.Uses)).toBe(1);
  });

  test('still makes a sleeper one who loses its turn', () => {
    const abilities = { bonus: bonus('hit', { target: { loses_turn: true } }), mark };
    const states = { it: { forbids: ['turns'], until: 'hurt' } };
    const { turns, counted } = begin({ a: { abilities } }, { b: 20 }, { states });
    turns(hit);
    expect(counted(0, AbilityCounter.Uses)).toBe(1);
  });

  test.each([
    ['is_hit', 'hurt', hide, { state: 'it' }],
    ['is_hurt', 'source_hurt', mark, { causes: 'it' }],
    ['is_hit', 'attacks', mark, { target: { state: 'it' } }],
  ])('counts for the victim\'s %s, with "until: %s"', (when, until, give, condition) => {
    const abilities = { bonus: bonus(when, condition), give };
    const { turns, counted } = begin({ a: 20 }, { b: { abilities } }, { states: { it: { until } } });
    turns(hit, miss, hit);
    expect(counted(1, AbilityCounter.Uses)).toBe(1);
  });

  test('counts for a fall that an ability brings about', () => {
    const abilities = {
      bonus: on('fells', { modify: { to_hit: 1 } }, { ...SELF, if: { state: 'it' } }),
      hide,
      bolt: { effects: [{ take_out: true }] },
    };
    const a = { abilities, tactics: { actions: ['bolt'] } };
    const { turns, counted } = begin({ a }, { b: 20, c: 20 }, { states: { it: { until: 'attacks' } } });
    turns([]);
    expect(counted(0, AbilityCounter.Uses)).toBe(1);
  });
});

describe.each(BOTH_SYSTEMS)('under $system', ({ begin, hit }) => {
  test('an ability that is always on does not count a state that the blow has ended', () => {
    const abilities = {
      hide: atFightStart({ state: 'hidden' }, SELF),
      ambush: on('always', { state: 'it' }, { ...SELF, if: { state: 'hidden' } }),
      mark: on('hit', { modify: { to_hit: -1 } }),
    };
    const { turns, lines } = begin(
      { a: { abilities } },
      { b: 20 },
      { states: { hidden: { until: 'attacks' }, it: {} } },
    );
    turns(hit);
    expect(lines.filter((line) => line.includes('ambush is set off'))).toHaveLength(1);
  });
});
