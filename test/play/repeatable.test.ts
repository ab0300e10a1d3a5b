import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { playBatch } from '../../src/simulate/batch.js';
import { narrate } from '../../src/simulate/replay.js';
import { desk } from '../support/command.js';
import { playedBy, wildScenarios } from '../support/generated.js';
import { load } from '../support/scenarios.js';

const SCENARIOS = fc.sample(wildScenarios(), { seed: 4, numRuns: process.env.SLOW ? 300 : 30 });

describe.each(['careless', 'sensible'])('under %s play', (play) => {
  const texts = SCENARIOS.map((scenario) => JSON.stringify(playedBy(play, scenario)));
  const cases = texts.flatMap((text) => load(text).cases);

  test('giving reasons changes nothing in a fight', () => {
    const isReason = (line) => /^ {2}\(.*\)$/.test(line);
    let reasons = 0;
    for (const { encounter, seed } of cases) {
      for (let fight = 1; fight <= 3; fight++) {
        const [plain, explained] = [false, true].map((why) => {
          const lines = [];
          narrate(encounter, seed, fight, (line) => lines.push(line), { why });
          return lines;
        });
        reasons += explained.length - plain.length;
        expect(explained.filter((line) => !isReason(line))).toEqual(plain);
      }
    }
    expect(reasons).toBeGreaterThan(cases.length);
  });

  test('a fight goes the same way whichever were played before it', () => {
    for (const { encounter, seed } of cases) {
      const sumsOf = (first, count) => [...playBatch({ encounter, seed, first, count, curves: false }).sums];
      expect(Array.from({ length: 8 }, (_, at) => sumsOf(1 + at, 1)).flat()).toEqual(sumsOf(1, 8));
    }
  });

  test('run writes the same bytes with 1, 2 and 3 workers', async () => {
    const files = Object.fromEntries(texts.slice(0, 3).map((text, at) => [`fight-${at}.json`, text]));
    const here = desk(files);
    for (const workers of ['1', '2', '3']) {
      const flags = ['--runs', '1001', '--formats', 'csv', '--workers', workers, '--out', workers];
      expect((await here.run('run', ...Object.keys(files), ...flags)).code).toBe(0);
    }
    expect(Object.keys(here.files('1')).length).toBeGreaterThan(9);
    expect(here.files('2')).toEqual(here.files('1'));
    expect(here.files('3')).toEqual(here.files('1'));
  });
});
