import { describe, expect, test } from 'vitest';
import {
  BESTIARY_RESOLUTION,
  judgeBound,
  judgeDrift,
  LOOKS,
  riskPerTest,
  SCENARIO_RESOLUTION,
  worstVerdict,
} from '../../../src/analysis/check/verdicts.js';
import { SeededDice } from '../../../src/dice/seeded.js';

const RUNS = 100_000;
const RATE = 'party.win_rate';
const MEAN = 'fight.rounds_mean';

const dice = new SeededDice(11);
dice.startFight(1);
const uniform = () => (dice.pick(2 ** 15) * 2 ** 15 + dice.pick(2 ** 15) + 0.5) / 2 ** 30;

/** Returns the binomial distribution of the event count, out to 12 standard deviations. */
function binomial(runs, chance) {
  const reach = 12 * Math.sqrt(runs * chance * (1 - chance)) + 30;
  const first = Math.max(0, Math.floor(runs * chance - reach));
  const weights = [1];
  for (let count = first; count < Math.min(runs, runs * chance + reach); count++)
    weights.push((weights.at(-1) * (runs - count) * chance) / ((count + 1) * (1 - chance)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight, index) => ({ count: first + index, chance: weight / total }));
}

const tables = new Map();
/** Samples how many of `runs` fights have an event, without simulating them. */
function sampleCount(runs, chance) {
  const key = `${runs} ${chance}`;
  if (!tables.has(key)) tables.set(key, binomial(runs, chance));
  let remaining = uniform();
  for (const row of tables.get(key)) {
    remaining -= row.chance;
    if (remaining <= 0) return row.count;
  }
  return tables.get(key).at(-1).count;
}

const rate = (count, runs) => ({ value: count / runs, runs });
/** Returns the mean length when `count` fights last 50 rounds and the rest last 1. */
const mean = (count, runs) => ({
  value: 1 + (49 * count) / runs,
  error: (49 * Math.sqrt(count * (1 - count / runs))) / runs,
  freedom: 255,
  runs,
});

const noDriftFrom = (metric, before) => ({ metric, before, tolerance: 0, resolution: SCENARIO_RESOLUTION });

/** Runs the sequential test. At each look, `judge` gets the event count and the runs so far. */
function sequentialVerdict(chance, judge, first = RUNS) {
  let [count, runs, verdict] = [0, 0, 'too_close'];
  for (const multiple of LOOKS) {
    if (verdict !== 'too_close') break;
    count += sampleCount(multiple * first - runs, chance);
    runs = multiple * first;
    verdict = judge(count, runs);
  }
  return verdict;
}

function drift(
  from,
  to,
  comparisons,
  { tolerance = 0, metric = RATE, measure = rate, resolution = SCENARIO_RESOLUTION } = {},
) {
  const before = measure(sampleCount(resolution.runs, from), resolution.runs);
  const judge = (count, runs) =>
    judgeDrift({ metric, before, tolerance, resolution }, measure(count, runs), riskPerTest(comparisons));
  return sequentialVerdict(to, judge, resolution.runs);
}

const countVerdicts = (tries, verdict, attempt) =>
  Array.from({ length: tries }, attempt).filter((result) => result === verdict).length;

describe('with nothing changed but the seed', () => {
  test('at most 1 suite in 1,000 fails to pass', () => {
    const rates = [0.5, 0.9, 0.001, 0.00002, 0.99999];
    const size = rates.length + 2;
    const suite = () =>
      worstVerdict([
        ...rates.map((chance) => drift(chance, chance, size)),
        drift(0.00003, 0.00003, size, { metric: MEAN, measure: mean }),
        sequentialVerdict(0.7, (count, runs) =>
          judgeBound({ metric: RATE, end: 'min', limit: 0.69 }, rate(count, runs), riskPerTest(size)),
        ),
      ]);
    expect(countVerdicts(5000, 'passed', suite)).toBeGreaterThanOrEqual(4995);
  });

  // Probabilities this small cannot be measured by sampling, so the test sums over the exact distribution.
  test.each([1e-7, 1e-6, 1e-5, 1e-4, 0.01, 0.5])(
    'a rate on its bound of %s fails within the risk allotted',
    (bound) => {
      const risk = riskPerTest(1000);
      for (const end of ['min', 'max']) {
        const failing = binomial(RUNS, bound).filter(
          ({ count }) => judgeBound({ metric: RATE, end, limit: bound }, rate(count, RUNS), risk) === 'failed',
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
  ])(
    '%s of a rare event, at %i times the runs, drifts within the risk allotted',
    (metric, multiple, truth, measure) => {
      const risk = riskPerTest(1000);
      let failing = 0;
      for (const before of binomial(RUNS, truth)) {
        for (const now of binomial(multiple * RUNS, truth)) {
          const verdict = judgeDrift(
            noDriftFrom(metric, measure(before.count, RUNS)),
            measure(now.count, multiple * RUNS),
            risk,
          );
          if (verdict === 'failed') failing += before.chance * now.chance;
        }
      }
      expect(failing).toBeLessThanOrEqual(2 * risk);
    },
  );
});

describe('a move of 2 points beyond the tolerance', () => {
  test.each([
    [0.49, 0.51, 0, 20],
    [0.49, 0.51, 0, 500_000],
    [0.525, 0.475, 0.03, 10_000],
    [0.00001, 0.02001, 0, 10_000],
    [0.99999, 0.97999, 0, 10_000],
  ])('from %s to %s, with %s tolerated among %i comparisons, fails 99 times in 100', (from, to, tolerance, size) => {
    expect(countVerdicts(1000, 'failed', () => drift(from, to, size, { tolerance }))).toBeGreaterThanOrEqual(990);
  });

  test('never passes just because there are too few runs', () => {
    expect(judgeDrift(noDriftFrom(RATE, rate(50, 100)), rate(50, 100), riskPerTest(1))).toBe('too_close');
  });
});

describe("with a bestiary's fewer runs", () => {
  const resolution = BESTIARY_RESOLUTION;

  test('at most 1 unchanged suite in 1,000 fails to pass', () => {
    const rates = [0.5, 0.9, 0.001, 0.00002, 0.99999];
    const suite = () => worstVerdict(rates.map((chance) => drift(chance, chance, rates.length, { resolution })));
    expect(countVerdicts(2000, 'passed', suite)).toBeGreaterThanOrEqual(1998);
  });

  test.each([
    [0.475, 0.525, 20],
    [0.475, 0.525, 100_000],
    [0.99999, 0.94999, 100_000],
  ])('a move from %s to %s, among %i comparisons, fails 99 times in 100', (from, to, size) => {
    expect(countVerdicts(1000, 'failed', () => drift(from, to, size, { resolution }))).toBeGreaterThanOrEqual(990);
  });
});

test('a mean that is merely uncertain does not pass', () => {
  const rounds = (value, error, runs) => ({ value, error, freedom: Math.min(255, runs - 1), runs });
  expect(judgeDrift(noDriftFrom(MEAN, rounds(3, 1, 100)), rounds(6, 1, 100), riskPerTest(20))).toBe('too_close');
  expect(judgeDrift(noDriftFrom(MEAN, rounds(3, 0.01, RUNS)), rounds(3.01, 0.01, RUNS), riskPerTest(20))).toBe(
    'passed',
  );
  expect(
    judgeDrift(noDriftFrom('party.score_mean', rounds(0, 0.3, RUNS)), rounds(0.2, 0.3, RUNS), riskPerTest(20)),
  ).toBe('passed');
});

test('a move within the tolerance passes', () => {
  expect(countVerdicts(300, 'passed', () => drift(0.5, 0.52, 20, { tolerance: 0.03 }))).toBe(300);
});

describe('a metric that never varies', () => {
  const risk = riskPerTest(20);

  test('passes a bound that it sits on, until one run breaks it', () => {
    expect(judgeBound({ metric: RATE, end: 'max', limit: 0 }, rate(0, RUNS), risk)).toBe('passed');
    expect(judgeBound({ metric: RATE, end: 'max', limit: 0 }, rate(1, RUNS), risk)).toBe('failed');
    expect(judgeBound({ metric: RATE, end: 'min', limit: 1 }, rate(RUNS, RUNS), risk)).toBe('passed');
    expect(judgeBound({ metric: RATE, end: 'min', limit: 1 }, rate(RUNS - 1, RUNS), risk)).toBe('failed');
    expect(judgeBound({ metric: MEAN, end: 'max', limit: 1 }, mean(0, RUNS), risk)).toBe('passed');
  });

  test('does not pass a bound that is finer than the runs can resolve', () => {
    expect(judgeBound({ metric: RATE, end: 'max', limit: 1e-6 }, rate(0, RUNS), risk)).toBe('too_close');
  });

  test('has drifted if it moves, but not if it is only rounded', () => {
    const fixed = (value) => ({ value, error: 0, freedom: 255, runs: RUNS });
    expect(judgeDrift(noDriftFrom(MEAN, fixed(3)), fixed(4), risk)).toBe('failed');
    expect(judgeDrift(noDriftFrom(MEAN, fixed(3)), fixed(3 + 1e-8), risk)).toBe('passed');
  });
});
