import { describe, expect, test } from 'vitest';
import { SeededDice } from '../../src/dice/seeded.js';
import { BLOCKS, pairedDifference, sampleOf } from '../../src/stats/blocks.js';
import { independentDifference, interval, studentT, wilson, Z95, zFor } from '../../src/stats/intervals.js';

// Newcombe's worked examples (Statistics in Medicine 17, 1998).
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("Wilson's interval for %i in %i", (seen, trials, low, high) => {
  expect(wilson(seen / trials, trials)).toMatchObject({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
});

test('the difference of 56 in 70 and 48 in 80', () => {
  const difference = independentDifference({ value: 48 / 80, trials: 80 }, { value: 56 / 70, trials: 70 }, Z95);
  expect(difference).toMatchObject({ low: expect.closeTo(0.0524, 4), high: expect.closeTo(0.3339, 4) });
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
])("Student's t at a risk of %f with %i degrees is %f, within 1 part in 2,000", (risk, freedom, t) => {
  expect(studentT(zFor(risk), freedom) / t).toBeCloseTo(1, 3);
});

describe('a 95% interval holds the truth about 95 times in 100', () => {
  const EXPERIMENTS = 1500;

  /** `play` gives a fight's top and bottom. */
  function measured(kind, seed, fights, play) {
    const [top, bottom, counts] = [0, 0, 0].map(() => new Float64Array(BLOCKS));
    const dice = new SeededDice(seed);
    for (let fight = 1; fight <= fights; fight++) {
      dice.startFight(fight);
      const [above, below = 1] = play(dice);
      top[fight % BLOCKS] += above;
      bottom[fight % BLOCKS] += below;
      counts[fight % BLOCKS]++;
    }
    return { kind, top, bottom, fights: counts };
  }

  /** Fights differ in their chance to hit, so their attacks are far from independent. Half of all attacks hit. */
  function attacks(dice) {
    const [skill, count] = [1 + 8 * dice.pick(2), 1 + dice.pick(10)];
    let hits = 0;
    for (let attack = 0; attack < count; attack++) hits += Number(dice.pick(10) < skill);
    return [hits, count];
  }

  const wins = (percent) => (dice) => [Number(dice.pick(100) < percent)];
  const single = (kind, fights, play) => (seed) => sampleOf(measured(kind, seed, fights, play));

  test.each([
    ['a rate', 0.3, single('rate', 500, wins(30))],
    ['a rare event', 0.02, single('rate', 500, wins(2))],
    ['a mean', 9.5, single('mean', 500, (dice) => [dice.pick(20)])],
    ['a mean of 10 fights', 9.5, single('mean', 10, (dice) => [dice.pick(20)])],
    ['a hit rate', 0.5, single('share', 300, attacks)],
    [
      'a paired difference',
      0.1,
      (seed) => pairedDifference(...[40, 50].map((each) => measured('rate', seed, 500, wins(each)))),
    ],
  ])('%s', (_, truth, sample) => {
    const intervals = Array.from({ length: EXPERIMENTS }, (_, seed) => interval(sample(seed)));
    const covered = intervals.filter(({ low, high }) => low <= truth && truth <= high).length / EXPERIMENTS;
    expect(Math.abs(covered - 0.95)).toBeLessThan(4.5 * Math.sqrt((0.95 * 0.05) / EXPERIMENTS));
  });

  test.each(['rate', 'share', 'mean'])('and a %s that was always 0 still has room above it', (kind) => {
    const { low, high } = interval(single(kind, 1000, () => [0])(1));
    expect([low, high]).toEqual([0, expect.closeTo(0.0038, 4)]);
  });
});
