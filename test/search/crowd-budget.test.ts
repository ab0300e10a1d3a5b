import { expect, test } from 'vitest';
import { maxFoeCount, QUICK_BUDGET, roomForFoes, runsWithin, THOROUGH_BUDGET } from '../../src/search/crowd-budget.js';
import { load } from '../support/scenarios.js';

const fight = (party, foes) =>
  load(`system: smart\nsides: { party: { members: { orc: ${party} } }, foes: { members: { orc: ${foes} } } }`)
    .matchups[0].encounter;

test.each([
  [24, 1000, 1000, 1000],
  [48, 1000, 250, 1000],
  [96, 1000, 63, 250],
  [960, 1000, 32, 128],
  [960, 10, 10, 10],
])('%i combatants get, of %i runs, %i when quick and %i when thorough', (size, runs, ...expected) => {
  expect([QUICK_BUDGET, THOROUGH_BUDGET].map((budget) => runsWithin(budget, fight(4, size - 4), runs))).toEqual(
    expected,
  );
});

test('a budget can promise a fraction of the runs to any crowd', () => {
  expect(runsWithin({ fullSize: 8, minRuns: 32, minFraction: 1 / 4 }, fight(4, 900), 2000)).toBe(500);
});

test('summoned reserves count as combatants, unless the budget ignores them', () => {
  const caller =
    '{ stats: 1 0 0 1 0, abilities: { call: { uses: 1, effects: [{ summon: { creature: orc, count: 6, reserve: 6 } }] } } }';
  const [{ encounter }] = load(`system: smart
creatures: { caller: { smart: ${caller} } }
sides: { party: { members: orc }, foes: { members: caller } }`).matchups;
  const runsFor = (ignoresSummons) => runsWithin({ fullSize: 4, minRuns: 1, ignoresSummons }, encounter, 100);
  expect([false, true].map(runsFor)).toEqual([25, 100]);
});

test('the foes must fit beside the party, and within the limit', () => {
  expect(roomForFoes(fight(990, 1))).toBe(10);
  expect([fight(4, 1), fight(990, 1), fight(990, 3)].map((single) => maxFoeCount(single, 20))).toEqual([20, 10, 3]);
});
