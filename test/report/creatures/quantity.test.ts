import { expect, test } from 'vitest';
import { constantDice } from '../../../src/dice/notation.js';
import { byPotency, quantityInWords, quantityOfTimes } from '../../../src/report/creatures/quantity.js';

const d6 = { count: 1, sides: 6, bonus: 0 };

test.each([
  [[2, 2, 2], false, { text: '2', fixed: 2 }],
  [[constantDice(1)], false, { text: '1', fixed: 1 }],
  [[d6, d6], false, { text: '1d6' }],
  [[1, 2, 3], false, { text: 'P' }],
  [[1, 2, 3], true, { text: '+P' }],
  [[-1, -2, -3], true, { text: '−P' }],
  [[-1, 0, 2], true, { text: '−1/+0/+2', isList: true }],
  [[1, d6, Infinity], false, { text: '1/1d6/all', isList: true }],
])('byPotency(%j, signed: %s)', (values, isSigned, quantity) => {
  expect(byPotency(values, { isSigned })).toEqual(quantity);
});

test('only a fixed quantity is spelt out', () => {
  const quantities = [[2], [11], [1, 2], [d6]].map((values) => byPotency(values));
  expect(quantities.map(quantityInWords)).toEqual(['two', '11', 'P', '1d6']);
  expect(quantities.map(quantityOfTimes)).toEqual(['twice', '11 times', 'P times', '1d6 times']);
});
