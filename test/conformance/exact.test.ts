import { describe, expect, test } from 'vitest';
import { solveCase } from '../../src/analysis/run/exact.js';
import { expectedByFile, mechanicalCase } from './expected.js';

/** These take several seconds each. */
const LONG = ['arse-duel.yaml', 'arse-one-on-two.yaml', 'arse-spare-weapon.yaml'];

describe('solving meets the figures that were worked out apart from this project', () => {
  for (const [file, rows] of expectedByFile) {
    if (rows.some(({ sampledFrom }) => sampledFrom > 0)) continue;
    test(file, { tags: LONG.includes(file) ? ['long'] : [] }, async () => {
      const { summary, leftOut } = await solveCase(mechanicalCase(file), file);
      const solved = new Map(summary.map(({ subject, metric, value }) => [`${subject}.${metric}`, value]));
      for (const { name, value } of rows) expect(Math.abs(solved.get(name) - value), name).toBeLessThan(1e-6);
      expect(leftOut).toBeLessThan(1e-8);
    });
  }
});
