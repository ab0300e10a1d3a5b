import { expect, test } from 'vitest';
import { describeTimeLeft } from '../../../src/cli/output/progress-bar.js';

test.each([
  [200, 100, 10, ', about 20 seconds left'],
  [1200, 100, 10, ', about 2 minutes left'],
  [999, 1, 10, ', about 3 hours left'],
  [200, 100, 1, ''],
  [200, 0, 10, ''],
])('%i fights left, after %i in %i seconds, show "%s"', (left, played, seconds, text) => {
  expect(describeTimeLeft(left, played, 1000 * seconds)).toBe(text);
});
