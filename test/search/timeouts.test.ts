import { expect, test } from 'vitest';
import { EVEN_RANGE } from '../../src/analysis/metrics/grades.js';
import { hasManyTimeouts, isStalemate, TIMEOUT_WARNING_RATE } from '../../src/search/timeouts.js';

test('a stalemate begins where timeouts alone would make a fight look even', () => {
  for (let percent = 0; percent <= 100; percent++)
    expect(isStalemate(percent / 100)).toBe(percent / 100 >= EVEN_RANGE.low);
});

test('timeouts first earn a warning, then rule out a proposal, and only then make a stalemate', () => {
  const rates = [TIMEOUT_WARNING_RATE, 0.05, 0.3];
  expect(rates.map(hasManyTimeouts)).toEqual([false, true, true]);
  expect(rates.map(isStalemate)).toEqual([false, false, true]);
});
