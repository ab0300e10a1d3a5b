/** Covers states that decide where their bearer goes, and conditions on distance. */

import { describe, expect, test } from 'vitest';
import { Status } from '../../../src/engine/state/combatant.js';
import { AbilityCounter, abilityRow } from '../../../src/engine/state/counters.js';
import { ActionCost } from '../../../src/engine/turn/action-cost.js';
import { ActionKind } from '../../../src/engine/turn/choices.js';
import { BOTH_SYSTEMS, seededGame } from '../../support/fights.js';
import { atFightStart, hasState, on, withAbility } from '../../support/homebrew.js';
import { load, loadError } from '../../support/scenarios.js';
import { ARCHER, arseScenario, duel, GUARD, MISS, matchupOf, startFight } from '../../systems/arse/arena.js';

const CASTER = { ...ARCHER, ...withAbility(atFightStart({ state: 'it' })) };
const gapIn = ({ state }) => state.line.distance(0, 1);

describe('forbids: approach', () => {
  const options = (keys = {}) => ({ distance: 10, states: { it: { forbids: ['approach'], ...keys } } });

  test('keeps its bearer from the source until it ends', () => {
    const { fight, turn } = duel(GUARD, CASTER, options({ rounds: 1 }));
    turn();
    expect(gapIn(fight)).toBe(10);
    turn(MISS);
    turn(MISS);
    expect(gapIn(fight)).toBe(1);
  });

  test.each([['move'], ['teleport']])('stops a %s of its own toward the source, but not away', (word) => {
    const { fight, turn } = duel({ ...GUARD, ...withAbility(on('turn_start', { [word]: 4 })) }, CASTER, options());
    turn();
    expect(gapIn(fight)).toBeGreaterThanOrEqual(10);
  });

  test('does not stop a pull', () => {
    const bob = { ...ARCHER, ...withAbility(atFightStart([{ state: 'it' }, { pull: 4 }])) };
    expect(gapIn(duel(GUARD, bob, options()).fight)).toBe(6);
  });
});

describe('must: approach', () => {
  const states = { it: { must: 'approach' } };

  test('makes its bearer walk twice a turn until beside the source, and do nothing else', () => {
    const { fight, narrateTurn } = duel(ARCHER, CASTER, { distance: 20, states });
    expect(narrateTurn()).toContain('ann is drawn to bob, and can do nothing else.');
    expect([gapIn(fight), fight.state.runPenalty[0]]).toEqual([8, 0]);
    narrateTurn(MISS);
    narrateTurn();
    expect(gapIn(fight)).toBe(1);
  });

  test.each(BOTH_SYSTEMS)('costs turns only while the source stands, under $system', ({ begin, hit }) => {
    const c = withAbility(atFightStart({ state: 'it' }), { hp: 2 });
    const { turns, hp } = begin({ a: 20, b: 20 }, { c, d: 90 }, { states });
    turns([], hit, [], hit, hit);
    expect(hp().slice(2)).toEqual([0, 88]);
  });
});

describe.each(BOTH_SYSTEMS)('under $system', ({ system, yaml, begin, hit, miss }) => {
  const turner = withAbility(atFightStart({ state: 'it' }, { targets: 'foes', if: { target: { tag: 'weak' } } }));
  const weak = (keys = {}) => ({ tags: ['weak'], ...keys });
  const options = { states: { it: { must: 'attack_allies' } } };

  test('must: attack_allies makes its bearer hit a friend, if it may use no ability', () => {
    const a = weak(withAbility({ effects: [{ damage: 9 }] }));
    const states = { it: { must: 'attack_allies', forbids: ['abilities'] } };
    const { turns, hp } = begin({ a, b: 20 }, { c: turner }, { states });
    turns(hit);
    expect(hp()).toEqual([20, 18, 20]);
  });

  test.each([
    [{ targets: 'foes', effects: [{ damage: 9 }] }, [], [20, 11, 0, 5]],
    [{ targets: { foes: 1 }, effects: [{ damage: 9 }] }, [], [20, 20, 0, 5]],
    [{ targets: { allies: 1 }, effects: [{ heal: 15 }] }, [], [20, 20, 9, 20]],
    [{ targets: 'self', effects: [{ modify: { attacks: 5 } }] }, [miss], [20, 20, 9, 5]],
  ])('a master turns its victim’s ability to its own ends: %j', (power, rolls, expected) => {
    const c = { ...turner, tactics: { target: 'best' } };
    const { fight, turns, hp } = begin({ a: weak(withAbility(power)), b: 20, d: 9 }, { c }, options);
    fight.state.hp[3] = 5;
    turns(rolls);
    expect(hp()).toEqual(expected);
  });

  test.each([
    ['attack_allies', [20, 17, 20]],
    ['attack_nearest', [20, 18, 20]],
  ])('a routine with an ability, under must: %s, leaves %j', (must, expected) => {
    const weapons = { claws: system === 'arse' ? { damage: 2, natural: true, to_hit: 2 } : 0 };
    const a = weak(withAbility({ effects: [{ damage: 1 }] }, { weapons, routine: ['claws', 'power'] }));
    const { turns, hp, fight } = begin({ a, b: 20 }, { c: turner }, { states: { it: { must } } });
    fight.dice.pick = () => 0;
    turns(hit);
    expect(hp()).toEqual(expected);
  });

  test('one who is freed between two attacks makes no more on its friend', () => {
    const weapons = { claws: system === 'arse' ? { damage: 2, natural: true, to_hit: 2 } : 0 };
    const b = withAbility(on('about_to_be_hit', { damage: 1 }));
    const states = { it: { must: 'attack_allies', until: 'hurt' } };
    const { turns, hp } = begin({ a: weak({ weapons, routine: ['claws', 'claws'] }), b }, { c: turner }, { states });
    turns(hit);
    expect(hp()).toEqual([19, 18, 20]);
  });

  test('must: attack_allies leaves those who are turned too until last', () => {
    const hpAfterHit = (party) => {
      const { turns, hp } = begin(party, { c: turner }, options);
      turns(hit);
      return hp();
    };
    expect(hpAfterHit({ a: weak(), b: weak(), d: 20 })).toEqual([20, 20, 18, 20]);
    expect(hpAfterHit({ a: weak(), b: weak() })).toEqual([20, 18, 20]);
  });

  test.each([
    ['best', [20, 20, 0, 20]],
    ['strongest', [20, 18, 2, 20]],
  ])('the master of one who is turned picks its victim, with the order target: %s', (target, expected) => {
    const c = { ...turner, tactics: { target } };
    const { turns, hp } = begin({ a: weak(), b: 20, d: 2 }, { c }, options);
    turns(hit);
    expect(hp()).toEqual(expected);
  });

  test('a master does not make its victim heal the unhurt', () => {
    const a = weak(withAbility({ uses: 1, targets: { allies: 1 }, effects: [{ heal: 2 }] }));
    const { turns, counted } = begin({ a }, { c: turner }, options);
    turns([]);
    expect(counted(0, AbilityCounter.Uses)).toBe(0);
  });

  test('a sensible player prefers turning a foe to stunning it for as long', () => {
    const give = (state) => ({ effects: [{ state, rounds: 2 }] });
    const states = { ...options.states, stunned: { forbids: ['turns'] } };
    const a = { abilities: { stun: give('stunned'), turn: give('it') }, tactics: { play: 'sensible' } };
    const { fight, turns } = begin({ a }, { b: 20, c: 12 }, { states });
    turns([]);
    expect(hasState(fight, 1) || hasState(fight, 2)).toBe(true);
  });

  test('leave takes its target out of the fight, and frees whoever it held', () => {
    const abilities = {
      grab: atFightStart({ state: 'it' }),
      go: on('turn_start', { leave: true }, { targets: 'self' }),
    };
    const states = { it: { forbids: ['move'], until: 'source_falls' } };
    const { fight, turns } = begin({ a: { abilities }, b: 20 }, { c: 20 }, { states });
    const wasHeld = hasState(fight, 2);
    turns([], miss);
    expect([fight.state.status[0], wasHeld, hasState(fight, 2)]).toEqual([Status.Fled, true, false]);
  });

  test('leave must say who leaves', () => {
    expect(loadError(yaml({ a: withAbility({ effects: [{ leave: true }] }) }, { b: 20 }))).toContain('say who leaves');
  });

  test.each([
    [[], 17],
    [['melee'], 18],
    [['others'], 18],
  ])('an ally whose state forbids %j leaves a pack hunter dealing 20 - %i', (forbids, hpLeft) => {
    const a = withAbility(on('hit', { damage: 1 }, { if: { ally_beside_target: true } }));
    const b = withAbility(on('always', { state: 'it' }));
    const { turns, hp } = begin({ a, b }, { c: 20 }, { states: { it: { forbids } } });
    turns(hit);
    expect(hp()[2]).toBe(hpLeft);
  });
});

describe('on the battlefield', () => {
  const bearing = { ...GUARD, ...withAbility(on('always', { state: 'it' }, { targets: 'self' })) };
  const start = (forbids, foes, distance) =>
    startFight({ party: { ann: bearing }, foes, distance, states: { it: { forbids } } }).fight;

  test('forbids: full_speed halves a move', () => {
    const walkOf = (forbids) => start(forbids, { bob: GUARD }, 9).state.line.walkDistance(0);
    expect([walkOf([]), walkOf(['full_speed'])]).toEqual([6, 3]);
  });

  test('forbids: full_speed halves the move of an ability', () => {
    const ann = { ...GUARD, abilities: { ...bearing.abilities, dash: on('fight_start', { move: 5 }) } };
    const { fight } = duel(ann, GUARD, { distance: 30, states: { it: { forbids: ['full_speed'] } } });
    expect(Math.abs(fight.state.line.position[0])).toBe(3);
  });

  test.each([
    [[], ActionCost.Minor],
    [['minor_action'], ActionCost.Standard],
  ])('under a state that forbids %j, a minor ability costs %i', (forbids, cost) => {
    const ann = { ...GUARD, abilities: { ...bearing.abilities, jab: { action: 'minor', effects: [{ damage: 1 }] } } };
    const { fight } = duel(ann, GUARD, { states: { it: { forbids } } });
    expect(fight.decisions.preview(0, ActionKind.UseAbility).at(0).cost).toBe(cost);
  });

  test.each([
    [[], 4, ['bob']],
    [['blocked'], 4, ['bob', 'cat']],
    [['blocked'], 1, ['bob', 'cat']],
  ])('one whose state forbids %j, %i m from the front, can attack %j', (forbids, distance, expected) => {
    const fight = start(forbids, { bob: GUARD, cat: { ...GUARD, member: { behind: 5 } } }, distance);
    const choices = fight.decisions.preview(0, ActionKind.Attack);
    const names = Array.from(
      { length: choices.count },
      (_, index) => fight.state.combatants[choices.at(index).target].member.name,
    );
    expect([...new Set(names)]).toEqual(expected);
  });

  test('one who passes through a foe gives it no free attack', () => {
    const ann = { ...bearing, tactics: { target: ['cat'] } };
    const foes = { bob: GUARD, cat: { ...GUARD, member: { behind: 5 } } };
    const { narrateTurn } = startFight({ party: { ann }, foes, distance: 1, states: { it: { forbids: ['blocked'] } } });
    expect(narrateTurn(MISS)).toMatch(/^ann moves 5 m.*\nann attacks cat/);
  });

  test('one who is turned walks to a friend', () => {
    const turner = { ...ARCHER, ...withAbility(atFightStart({ state: 'it' }, { range: 20 })) };
    const party = { ann: GUARD, bob: { ...GUARD, member: { behind: 5 } } };
    const { narrateTurn } = startFight({
      party,
      foes: { turner },
      distance: 20,
      states: { it: { must: 'attack_allies' } },
    });
    expect(narrateTurn(MISS)).toMatch(/goes for bob.\nann moves 4 m back.*\nann attacks bob with/);
  });

  test.each([
    ['punches once it has dropped its sword', GUARD, 0, 1],
    [
      'takes the option of a routine that it can use',
      {
        ...GUARD,
        weapons: { bite: { damage: 2, if: { hp_below: '1%' } }, claw: 1 },
        routine: ['claw', 'bite or claw'],
      },
      -1,
      2,
    ],
  ])('one who is turned %s', (_, ann, dropped, attacks) => {
    const turner = { ...ARCHER, ...withAbility(atFightStart({ state: 'it' }, { range: 20 })) };
    const party = { ann, bob: { ...GUARD, member: { behind: 1 } } };
    const states = { it: { must: 'attack_allies' } };
    const { fight, narrateTurn } = startFight({ party, foes: { turner }, distance: 20, states });
    fight.state.dropped[0] = dropped;
    fight.state.inHand[0] = -1;
    expect(narrateTurn(...Array(attacks).fill(MISS)).match(/ann attacks bob/g)).toHaveLength(attacks);
  });

  test('an action that only teleports is not wasted on staying put', () => {
    const ann = { ...GUARD, ...withAbility({ effects: [{ teleport: 9 }] }), tactics: { actions: ['power'] } };
    expect(duel(ann, GUARD, { distance: 1 }).narrateTurn()).toMatch(/ann is moved 9 m/);
  });
});

test('must: flee makes its bearer run without leaving the fight, and has the tag fleeing', () => {
  const calm = withAbility(on('turn_end', { end: 'fleeing' }, { targets: 'self' }));
  const { fight, turn } = duel({ ...GUARD, ...calm }, CASTER, { distance: 5, states: { it: { must: 'flee' } } });
  turn();
  expect([gapIn(fight), fight.state.isStanding(0), hasState(fight, 0)]).toEqual([29, true, false]);
});

describe('within', () => {
  const longShot = withAbility(on('always', { modify: { to_hit: -2 } }, { if: { not: { within: 12 } } }));

  test.each([
    [12, 'DC 9'],
    [13, 'DC 7'],
  ])('at %i m, a shot with a penalty beyond 12 m has %s', (distance, dc) => {
    expect(duel({ ...ARCHER, ...longShot }, GUARD, { distance }).narrateTurn(MISS)).toContain(dc);
  });

  test('allows for the move that comes before an attack', () => {
    const ann = {
      ...GUARD,
      weapons: { sword: { damage: 2, if: { any: [{ within: 1 }, { hp_below: '10%' }] } }, fists: null },
    };
    expect(duel(ann, GUARD, { distance: 5 }).narrateTurn(MISS)).toContain('attacks bob with sword');
  });

  test.each([
    [{ weapons: { sword: { damage: 2, if: { target: { within: 1 } } } } }, 'write "reach" or "range"'],
    [withAbility({ if: { within: 3 }, effects: [{ damage: 2 }] }), 'write "range"'],
    [withAbility(on('turn_start', { heal: 2 }, { if: { within: 3 } })), 'has nobody to measure to'],
  ])('is refused where it would stand for a range: %j', (keys, message) => {
    expect(loadError(arseScenario({ party: { ann: { ...GUARD, ...keys } }, foes: { bob: GUARD } }))).toContain(message);
  });

  test('under until, does not stop a state that the same ability makes possible', () => {
    const states = { it: { forbids: ['move'], until: { if: { not: { within: 1 } } } } };
    const bob = { ...GUARD, ...withAbility(atFightStart([{ pull: 9 }, { state: 'it' }])) };
    expect(hasState(duel(GUARD, bob, { distance: 5, states }).fight, 0)).toBe(true);
  });

  test('under until, ends a state as its bearer comes near', () => {
    const states = { it: { modify: { to_hit: -2 }, until: { if: { within: 2 } } } };
    const { narrateTurn } = duel(GUARD, CASTER, { distance: 5, states });
    expect(narrateTurn(MISS)).toMatch(/no longer it.*DC 9/s);
  });
});

test.each([
  ['move', 6, 4],
  ['teleport', 20, 1],
])('a %s of %i m toward a foe 10 m away leaves %i m, even for an archer', (word, metres, gap) => {
  const bob = { ...ARCHER, ...withAbility(atFightStart({ [word]: metres, toward: true })) };
  const { fight } = duel(GUARD, bob, { distance: 10 });
  expect(gapIn(fight)).toBe(gap);
});

test('a careless player who picks a move from a pool, and then stays put, takes another trigger of that pool', () => {
  const shared = { pool: 'legend' };
  const abilities = {
    step: on('after_foes_turn', { move: 3 }, shared),
    sting: on('after_foes_turn', { damage: 1 }, shared),
  };
  const bob = {
    ...GUARD,
    hp: 90,
    abilities,
    pools: { legend: { uses: 1, each_round: true } },
    tactics: { play: 'careless' },
  };
  const matchup = matchupOf({ party: { ann: { ...GUARD, hp: 90 } }, foes: { bob }, max_rounds: 1, distance: 1 });
  const { play, game } = seededGame(matchup.encounter);
  for (let fight = 1; fight <= 50; fight++) play(fight);
  const [member] = matchup.encounter.setup.sides[1].members;
  expect([0, 1].map((index) => game.finalFight.counters[abilityRow(member, index) + AbilityCounter.Uses])).toEqual([
    0, 50,
  ]);
});

test('nobody backs away from a foe whom it carries', () => {
  const states = { it: { forbids: ['move', 'targeted', 'others'] } };
  const ann = { ...ARCHER, ...withAbility(atFightStart({ state: 'it' })), tactics: { keep_distance: 10 } };
  expect(duel(ann, GUARD, { distance: 1, states }).narrateTurn(MISS)).not.toMatch(/back/);
});

test.each([
  [10, 15],
  [11, 13],
])('with targets: self, a range of 10 is measured to an attacker at %i m', (distance, hpLeft) => {
  const bob = { ...GUARD, ...withAbility(on('is_hit', { heal: 2 }, { targets: 'self', range: 10 })) };
  const ann = { ...ARCHER, weapons: { bow: { damage: 5, skill: 'ranged' } } };
  const { turn, hp } = duel(ann, bob, { distance });
  turn(5);
  expect(hp()[1]).toBe(hpLeft);
});

test('a range that has nobody to reach gets a warning', () => {
  const ann = { ...GUARD, ...withAbility(on('turn_start', { heal: 2 }, { range: 10 })) };
  const { warnings } = load(arseScenario({ party: { ann }, foes: { bob: GUARD } }));
  expect(warnings).toEqual([expect.stringContaining('no target but its user, so this changes nothing')]);
});
