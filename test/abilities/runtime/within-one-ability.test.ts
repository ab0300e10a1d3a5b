import { describe, expect, test } from 'vitest';
import { AbilityCounter } from '../../../src/engine/state/counters.js';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';

const caster = (power, more = {}) => ({ abilities: { power, ...more }, tactics: { actions: ['power'] } });
const shell = (condition) => withAbility(on('always', { modify: { damage_reduction: 2 } }, { if: condition }));

describe.each(BOTH_SYSTEMS)('under $system', ({ system, begin, hit, miss, check, pass, fail }) => {
  const marker = { states: { it: {} } };

  test('an always ability follows a state that an earlier effect has given', () => {
    const a = caster({ effects: [{ state: 'it' }, { damage: 8 }] });
    const { turns, hp } = begin({ a }, { b: shell({ not: { state: 'it' } }) }, marker);
    turns([]);
    expect(hp()[1]).toBe(12);
  });

  test('an always ability follows each repeat', () => {
    const { turns, hp } = begin(
      { a: caster({ repeat: 3, effects: [{ damage: 4 }] }) },
      { b: shell({ hp_above: '95%' }) },
    );
    turns([]);
    expect(hp()[1]).toBe(10);
  });

  test('an always ability ends as soon as the damage of its own last turn is forgotten', () => {
    const a = withAbility(on('always', { modify: { checks: -2 } }, { if: { hurt_by: 'fire' } }));
    const b = withAbility(on('is_hit', { damage: 1 }, { tags: ['fire'] }));
    const { fight, turns } = begin({ a }, { b });
    turns(hit, miss);
    expect(fight.state.checkBonus[0]).toBe(-2);
    fight.turnHooks.turnStarts(0);
    expect(fight.state.checkBonus[0]).toBe(0);
  });

  test('a repeat stops when the foe whose turn it is falls', () => {
    const b = withAbility(on('before_foes_turn', { damage: 2 }, { repeat: 9 }));
    const { turns, hp } = begin({ a: 4, c: 20 }, { b });
    turns([]);
    expect(hp()[0]).toBe(0);
  });

  test('a victim who is down suffers what needs a bad failure', () => {
    const a = withAbility(on('hit', { state: 'it', if: { failed_by: 3 } }, { resist: check, targets: 'victim' }));
    const { fight, turns } = begin({ a }, { b: 2, c: 20 }, marker);
    turns(hit);
    expect(hasState(fight, 1)).toBe(true);
  });

  test('a trigger is not spent if the rest of a condition on its check fails', () => {
    const effect = { damage: 3, if: { failed_by: 1, round_at_least: 5 } };
    const { turns, counted } = begin({ a: withAbility(on('hit', effect, { resist: check })) }, { b: 20 });
    turns(hit);
    expect(counted(0, AbilityCounter.Uses)).toBe(0);
  });

  test('the tag of an effect on the user is no help in resisting', () => {
    const a = caster({ resist: check, effects: [{ damage: 5 }, { state: 'it', to: 'self' }] });
    const { turns, hp } = begin({ a }, { b: { defences: { it: { resist: 2 } } } }, marker);
    turns(fail);
    expect(hp()[1]).toBe(15);
  });

  test('one wound calls for one check to keep up a spell with two states', () => {
    const states = { it: { until: { source_hurt: check } }, other: { until: { source_hurt: check } } };
    const b = withAbility(atFightStart([{ state: 'it' }, { state: 'other' }], SELF));
    const { fight, turns } = begin({ a: 20 }, { b }, { states });
    turns([hit, pass]);
    expect([hasState(fight, 1), hasState(fight, 1, 'other')]).toEqual([true, true]);
  });

  test('"by" beside a prevent answers an ability', () => {
    const b = withAbility(on('about_to_be_hit', { reflect: true, if: { by: 'ray' } }));
    const { turns, hp } = begin({ a: caster({ tags: ['ray'], effects: [{ damage: 5 }] }) }, { b });
    turns([]);
    expect(hp()).toEqual([15, 20]);
  });

  test('a refusal to fall holds even if its burst has nobody to catch', () => {
    const b = withAbility(on('about_to_fall', [{ damage: 3 }, { prevent: true }], { targets: 'foes' }), { hp: 2 });
    const a = withAbility(atFightStart({ state: 'it' }, SELF));
    const { turns, hp } = begin({ a }, { b }, { states: { it: { forbids: ['targeted'] } } });
    turns(hit);
    expect(hp()).toEqual([20, 1]);
  });

  test('a last burst catches all its targets, though its first effect on the user changes its condition', () => {
    const effects = [{ damage: 5 }, { state: 'it', to: 'self' }, { prevent: true }];
    const b = withAbility(on('about_to_fall', effects, { targets: 'foes', if: { not: { state: 'it' } } }), { hp: 2 });
    const { turns, hp } = begin({ a: 20, c: 20 }, { b }, marker);
    turns(hit);
    expect(hp()).toEqual([15, 15, 1]);
  });

  test('a swap of states does not end what depends on having either', () => {
    const states = { wolf: {}, hybrid: {}, it: { until: { if: { not: { state: ['wolf', 'hybrid'] } } } } };
    const swap = { targets: 'self', effects: [{ end: 'wolf', state: 'hybrid' }, { heal: 1 }] };
    const a = caster(swap, { start: atFightStart([{ state: 'wolf' }, { state: 'it' }], SELF) });
    const { fight, turns } = begin({ a }, { b: 20 }, { states });
    turns([]);
    expect([hasState(fight, 0, 'hybrid'), hasState(fight, 0)]).toEqual([true, true]);
  });

  test('a tag that a prevent rules out is not answered', () => {
    const b = withAbility(on('about_to_be_hit', [{ prevent: true, if: { not: { by: 'ray' } } }, { damage: 3 }]));
    const { turns, hp } = begin({ a: caster({ tags: ['ray'], effects: [{ damage: 5 }] }) }, { b });
    turns([]);
    expect(hp()).toEqual([20, 15]);
  });

  test('hp_below that rules out a blow waits for another', () => {
    const b = withAbility(on({ hp_below: '50%' }, { heal: 5 }, { if: { not: { by: 'fire' } } }));
    const { turns, hp } = begin({ a: caster({ uses: 1, tags: ['fire'], effects: [{ damage: 12 }] }) }, { b });
    turns([], miss);
    expect(hp()[1]).toBe(8);
    turns(hit);
    expect(hp()[1]).toBe(11);
  });

  test('hp_below fires for one who falls from above its share, and is raised', () => {
    const abilities = { rise: on('down', { heal: 5 }), rage: on({ hp_below: '50%' }, { state: 'it' }, SELF) };
    const { fight, turns } = begin({ a: caster({ effects: [{ damage: 20 }] }) }, { b: { abilities }, c: 30 }, marker);
    turns([]);
    expect(hasState(fight, 1)).toBe(true);
  });

  test("a friend's aura covers one who is unseen", () => {
    const states = { it: {}, unseen: { forbids: ['targeted'] } };
    const party = {
      a: withAbility(on('always', { state: 'it' }, { targets: 'allies' })),
      b: withAbility(atFightStart({ state: 'unseen' }, SELF)),
    };
    expect(hasState(begin(party, { c: 20 }, { states }).fight, 1)).toBe(true);
  });

  describe('sets_off_hit', () => {
    const weapon = system === 'arse' ? { damage: 2, natural: true, to_hit: 2 } : 0;
    const drain = on('hit', { damage: 5 });

    test('lets one hit ability lead to another, but not to itself', () => {
      const abilities = { bite: on('hit', { attack: 1, sets_off_hit: true }), drain };
      const { turns, hp } = begin({ a: { abilities, weapons: { claws: weapon } } }, { b: 30 });
      turns([hit, hit]);
      expect(hp()[1]).toBe(16);
    });

    test('can lead to another ability of the same pool', () => {
      const flurry = on('hit', { attack: 1, sets_off_hit: true }, { pool: 'ki' });
      const abilities = { flurry, stun: on('hit', { damage: 1 }, { pool: 'ki' }) };
      const { turns, hp } = begin({ a: { abilities, pools: { ki: 9 }, tactics: { play: 'careless' } } }, { b: 30 });
      turns([hit, { pick: 0 }, hit]);
      expect(hp()[1]).toBe(25);
    });

    test('can be switched off for an action', () => {
      const { turns, hp } = begin(
        { a: caster({ effects: [{ attack: 2, sets_off_hit: false }] }, { drain }) },
        { b: 30 },
      );
      turns([hit, miss]);
      expect(hp()[1]).toBe(28);
    });
  });
});
