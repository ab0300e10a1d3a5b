import { describe, expect, test } from 'vitest';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';

const bearers = (fight, state) => [0, 1].filter((who) => hasState(fight, who, state));
const caster = (power, more = {}) => ({ abilities: { power, ...more }, tactics: { actions: ['power'] } });

describe.each(BOTH_SYSTEMS)('with no targets, under $system', ({ begin, hit, check }) => {
  test('a reaction that strikes back keeps what helps, and gives the attacker what harms', () => {
    const states = { guarded: { modify: { checks: 1 } }, singed: { modify: { checks: -1 } } };
    const b = withAbility(on('about_to_be_hit', [{ state: 'guarded' }, { damage: 3 }, { state: 'singed' }]));
    const { fight, turns, hp } = begin({ a: 20 }, { b }, { states });
    turns(hit);
    expect([hp(), bearers(fight, 'guarded'), bearers(fight, 'singed')]).toEqual([[17, 18], [1], [0]]);
  });

  test.each(['is_hit', 'about_to_be_hit'])('a marker that %s asks of its user goes to the user', (when) => {
    const b = withAbility(on(when, [{ damage: 3 }, { state: 'it' }], { if: { not: { state: 'it' } } }));
    const { fight, turns, hp } = begin({ a: 20 }, { b }, { states: { it: {} } });
    turns(hit);
    expect([hp()[0], bearers(fight, 'it')]).toEqual([17, [1]]);
  });

  test.each([
    [{ state: 'it' }, [1]],
    [{ target: { state: 'it' } }, [0]],
    [{ state: 'it', target: { state: 'it' } }, [0]],
  ])('an end beside damage, with the condition %j, leaves the state on %j', (condition, left) => {
    const start = atFightStart([{ state: 'it' }, { state: 'it', to: 'self' }]);
    const a = { abilities: { start, smite: on('hit', [{ damage: 1 }, { end: 'it' }], { if: condition }) } };
    const { fight, turns } = begin({ a }, { b: 20 }, { states: { it: {} } });
    turns(hit);
    expect(bearers(fight, 'it')).toEqual(left);
  });

  test('a counterspell heals its user, and hinders the caster', () => {
    const b = withAbility(on('before_foes_ability', [{ heal: 2 }, { state: 'it' }, { prevent: true }]));
    const states = { it: { modify: { checks: -1 } } };
    const { fight, turns, hp } = begin({ a: caster({ effects: [{ damage: 5 }] }) }, { b }, { states });
    fight.state.hp.set([10, 10]);
    turns([]);
    expect([hp(), bearers(fight, 'it')]).toEqual([[10, 12], [0]]);
  });

  test.each([{ modify: { spd: -3 } }, { arse: { modify: { spd: -3 } } }])('the state %j goes to a foe', (it) => {
    const shatter = on('hit', { damage: 3 }, { if: { target: { state: 'it' } } });
    const a = { abilities: { chill: on('fight_start', { state: 'it' }), shatter } };
    expect(bearers(begin({ a }, { b: 20 }, { states: { it } }).fight, 'it')).toEqual([1]);
  });

  test('a marker that turns into something harmful goes to a foe', () => {
    const states = { it: { until: { passes: check }, else: 'stone' }, stone: { forbids: ['turns'] } };
    const { fight } = begin({ a: withAbility(on('fight_start', { state: 'it' })) }, { b: 20 }, { states });
    expect(bearers(fight, 'it')).toEqual([1]);
  });

  test("an end by itself, before a foe's turn, is for that foe", () => {
    const a = withAbility(atFightStart({ state: 'it' }, SELF));
    const b = withAbility(on('before_foes_turn', { end: 'it' }));
    const { fight, turns } = begin({ a }, { b }, { states: { it: {} } });
    turns(hit);
    expect(bearers(fight, 'it')).toEqual([]);
  });

  test('"to: self" beside an attack is for the rest of the entry', () => {
    const a = withAbility(on('turn_start', { heal: 2, to: 'self', attack: 1 }));
    const { fight, turns, hp } = begin({ a }, { b: 20 });
    fight.state.hp[0] = 10;
    turns([hit, hit]);
    expect(hp()).toEqual([12, 16]);
  });
});
