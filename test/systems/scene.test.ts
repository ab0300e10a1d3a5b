import { expect, test } from 'vitest';
import { Outcome } from '../../src/engine/fight.js';
import { override } from '../../src/scenario/overrides.js';
import { agreedFigures } from '../support/agreement.js';
import { scriptedSmart, smartFight } from '../support/fights.js';
import { load, refusal } from '../support/scenarios.js';
import { scriptedGame } from '../support/scripted.js';
import { ARCHER, arena, BARE, BOW, duel, GUARD, MISS } from './arse/arena.js';

const pair = (rest, ann = GUARD, bob = GUARD) => arena({ party: { ann }, foes: { bob }, ...rest });

test('a modifier holds for everyone, and each system reads its own keys', () => {
  const scene = { modify: { to_hit: -1, def: 2, armour: 1 }, tags: ['Sunlight'] };
  const { told, lines, fight } = duel(GUARD, GUARD, { scene });
  expect(lines).toContain('The scene: sunlight, +2 def for everyone, -1 to_hit for everyone.');
  expect([told(MISS), told(MISS)]).toEqual([expect.stringContaining('DC 6 ='), expect.stringContaining('DC 6 =')]);
  expect(fight.matchup.scene.tags).toEqual(['sunlight']);
  const smart = scriptedSmart({ ann: '4 0 0 5 0' }, { bob: '4 0 0 5 0' }, { scene });
  smart.turn(3);
  smart.turn(4);
  expect(smart.hp()).toEqual([5, 3]);
});

test('cover hinders only ranged attacks against its side, and is in the forecast', () => {
  const { told, fight } = duel(ARCHER, ARCHER, { scene: { cover: { foes: 2 } } });
  const hits = (who) => fight.forecast(who, fight.combatants[who].weapons[0], 1 - who, 0).hits;
  expect([hits(0), hits(1)]).toEqual([expect.closeTo(21 / 36), expect.closeTo(30 / 36)]);
  expect(told(MISS)).toContain('DC 7 = 6 + (6 - DEF 3) - 2 cover');
  const both = {
    stats: { alpha: 3, beta: 3 },
    skills: { melee: 2, ranged: 3 },
    weapons: { bow: BOW, sword: 'moderate' },
  };
  expect(duel(both).told(MISS)).toContain('with bow');
  expect(duel(both, GUARD, { scene: { cover: { foes: 4 } } }).told(MISS)).toContain('with sword: DC 7');
});

/** What ann has left after each round, with static damage and every attack a miss. */
function burning(fire, rounds) {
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
])('a fire of %j leaves %j', (fire, left) => expect(burning(fire, left.length)).toEqual(left));

test('water takes a check each round, and can end the fight before anyone acts', () => {
  const { outcome, hp, lines } = scriptedGame(
    pair({ scene: { no_air: 'water' } }, GUARD, { ...GUARD, hp: 5 }),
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
  const yaml = arena({ party: { ann: GUARD }, creatures: { rat: { ...BARE, hp: 2 } }, steps });
  const { hp, lines } = scriptedGame(yaml, 12, 2, 5, 1, 12, 2, 5, 2);
  expect([hp, lines.join().match(/DC \d+/g)]).toEqual([[17], ['DC 8', 'DC 9']]);
});

test('what would be passed over is refused or warned of', () => {
  expect(refusal(pair({ scene: { cover: { foe: 2 } } }))).toContain('there is no side "foe". Did you mean "foes"?');
  const scene = { fire: 'blaze', modify: { def: 1 } };
  expect(load(smartFight({ ann: '1 0 0 1 0' }, { bob: '1 0 0 1 0' }, { scene })).warnings).toEqual([
    expect.stringContaining('S.M.A.R.T. has no rule for fire'),
    expect.stringContaining('none of these changes anything'),
  ]);
});

test('paths reach a scene that is not written', () => {
  const changes = [override('scene.modify.to_hit', '-2'), override('scene.cover.party', '3')];
  const { scene } = load(pair({})).vary('base', changes)[0].encounter.matchup;
  expect([scene.modifiers[0].amount, scene.own.cover]).toEqual([-2, [3, 0]]);
});

test.each([
  { fire: { size: 'small_flame', distance: 1, closed_space: true } },
  { fire: { size: 'small_fire', fuelled: false }, no_air: { in: 'smoke', on: 'foes' } },
  { cover: { foes: 2 }, modify: { to_hit: -3 } },
])('sampling agrees with the exact odds in %j', async (scene) => {
  await agreedFigures(pair({ scene, rules: { critical_misses: false } }, { ...ARCHER, hp: 7 }, { ...GUARD, hp: 7 }));
});
