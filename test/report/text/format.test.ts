import { expect, it } from 'vitest';
import { formatChange, formatCompact, formatMean } from '../../../src/report/text/format.js';

it.each([
  [formatChange('win_rate', { value: 0.002, low: -0.0001, high: 0.004 }), '+0.2 points (0.0 to +0.4)'],
  [formatChange('rounds_mean', { value: -3.6, low: -7.2, high: -0.01 }), '-3.6 (-7.2 to 0.0)'],
  [formatChange('rounds_mean', { value: -0.01, low: -0.06, high: 0.1 }), '0.0 (-0.1 to +0.1)'],
  [formatMean({ value: 0.2, low: -0.01, high: 0.4 }), '0.2 (0.0 to 0.4)'],
  [formatCompact('score_mean', { value: -0.001, low: -1, high: 1 }), '0.00'],
])('prints no negative zero: %s', (text, expected) => {
  expect(text).toBe(expected);
});
