import { expect, test } from 'vitest';
import { gradedRatesOf, gradeOf } from '../../../src/analysis/metrics/grades.js';
import { summarise } from '../../../src/analysis/metrics/summary.js';
import { solveMatchup } from '../../../src/analysis/run/exact.js';
import { DEFAULT_GRADE_SCALE } from '../../../src/scenario/grade-scale.js';
import { playBatch } from '../../../src/simulate/batch.js';
import { Tallies } from '../../../src/simulate/tally/tallies.js';
import { load, loadError, measure } from '../../support/scenarios.js';

const DUEL = 'system: smart\nsides: { party: { members: ogre }, foes: { members: ogre } }';
const BRAWL = 'system: smart\nsides: { party: { members: { orc: 2 } }, foes: { members: ogre } }';

test.each([
  [0.049, 0, 0, 'easy'],
  [0.05, 0, 0, 'tense'],
  [1 - 0.8, 0, 0, 'hard'],
  [0.499, 0, 0, 'hard'],
  [0.5, 0, 0, 'deadly'],
  [0.51, 0.02, 0, 'deadly'],
  [0.25, 0.25, 0, 'hard'],
  [0.55, 0.2, 0.35, 'stalemate'],
  [0.69, 0.27, 0.54, 'deadly'],
  [0.75, 0.2, 0, 'deadly'],
  [1, 0.3, 1, 'stalemate'],
])('a risk of %d with %d of timeouts and %d of deaths is %s', (risk, timeouts, deaths, grade) => {
  const rates = gradedRatesOf((metric) => (metric === 'risk_rate' ? risk : deaths), timeouts);
  expect(gradeOf(rates, DEFAULT_GRADE_SCALE)).toBe(grade);
});

test.each([
  ['a fight that may time out', `max_rounds: 4\n${BRAWL}`],
  [
    'an adventure',
    'system: smart\nsides: { party: { members: { orc: 3 } } }\nsteps: [{ name: den, fight: { members: ogre } }]',
  ],
])('in %s, the risk counts each run that is not won or has a death once', (_, yaml) => {
  const [{ encounter, seed }] = load(yaml).matchups;
  const kinds = new Set();
  for (let first = 1; first <= 300; first++) {
    const tallies = new Tallies(encounter, seed, { first });
    tallies.merge(playBatch({ encounter, seed, first, count: 1, curves: false }));
    const rows = summarise(tallies);
    for (const side of new Set(rows.filter(({ metric }) => metric === 'risk_rate').map(({ subject }) => subject))) {
      const [won, died, risk] = ['win_rate', 'any_death_rate', 'risk_rate'].map(
        (name) => rows.find(({ subject, metric }) => subject === side && metric === name).value,
      );
      expect(risk).toBe(Math.max(1 - won, died));
      kinds.add(`${won}${died}`);
    }
  }
  expect(kinds.size).toBe(4);
});

test('the exact solver gives the same risk as a sample', async () => {
  const [matchup] = load(BRAWL).matchups;
  const { summary } = await solveMatchup(matchup, 'brawl');
  const exact = summary.find(({ metric }) => metric === 'risk_rate').value;
  expect(measure(matchup, 40_000)['party.risk_rate']).toBeCloseTo(exact, 2);
});

test('a scenario sets where any of the grades start', () => {
  expect(load(`grades: { deadly: 80 % }\n${DUEL}`).matchups[0].grades).toEqual({ tense: 0.05, hard: 0.2, deadly: 0.8 });
});

test.each([
  ['{ tense: 30% }', 'tense starts at 30%, hard at 20% and deadly at 50%; each must be above the one before'],
  ['{ tense: 0 }', 'between 0% and 100%'],
  ['{ deadly: 100% }', 'between 0% and 100%'],
  ['{ hard: 25 }', 'does 25 mean 25%?'],
  ['{ dedly: 60% }', 'deadly'],
])('grades of %s are refused', (grades, message) => {
  expect(loadError(`grades: ${grades}\n${DUEL}`)).toContain(message);
});
