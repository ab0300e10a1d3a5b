import { sum } from 'simple-statistics';
import { expect, test } from 'vitest';
import { rollOf } from '../../src/dice/roll.js';
import { SeededDice } from '../../src/dice/seeded.js';

function firstPicks(seed, fight, picks, options) {
  const dice = new SeededDice(seed);
  dice.startFight(fight);
  return Array.from({ length: picks }, () => dice.pick(options));
}

/** Runs a chi-squared goodness-of-fit test, which fails at 4.5 standard deviations above the statistic's mean. */
function expectDistribution(probabilities, draw, draws = 40_000) {
  const counts = probabilities.map(() => 0);
  for (let index = 0; index < draws; index++) counts[draw(index)]++;
  const chiSquared = sum(
    probabilities.map((probability, cell) => (counts[cell] - probability * draws) ** 2 / (probability * draws)),
  );
  const degreesOfFreedom = probabilities.length - 1;
  expect(chiSquared).toBeLessThan(degreesOfFreedom + 4.5 * Math.sqrt(2 * degreesOfFreedom));
}

test('a fight depends on its seed and number alone', () => {
  const dice = new SeededDice(7);
  dice.startFight(1);
  dice.pick(6);
  dice.startFight(2);
  expect([dice.pick(60_000), dice.pick(60_000)]).toEqual(firstPicks(7, 2, 2, 60_000));
});

test('different seeds share no fights', () => {
  const seeds = [0, 1, 2, 3, 256, 2 ** 31, 2 ** 32, 2 ** 32 + 1, Number.MAX_SAFE_INTEGER];
  const fights = Array.from({ length: 20_000 }, (_, index) => (index % 2 ? index : 1e9 - index));
  const sequences = seeds.flatMap((seed) => fights.map((fight) => firstPicks(seed, fight, 4, 2 ** 16).join()));
  expect(new Set(sequences).size).toBe(sequences.length);
});

test.each([
  [
    'neighbouring seeds',
    (index) => [
      [2 * index, 1],
      [2 * index + 1, 1],
    ],
  ],
  [
    'the same fight under seeds 1 and 2',
    (index) => [
      [1, index],
      [2, index],
    ],
  ],
  [
    'neighbouring fights',
    (index) => [
      [1, 2 * index],
      [1, 2 * index + 1],
    ],
  ],
  [
    'fights of one block',
    (index) => [
      [1, 512 * index],
      [1, 512 * index + 256],
    ],
  ],
  [
    'a later seed and an earlier fight',
    (index) => [
      [1, index + 1],
      [2, index],
    ],
  ],
])('%s roll independently', (_, pair) => {
  for (const picks of [1, 2, 5]) {
    expectDistribution(
      new Array(100).fill(0.01),
      (index) => {
        const [a, b] = pair(index).map(([seed, fight]) => firstPicks(seed, fight, picks, 10).at(-1));
        return a * 10 + b;
      },
      20_000,
    );
  }
});

test("a fight's first three rolls are independent", () => {
  expectDistribution(new Array(216).fill(1 / 216), (fight) => Number.parseInt(firstPicks(1, fight, 3, 6).join(''), 6));
});

test.each([
  ['from a table', { count: 2, sides: 6, bonus: -1 }],
  ['one by one', { count: 3, sides: 12, bonus: 2 }],
])('dice rolled %s follow their distribution', (_, notation) => {
  const [roll, dice] = [rollOf(notation), new SeededDice(1)];
  dice.startFight(1);
  expectDistribution([...roll.probabilities], () => dice.roll(roll) - roll.min);
});

test.each([65_536, 65_537, 1_000_000, 2 ** 31])('a pick among %i options covers the whole range evenly', (options) => {
  const dice = new SeededDice(1);
  dice.startFight(1);
  const picks = Array.from({ length: 40_000 }, () => dice.pick(options));
  expect(picks.every((pick) => Number.isInteger(pick) && pick >= 0 && pick < options)).toBe(true);
  for (const quarter of [0, 1, 2, 3]) {
    const count = picks.filter((pick) => Math.floor((4 * pick) / options) === quarter).length;
    expect(Math.abs(count - 10_000)).toBeLessThan(400);
  }
});
