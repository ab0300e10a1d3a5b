import { expect, it } from 'vitest';
import { summarise } from '../../../src/analysis/metrics/summary.js';
import { stepRows } from '../../../src/analysis/run/steps.js';
import { load, tally } from '../../support/scenarios.js';

// Each check is passed half of the time. A quarter of all parties fall into the pit and die.
const [matchup] = load(`
creatures: { ann: { smart: 3 0 0 4 3 } }
sides: { party: { members: { ann: 1 } } }
steps:
  - { name: fork, check: { roll: trick }, on_success: [{ skip_to: camp }], on_failure: [{ damage: 2, score: -4 }] }
  - { name: pit, check: { roll: feat }, on_failure: [{ damage: 9 }] }
  - { name: camp, rest: { heal: 1 }, on_success: [{ score: 1 }] }
`).matchups;
const tallies = tally(matchup, 20_000);

/** Expects the value to be within 4.5 standard errors of the truth, judging by its own 95% interval. */
function expectNear({ value, low, high }, truth) {
  expect(low).toBeLessThanOrEqual(value);
  expect(high).toBeGreaterThanOrEqual(value);
  expect(high - low).toBeLessThan(0.1);
  expect(Math.abs(value - truth)).toBeLessThanOrEqual(((high - low) / 2 / 1.96) * 4.5);
}

it.each([
  ['fork', { reach_rate: 1, pass_rate: 0.5, end_rate: 0, hp_left_share: 0.75, score_mean: -2 }],
  ['pit', { reach_rate: 0.5, pass_rate: 0.5, end_rate: 0.25, hp_left_share: 0.625, deaths_mean: 0.25 }],
  ['camp', { reach_rate: 0.75, hp_left_share: 0.6875, standing_mean: 0.75, score_mean: -1.25 }],
])('matches the analytic values for the step %s', (step, truths) => {
  const rows = stepRows(tallies).filter((row) => row.step === step);
  expect(rows.some(({ metric }) => metric === 'pass_rate')).toBe('pass_rate' in truths);
  for (const [metric, truth] of Object.entries(truths))
    expectNear(
      rows.find((row) => row.metric === metric),
      truth,
    );
});

it('counts the score of parties that died, and lets it be negative', () => {
  const partyMetric = (metric) => summarise(tallies).find((row) => row.subject === 'party' && row.metric === metric);
  expectNear(partyMetric('win_rate'), 0.75);
  expectNear(partyMetric('score_mean'), -1.25);
});
