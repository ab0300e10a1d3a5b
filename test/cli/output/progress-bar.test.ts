import { expect, test } from 'vitest';
import { describeTimeLeft } from '../../../src/cli/output/progress-bar.js';

test.each([
  [{ done: 100, total: 300, cached: 0 }, 10, ', about 20 seconds left'],
  [{ done: 900, total: 2100, cached: 800 }, 10, ', about 2 minutes left'],
  [{ done: 1, total: 1000, cached: 0 }, 10, ', about 3 hours left'],
  [{ done: 100, total: 300, cached: 0 }, 1, ''],
  [{ done: 100, total: 300, cached: 100 }, 10, ''],
])('%j after %i seconds shows "%s"', (progress, seconds, text) => {
  expect(describeTimeLeft(progress, 1000 * seconds)).toBe(text);
});
