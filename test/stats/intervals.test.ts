import { describe, expect, test } from 'vitest';
import { difference } from '../../src/analysis/metrics/differences.js';
import { estimateOf } from '../../src/analysis/metrics/summary.js';
import { SeededDice } from '../../src/dice/seeded.js';
import { BLOCK_COUNT } from '../../src/stats/block-ratios.js';
import {
  binomialInterval,
  differenceOfIntervals,
  studentT,
  wilsonInterval,
  zForRisk,
} from '../../src/stats/intervals.js';
import { ratioInterval } from '../../src/stats/ratio-intervals.js';

// Newcombe's worked examples (Statistics in Medicine 17, 1998).
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("Wilson's interval for %i in %i", (seen, trials, low, high) => {
  expect(wilsonInterval(seen / trials, trials)).toMatchObject({
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});

test("Newcombe's interval for the difference between 56 in 70 and 48 in 80", () => {
  expect(differenceOfIntervals(wilsonInterval(48 / 80, 80), wilsonInterval(56 / 70, 70))).toMatchObject({
    low: expect.closeTo(0.0524, 4),
    high: expect.closeTo(0.3339, 4),
  });
});

test.each([
  [0.05, 1, 12.706],
  [0.05, 2, 4.303],
  [0.05, 3, 3.182],
  [0.05, 10, 2.228],
  [0.05, 255, 1.969],
  [0.01, 1, 63.657],
  [0.01, 2, 9.925],
  [0.01, 5, 4.032],
  [0.001, 30, 3.646],
])("Student's t at a risk of %f with %i degrees is %f, within 1 part in 2,000", (risk, degreesOfFreedom, t) => {
  expect(studentT(zForRisk(risk), degreesOfFreedom) / t).toBeCloseTo(1, 3);
});

test.each([1, 5, 25, 70, 120, 2000])(
  'with %i runs, the binomial interval covers any true rate at least 93% of the time',
  (runs) => {
    const intervals = Array.from({ length: runs + 1 }, (_, seen) => binomialInterval(seen / runs, runs));
    // Coverage is summed exactly over the binomial distribution, for rates from a hundredth of an expected event up.
    for (let truth = 0.01 / runs; truth < 0.5; truth *= 1.02) {
      let [covered, logProbability] = [0, runs * Math.log(1 - truth)];
      for (const [seen, { low, high }] of intervals.entries()) {
        if (low <= truth && truth <= high) covered += Math.exp(logProbability);
        logProbability += Math.log(((runs - seen) * truth) / ((seen + 1) * (1 - truth)));
      }
      expect(covered, `a rate of ${truth}`).toBeGreaterThan(0.93);
    }
  },
);

describe('a 95% interval covers the true value about 95% of the time', { tags: 'long' }, () => {
  const EXPERIMENTS = 1500;

  /** Builds a `Ratio` from simulated fights. `play` returns one fight's numerator and denominator. */
  function sampleRatio(kind, seed, fights, play) {
    const [numerator, denominator, counts] = [0, 0, 0].map(() => new Float64Array(BLOCK_COUNT));
    const dice = new SeededDice(seed);
    for (let fight = 1; fight <= fights; fight++) {
      dice.startFight(fight);
      const [x, y = 1] = play(dice);
      numerator[fight % BLOCK_COUNT] += x;
      denominator[fight % BLOCK_COUNT] += y;
      counts[fight % BLOCK_COUNT]++;
    }
    return { kind, numerator, denominator, fights: counts };
  }

  /** Fights differ in their chance to hit, so their attacks are far from independent. Half of all attacks hit. */
  function attacks(dice) {
    const [skill, count] = [1 + 8 * dice.pick(2), 1 + dice.pick(10)];
    let hits = 0;
    for (let attack = 0; attack < count; attack++) hits += Number(dice.pick(10) < skill);
    return [hits, count];
  }

  function coverage(truth, sample) {
    const intervals = Array.from({ length: EXPERIMENTS }, (_, seed) => sample(seed)).filter(Boolean);
    return intervals.filter(({ low, high }) => low <= truth && truth <= high).length / intervals.length;
  }

  const wins = (percent) => (dice) => [Number(dice.pick(100) < percent)];
  const intervalSampler = (kind, fights, play) => (seed) => ratioInterval(sampleRatio(kind, seed, fights, play));

  test.each([
    ['a rate', 0.3, intervalSampler('rate', 500, wins(30))],
    ['a rare event', 0.02, intervalSampler('rate', 500, wins(2))],
    ['a mean', 9.5, intervalSampler('mean', 500, (dice) => [dice.pick(20)])],
    ['a hit rate', 0.5, intervalSampler('share', 300, attacks)],
    [
      'a paired difference',
      0.1,
      (seed) => difference(...[40, 50].map((percent) => sampleRatio('rate', seed, 500, wins(percent))), 1),
    ],
  ])('%s', (_, truth, sample) => {
    expect(Math.abs(coverage(truth, sample) - 0.95)).toBeLessThan(4.5 * Math.sqrt((0.95 * 0.05) / EXPERIMENTS));
  });

  test('and more often for a mean of 10 fights, which are too few to rule out rare events', () => {
    expect(
      coverage(
        9.5,
        intervalSampler('mean', 10, (dice) => [dice.pick(20)]),
      ),
    ).toBeGreaterThan(0.95);
  });

  describe.each([0.2, 1, 3.5, 6, 15])('and at least 93% of the time when %f rare events are expected:', (events) => {
    const FIGHTS = 300;
    const rareRate = events / FIGHTS;
    const isRare = (dice) => dice.pick(10 * FIGHTS) < 10 * events;
    /** When the rare event happens, it deals 1 to 12 damage, or 6.5 on average. */
    const rareDamage = (dice) => (isRare(dice) ? 1 + dice.pick(12) : 0);
    const ratioSampler = (kind, play, range) => (seed) => ({ ...sampleRatio(kind, seed, FIGHTS, play), range });
    const intervalOfOne = (ratio) => (seed) => ratioInterval(ratio(seed));
    const intervalOfDifference = (before, after) => (seed) => difference(before(seed), after(seed), 1);
    const [damage, none] = [(dice) => [rareDamage(dice)], () => [0]].map((play) =>
      ratioSampler('mean', play, { step: 12 }),
    );
    const [rare, never] = [(dice) => [Number(isRare(dice))], () => [0]].map((play) => ratioSampler('rate', play));

    test.each([
      ['a mean', 6.5 * rareRate, intervalOfOne(damage)],
      [
        'a mean that seldom falls short',
        3 - 3 * rareRate,
        intervalOfOne(ratioSampler('mean', (dice) => [isRare(dice) ? 0 : 3], { max: 3 })),
      ],
      ['a share', (6.5 * rareRate) / 12, intervalOfOne(ratioSampler('share', (dice) => [rareDamage(dice), 12]))],
      ['a difference of rates', rareRate, intervalOfDifference(never, rare)],
      ['a difference of means', -6.5 * rareRate, intervalOfDifference(damage, none)],
      [
        'the hit rate of one who seldom attacks',
        0.5,
        (seed) => estimateOf(ratioSampler('share', (dice) => (isRare(dice) ? attacks(dice) : [0, 0]))(seed)),
      ],
    ])('%s', (_, truth, sample) => {
      expect(coverage(truth, sample)).toBeGreaterThanOrEqual(0.93);
    });
  });

  test.each(['rate', 'share', 'mean'])('and a %s that was always 0 still has room above it', (kind) => {
    const { low, high } = intervalSampler(kind, 1000, () => [0])(1);
    expect([low, high]).toEqual([0, expect.closeTo(0.0038, 4)]);
  });
});
