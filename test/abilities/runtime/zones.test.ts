import { describe, expect, test } from 'vitest';
import { SpaceLimit } from '../../../src/engine/rules/space-limits.js';
import { atFightStart, hasState, on, withAbility } from '../../support/homebrew.js';
import { load, loadError, measure } from '../../support/scenarios.js';
import { ARCHER, arseScenario, duel, GUARD, MISS, matchupOf, startFight } from '../../systems/arse/arena.js';

const states = { it: { damage: 2 } };
const STILL = { ...GUARD, spd: 0 };
const layer = (effect = {}, keys = {}) => ({
  ...STILL,
  ...withAbility(atFightStart({ state: 'it', zone: 2, ...effect }, keys)),
});
const bearers = (fight) => [...fight.state.combatants.keys()].filter((who) => hasState(fight, who));

describe('a zone', () => {
  test('stays where its target stood, and holds only while someone is in it', () => {
    const { fight, turn, hp } = duel(GUARD, layer(), { distance: 30, states });
    expect(bearers(fight)).toEqual([0]);
    turn();
    expect([bearers(fight), hp()[0]]).toEqual([[], 16]);
    fight.state.line.position[0] = 2;
    fight.turnHooks.moved(0);
    expect(bearers(fight)).toEqual([0]);
  });

  test.each([
    [{ foes: 1 }, [0]],
    [{ everyone: 1 }, [0, 1]],
    ['self', [0, 1]],
    [{ allies: 1 }, [1]],
  ])('with targets %j affects %j', (targets, expected) => {
    expect(bearers(duel(STILL, layer({}, { targets }), { distance: 1, states }).fight)).toEqual(expected);
  });

  test('with drift moves away from its user, off one foe and onto the next', () => {
    const party = { ann: STILL, cat: { ...STILL, member: { behind: 5 } } };
    const { fight, turn, lines } = startFight({ party, foes: { bob: layer({ drift: 3 }) }, distance: 9, states });
    turn();
    turn();
    expect(bearers(fight)).toEqual([0]);
    turn();
    expect(bearers(fight)).toEqual([1]);
    expect(lines).toContain("bob's zone of it drifts 3 m away.");
  });

  test.each([
    [{ target: { tag: 'undead' } }, [0]],
    [{ not: { target: { tag: 'undead' } } }, [1]],
    [{ any: [{ target: { tag: 'undead' } }, { foes_at_most: 1 }] }, [0, 1]],
  ])('with the condition %j affects %j', (condition, expected) => {
    const party = { ann: { ...STILL, tags: ['undead'] }, cat: STILL };
    const foes = { bob: layer({}, { if: condition }) };
    expect(bearers(startFight({ party, foes, distance: 9, states }).fight)).toEqual(expected);
  });

  test('around its user is an area', () => {
    const ann = { ...STILL, defences: { area: 'none' } };
    expect(bearers(duel(ann, layer({}, { targets: 'self' }), { distance: 1, states }).fight)).toEqual([1]);
  });

  test('drifts on after its user has died', () => {
    const foes = { bob: { ...layer({ drift: 3 }), hp: 1 }, cat: STILL };
    const { fight, turn } = startFight({ party: { ann: { ...ARCHER, spd: 0 } }, foes, distance: 9, states });
    turn(5, 3);
    turn();
    turn(MISS);
    expect(bearers(fight)).toEqual([]);
  });

  test('with rounds: 2 is there for two turns of a foe', () => {
    const { turn, hp, lines } = duel(STILL, layer({ rounds: 2 }), { distance: 9, states });
    for (let turns = 0; turns < 8; turns++) turn();
    expect(hp()[0]).toBe(18 - 2 * 2);
    expect(lines).toContain("bob's zone of it ends.");
  });

  test.each([
    ['source_hurt', 18, []],
    ['source_falls', 1, []],
    ['source_falls', 18, [0]],
  ])('until %s, after a hit on a user with %i HP, is on %j', (until, hp, expected) => {
    const foes = { bob: { ...layer({ until }), hp }, cat: STILL };
    const { fight, turn } = startFight({ party: { ann: { ...ARCHER, spd: 0 } }, foes, distance: 9, states });
    turn(5, 3);
    expect(bearers(fight)).toEqual(expected);
  });

  test('is laid even if its target resists or is immune, and no end removes it', () => {
    const bob = layer({ tags: ['gas'] }, { resist: { skill: 'melee', difficulty: 'easy' } });
    const ann = { ...STILL, defences: { gas: 'none' } };
    const amy = {
      ...STILL,
      ...withAbility(on('turn_start', { end: 'it' }, { targets: 'self' })),
      member: { behind: 1 },
    };
    const { fight, turn } = startFight({ party: { ann, amy }, foes: { bob }, distance: 9, states }, [12, 10, 8, 2]);
    turn();
    turn();
    expect(bearers(fight)).toEqual([1]);
  });

  test.each([
    [{}, 3, true],
    [{ area_targets: 'all' }, 5, false],
  ])('with %j holds %i of a crowd', (keys, count, isHeldBack) => {
    const party = Object.fromEntries([...'abcde'].map((name) => [name, STILL]));
    const { fight } = startFight({ party, foes: { bob: layer({}, keys) }, distance: 9, states }, [12, 11, 10, 9, 8, 7]);
    expect(bearers(fight).length).toBe(count);
    expect((fight.state.limitsMet & (1 << SpaceLimit.AreaTargets)) !== 0).toBe(isHeldBack);
  });

  test('is left by a sensible archer, but not by one with orders to stand', () => {
    const hpLost = (tactics) => {
      const ann = { ...ARCHER, hp: 60, tactics };
      const bob = { ...layer(), hp: 200 };
      const matchup = matchupOf({
        party: { ann },
        foes: { bob },
        distance: 20,
        max_rounds: 5,
        rules: { critical_misses: false },
        states,
      });
      return measure(matchup, 20)['party.hp_lost_share'] * 60;
    };
    expect(hpLost({ keep_distance: 'best' })).toBeCloseTo(2);
    expect(hpLost({})).toBeCloseTo(10);
  });

  test('stays on someone whom its own state makes immune to it', () => {
    const calm = { it: { defences: { anything: 'none' } } };
    const { turn, lines } = duel(STILL, layer(), { distance: 9, states: calm });
    turn();
    turn();
    expect(lines.filter((line) => / is (now|no longer) it/.test(line))).toEqual(['  ann is now it.']);
  });

  test('can be left by one who dies', () => {
    const bob = { ...STILL, hp: 1, ...withAbility(on('death', { state: 'it', zone: 2 }, { targets: 'self' })) };
    const { fight, turn } = startFight({ party: { ann: STILL }, foes: { bob, cat: STILL }, distance: 1, states });
    turn(5, 3);
    expect(bearers(fight)).toEqual([0, 2]);
  });

  test('is an ordinary state under S.M.A.R.T., with a warning that says whom it then affects', () => {
    const scenarioWith = (targets) =>
      load(
        JSON.stringify({
          system: 'smart',
          states,
          abilities: { gas: { targets, effects: [{ state: 'it', zone: 2 }] } },
          creatures: { gassy: { extends: 'ogre', abilities: ['gas'] } },
          sides: { party: { members: 'orc' }, foes: { members: 'gassy' } },
        }),
      );
    const { matchups, warnings } = scenarioWith({ foes: 1 });
    const [gas] = matchups[0].encounter.setup.sides[1].members[0].sheet.abilities;
    expect(gas.forms[0].effects[0].zone).toBeNull();
    expect(warnings.join()).toContain('there this affects only one');
    expect(scenarioWith('self').warnings.join()).toContain('this state goes to its user alone');
  });

  test.each([
    [
      { until: 'hurt' },
      {},
      'only "rounds", and an "until" of source_falls, source_hurt or source_uses, can end a zone',
    ],
    [{}, { targets: 'foes' }, 'a zone is laid around one target'],
    [{}, { when: 'always', targets: 'self' }, 'a zone stays where it is laid'],
    [{ state: undefined, damage: 1 }, {}, 'this goes with "state"'],
  ])('with %j and %j is refused', (effect, keys, message) => {
    expect(loadError(arseScenario({ party: { ann: GUARD }, foes: { bob: layer(effect, keys) }, states }))).toContain(
      message,
    );
  });
});

test('a leap comes once for a whole blast, whether or not its targets resist', () => {
  const leap = on('turn_start', [{ teleport: 4, toward: true }, { damage: 2 }], {
    targets: { foes: 1 },
    area: 1,
    resist: { skill: 'melee', difficulty: 'easy' },
  });
  const party = { ann: { ...STILL, ...withAbility(leap) } };
  const { fight, turn, hp } = startFight({ party, foes: { bob: STILL, cat: STILL }, distance: 20 });
  turn(3, MISS);
  expect([fight.state.line.position[0], hp()]).toEqual([4, [18, 18, 16]]);
});

test('a zone of a state that is only a marker must say where it lies', () => {
  const ann = { ...GUARD, abilities: { fog: { effects: [{ state: 'it', zone: 2 }] } } };
  const text = arseScenario({ party: { ann }, foes: { bob: GUARD }, states: { it: {} } });
  expect(loadError(text)).toContain('say where the zone lies');
});

test.each([
  ['charmed', ['attack_source'], [2]],
  ['swallowed', ['move', 'targeted', 'others'], [1]],
])('a zone that is laid while %s spares those whom its user cannot affect, until that ends', (_, forbids, caught) => {
  const cloud = { uses: 1, targets: { foes: 1 }, effects: [{ state: 'it', zone: 2 }] };
  const ann = { ...STILL, abilities: { cloud }, tactics: { actions: ['cloud'] } };
  const bob = { ...STILL, ...withAbility(atFightStart({ state: 'bound', until: 'source_turn_starts' })) };
  const foes = { bob, cal: STILL };
  const { fight, turn } = startFight({ party: { ann }, foes, distance: 9, states: { ...states, bound: { forbids } } });
  turn();
  expect(bearers(fight)).toEqual(caught);
  turn(...(forbids.includes('others') ? [MISS] : []));
  expect(bearers(fight)).toEqual([1, 2]);
});

test('a zone does not spare a charmer again, once the first charm has ended', () => {
  const cloud = { uses: 1, targets: { foes: 1 }, effects: [{ state: 'it', zone: 2 }] };
  const ann = { ...STILL, abilities: { cloud }, tactics: { actions: ['cloud'] } };
  const charm = { state: 'charmed', until: 'source_turn_starts' };
  const bob = {
    ...STILL,
    abilities: { first: atFightStart(charm), again: on('turn_end', charm, { targets: 'foes' }) },
  };
  const allStates = { ...states, charmed: { forbids: ['attack_source'] } };
  const { fight, turn } = startFight({ party: { ann }, foes: { bob, cal: STILL }, distance: 9, states: allStates });
  turn();
  turn();
  expect([hasState(fight, 0, 'charmed'), bearers(fight)]).toEqual([true, [1, 2]]);
});
