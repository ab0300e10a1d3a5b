import { describe, expect, test } from 'vitest';
import { paceRatios } from '../../src/analysis/compare/lethality.js';
import { difference } from '../../src/analysis/metrics/differences.js';
import { estimateOf, findSummaryRow, summarise } from '../../src/analysis/metrics/summary.js';
import { threatsOf } from '../../src/analysis/rank/threat.js';
import { combatantRows } from '../../src/analysis/run/combatants.js';
import { stepRows } from '../../src/analysis/run/steps.js';
import { SeededDice } from '../../src/dice/seeded.js';
import { exactly, gradeMadeUp, sampling } from '../support/grade-search.js';
import { load, tally } from '../support/scenarios.js';

/**
 * Measures coverage: each kind of interval is computed for many seeds, and compared with a long run or a known value.
 */

const SEEDS = Array.from({ length: 1000 }, (_, index) => index + 2);

function coverage(estimates, truth) {
  const defined = estimates.filter(Boolean);
  expect(defined.length).toBeGreaterThan(SEEDS.length / 4);
  return defined.filter(({ low, high }) => low <= truth && truth <= high).length / defined.length;
}

const fight = (system, party, foes) =>
  load(`system: ${system}\nsides: { party: { members: ${party} }, foes: { members: ${foes} } }`).matchups[0];

function expectCovered(matchup, runs, estimates) {
  const long = tally(matchup, 1000 * runs);
  const samples = SEEDS.map((seed) => tally({ ...matchup, seed }, runs));
  for (const [name, read] of Object.entries(estimates))
    expect(coverage(samples.map(read), read(long).value), name).toBeGreaterThanOrEqual(0.93);
}

const summaryMetric = (subject, metric) => (tallies) => findSummaryRow(summarise(tallies), subject, metric);
const attacksToFell = (tallies) => new Map(paceRatios(tallies, 0)).get('attacks_to_fell');

describe('an interval contains the true value at least 93% of the time', { tags: 'long' }, () => {
  test('for deaths that are rare, or nearly certain', () => {
    expectCovered(fight('arse', '{ ogre: 2 }', '{ orc: 3 }'), 400, {
      party: summaryMetric('party', 'deaths_mean'),
      foes: summaryMetric('foes', 'deaths_mean'),
    });
  });

  test('for damage that is seldom dealt', () => {
    const combatantMetric = (name, wanted) => (tallies) =>
      combatantRows(tallies).find(({ combatant, metric }) => combatant === name && metric === wanted);
    expectCovered(fight('arse', '{ vampire: 2 }', 'zombie'), 500, {
      taken: combatantMetric('vampire 1', 'damage_taken'),
      dealt: combatantMetric('zombie', 'damage_dealt'),
      share: summaryMetric('party', 'hp_lost_share'),
    });
  });

  test('for a prize that is seldom won', () => {
    const [matchup] = load(`
system: smart
creatures: { scout: { smart: 1 0 0 1 1 } }
sides: { party: { members: scout } }
steps:
  - { name: gate, check: { roll: trick }, on_failure: { lose: true } }
  - { name: door, check: { roll: trick }, on_failure: { lose: true } }
  - { name: vault, check: { roll: trick }, on_success: { score: 500 } }`).matchups;
    expectCovered(matchup, 200, {
      whole: summaryMetric('party', 'score_mean'),
      step: (tallies) => stepRows(tallies).find(({ step, metric }) => step === 'vault' && metric === 'score_mean'),
    });
  });

  test('for attacks_to_fell when falls are rare, and for its difference', () => {
    const [few, many] = [2, 8].map((zombies) => fight('smart', 'werewolf', `{ zombie: ${zombies} }`));
    const both = (seed, runs) => [few, many].map((matchup) => attacksToFell(tally({ ...matchup, seed }, runs)));
    const estimatesOf = ([before, after]) => [estimateOf(before), estimateOf(after), difference(before, after, 1)];
    const samples = SEEDS.map((seed) => estimatesOf(both(seed, 200)));
    for (const [index, { value }] of estimatesOf(both(1, 300_000)).entries())
      expect(
        coverage(
          samples.map((estimates) => estimates[index]),
          value,
        ),
      ).toBeGreaterThanOrEqual(0.93);
  });

  test('for threat, when sampling error decides whether a creature counts towards the median', async () => {
    // Each pair is a price and a break-even count. One of the first creature is nearly too many.
    const creatures = [
      [16, 1.02],
      [9, 1.5],
      [1, 5.4],
      [1, 6.9],
    ];
    const threats = async (measureOf) =>
      threatsOf(
        await Promise.all(
          creatures.map(async ([value, even]) => ({
            price: { value },
            maxCount: 100,
            ...(await gradeMadeUp(
              100,
              measureOf((count) => count ** 3 / (count ** 3 + even ** 3)),
            )),
          })),
        ),
      );
    const samples = await Promise.all(
      SEEDS.map((seed) => {
        const dice = new SeededDice(seed);
        dice.startFight(1);
        return threats((dangerAt) => sampling(dice, dangerAt));
      }),
    );
    for (const [index, { value }] of (
      await threats((dangerAt) => (count) => ({ danger: exactly(dangerAt(count)) }))
    ).entries())
      expect(
        coverage(
          samples.map((sample) => sample[index]),
          value,
        ),
      ).toBeGreaterThanOrEqual(0.93);
  });
});
