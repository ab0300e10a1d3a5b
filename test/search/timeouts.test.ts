import { expect, test } from 'vitest';
import { gradeOf } from '../../src/analysis/metrics/grades.js';
import { isStalemate, TIMEOUT_WARNING_RATE, timesOutTooOftenToPropose } from '../../src/search/timeouts.js';

test('a stalemate begins where timeouts alone would make a fight look even', () => {
  for (let percent = 0; percent <= 100; percent++)
    expect(isStalemate(percent / 100)).toBe(['even', 'deadly'].includes(gradeOf(1 - percent / 100)));
});

test('timeouts first earn a warning, then rule out a proposal, and only then make a stalemate', () => {
  const rates = [TIMEOUT_WARNING_RATE, 0.05, 0.3];
  expect(rates.map(timesOutTooOftenToPropose)).toEqual([false, true, true]);
  expect(rates.map(isStalemate)).toEqual([false, false, true]);
});
