import { describe, expect, test } from 'vitest';
import { AbilityCounter } from '../../../src/engine/state/counters.js';
import { BOTH_SYSTEMS, scriptedSmart } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';
import { load } from '../../support/scenarios.js';
import { duel, GUARD, startFight } from '../../systems/arse/arena.js';

const caster = (keys = {}) => ({ ...withAbility({ effects: [{ damage: 5 }] }, keys), tactics: { actions: ['power'] } });

describe.each(BOTH_SYSTEMS)('under $system', ({ begin, yaml, hit, miss, check, fail }) => {
  test('an alternative whose condition fails is not offered', () => {
    const effects = [{ damage: 9 }, { state: 'it', instead: true, if: { target: { hp_below: '50%' } } }];
    const { turns, hp } = begin({ a: 20 }, { b: withAbility(on('before_foes_turn', effects)) }, { states: { it: {} } });
    turns(miss);
    expect(hp()[0]).toBe(11);
  });

  test("an attacker's immunity does not stop its victim from staying up", () => {
    const rebirth = on('about_to_fall', [{ prevent: true }, { damage: 2 }], { targets: 'attacker', tags: ['fire'] });
    const { turns, hp } = begin({ a: { defences: { fire: 'none' } } }, { b: withAbility(rebirth, { hp: 2 }) });
    turns(hit);
    expect(hp()).toEqual([20, 1]);
  });

  test.each([
    [{}, 18],
    [{ reaction: false }, 20],
  ])('a shell with %j leaves one who cannot react with %i HP', (keys, hpLeft) => {
    const abilities = {
      daze: atFightStart({ state: 'it' }, SELF),
      shell: on('about_to_be_hit', { prevent: true }, keys),
    };
    const { turns, hp } = begin({ a: 20 }, { b: { abilities } }, { states: { it: { forbids: ['reactions'] } } });
    turns(hit);
    expect(hp()[1]).toBe(hpLeft);
  });

  test.each([
    [{}, 5],
    [{ defences: { anything: 9 } }, 0],
  ])('stacks: damage against %j adds %i', (b, stacks) => {
    const a = withAbility(on('hit', [{ damage: 3 }, { state: 'it', stacks: 'damage', to: 'self' }]));
    const options = { states: { it: { max_stacks: 9 } }, sides: { party: { tactics: { play: 'careless' } } } };
    const { turns, fight, counted } = begin({ a }, { b }, options);
    turns(hit);
    const { activeEffects } = fight.abilities;
    expect([hasState(fight, 0), activeEffects.stacksOn(0, activeEffects.firstState)]).toEqual([stacks > 0, stacks]);
    expect(counted(0, AbilityCounter.Uses)).toBe(Math.sign(stacks));
  });

  test('a blow that a parry has turned costs no further defence', () => {
    const abilities = {
      parry: on('about_to_be_hit', { modify: { to_hit: -9 } }, { targets: 'attacker' }),
      dodge: on('about_to_be_hit', { prevent: true }, { uses: 1 }),
    };
    const { turns, hp, counted } = begin({ a: 20 }, { b: { abilities } });
    turns(hit);
    expect([hp()[1], counted(1, AbilityCounter.Uses, 1)]).toEqual([20, 0]);
  });

  test('an hp_below trigger waits for its pool to refill', () => {
    const abilities = {
      flinch: on('about_to_be_hit', { state: 'it' }, { ...SELF, pool: 'wits' }),
      roar: on({ hp_below: '95%' }, { damage: 5 }, { pool: 'wits' }),
    };
    const b = { pools: { wits: { uses: 1, each_round: true } }, abilities };
    const { turns, hp } = begin({ a: 20 }, { b }, { states: { it: {} } });
    turns(hit);
    const before = hp()[0];
    turns(miss);
    expect([before, hp()[0]]).toEqual([20, 15]);
  });

  test('a reaction that forbids attacking stops a harmful ability', () => {
    const b = withAbility(on('before_foes_ability', { state: 'it' }));
    const { turns, hp } = begin({ a: caster() }, { b }, { states: { it: { forbids: ['attack'] } } });
    turns([]);
    expect(hp()[1]).toBe(20);
  });

  test.each([
    ['area', true],
    ['charm', false],
  ])('with a bonus against %s, a mark left by a charm on several outlasts a poor roll: %s', (tag, holds) => {
    const b = withAbility(atFightStart({ state: 'it' }, { targets: { foes: 2 }, tags: ['charm'] }));
    const states = { it: { until: { passes: check } } };
    const { turns, fight } = begin({ a: { defences: { [tag]: { resist: 3 } } } }, { b }, { states });
    turns([miss, fail]);
    expect(hasState(fight, 0)).toBe(holds);
  });

  test('a pull sends the rest of its ability to a foe', () => {
    const a = withAbility(on('fight_start', [{ pull: 6 }, { state: 'it' }]));
    const { fight } = begin({ a }, { b: 20 }, { states: { it: {} } });
    expect([hasState(fight, 0), hasState(fight, 1)]).toEqual([false, true]);
  });

  test.each([
    [on('about_to_fall', { prevent: true, if: { resisted: true } }, { resist: check }), 'it is the attacker who makes'],
    [on('down', { heal: 3 }, { uses: 3 }), 'happens only once in a fight'],
  ])('%j gets a warning', (power, message) => {
    expect(load(yaml({ a: withAbility(power) }, { b: 20 })).warnings.join()).toContain(message);
  });
});

test('a counterspell needs the caster within its range, whomever else it could pick', () => {
  const counter = on('before_foes_ability', { prevent: true }, { range: 5, targets: { foes: 1 } });
  const party = { mage: { ...GUARD, ...caster(), member: { behind: 30 } }, ann: GUARD };
  const { turn, hp } = startFight({ party, foes: { bob: { ...GUARD, ...withAbility(counter) } }, distance: 1 });
  turn();
  expect(hp()[2]).toBe(13);
});

test('a minor action does not take the last of a pool from a better action', () => {
  const abilities = {
    prick: { action: 'minor', pool: 'casting', effects: [{ damage: 1 }] },
    blast: { pool: 'casting', effects: [{ damage: 10 }] },
  };
  const { turn, hp } = duel({ ...GUARD, pools: { casting: { uses: 1, each_round: true } }, abilities });
  turn();
  expect(hp()[1]).toBe(8);
});

test('a creature that is immune to the tag of its own charge still makes the move', () => {
  const rush = atFightStart([{ move: 6, toward: true }, { damage: 1 }], { tags: ['fire'] });
  const { fight } = duel({ ...GUARD, defences: { fire: 'none' }, ...withAbility(rush) }, GUARD, { distance: 7 });
  expect(fight.state.line.distance(0, 1)).toBe(1);
});

test('a caster who cannot hit keeps casting at a foe whose check to stay up gets harder with damage', () => {
  const resist = { roll: 'feat', harder_per_damage: 1 };
  const stayUp = on('about_to_fall', { prevent: true, if: { resisted: true } }, { ...SELF, resist });
  const foes = { zombie: { stats: '6 0 0 1 0', ...withAbility(stayUp) } };
  const { turn, lines } = scriptedSmart({ mage: '0 6 0 9 0' }, foes);
  turn(1, 6);
  expect(lines.join()).toContain('mage casts magic_missiles');
});

test.each([
  ['bite', undefined, 8],
  [undefined, 'bite', 8],
  [undefined, 'claw', 16],
  ['claw', 'bite', 8],
])(
  'of a weak trigger for %s and a strong one for %s that share a pool, a bite sets off one',
  (weak, strong, hpLeft) => {
    const weapons = { fists: null, bite: { damage: 1, natural: true }, claw: { damage: 1, natural: true } };
    const abilities = {
      weak: on('hit', { damage: 1 }, { pool: 'ki', weapon: weak }),
      strong: on('hit', { damage: 9 }, { pool: 'ki', weapon: strong }),
    };
    const { turn, hp } = duel({ ...GUARD, weapons, pools: { ki: 9 }, abilities, tactics: { actions: ['bite'] } });
    turn(5);
    expect(hp()[1]).toBe(hpLeft);
  },
);

test('under S.M.A.R.T., a push does not send the healing beside it to a foe', () => {
  const mender = { stats: '1 0 0 3 0', ...withAbility(on('is_hit', [{ push: 2 }, { heal: 1 }])) };
  const { turn, hp } = scriptedSmart({ hero: '3 0 0 3 0' }, { mender });
  turn(2);
  expect(hp()).toEqual([3, 2]);
});
