import { describe, expect, test } from 'vitest';
import { measure } from '../support/scenarios.js';
import { expectedByFile, referenceMatchup } from './expected.js';

const RUNS = 50_000;

describe('sampling matches the reference values that were computed independently of this code', () => {
  test.each([...expectedByFile])('%s', (file, rows) => {
    const measured = measure(referenceMatchup(file), RUNS);
    for (const { name, value, sd, sampledFrom } of rows) {
      const error = sd * Math.sqrt(1 / RUNS + (sampledFrom ? 1 / sampledFrom : 0));
      expect(Math.abs(measured[name] - value), name).toBeLessThanOrEqual(4.5 * error + 3 / RUNS);
    }
  });
});
