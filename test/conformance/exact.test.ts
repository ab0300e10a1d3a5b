import { describe, expect, test } from 'vitest';
import { solveMatchup } from '../../src/analysis/run/exact.js';
import { expectedByFile, referenceMatchup } from './expected.js';

/** Each of these takes several seconds to solve. */
const SLOW_FILES = ['arse-duel.yaml', 'arse-one-on-two.yaml', 'arse-spare-weapon.yaml'];

describe('the exact solver matches the reference values that were computed independently of this code', () => {
  for (const [file, rows] of expectedByFile) {
    if (rows.some(({ sampledFrom }) => sampledFrom > 0)) continue;
    test(file, { tags: SLOW_FILES.includes(file) ? ['long'] : [] }, async () => {
      const { summary, leftOut } = await solveMatchup(referenceMatchup(file), file);
      const solved = new Map(summary.map(({ subject, metric, value }) => [`${subject}.${metric}`, value]));
      for (const { name, value } of rows) expect(Math.abs(solved.get(name) - value), name).toBeLessThan(1e-6);
      expect(leftOut).toBeLessThan(1e-8);
    });
  }
});
