import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Orders } from '../../src/ai/orders/orders.js';
import { solveMatchup } from '../../src/analysis/run/exact.js';
import { Attacks } from '../../src/engine/turn/attacks.js';
import { plainScenarios, withPlayLevel } from '../support/generated.js';
import { load } from '../support/scenarios.js';

/** Runs `callback` with one property of a class replaced. A spy would record every one of the solver's many calls. */
async function withProperty({ prototype }, name, descriptor, callback) {
  const original = Object.getOwnPropertyDescriptor(prototype, name);
  Object.defineProperty(prototype, name, { ...descriptor, configurable: true });
  try {
    return await callback();
  } finally {
    delete prototype[name];
    if (original) Object.defineProperty(prototype, name, original);
  }
}

/** Solves a matchup exactly, and reports whether any attack took the fast path. */
async function solve(matchup) {
  const { takeFastPath } = Attacks.prototype;
  let usedFastPath = false;
  function value(target) {
    const weapon = takeFastPath.call(this, target);
    usedFastPath ||= weapon !== null;
    return weapon;
  }
  const { summary } = await withProperty(Attacks, 'takeFastPath', { value }, () => solveMatchup(matchup, 'it'));
  return { summary, usedFastPath };
}

/** Checks that the odds are the same with the fast path on and off. Returns true if it was taken at all. */
async function expectSameOdds(yaml) {
  const [matchup] = load(yaml).matchups;
  const fast = await solve(matchup);
  const slow = await withProperty(Orders, 'takesAnyFoe', { get: () => false, set() {} }, () => solve(matchup));
  expect(slow.usedFastPath).toBe(false);
  expect(
    slow.summary.map(({ metric, value }) => [metric, value]),
    yaml,
  ).toEqual(fast.summary.map(({ metric, value }) => [metric, expect.closeTo(value, 10)]));
  return fast.usedFastPath;
}

/** Builds a fight of a knight, with two attacks and a spare weapon, against two foes who may be identical. */
function oneAgainstTwo(scenario) {
  const { creatures, sides, rules, seed } = structuredClone(scenario);
  creatures.knight.smart.attacks = 2;
  // With both fumbles and two attacks, a turn would have too many outcomes for the solver.
  rules.arse = { ...rules.arse, damage: 'static', critical_misses: seed % 2 === 0 };
  creatures.knight.arse.weapons.sword.attacks = rules.arse.critical_misses ? 1 : 2;
  creatures.knight.arse.weapons.knife = { damage: 1 };
  sides.foes.members = seed % 3 === 0 ? { brute: 1, imp: 1 } : { brute: 2 };
  return { ...scenario, creatures, sides, rules, max_rounds: 3 };
}

const SCENARIOS = fc.sample(plainScenarios({ kinds: 1, count: 1, hp: 4 }), { seed: 2, numRuns: 8 }).map(oneAgainstTwo);

describe.each(['arse', 'smart'])('under %s, attacking with no list gives the odds of choosing from one', (system) => {
  test.each([
    ['the generated orders', (scenario) => scenario],
    ['careless play', (scenario) => withPlayLevel('careless', scenario)],
    ['sensible play', (scenario) => withPlayLevel('sensible', scenario)],
  ])('with %s', { tags: 'long' }, async (_, withTactics) => {
    let fastPathCount = 0;
    for (const scenario of SCENARIOS)
      fastPathCount += Number(await expectSameOdds(JSON.stringify({ ...withTactics(scenario), system })));
    expect(fastPathCount).toBeGreaterThan(2);
  });
});

test.each([
  ['orders to charge', '{ target: weakest, charge: true, delay: false, keep_distance: 0, heal_below: 50% }'],
  ['careless play', '{ play: careless }'],
  ['sensible play', '{ play: sensible, keep_distance: 0, delay: false }'],
])(
  'the fast path gives the same odds with %s, with one foe adjacent, one a step away and one out of reach',
  async (_, tactics) => {
    const usedFastPath = await expectSameOdds(`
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
    expect(usedFastPath).toBe(true);
  },
);
