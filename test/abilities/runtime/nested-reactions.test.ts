import { describe, expect, test } from 'vitest';
import { AbilityCounter } from '../../../src/engine/state/counters.js';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, on, SELF, withAbility } from '../../support/homebrew.js';
import { ARCHER, duel, GUARD, MISS } from '../../systems/arse/arena.js';

const refusal = on('about_to_fall', { prevent: true }, { uses: 1 });

describe.each(BOTH_SYSTEMS)('under $system', ({ system, begin, hit, miss, check, fail }) => {
  test('a refusal to fall answers a fire shield, and the blow then lands', () => {
    const shield = on('about_to_be_hit', { damage: 5 });
    const { turns, hp } = begin({ a: withAbility(refusal, { hp: 4 }) }, { b: withAbility(shield) });
    turns(hit);
    expect(hp()).toEqual([1, 18]);
  });

  test("a refusal to fall answers another's last burst", () => {
    const burst = on('about_to_fall', { damage: 5 }, { targets: 'attacker' });
    const { turns, hp } = begin({ a: withAbility(refusal, { hp: 4 }) }, { b: withAbility(burst, { hp: 2 }) });
    turns(hit);
    expect(hp()).toEqual([1, 0]);
  });

  test('legendary resistance passes the check against a counterspell', () => {
    const abilities = { bolt: { effects: [{ damage: 5 }] }, will: on('about_to_fail', { prevent: true }, { uses: 1 }) };
    const counterspell = on('before_foes_ability', { prevent: true }, { targets: 'active_foe', resist: check });
    const { turns, hp } = begin({ a: { abilities, tactics: { actions: ['bolt'] } } }, { b: withAbility(counterspell) });
    turns(fail);
    expect(hp()).toEqual([20, 15]);
  });

  test('two who each strike first do so once each', () => {
    const duellist = withAbility(on('about_to_be_hit', { attack: 1 }));
    const { turns, hp, counted } = begin({ a: duellist }, { b: duellist });
    turns([hit, hit, hit]);
    expect([hp(), counted(0, AbilityCounter.Uses), counted(1, AbilityCounter.Uses)]).toEqual([[18, 16], 1, 1]);
  });

  test('what follows an inner prevent happens, and the outer reaction goes on', () => {
    const rally = on('about_to_fall', [{ prevent: true }, { heal: 6 }], SELF);
    const shield = on('about_to_be_hit', [{ damage: 5 }, { heal: 'damage', to: 'self' }]);
    const { turns, hp, fight } = begin({ a: withAbility(rally, { hp: 9 }) }, { b: withAbility(shield) });
    fight.state.hp.set([4, 10]);
    turns(hit);
    expect(hp()).toEqual([7, 11]);
  });

  test.each([
    [hit, [18, 20]],
    [miss, [20, 20]],
  ])("a reflected ability's attack that rolls %i leaves %j", (roll, expected) => {
    const a = { ...withAbility({ tags: ['ray'], effects: [{ attack: 1 }] }), tactics: { actions: ['power'] } };
    const b = withAbility(on('about_to_be_hit', { reflect: true }, { if: { by: 'ray' } }));
    const { turns, hp } = begin({ a }, { b });
    turns(roll);
    expect(hp()).toEqual(expected);
  });

  test("a modifier that answers another's reaction holds only against that", () => {
    const flare = on('about_to_fall', { damage: 4 }, { tags: ['fire'] });
    const ward = on('about_to_be_hit', { modify: { damage_reduction: 10 } }, { if: { by: 'fire' } });
    const bleed = atFightStart({ damage: 9, rounds: 2 });
    const { turns, hp } = begin({ a: { abilities: { ward, bleed } } }, { b: withAbility(flare, { hp: 3 }), c: 20 });
    turns(miss, [], hit);
    expect(hp()[0]).toBe(18);
  });

  describe('a parry that also burns', () => {
    const parry = on('about_to_be_hit', [{ prevent: true }, { damage: 5 }], { tags: ['fire'] });
    const answer = (effect) => withAbility(on('about_to_be_hit', effect, { if: { by: 'fire' } }));

    test.each([
      ['anyone', {}, [15, 20]],
      ['one who is immune', { defences: { fire: 'none' } }, [20, 20]],
      ['one who is unseen', withAbility(atFightStart({ state: 'it' }, SELF)), [20, 20]],
      ['one who dodges', answer({ prevent: true }), [20, 20]],
      ['one who reflects', answer({ reflect: true }), [20, 15]],
    ])('turns the blow of %s', (_, a, expected) => {
      const { turns, hp } = begin({ a }, { b: withAbility(parry) }, { states: { it: { forbids: ['targeted'] } } });
      turns(hit);
      expect(hp()).toEqual(expected);
    });
  });

  test('two triggers with separate pools both fire, though a third draws on both', () => {
    const abilities = {
      sting: on('hit', { damage: 3 }, { pool: 'venom' }),
      smite: on('hit', { damage: 5 }, { pool: 'zeal' }),
      both: on('hit', { damage: 1 }, { pool: ['venom', 'zeal'] }),
    };
    const { turns, hp } = begin({ a: { abilities, pools: { venom: 9, zeal: 9 } } }, { b: 20 });
    turns(hit);
    expect(hp()).toEqual([20, 10]);
  });

  test('a threshold trigger that asks about the blow sees each blow of an action, and fires once', () => {
    const extra = system === 'arse' ? { damage: 2, natural: true, to_hit: 2 } : {};
    const weapons = { sword: extra, torch: { ...extra, tags: ['fire'] } };
    const a = { weapons, routine: ['sword', 'torch', 'torch'], tactics: { actions: ['routine'] } };
    const panic = on({ hp_below: '99%' }, { damage: 3 }, { if: { by: 'fire' } });
    const { turns, hp } = begin({ a }, { b: withAbility(panic) });
    turns([hit, hit, hit]);
    expect(hp()).toEqual([17, 14]);
  });

  test('a threshold trigger waits for its condition, though a third links its pool to one that has fired', () => {
    const below = { hp_below: '99%' };
    const abilities = {
      early: on(below, { damage: 1 }, { pool: 'venom' }),
      costly: on(below, { damage: 1 }, { pool: ['venom', 'zeal'], cost: [9, 1], if: { foes_at_least: 2 } }),
      late: on(below, { damage: 3 }, { pool: 'zeal', if: { round_at_least: 2 } }),
    };
    const { turns, hp } = begin({ a: 20 }, { b: { abilities, pools: { venom: 9, zeal: 9 } } });
    turns(hit, miss);
    expect(hp()[0]).toBe(19);
    turns(miss);
    expect(hp()[0]).toBe(16);
  });
});

test('a reflected leap still takes its user to the target', () => {
  const pounce = {
    tags: ['spell'],
    range: 9,
    targets: { foes: 1 },
    effects: [{ teleport: 9, toward: true }, { attack: 1 }],
  };
  const ann = { ...GUARD, ...withAbility(pounce), tactics: { actions: ['power'] } };
  const bob = { ...GUARD, ...withAbility(on('about_to_be_hit', { reflect: true }, { if: { by: 'spell' } })) };
  expect(duel(ann, bob, { distance: 8 }).narrateTurn(MISS)).toMatch(/ann is moved 7 m forward.\nann attacks bob/);
});

test('a parry that picks its own targets does not turn a shot from beyond its range', () => {
  const parry = on('about_to_be_hit', [{ prevent: true }, { push: 2 }], { targets: 'foes', range: 2 });
  const { narrateTurn } = duel(ARCHER, { ...GUARD, ...withAbility(parry) }, { distance: 15 });
  expect(narrateTurn(5, 3)).toMatch(/bob takes/);
});
