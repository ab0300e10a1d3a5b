import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { solveCase } from '../../src/analysis/run/exact.js';
import { FightWithAttacks } from '../../src/engine/attack-action.js';
import { NOBODY } from '../../src/engine/combatant.js';

import { Players } from '../../src/play/players.js';
import { plainScenarios, playedBy } from '../support/generated.js';
import { load } from '../support/scenarios.js';

/** Runs `work` with one method replaced. A spy would keep each of a solver's many calls. */
async function withMethod({ prototype }, name, replace, work) {
  const original = prototype[name];
  prototype[name] = replace(original);
  try {
    return await work();
  } finally {
    prototype[name] = original;
  }
}

/** The exact odds, and whether any attack went without a list. */
async function solve(played) {
  let wasPlain = false;
  const noting = (original) =>
    function (who) {
      const before = this.actions;
      const isSettled = original.call(this, who);
      wasPlain ||= this.actions < before;
      return isSettled;
    };
  const { summary } = await withMethod(FightWithAttacks, 'attackPlainly', noting, () => solveCase(played, 'it'));
  return { summary, wasPlain };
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
    ['the old orders', (scenario) => scenario],
    ['careless play', (scenario) => playedBy('careless', scenario)],
    ['sensible play', (scenario) => playedBy('sensible', scenario)],
  ])('with %s', { tags: 'long' }, async (_, dress) => {
    let fast = 0;
    for (const scenario of SCENARIOS) {
      const [played] = load(JSON.stringify({ ...dress(scenario), system })).cases;
      const plain = await solve(played);
      const listed = await withMethod(
        Players,
        'plainTarget',
        () => () => NOBODY,
        () => solve(played),
      );
      fast += Number(plain.wasPlain);
      expect(listed.wasPlain).toBe(false);
      expect(
        listed.summary.map(({ metric, value }) => [metric, value]),
        JSON.stringify(scenario),
      ).toEqual(plain.summary.map(({ metric, value }) => [metric, expect.closeTo(value, 10)]));
    }
    expect(fast).toBeGreaterThan(2);
  });
});
