import { describe, expect, test } from 'vitest';
import { SpaceLimit } from '../../../../src/engine/rules/space-limits.js';
import { Status } from '../../../../src/engine/state/combatant.js';
import { AbilityCounter, abilityRow } from '../../../../src/engine/state/counters.js';
import { seededGame } from '../../../support/fights.js';
import { atFightStart } from '../../../support/homebrew.js';
import { loadError, measure, tally } from '../../../support/scenarios.js';
import { pick } from '../../../support/scripted.js';
import { ARCHER, arseScenario, GUARD, MISS, matchupOf, startFight, UNARMED } from '../arena.js';

const many = (block, count, prefix = 'foe') =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${prefix}${index}`, block]));
const begin = (scenario) => {
  const size = Object.keys({ ...scenario.party, ...scenario.foes }).length;
  return startFight(
    scenario,
    Array.from({ length: size }, (_, who) => 12 - who),
  );
};
const heldBackIn = (scenario, runs = 50) => {
  const tallies = tally(matchupOf(scenario), runs);
  return [SpaceLimit.Frontage, SpaceLimit.Room, SpaceLimit.AreaTargets].map((limit) => tallies.runsHeldBack(limit));
};

describe('frontage', () => {
  test('lets six attack one target in a round, and the rest shoot or wait', () => {
    const armed = {
      ...GUARD,
      skills: { melee: 3, ranged: 1 },
      weapons: { sword: 'high', bow: { damage: 1, skill: 'ranged' } },
    };
    const { narrateTurn } = begin({ party: { ...many(GUARD, 7, 'orc'), armed }, foes: { hero: UNARMED } });
    for (let orc = 0; orc < 6; orc++) expect(narrateTurn(MISS)).toContain('attacks hero with sword');
    expect(narrateTurn()).toBe('orc6 cannot get at hero this round: the frontage is 6.\norc6 waits.');
    expect(narrateTurn(MISS)).toContain('armed attacks hero with bow');
  });

  test('also limits the further attacks of one action', () => {
    const twice = { ...UNARMED, weapons: { claws: { damage: 30, natural: true, attacks: 2 } } };
    const foes = { weak: { ...UNARMED, hp: 1 }, tough: { ...UNARMED, hp: 99 } };
    const { turn, hp } = begin({
      party: { first: { ...GUARD, tactics: { target: 'strongest' } }, twice },
      foes,
      frontage: 1,
    });
    turn(MISS);
    turn(5);
    expect(hp().slice(2)).toEqual([0, 99]);
  });

  test.each([
    ['an action with a range of 1', { range: 1, effects: [{ damage: 20 }] }],
    ['an action that attacks in melee', { effects: [{ attack: 2 }] }],
  ])('also limits %s', (_, maul) => {
    const usesAmong = (member) => {
      const wolf = { ...GUARD, abilities: { maul }, member, tactics: { play: 'sensible' } };
      const matchup = matchupOf({ party: { hero: { ...UNARMED, hp: 900 } }, foes: { wolf }, max_rounds: 1 });
      const { game, play } = seededGame(matchup.encounter);
      play(1);
      const fight = game.finalFight;
      return fight.counters[abilityRow(fight.state.combatants[1].member, 0) + AbilityCounter.Uses];
    };
    expect([5, 12].map(usesAmong)).toEqual([5, 6]);
  });

  test('is reported only where it binds, and changes nothing elsewhere', () => {
    const crowd = (member, rest) => ({
      party: { hero: { ...GUARD, hp: 200 } },
      foes: { orc: { ...GUARD, member } },
      ...rest,
    });
    expect(heldBackIn(crowd(7))[0]).toBe(50);
    expect(heldBackIn(crowd(6))).toEqual([0, 0, 0]);
    expect(measure(matchupOf(crowd(6)), 200)).toEqual(measure(matchupOf(crowd(6, { frontage: 1000 })), 200));
  });
});

describe('room', () => {
  const runner = { ...ARCHER, tactics: { keep_distance: 30 } };
  const slow = { ...GUARD, spd: 0 };

  test.each([
    [{}, {}, -15],
    [{ room: 4 }, {}, -4],
    [{ room: 0 }, {}, 0],
    [{ room: 4 }, { member: { behind: 9 } }, -9],
  ])('with %j, an archer %j gives ground as far as %i', (rest, keys, wall) => {
    const { fight, turn, lines } = begin({
      party: { ann: { ...runner, ...keys } },
      foes: { bob: slow },
      distance: 5,
      ...rest,
    });
    for (let round = 0; round < 3; round++) {
      turn(MISS);
      turn();
    }
    expect(fight.state.line.position[0]).toBe(wall);
    expect(lines).toContain(`ann can go no further: the room to give ground is ${rest.room ?? 15} m.`);
  });

  test('stops a sensible archer from walking backwards for ever', () => {
    const ann = { ...ARCHER, spd: 12, tactics: { keep_distance: 'best', charge: 'best' } };
    const scenario = {
      party: { ann },
      foes: { bob: { ...GUARD, spd: 2, hp: 90 } },
      distance: 10,
      rules: { critical_misses: false },
    };
    expect(heldBackIn(scenario)[1]).toBe(50);
    expect(measure(matchupOf(scenario), 100)['party.win_rate']).toBeLessThan(0.5);
    expect(measure(matchupOf({ ...scenario, room: 1000 }), 100)['party.win_rate']).toBe(1);
  });

  test('stops a push', () => {
    const { fight } = begin({
      party: { ann: { ...GUARD, abilities: { power: atFightStart({ push: 50 }) } } },
      foes: { bob: GUARD },
      distance: 2,
    });
    expect(fight.state.line.position[1]).toBe(17);
  });

  test('does not stop one who flees', () => {
    const ann = { ...GUARD, member: { start_hp: 1 }, tactics: { flee_below: '50%' } };
    const { fight, turn } = begin({ party: { ann }, foes: { bob: GUARD }, distance: 2, room: 0 });
    turn();
    expect(fight.state.status[0]).toBe(Status.Fled);
  });
});

describe('area_targets', () => {
  const grenadier = (keys) => ({ ...GUARD, abilities: { power: atFightStart({ damage: 1 }, { area: 2, ...keys }) } });
  const caught = (keys) => {
    const scenario = { party: { ann: grenadier(keys) }, foes: { orc: { ...GUARD, member: 20 } }, max_rounds: 1 };
    const matchup = matchupOf(scenario);
    const { game, play } = seededGame(matchup.encounter);
    play(1);
    return game.finalFight.counters[
      abilityRow(matchup.encounter.setup.sides[0].members[0], 0) + AbilityCounter.Strikes
    ];
  };

  test('a 2 m blast catches three of a crowd, unless it says otherwise', () => {
    expect([{}, { area_targets: 5 }, { area_targets: 'all' }].map(caught)).toEqual([3, 5, 20]);
  });

  test('the nearest are caught first, and a tie is broken at random', () => {
    const at = (behind) => ({ ...GUARD, member: { behind } });
    const scenario = {
      party: { ann: grenadier({ range: 1 }) },
      foes: { a: at(0), b: at(2), c: at(2), d: at(1) },
      distance: 1,
    };
    const hpWith = (choice) =>
      startFight(scenario, [12, 11, 10, 9, 8, pick(choice)])
        .hp()
        .slice(1);
    expect([0, 1].map(hpWith)).toEqual([
      [17, 17, 18, 17],
      [17, 18, 17, 17],
    ]);
    expect(heldBackIn(scenario)[2]).toBe(50);
  });

  test('is not reported when other blasts of the same use catch those whom one leaves out', () => {
    const scenario = (targets) => ({ party: { ann: grenadier({ area: 1, targets }) }, foes: many(GUARD, 4) });
    expect([{ foes: 1 }, 'foes'].map((targets) => heldBackIn(scenario(targets))[2])).toEqual([50, 0]);
  });

  test('a blast can be aimed at the place of someone who is unseen and alone', () => {
    const hide = { when: 'always', targets: 'self', effects: [{ state: 'unseen' }] };
    const { hp } = startFight({
      party: { ann: grenadier({}) },
      foes: { bob: { ...GUARD, abilities: { hide } } },
      states: { unseen: { forbids: ['targeted'] } },
    });
    expect(hp()[1]).toBe(17);
  });

  test('needs an area', () => {
    const scenario = { party: { ann: grenadier({ area: undefined, area_targets: 3 }) }, foes: { bob: GUARD } };
    expect(loadError(arseScenario(scenario))).toContain('this goes with an "area"');
  });
});
