import { expect, test } from 'vitest';
import { Outcome } from '../../src/engine/fight.js';
import { parseOverride } from '../../src/scenario/resolve/overrides.js';
import { crossCheckedMetrics } from '../support/agreement.js';
import { scriptedSmart, smartFight } from '../support/fights.js';
import { load, loadError } from '../support/scenarios.js';
import { scriptedGame } from '../support/scripted.js';
import { ARCHER, arseScenario, BOW, duel, GUARD, MISS, UNARMED } from './arse/arena.js';

const duelScenario = (rest, ann = GUARD, bob = GUARD) => arseScenario({ party: { ann }, foes: { bob }, ...rest });

test('a modifier applies to everyone, and each system reads its own keys', () => {
  const scene = { modify: { to_hit: -1, def: 2, armour: 1 }, tags: ['Sunlight'] };
  const { narrateTurn, lines, fight } = duel(GUARD, GUARD, { scene });
  expect(lines).toContain('The scene: sunlight, +2 def for everyone, -1 to_hit for everyone.');
  expect([narrateTurn(MISS), narrateTurn(MISS)]).toEqual([
    expect.stringContaining('DC 6 ='),
    expect.stringContaining('DC 6 ='),
  ]);
  expect(fight.state.setup.scene.tags).toEqual(['sunlight']);
  const smart = scriptedSmart({ ann: '4 0 0 5 0' }, { bob: '4 0 0 5 0' }, { scene });
  smart.turn(3);
  smart.turn(4);
  expect(smart.hp()).toEqual([5, 3]);
});

test('cover hinders only ranged attacks against its side, and is in the forecast', () => {
  const { narrateTurn, fight } = duel(ARCHER, ARCHER, { scene: { cover: { foes: 2 } } });
  const hitChance = (who) => fight.attacks.forecast(who, fight.state.combatants[who].weapons[0], 1 - who, 0).hitChance;
  expect([hitChance(0), hitChance(1)]).toEqual([expect.closeTo(21 / 36), expect.closeTo(30 / 36)]);
  expect(narrateTurn(MISS)).toContain('DC 7 = 6 + (6 - DEF 3) - 2 cover');
  const both = {
    stats: { alpha: 3, beta: 3 },
    skills: { melee: 2, ranged: 3 },
    weapons: { bow: BOW, sword: 'moderate' },
  };
  expect(duel(both).narrateTurn(MISS)).toContain('with bow');
  expect(duel(both, GUARD, { scene: { cover: { foes: 4 } } }).narrateTurn(MISS)).toContain('with sword: DC 7');
});

/** Returns ann's HP after each round, with static damage and every attack missing. */
function hpByRound(fire, rounds) {
  const { turn, hp } = duel({ ...GUARD, hp: 50 }, GUARD, {
    rules: { damage: 'static' },
    scene: { fire: { ...fire, on: 'party' } },
  });
  return Array.from({ length: rounds }, () => {
    turn(MISS);
    turn(MISS);
    expect(hp()[1]).toBe(18);
    return hp()[0];
  });
}

test.each([
  [{ size: 'small_flame' }, [49, 47, 45, 43, 40, 37, 34, 27]],
  [{ size: 'small_fire', distance: 1 }, [50, 50, 50, 47]],
  [{ size: 'small_fire', fuelled: false }, [48, 46, 44, 44, 44]],
])('a fire of %j leaves %j', (fire, left) => expect(hpByRound(fire, left.length)).toEqual(left));

test('water takes a check each round, and can end the fight before anyone acts', () => {
  const { outcome, hp, lines } = scriptedGame(
    duelScenario({ scene: { no_air: 'water' } }, GUARD, { ...GUARD, hp: 5 }),
    12,
    2,
    3,
    4,
    5,
  );
  expect([outcome, hp]).toEqual([Outcome.FirstWins, [18, 0]]);
  expect(lines).toContain('  The scene: no air, in water.');
});

test("a step's scene lasts for that fight alone", () => {
  const fight = (name, scene) => ({ name, fight: { members: 'rat', scene } });
  const steps = [fight('one', { modify: { to_hit: -1 }, fire: 'small_flame' }), fight('two')];
  const yaml = arseScenario({ party: { ann: GUARD }, creatures: { rat: { ...UNARMED, hp: 2 } }, steps });
  const { hp, lines } = scriptedGame(yaml, 12, 2, 5, 1, 12, 2, 5, 2);
  expect([hp, lines.join().match(/DC \d+/g)]).toEqual([[17], ['DC 8', 'DC 9']]);
});

test('scene keys that would be ignored give an error or a warning', () => {
  expect(loadError(duelScenario({ scene: { cover: { foe: 2 } } }))).toContain(
    'there is no side "foe". Did you mean "foes"?',
  );
  const scene = { fire: 'blaze', modify: { def: 1 } };
  expect(load(smartFight({ ann: '1 0 0 1 0' }, { bob: '1 0 0 1 0' }, { scene })).warnings).toEqual([
    expect.stringContaining('S.M.A.R.T. has no rule for fire'),
    expect.stringContaining('none of these changes anything'),
  ]);
});

test('overrides can set a scene that the file does not have', () => {
  const changes = [parseOverride('scene.modify.to_hit', '-2'), parseOverride('scene.cover.party', '3')];
  const { scene } = load(duelScenario({})).matchupsWith('base', changes)[0].encounter.setup;
  expect([scene.modifiers[0].amount, scene.systemData.cover]).toEqual([-2, [3, 0]]);
});

test.each([
  { fire: { size: 'small_flame', distance: 1, closed_space: true } },
  { fire: { size: 'small_fire', fuelled: false }, no_air: { in: 'smoke', on: 'foes' } },
  { cover: { foes: 2 }, modify: { to_hit: -3 } },
])('sampling agrees with the exact odds in %j', async (scene) => {
  await crossCheckedMetrics(
    duelScenario({ scene, rules: { critical_misses: false } }, { ...ARCHER, hp: 7 }, { ...GUARD, hp: 7 }),
  );
});
