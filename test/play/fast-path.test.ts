import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { solveCase } from '../../src/analysis/run/exact.js';
import { FightWithAttacks } from '../../src/engine/attack-action.js';
import { Orders } from '../../src/play/orders.js';
import { plainScenarios, playedBy } from '../support/generated.js';
import { load } from '../support/scenarios.js';

/** Runs `work` with one property of a class replaced. A spy would keep each of a solver's many calls. */
async function withProperty({ prototype }, name, descriptor, work) {
  const original = Object.getOwnPropertyDescriptor(prototype, name);
  Object.defineProperty(prototype, name, { ...descriptor, configurable: true });
  try {
    return await work();
  } finally {
    delete prototype[name];
    if (original) Object.defineProperty(prototype, name, original);
  }
}

/** The exact odds, and whether any attack went without a list. */
async function solve(played) {
  const { attackPlainly } = FightWithAttacks.prototype;
  let wasPlain = false;
  function value(target) {
    const weapon = attackPlainly.call(this, target);
    wasPlain ||= weapon !== null;
    return weapon;
  }
  const { summary } = await withProperty(FightWithAttacks, 'attackPlainly', { value }, () => solveCase(played, 'it'));
  return { summary, wasPlain };
}

/** Returns whether the fast path was taken at all. */
async function expectSameOdds(yaml) {
  const [played] = load(yaml).cases;
  const plain = await solve(played);
  const listed = await withProperty(Orders, 'takesAnyFoe', { get: () => false, set() {} }, () => solve(played));
  expect(listed.wasPlain).toBe(false);
  expect(
    listed.summary.map(({ metric, value }) => [metric, value]),
    yaml,
  ).toEqual(plain.summary.map(({ metric, value }) => [metric, expect.closeTo(value, 10)]));
  return plain.wasPlain;
}

/** A knight with two attacks and a spare weapon, against two foes who may be alike. */
function oneOnTwo(scenario) {
  const { creatures, sides, rules, seed } = structuredClone(scenario);
  creatures.knight.smart.attacks = 2;
  // With fumbles and two attacks at once, a turn could go too many ways for the solver.
  rules.arse = { ...rules.arse, damage: 'static', critical_misses: seed % 2 === 0 };
  creatures.knight.arse.weapons.sword.attacks = rules.arse.critical_misses ? 1 : 2;
  creatures.knight.arse.weapons.knife = { damage: 1 };
  sides.foes.members = seed % 3 === 0 ? { brute: 1, imp: 1 } : { brute: 2 };
  return { ...scenario, creatures, sides, rules, max_rounds: 3 };
}

const SCENARIOS = fc.sample(plainScenarios({ kinds: 1, count: 1, hp: 4 }), { seed: 2, numRuns: 8 }).map(oneOnTwo);

describe.each(['arse', 'smart'])('under %s, attacking with no list gives the odds of choosing from one', (system) => {
  test.each([
    ['the generated orders', (scenario) => scenario],
    ['careless play', (scenario) => playedBy('careless', scenario)],
    ['sensible play', (scenario) => playedBy('sensible', scenario)],
  ])('with %s', { tags: 'long' }, async (_, dress) => {
    let fast = 0;
    for (const scenario of SCENARIOS)
      fast += Number(await expectSameOdds(JSON.stringify({ ...dress(scenario), system })));
    expect(fast).toBeGreaterThan(2);
  });
});

test.each([
  ['orders to charge', '{ target: weakest, charge: true, delay: false, keep_distance: 0, heal_below: 50% }'],
  ['careless play', '{ play: careless }'],
  ['sensible play', '{ play: sensible, keep_distance: 0, delay: false }'],
])('so it does with %s, where one foe is at hand, one a step away and one out of reach', async (_, tactics) => {
  const wasPlain = await expectSameOdds(`
system: arse
max_rounds: 2
distance: 1
rules: { arse: { damage: static, critical_misses: false } }
creatures:
  knight:
    arse:
      stats: { alpha: 3 }
      skills: { melee: 3 }
      hp: 3
      weapons: { sword: { damage: 2 } }
      abilities: { bind: { uses: 1, effects: [{ heal: 2 }] } }
  near: { arse: { stats: { alpha: 2 }, skills: { melee: 2 }, hp: 2, spd: 0 } }
  next: { extends: near, behind: 1 }
  far: { extends: near, behind: 30 }
sides:
  party: { members: { knight: 1 }, tactics: ${tactics} }
  foes: { members: { near: 1, next: 1, far: 1 } }
`);
  expect(wasPlain).toBe(true);
});
