import { describe, expect, test } from 'vitest';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, on, withAbility } from '../../support/homebrew.js';
import { loadError } from '../../support/scenarios.js';
import { scriptedGame } from '../../support/scripted.js';
import { arseScenario, duel, MISS, UNARMED } from '../../systems/arse/arena.js';

const HIT = 5;
const SWORD = { damage: 5, tags: ['metal'] };
const armedWith = (weapons, keys = {}) => ({ ...UNARMED, weapons: { fists: null, ...weapons }, ...keys });
const rusting = (keys = {}) => ({
  ...UNARMED,
  hp: 60,
  ...withAbility(on('is_hit', { corrode: 1, ...keys }, { if: { by: 'metal' } })),
});

/** Returns the damage that the party's one member deals in each round, when it rolls `rolls` and the foe misses. */
function damageByRound(ann, bob, rounds, rolls = [HIT]) {
  const { turn, hp } = duel(ann, bob);
  return Array.from({ length: rounds }, () => {
    const before = hp()[1];
    turn(...rolls);
    turn(MISS);
    return before - hp()[1];
  });
}

test('corrosion adds up on the weapon that hit, and its owner changes to a better one', () => {
  expect(
    damageByRound(
      armedWith({ sword: SWORD, club: { damage: 2, to_hit: 1 } }, { tactics: { play: 'careless' } }),
      rusting(),
      6,
    ),
  ).toEqual([5, 4, 3, 2, 2, 2]);
});

test('each weapon of a routine is corroded by itself', () => {
  const ann = armedWith({ club: { damage: 3 }, sword: SWORD }, { routine: ['club', 'sword'] });
  expect(damageByRound(ann, rusting(), 3, [HIT, HIT])).toEqual([8, 7, 6]);
});

test('a natural weapon is safe', () => {
  expect(damageByRound(armedWith({ horn: { ...SWORD, natural: true } }), rusting(), 2)).toEqual([5, 5]);
});

test('a weapon breaks once it has lost enough', () => {
  const { narrateTurn } = duel(armedWith({ sword: SWORD }), rusting({ breaks_at: 2 }));
  expect(narrateTurn(HIT)).toContain("ann's sword is corroded: -1 damage in all.");
  narrateTurn(MISS);
  expect(narrateTurn(HIT)).toContain("ann's sword is corroded, and breaks.");
  narrateTurn(MISS);
  expect(narrateTurn()).toContain('ann waits.');
});

test.each([
  ['metal', 3],
  ['wood', 5],
])('holding asks about the drawn weapon: one of %s then deals %i', (tag, damage) => {
  const bob = { ...UNARMED, ...withAbility(atFightStart({ corrode: 2 }, { if: { target: { holding: 'metal' } } })) };
  const ann = armedWith({ sword: { damage: 5, tags: [tag] }, pin: { damage: 1, tags: ['metal', 'wood'] } });
  expect(damageByRound(ann, bob, 1)).toEqual([damage]);
});

test('corrosion lasts through an adventure, even after a night’s rest', () => {
  const steps = [
    { name: 'pit', fight: { members: { ooze: 1 } } },
    { name: 'night', rest: { hours: 24 } },
    { name: 'gate', fight: { members: { guard: 1 } } },
  ];
  const ooze = { ...UNARMED, hp: 1, ...withAbility(atFightStart({ corrode: 2 })) };
  const text = arseScenario({
    party: { ann: armedWith({ sword: SWORD }) },
    creatures: { ooze, guard: { ...UNARMED, hp: 3 } },
    steps,
  });
  expect(scriptedGame(text, 12, 2, HIT, 12, 2, HIT).lines.join('\n')).toContain('guard takes 3:');
});

test('a weapon that was corroded in an earlier fight gives way to a spare', () => {
  const steps = [
    { name: 'pit', fight: { members: { ooze: 1 } } },
    { name: 'gate', fight: { members: { guard: 1 } } },
  ];
  const ooze = { ...UNARMED, hp: 1, ...withAbility(atFightStart({ corrode: 4 })) };
  const text = arseScenario({
    party: { ann: armedWith({ sword: SWORD, knife: { damage: 3 } }) },
    creatures: { ooze, guard: { ...UNARMED, hp: 3 } },
    steps,
  });
  expect(scriptedGame(text, 12, 2, HIT, 12, 2, HIT).lines.join('\n')).toContain('attacks guard with knife');
});

test.each([
  [false, 5],
  [true, 3],
])('after a night, a drain of 2 damage with permanent: %s leaves %i', (permanent, damage) => {
  const steps = [
    { name: 'pit', fight: { members: { ooze: 1 } } },
    { name: 'night', rest: { hours: 24 } },
    { name: 'gate', fight: { members: { guard: 1 } } },
  ];
  const ooze = { ...UNARMED, hp: 1, ...withAbility(atFightStart({ drain: { damage: 2 }, permanent })) };
  const text = arseScenario({
    party: { ann: armedWith({ sword: SWORD }) },
    creatures: { ooze, guard: { ...UNARMED, hp: 3 } },
    steps,
  });
  expect(scriptedGame(text, 12, 2, HIT, 12, 2, HIT).lines.join('\n')).toContain(`guard takes ${damage}:`);
});

test('breaks_at goes with corrode', () => {
  const bob = { ...UNARMED, ...withAbility(on('hit', { damage: 1, breaks_at: 2 })) };
  expect(loadError(arseScenario({ party: { ann: UNARMED }, foes: { bob } }))).toContain('this goes with "corrode"');
});

test.each([
  ['metal', 17],
  ['wood', 20],
])('under S.M.A.R.T., holding asks about any weapon: one of %s leaves %i HP', (tag, hpLeft) => {
  const [, { begin }] = BOTH_SYSTEMS;
  const heat = atFightStart({ damage: 3 }, { if: { target: { holding: 'metal' } } });
  const { hp } = begin({ a: { weapons: { kick: 0, staff: { tags: [tag] } } } }, { b: withAbility(heat) });
  expect(hp()[0]).toBe(hpLeft);
});

describe.each(BOTH_SYSTEMS)('a drain with down_to, under $system', ({ begin, miss }) => {
  function afterThreeRounds(drain, floor) {
    const a = withAbility(on('turn_start', { drain, down_to: floor }));
    const { fight, turns } = begin({ a }, { b: { hp: 5, damage_reduction: 5 } });
    turns(miss, miss, miss, miss, miss, miss);
    return fight.state;
  }

  test('stops at that figure', () => expect(afterThreeRounds({ damage_reduction: 2 }, 2).damageReduction[1]).toBe(2));

  test('never kills by taking maximum HP', () => {
    const state = afterThreeRounds({ hp: 3 }, 1);
    expect([state.maxHp(1), state.isStanding(1)]).toEqual([1, true]);
  });
});

test.each([
  [{ damage: 1, down_to: 1 }, {}, 'this goes with "drain"'],
  [{ drain: { to_hit: 1 }, down_to: 1 }, {}, 'a drain of to_hit has no limit'],
  [{ drain: { alpha: 1 }, down_to: 1, fatal: true }, {}, 'cannot kill'],
  [{ state: 'it', drift: 1 }, {}, 'this goes with "zone"'],
  [{ state: 'it' }, { one_at_a_time: true }, 'cannot shake this state off'],
])('%j, with the state %j, is refused', (effect, it, message) => {
  const ann = { ...UNARMED, ...withAbility(atFightStart(effect)) };
  expect(loadError(arseScenario({ party: { ann }, foes: { bob: UNARMED }, states: { it } }))).toContain(message);
});

describe('under S.M.A.R.T., corrosion', () => {
  const [, { begin, miss }] = BOTH_SYSTEMS;
  const rust = withAbility(on('is_hit', { corrode: 1, breaks_at: 2 }), { hp: 60 });
  /** Lists each of the hero's blows, which all roll 1, as its weapon and its change to SKILL. */
  function blows(weapons, rounds) {
    const { turns, lines } = begin({ a: { weapons, tactics: { actions: ['attack'] } } }, { b: rust });
    for (let round = 0; round < rounds; round++) turns(1, miss);
    return lines.flatMap((line) => /^a strikes at b(.*), rolls/.exec(line)?.[1] ?? []);
  }

  test('lowers the bonus of the plain blow, and stops where a weapon would break', () => {
    expect(blows(undefined, 4)).toEqual([': SKILL 3', ': SKILL 3 -1', ': SKILL 3 -2', ': SKILL 3 -2']);
  });

  test.each([
    [{}, 'dagger'],
    [{ hp_below: '10%' }, 'sword'],
  ])('with a spare whose condition is %j leaves the hero its %s', (condition, name) => {
    expect(blows({ sword: 3, dagger: { if: condition } }, 3)[2]).toContain(name);
  });

  test('breaks a weapon if there is another, and spares a natural one', () => {
    expect(blows({ sword: 3, kick: { bonus: -1, tags: ['natural'] } }, 4)).toEqual([
      ' with sword: SKILL 3 +3',
      ' with sword: SKILL 3 +2',
      ' with kick: SKILL 3 -1',
      ' with kick: SKILL 3 -1',
    ]);
  });
});

test('under S.M.A.R.T., a routine whose weapon has broken is not taken, even under orders', () => {
  const [, { begin, miss }] = BOTH_SYSTEMS;
  const a = { weapons: { sword: 3, dagger: 0 }, routine: ['sword', 'sword'], tactics: { actions: ['routine'] } };
  const { turns, lines } = begin({ a }, { b: withAbility(on('is_hit', { corrode: 1, breaks_at: 1 }), { hp: 60 }) });
  turns([1, 1], miss, 1);
  expect(lines.findLast((line) => line.startsWith('a strikes'))).toContain('with dagger');
});

test('under ARSE, a weapon tagged natural does not corrode', () => {
  expect(damageByRound(armedWith({ horn: { damage: 5, tags: ['metal', 'natural'] } }), rusting(), 2)).toEqual([5, 5]);
});

test.each([
  [{ target: { holding: 'metal' } }, 'knife'],
  [undefined, 'club'],
])('under S.M.A.R.T., a touch with the condition %j corrodes the %s', (condition, name) => {
  const [, { begin }] = BOTH_SYSTEMS;
  const weapons = {
    stick: 0,
    axe: { bonus: 4, if: { hp_below: '10%' } },
    club: 2,
    knife: { bonus: 1, tags: ['metal'] },
  };
  const { lines } = begin({ a: { weapons } }, { b: withAbility(atFightStart({ corrode: 1 }, { if: condition })) });
  expect(lines.filter((line) => line.includes('corroded'))).toEqual([expect.stringContaining(`a's ${name} is`)]);
});
