/** Covers when effects begin and end, and the order of things that happen at the same moment. */

import { describe, expect, test } from 'vitest';
import { Status } from '../../../src/engine/state/combatant.js';
import { AbilityCounter } from '../../../src/engine/state/counters.js';
import { crossCheckedMetrics } from '../../support/agreement.js';
import { BOTH_SYSTEMS, scriptedSmart } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';
import { load } from '../../support/scenarios.js';

describe.each(BOTH_SYSTEMS)('under $system', ({ system, yaml, begin, hit, miss, check, fail }) => {
  test('a duration that begins as a turn starts counts that turn', () => {
    const { fight, turns } = begin(
      { a: withAbility(on('turn_start', { state: 'it', rounds: 2 }, { ...SELF, uses: 1 })) },
      { b: 20 },
      { states: { it: {} } },
    );
    turns(miss, miss);
    expect(hasState(fight, 0)).toBe(true);
    turns(miss);
    expect(hasState(fight, 0)).toBe(false);
  });

  test('lasting damage that begins as a turn starts has as many rounds as it says, the first at once', () => {
    const { turns, hp } = begin(
      { a: withAbility(on('turn_start', { damage: 1, rounds: 2 }, { ...SELF, uses: 1 })) },
      { b: 20 },
    );
    const hpByRound = [1, 2, 3].map(() => {
      turns(miss, miss);
      return hp()[0];
    });
    expect(hpByRound).toEqual([19, 18, 18]);
  });

  test('lasting damage that is renewed as each turn starts comes once a turn', () => {
    const { turns, hp } = begin({ a: withAbility(on('turn_start', { damage: 1, rounds: 3 }, SELF)) }, { b: 20 });
    turns(miss, miss, miss, miss, miss);
    expect(hp()[0]).toBe(17);
  });

  test('effects after a prevent come after the blow, and those before it come first', () => {
    const hpAfter = (effects) => {
      const wound = on('fight_start', { damage: 8 }, SELF);
      const { turns, hp } = begin(
        { a: 20 },
        { b: { hp: 10, abilities: { wound, head: on('about_to_fall', effects, SELF) } } },
      );
      turns(hit);
      return hp()[1];
    };
    expect(hpAfter([{ prevent: true }, { heal: 4 }])).toBe(1 + 4);
    expect(hpAfter([{ heal: 4 }, { prevent: true }])).toBe(2 + 4 - 2);
  });

  test('effects after a prevented failure come after the halved damage', () => {
    const blast = atFightStart({ damage: 4 }, { resist: { ...check, halves: true } });
    const shrug = on('about_to_fail', [{ prevent: true }, { heal: 1 }], SELF);
    expect(begin({ a: withAbility(blast) }, { b: withAbility(shrug) }, {}, fail).hp()[1]).toBe(20 - 2 + 1);
  });

  test('gaining immunity ends the states that have the tag, and no others', () => {
    const states = { it: { tags: ['poison'] }, other: {}, warded: { tags: ['poison'], defences: { poison: 'none' } } };
    const a = withAbility(atFightStart([{ state: 'it' }, { state: 'other' }], { if: { hp_above: '1%' } }));
    const { fight } = begin({ a }, { b: withAbility(on('fight_start', { state: 'warded' }, SELF)) }, { states });
    expect(Object.keys(states).filter((state) => hasState(fight, 1, state))).toEqual(['other', 'warded']);
  });

  test.each([
    [3, 1],
    [1, 3],
  ])('of auras of one name that give %i and %i, the stronger holds until its owner falls', (...amounts) => {
    const [b, c] = amounts.map((amount) =>
      withAbility(on('always', { modify: { checks: amount } }, { targets: 'allies' }), { hp: amount === 3 ? 2 : 20 }),
    );
    const party = { a: { tactics: { target: 'weakest' } } };
    expect(load(yaml(party, { b, c })).warnings).toEqual([]);
    const { fight, turns } = begin(party, { b, c, d: 20 });
    expect(fight.state.checkBonus[3]).toBe(3);
    turns(hit);
    expect(fight.state.checkBonus[3]).toBe(1);
  });

  test.each([
    [-3, -1],
    [-1, -3],
  ])('of auras of one name that give foes %i and %i, the greater penalty holds', (...amounts) => {
    const [b, c] = amounts.map((checks) => withAbility(on('always', { modify: { checks } }, { targets: 'foes' })));
    expect(begin({ a: 20 }, { b, c }).fight.state.checkBonus[0]).toBe(-3);
  });

  test.each([
    ['mild', 'foul'],
    ['foul', 'mild'],
  ])('of auras of one name that give a %s and a %s stench, only the more harmful holds', (...names) => {
    const [b, c] = names.map((state) => withAbility(on('always', { state }, { targets: 'foes' })));
    const { turns, hp } = begin({ a: 20 }, { b, c }, { states: { mild: { damage: 1 }, foul: { damage: 3 } } });
    turns(miss);
    expect(hp()[0]).toBe(17);
  });

  test.each([
    [
      'auras that switch each other off',
      on('always', { state: 'dazed' }, { targets: 'foes', if: { not: { state: 'dazed' } } }),
      1,
    ],
    ['volleys on arrival', atFightStart({ damage: 2 }), 2],
  ])('%s favour neither side', async (_, power, arrives) => {
    const stats = system === 'arse' ? { spd: 6 } : {};
    const twin = withAbility(power, { hp: 4, ...stats });
    const options = {
      states: { dazed: { modify: { to_hit: -2 } } },
      rules: { [system]: system === 'arse' ? { critical_misses: false } : {} },
      members: { a: { arrives }, b: { arrives } },
      sides: { foes: { pc: true } },
    };
    const odds = await crossCheckedMetrics(yaml({ a: twin }, { b: twin }, options), 2000);
    expect(odds['party.win_rate']).toBeCloseTo(odds['foes.win_rate'], 9);
    expect(odds['party.win_rate']).toBeGreaterThan(0.45);
  });
});

test('a S.M.A.R.T. blow that carries over leaves a victim who takes double at exactly 0', () => {
  const guard = { stats: '2 0 0 1 0', defences: { weapon: 'double' } };
  const { fight, turn, hp } = scriptedSmart(
    { hero: '6 0 0 3 0' },
    { guard, foe: '3 0 0 6 0' },
    { sides: { party: { tactics: { target: 'first' } } } },
  );
  turn(3);
  expect(hp()).toEqual([3, 0, 4]);
  expect(fight.state.status[1]).toBe(Status.Down);
});

describe.each(BOTH_SYSTEMS)('under $system, a foe who has just fallen', ({ begin, miss }) => {
  test.each([
    ['before_foes_turn', []],
    ['after_foes_turn', [miss]],
  ])('sets off no further %s trigger against it', (when, rolls) => {
    const ghast = withAbility(on(when, { damage: 4 }, { targets: 'active_foe' }));
    const { turns, counted } = begin({ a: 4, pal: 20 }, { b: ghast, c: ghast });
    turns(rolls);
    expect([counted(2, AbilityCounter.Uses), counted(3, AbilityCounter.Uses)]).toEqual([1, 0]);
  });
});
