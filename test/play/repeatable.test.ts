import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openScenario } from '../../src/cli/disk.js';
import { playBatch } from '../../src/simulate/batch.js';
import { narrate } from '../../src/simulate/replay.js';
import { desk } from '../support/command.js';
import { playedBy, wildScenarios } from '../support/generated.js';
import { load } from '../support/scenarios.js';

const SCENARIOS = fc.sample(wildScenarios(), { seed: 4, numRuns: process.env.SLOW ? 300 : 30 });

test.each(['ogre-bridge', 'dragon'])('what a player recalls of earlier fights changes nothing in %s', (name) => {
  const file = fileURLToPath(new URL(`../../scenarios/${name}.yaml`, import.meta.url));
  for (const { encounter, seed } of openScenario(file, {}).cases.slice(0, 2)) {
    const sumsOf = (first, count) => [...playBatch({ encounter, seed, first, count, curves: false }).sums];
    expect([...sumsOf(1, 25), ...sumsOf(26, 25)]).toEqual(sumsOf(1, 50));
  }
});

describe.each(['careless', 'sensible'])('under %s play', (play) => {
  const cases = SCENARIOS.flatMap((scenario) => load(JSON.stringify(playedBy(play, scenario))).cases);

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

  test('a game that is kept from batch to batch gives what a fresh one does', () => {
    cases.slice(0, 10).forEach(({ encounter, seed }, at) => {
      const batchOf = (first, series) => {
        const { curves, milliseconds, ...rest } = playBatch({ encounter, seed, first, count: 4, curves: true, series });
        // A kept game's histograms may have grown wider.
        const counted = (count, cell) => (count ? [[Math.floor(cell / curves.width), cell % curves.width, count]] : []);
        return { ...rest, counts: [...(curves?.counts ?? [])].flatMap(counted), excess: curves?.excess };
      };
      const series = `${play} ${at}`;
      expect([batchOf(1, series), batchOf(5, series)]).toEqual([batchOf(1), batchOf(5)]);
    });
  });

  test('run writes the same bytes with 1, 2 and 3 workers', { tags: 'long' }, async () => {
    const here = desk();
    here.copyScenarios();
    // So many rounds make the first batch small, and the rest are shared out.
    const changes = [`sides.party.tactics.play=${play}`, `sides.foes.tactics.play=${play}`, 'max_rounds=10000'];
    for (const workers of ['1', '2', '3']) {
      const flags = ['--variant', 'base', '--runs', '1001', '--formats', 'csv', '--workers', workers, '--out', workers];
      const sets = changes.flatMap((change) => ['--set', change]);
      expect((await here.run('run', 'scenarios/necromancer.yaml', ...sets, ...flags)).code).toBe(0);
    }
    expect(Object.keys(here.files('1')).length).toBeGreaterThan(2);
    expect(here.files('2')).toEqual(here.files('1'));
    expect(here.files('3')).toEqual(here.files('1'));
  });
});
