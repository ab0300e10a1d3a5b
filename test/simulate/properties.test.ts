import fc from 'fast-check';
import { sum } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { combatantRows } from '../../src/analysis/run/combatants.js';
import { playBatch } from '../../src/simulate/batch.js';
import { replay } from '../../src/simulate/replay.js';
import { lengthCell } from '../../src/simulate/sums.js';
import { plainScenarios, playedBy, richScenarios } from '../support/generated.js';
import { load, measure, tally } from '../support/scenarios.js';

const casesOf = (scenario) => load(JSON.stringify(scenario)).cases;

/** Two rates of `runs` fights each, within 4.5 standard errors of their difference. */
function expectAlike(one, other, runs, { exclusive = false } = {}) {
  const variance = exclusive ? one + other : one * (1 - one) + other * (1 - other);
  expect(Math.abs(one - other)).toBeLessThanOrEqual(4.5 * Math.sqrt(variance / runs) + 3 / runs);
}

/** `turn_order: listed` and `target: first` ask for the order to count. */
const unordered = (scenario) =>
  JSON.parse(JSON.stringify(scenario).replaceAll('"listed"', '"random"').replaceAll('"first"', '"weakest"'));

describe.each([
  ['toe to toe', plainScenarios()],
  ['with abilities and space', richScenarios()],
  ['with those, played sensibly', richScenarios().map((scenario) => playedBy('sensible', scenario))],
])('%s', { tags: 'long' }, (_, scenarios) => {
  const forAll = (numRuns, check) => fc.assert(fc.property(scenarios, check), { seed: 1, numRuns, endOnFailure: true });

  test('outcomes sum to 1, and damage dealt equals damage taken', () =>
    forAll(20, (scenario) => {
      for (const played of casesOf(scenario)) {
        const rates = measure(played, 50);
        const outcomes = ['party.win_rate', 'foes.win_rate', 'fight.draw_rate', 'fight.timeout_rate'];
        expect(sum(outcomes.map((name) => rates[name]))).toBeCloseTo(1, 12);
        const rows = combatantRows(tally(played, 50));
        const total = (wanted) => sum(rows.filter(({ metric }) => metric === wanted).map(({ value }) => value));
        expect(total('damage_dealt')).toBeCloseTo(total('damage_taken'), 9);
      }
    }));

  test('a fight played on its own, or replayed, ends as it did in the run', () =>
    forAll(15, (scenario) => {
      for (const { encounter, seed } of casesOf(scenario)) {
        const run = playBatch({ encounter, seed, first: 1, count: 12, curves: true });
        const lengths = new Float64Array(run.lengths.length);
        for (let fight = 1; fight <= 12; fight++) {
          const { rounds, outcome } = replay(encounter, seed, fight);
          lengths[lengthCell(rounds, outcome)]++;
          expect(run.firstOfLength[lengthCell(rounds, outcome)]).toBeLessThanOrEqual(fight);
          const alone = playBatch({ encounter, seed, first: fight, count: 1, curves: false }).sums;
          expect(alone).toEqual(run.sums.slice((fight - 1) * alone.length, fight * alone.length));
        }
        expect(lengths).toEqual(run.lengths);
      }
    }));

  test('a mirror match with pc alike is even', { tags: 'long' }, () =>
    forAll(8, (generated) => {
      const { surprise: _, ...scenario } = unordered(generated);
      const side = { ...scenario.sides.party, pc: scenario.seed % 2 === 0 };
      for (const played of casesOf({ ...scenario, sides: { party: side, foes: side } })) {
        const rates = measure(played, 2000);
        expectAlike(rates['party.win_rate'], rates['foes.win_rate'], 2000, { exclusive: true });
      }
    }),
  );

  test('the order in which members are listed changes no odds', { tags: 'long' }, () =>
    forAll(6, (generated) => {
      const scenario = unordered(generated);
      const { party, foes } = scenario.sides;
      party.members.squire ??= 1;
      foes.members.imp ??= 1;
      const reversed = (side) => ({ ...side, members: Object.fromEntries(Object.entries(side.members).reverse()) });
      const others = casesOf({ ...scenario, sides: { party: reversed(party), foes: reversed(foes) } });
      casesOf(scenario).forEach((played, index) => {
        const [one, other] = [measure(played, 2000), measure(others[index], 2000)];
        for (const name of Object.keys(one).filter((each) => each.endsWith('_rate'))) {
          expectAlike(one[name], other[name], 2000);
        }
      });
    }),
  );
});
