import { sum } from 'simple-statistics';
import { expect, test } from 'vitest';
import { ExhaustiveDice } from '../../src/dice/exhaustive.js';
import { D6, rollOf, TWO_D6 } from '../../src/dice/roll.js';

/** Lists the total of every equally likely outcome of the dice. */
const allTotals = (count, sides, bonus) =>
  count === 0
    ? [bonus]
    : allTotals(count - 1, sides, bonus).flatMap((total) =>
        Array.from({ length: sides }, (_, face) => total + face + 1),
      );

test.each([
  [0, 1, 4],
  [1, 6, 0],
  [2, 6, -5],
  [3, 1, 0],
  [4, 6, 1],
  [5, 7, 0],
])('%i dice of %i sides, plus %i, have the distribution that enumeration gives', (count, sides, bonus) => {
  const roll = rollOf({ count, sides, bonus });
  const totals = allTotals(count, sides, bonus);
  const fractionWhere = (predicate) => totals.filter(predicate).length / totals.length;
  for (let total = roll.min; total <= roll.max; total++) {
    expect(roll.probabilities[total - roll.min]).toBeCloseTo(
      fractionWhere((value) => value === total),
      14,
    );
    expect(roll.probabilityAtMost(total)).toBeCloseTo(
      fractionWhere((value) => value <= total),
      13,
    );
  }
  expect(roll.mean).toBeCloseTo(sum(totals.map((value) => Math.max(0, value))) / totals.length, 12);
  if (totals.length <= 1296) expect([...roll.totalsTable].sort()).toEqual(totals.sort());
});

test('the largest roll keeps its mean and its far tails', () => {
  const roll = rollOf({ count: 100, sides: 1000, bonus: 0 });
  expect(sum([...roll.probabilities])).toBeCloseTo(1, 10);
  expect(roll.mean).toBeCloseTo(50_050, 5);
  expect(roll.probabilities.at(-1) / 1e-300).toBeCloseTo(1, 10);
  expect(roll.probabilities.every((probability) => probability > 0)).toBe(true);
});

/** Returns the probability of each result of `play`, over every sequence of rolls. */
function distributionOf(play) {
  const dice = new ExhaustiveDice();
  const odds = new Map();
  do {
    const result = play(dice);
    odds.set(result, (odds.get(result) ?? 0) + dice.probability);
  } while (dice.advance());
  return Object.fromEntries([...odds].map(([result, probability]) => [result, probability.toFixed(12)]));
}

test('exhaustive dice follow every branch, where one roll decides what is rolled next', () => {
  const odds = distributionOf((dice) => (dice.roll(D6) === 6 ? `pick ${dice.pick(2)}` : 'miss'));
  expect(odds).toEqual({ miss: (5 / 6).toFixed(12), 'pick 0': (1 / 12).toFixed(12), 'pick 1': (1 / 12).toFixed(12) });
});

test('rolling against a target gives the same answers as rolling every total', () => {
  for (const roll of [D6, TWO_D6, rollOf({ count: 1, sides: 3, bonus: 0 })]) {
    for (let target = -1; target <= 14; target++) {
      const answers = (total) => `${total === roll.min} ${total === roll.max} ${total <= target}`;
      expect(distributionOf((dice) => answers(dice.rollAgainst(roll, target)))).toEqual(
        distributionOf((dice) => answers(dice.roll(roll))),
      );
    }
  }
});
