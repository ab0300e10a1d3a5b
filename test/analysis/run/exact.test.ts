import { describe, expect, test } from 'vitest';
import { solveMatchup } from '../../../src/analysis/run/exact.js';
import { exactReport } from '../../../src/report/run/exact.js';
import { ExactSolver } from '../../../src/simulate/exact/solver.js';
import { terminalText } from '../../support/reports.js';
import { load } from '../../support/scenarios.js';

/** Each zombie hits 1 time in 6 for 1 damage, and the party goes first. */
const duel = (top = '', resilience = 1) =>
  load(`
${top}
rules: { smart: { turn_order: listed } }
creatures: { zombie: { smart: 1 0 0 ${resilience} 0 } }
sides: { party: { members: zombie }, foes: { members: zombie } }`).matchups[0];

const solve = (matchup) => solveMatchup(matchup, 'the duel');
const rowOf = ({ summary }, name) => summary.find(({ subject, metric }) => `${subject}.${metric}` === name);

describe('exact results', () => {
  test('match the analytic probabilities, round by round', async () => {
    const result = await solve(duel('max_rounds: 2'));
    const bothMiss = (5 / 6) ** 2;
    const rows = result.lengths.map(({ outcome, winner, rounds, value }) => [winner || outcome, rounds, value]);
    expect(rows).toEqual([
      ['party', 1, expect.closeTo(1 / 6, 12)],
      ['party', 2, expect.closeTo(bothMiss / 6, 12)],
      ['foes', 1, expect.closeTo(5 / 36, 12)],
      ['foes', 2, expect.closeTo((bothMiss * 5) / 36, 12)],
      ['timeout', 2, expect.closeTo(bothMiss ** 2, 12)],
    ]);
    expect(rowOf(result, 'fight.rounds_mean').value).toBeCloseTo(1 + bothMiss, 12);
    expect(result.summary.filter(({ value, low, high }) => low !== value || high !== value)).toEqual([]);
    expect(result.leftOut).toBe(0);
  });

  test('distinguish impossible events from extremely rare ones', async () => {
    const result = await solve(duel('max_rounds: 10000'));
    expect(rowOf(result, 'party.any_death_rate')).toMatchObject({ value: 0, possibility: 'impossible' });
    expect(rowOf(result, 'fight.timeout_rate').possibility).toBe('possible');
    expect(terminalText(exactReport([result]))).toContain(
      'Draws: impossible. Timeouts: rare (under 1 in 1,000,000,000,000).',
    );
  });

  test('find a win that needs twenty hits in a row, and rule it out with one round fewer', async () => {
    const [inTime, tooLate] = [await solve(duel('max_rounds: 20', 20)), await solve(duel('max_rounds: 19', 20))];
    expect(rowOf(inTime, 'party.win_rate').possibility).toBe('possible');
    expect(rowOf(inTime, 'party.win_rate').value * 6 ** 20).toBeCloseTo(1, 6);
    expect(rowOf(inTime, 'fight.timeout_rate').possibility).toBe('possible');
    expect(rowOf(tooLate, 'party.win_rate').possibility).toBe('impossible');
    expect(rowOf(tooLate, 'fight.timeout_rate').possibility).toBe('certain');
  });

  test('account for all the probability that is pruned', async () => {
    const { totals, leftOut } = await new ExactSolver(duel('', 6).encounter).solve(1e-3);
    expect(leftOut).toBeGreaterThan(1e-4);
    expect(totals.lengths.reduce((sum, probability) => sum + probability) + leftOut).toBeCloseTo(1, 12);
  });

  test('do not call an event impossible if any branch was pruned', async () => {
    const result = await solve(duel());
    const unsure = { ...rowOf(result, 'fight.draw_rate'), possibility: 'unknown' };
    const text = terminalText(exactReport([{ ...result, summary: [unsure, ...result.summary], leftOut: 3e-9 }]));
    expect(text).toContain('Draws: rare (under 1 in 100,000,000, if ever).');
    expect(text).toContain('Left out as negligible: under 1 in 100,000,000 of all fights.');
  });
});

test('a fight that is too large is refused, with the advice to sample', async () => {
  const [matchup] = load(
    'system: arse\nsides: { party: { members: { orc: 5 } }, foes: { members: { orc: 5 } } }',
  ).matchups;
  await expect(solve(matchup)).rejects.toThrow(/^the duel: this fight can go too many ways.*Leave out --exact/);
});

test('an adventure is refused', async () => {
  const [matchup] = load('sides: { party: { members: orc } }\nsteps: [{ name: camp, rest: { hours: 1 } }]').matchups;
  await expect(solve(matchup)).rejects.toThrow('--exact solves fights, not adventures');
});
