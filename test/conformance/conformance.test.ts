import { describe, expect, test } from 'vitest';
import { measure } from '../support/scenarios.js';
import { expectedByFile, mechanicalCase } from './expected.js';

const RUNS = 50_000;

describe('sampling meets the figures that were worked out apart from this project', () => {
  test.each([...expectedByFile])('%s', (file, rows) => {
    const measured = measure(mechanicalCase(file), RUNS);
    for (const { name, value, sd, sampledFrom } of rows) {
      const error = sd * Math.sqrt(1 / RUNS + (sampledFrom ? 1 / sampledFrom : 0));
      expect(Math.abs(measured[name] - value), name).toBeLessThanOrEqual(4.5 * error + 3 / RUNS);
    }
  });
});
