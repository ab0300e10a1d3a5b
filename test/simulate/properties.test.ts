import fc from 'fast-check';
import { sum } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { combatantRows } from '../../src/analysis/run/combatants.js';
import { playBatch } from '../../src/simulate/batch.js';
import { replay } from '../../src/simulate/game/replay.js';
import { lengthIndex } from '../../src/simulate/tally/sum-layout.js';
import { plainScenarios, richScenarios, withPlayLevel } from '../support/generated.js';
import { load, measure, tally } from '../support/scenarios.js';

const matchupsOf = (scenario) => load(JSON.stringify(scenario)).matchups;

/** Expects two rates, each from `runs` fights, to differ by at most 4.5 standard errors. */
function expectSimilarRates(a, b, runs, { exclusive = false } = {}) {
  const variance = exclusive ? a + b : a * (1 - a) + b * (1 - b);
  expect(Math.abs(a - b)).toBeLessThanOrEqual(4.5 * Math.sqrt(variance / runs) + 3 / runs);
}

/** Replaces `turn_order: listed` and `target: first`, which deliberately depend on the order of the list. */
const withoutListOrder = (scenario) =>
  JSON.parse(JSON.stringify(scenario).replaceAll('"listed"', '"random"').replaceAll('"first"', '"weakest"'));

describe.each([
  ['toe to toe', plainScenarios()],
  ['with abilities and space', richScenarios()],
  ['with those, played sensibly', richScenarios().map((scenario) => withPlayLevel('sensible', scenario))],
])('%s', { tags: 'long' }, (_, scenarios) => {
  const forAll = (numRuns, check) => fc.assert(fc.property(scenarios, check), { seed: 1, numRuns, endOnFailure: true });

  test('outcomes sum to 1, and damage dealt equals damage taken', () =>
    forAll(20, (scenario) => {
      for (const matchup of matchupsOf(scenario)) {
        const rates = measure(matchup, 50);
        const outcomes = ['party.win_rate', 'foes.win_rate', 'fight.draw_rate', 'fight.timeout_rate'];
        expect(sum(outcomes.map((name) => rates[name]))).toBeCloseTo(1, 12);
        const rows = combatantRows(tally(matchup, 50));
        const total = (wanted) => sum(rows.filter(({ metric }) => metric === wanted).map(({ value }) => value));
        expect(total('damage_dealt')).toBeCloseTo(total('damage_taken'), 9);
      }
    }));

  test('a fight played on its own, or replayed, ends as it did in the run', () =>
    forAll(15, (scenario) => {
      for (const { encounter, seed } of matchupsOf(scenario)) {
        const run = playBatch({ encounter, seed, first: 1, count: 12, curves: true });
        const lengths = new Float64Array(run.lengths.length);
        for (let fight = 1; fight <= 12; fight++) {
          const { rounds, outcome } = replay(encounter, seed, fight);
          lengths[lengthIndex(rounds, outcome)]++;
          expect(run.firstFightOfLength[lengthIndex(rounds, outcome)]).toBeLessThanOrEqual(fight);
          const alone = playBatch({ encounter, seed, first: fight, count: 1, curves: false }).sums;
          expect(alone).toEqual(run.sums.slice((fight - 1) * alone.length, fight * alone.length));
        }
        expect(lengths).toEqual(run.lengths);
      }
    }));

  test('a mirror match is even when both sides have the same pc setting', { tags: 'long' }, () =>
    forAll(8, (generated) => {
      const { surprise: _, ...scenario } = withoutListOrder(generated);
      const side = { ...scenario.sides.party, pc: scenario.seed % 2 === 0 };
      for (const matchup of matchupsOf({ ...scenario, sides: { party: side, foes: side } })) {
        const rates = measure(matchup, 2000);
        expectSimilarRates(rates['party.win_rate'], rates['foes.win_rate'], 2000, { exclusive: true });
      }
    }),
  );

  test('the order in which members are listed changes no odds', { tags: 'long' }, () =>
    forAll(6, (generated) => {
      const scenario = withoutListOrder(generated);
      const { party, foes } = scenario.sides;
      party.members.squire ??= 1;
      foes.members.imp ??= 1;
      const reversed = (side) => ({ ...side, members: Object.fromEntries(Object.entries(side.members).reverse()) });
      const others = matchupsOf({ ...scenario, sides: { party: reversed(party), foes: reversed(foes) } });
      matchupsOf(scenario).forEach((matchup, index) => {
        const [a, b] = [measure(matchup, 2000), measure(others[index], 2000)];
        for (const name of Object.keys(a).filter((key) => key.endsWith('_rate'))) {
          expectSimilarRates(a[name], b[name], 2000);
        }
      });
    }),
  );
});
