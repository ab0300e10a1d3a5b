import { describe, expect, test } from 'vitest';
import {
  COARSE,
  FINE,
  judgeBound,
  judgeDrift,
  LOOKS,
  riskOfEach,
  worstOf,
} from '../../../src/analysis/check/verdicts.js';
import { SeededDice } from '../../../src/dice/seeded.js';

const RUNS = 100_000;
const RATE = 'party.win_rate';
const MEAN = 'fight.rounds_mean';

const dice = new SeededDice(11);
dice.startFight(1);
const uniform = () => (dice.pick(2 ** 15) * 2 ** 15 + dice.pick(2 ** 15) + 0.5) / 2 ** 30;

/** The counts that so many runs can give, as far as 12 standard deviations out, with their chances. */
function binomial(runs, chance) {
  const reach = 12 * Math.sqrt(runs * chance * (1 - chance)) + 30;
  const first = Math.max(0, Math.floor(runs * chance - reach));
  const weights = [1];
  for (let count = first; count < Math.min(runs, runs * chance + reach); count++)
    weights.push((weights.at(-1) * (runs - count) * chance) / ((count + 1) * (1 - chance)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight, at) => ({ count: first + at, chance: weight / total }));
}

const tables = new Map();
/** How many of `runs` fights have an event, without playing them. */
function draw(runs, chance) {
  const key = `${runs} ${chance}`;
  if (!tables.has(key)) tables.set(key, binomial(runs, chance));
  let left = uniform();
  for (const row of tables.get(key)) {
    left -= row.chance;
    if (left <= 0) return row.count;
  }
  return tables.get(key).at(-1).count;
}

const rate = (count, runs) => ({ value: count / runs, runs });
/** A fight lasts 1 round, or now and then 50. */
const mean = (count, runs) => ({
  value: 1 + (49 * count) / runs,
  error: (49 * Math.sqrt(count * (1 - count / runs))) / runs,
  freedom: 255,
  runs,
});

/** The verdict of a check's looks, where `judge` is given the count so far and the runs. */
function look(chance, judge, first = RUNS) {
  let [count, runs, verdict] = [0, 0, 'too_close'];
  for (const times of LOOKS) {
    if (verdict !== 'too_close') break;
    count += draw(times * first - runs, chance);
    runs = times * first;
    verdict = judge(count, runs);
  }
  return verdict;
}

function drift(from, to, comparisons, { tolerance = 0, metric = RATE, measure = rate, fineness = FINE } = {}) {
  const before = measure(draw(fineness.runs, from), fineness.runs);
  const judge = (count, runs) =>
    judgeDrift(metric, before, measure(count, runs), tolerance, riskOfEach(comparisons), fineness.move);
  return look(to, judge, fineness.runs);
}

const timesOf = (tries, verdict, attempt) =>
  Array.from({ length: tries }, attempt).filter((each) => each === verdict).length;

describe('with nothing changed but the seed', () => {
  test('at most 1 suite in 1,000 fails to pass', () => {
    const rates = [0.5, 0.9, 0.001, 0.00002, 0.99999];
    const size = rates.length + 2;
    const suite = () =>
      worstOf([
        ...rates.map((chance) => drift(chance, chance, size)),
        drift(0.00003, 0.00003, size, { metric: MEAN, measure: mean }),
        look(0.7, (count, runs) => judgeBound(RATE, rate(count, runs), 'min', 0.69, riskOfEach(size))),
      ]);
    expect(timesOf(5000, 'passed', suite)).toBeGreaterThanOrEqual(4995);
  });

  // Risks this small are out of a simulation's reach, so every count is weighed by its chance.
  test.each([1e-7, 1e-6, 1e-5, 1e-4, 0.01, 0.5])(
    'a rate on its bound of %s fails within the risk allotted',
    (bound) => {
      const risk = riskOfEach(1000);
      for (const end of ['min', 'max']) {
        const failing = binomial(RUNS, bound).filter(
          ({ count }) => judgeBound(RATE, rate(count, RUNS), end, bound, risk) === 'failed',
        );
        expect(failing.reduce((sum, { chance }) => sum + chance, 0)).toBeLessThanOrEqual(risk);
      }
    },
  );

  test.each([
    [RATE, 1, 2e-4, rate],
    [RATE, 16, 2e-5, rate],
    [MEAN, 1, 2e-4, mean],
    [MEAN, 16, 2e-5, mean],
  ])('%s of a rare event, at %i times the runs, drifts within the risk allotted', (metric, times, truth, measure) => {
    const risk = riskOfEach(1000);
    let failing = 0;
    for (const before of binomial(RUNS, truth)) {
      for (const now of binomial(times * RUNS, truth)) {
        const verdict = judgeDrift(metric, measure(before.count, RUNS), measure(now.count, times * RUNS), 0, risk);
        if (verdict === 'failed') failing += before.chance * now.chance;
      }
    }
    expect(failing).toBeLessThanOrEqual(2 * risk);
  });
});

describe('a move of 2 points beyond the tolerance', () => {
  test.each([
    [0.49, 0.51, 0, 20],
    [0.49, 0.51, 0, 500_000],
    [0.525, 0.475, 0.03, 10_000],
    [0.00001, 0.02001, 0, 10_000],
    [0.99999, 0.97999, 0, 10_000],
  ])('from %s to %s, with %s tolerated among %i comparisons, fails 99 times in 100', (from, to, tolerance, size) => {
    expect(timesOf(1000, 'failed', () => drift(from, to, size, { tolerance }))).toBeGreaterThanOrEqual(990);
  });

  test('never passes for want of runs', () => {
    expect(judgeDrift(RATE, rate(50, 100), rate(50, 100), 0, riskOfEach(1))).toBe('too_close');
  });
});

describe("with a bestiary's fewer runs", () => {
  const fineness = COARSE;

  test('at most 1 unchanged suite in 1,000 fails to pass', () => {
    const rates = [0.5, 0.9, 0.001, 0.00002, 0.99999];
    const suite = () => worstOf(rates.map((chance) => drift(chance, chance, rates.length, { fineness })));
    expect(timesOf(2000, 'passed', suite)).toBeGreaterThanOrEqual(1998);
  });

  test.each([
    [0.475, 0.525, 20],
    [0.475, 0.525, 100_000],
    [0.99999, 0.94999, 100_000],
  ])('a move from %s to %s, among %i comparisons, fails 99 times in 100', (from, to, size) => {
    expect(timesOf(1000, 'failed', () => drift(from, to, size, { fineness }))).toBeGreaterThanOrEqual(990);
  });
});

test('a mean that is merely uncertain does not pass', () => {
  const rounds = (value, error, runs) => ({ value, error, freedom: Math.min(255, runs - 1), runs });
  expect(judgeDrift(MEAN, rounds(3, 1, 100), rounds(6, 1, 100), 0, riskOfEach(20))).toBe('too_close');
  expect(judgeDrift(MEAN, rounds(3, 0.01, RUNS), rounds(3.01, 0.01, RUNS), 0, riskOfEach(20))).toBe('passed');
  expect(judgeDrift('party.score_mean', rounds(0, 0.3, RUNS), rounds(0.2, 0.3, RUNS), 0, riskOfEach(20))).toBe(
    'passed',
  );
});

test('a move within the tolerance passes', () => {
  expect(timesOf(300, 'passed', () => drift(0.5, 0.52, 20, { tolerance: 0.03 }))).toBe(300);
});

describe('what never varies', () => {
  const risk = riskOfEach(20);

  test('keeps a bound that it sits on, until one run breaks it', () => {
    expect(judgeBound(RATE, rate(0, RUNS), 'max', 0, risk)).toBe('passed');
    expect(judgeBound(RATE, rate(1, RUNS), 'max', 0, risk)).toBe('failed');
    expect(judgeBound(RATE, rate(RUNS, RUNS), 'min', 1, risk)).toBe('passed');
    expect(judgeBound(RATE, rate(RUNS - 1, RUNS), 'min', 1, risk)).toBe('failed');
    expect(judgeBound(MEAN, mean(0, RUNS), 'max', 1, risk)).toBe('passed');
  });

  test('is not taken for proof of a bound finer than the runs can show', () => {
    expect(judgeBound(RATE, rate(0, RUNS), 'max', 1e-6, risk)).toBe('too_close');
  });

  test('has drifted if it moves, but not if it is only rounded', () => {
    const fixed = (value) => ({ value, error: 0, freedom: 255, runs: RUNS });
    expect(judgeDrift(MEAN, fixed(3), fixed(4), 0, risk)).toBe('failed');
    expect(judgeDrift(MEAN, fixed(3), fixed(3 + 1e-8), 0, risk)).toBe('passed');
  });
});
