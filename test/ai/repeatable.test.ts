import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openScenario } from '../../src/cli/input/disk.js';
import { playBatch } from '../../src/simulate/batch.js';
import { streamReplay } from '../../src/simulate/game/replay.js';
import { createWorkspace } from '../support/command.js';
import { wildScenarios, withPlayLevel } from '../support/generated.js';
import { load } from '../support/scenarios.js';

const SCENARIOS = fc.sample(wildScenarios(), { seed: 4, numRuns: process.env.SLOW ? 300 : 30 });

test.each(['ogre-bridge', 'dragon'])('what a player recalls of earlier fights changes nothing in %s', (name) => {
  const file = fileURLToPath(new URL(`../../scenarios/${name}.yaml`, import.meta.url));
  for (const { encounter, seed } of openScenario(file, {}).matchups.slice(0, 2)) {
    const sumsOf = (first, count) => [...playBatch({ encounter, seed, first, count, curves: false }).sums];
    expect([...sumsOf(1, 25), ...sumsOf(26, 25)]).toEqual(sumsOf(1, 50));
  }
});

describe.each(['careless', 'sensible'])('under %s play', (play) => {
  const matchups = SCENARIOS.flatMap((scenario) => load(JSON.stringify(withPlayLevel(play, scenario))).matchups);

  test('explaining choices does not change a fight', () => {
    const isReason = (line) => /^ {2}\(.*\)$/.test(line);
    let reasons = 0;
    for (const { encounter, seed } of matchups) {
      for (let fight = 1; fight <= 3; fight++) {
        const [plain, explained] = [false, true].map((why) => {
          const lines = [];
          streamReplay(encounter, seed, fight, (line) => lines.push(line), { why });
          return lines;
        });
        reasons += explained.length - plain.length;
        expect(explained.filter((line) => !isReason(line))).toEqual(plain);
      }
    }
    expect(reasons).toBeGreaterThan(matchups.length);
  });

  test('a fight has the same result whichever fights were played before it', () => {
    for (const { encounter, seed } of matchups) {
      const sumsOf = (first, count) => [...playBatch({ encounter, seed, first, count, curves: false }).sums];
      expect(Array.from({ length: 8 }, (_, index) => sumsOf(1 + index, 1)).flat()).toEqual(sumsOf(1, 8));
    }
  });

  test('a game that is reused across batches gives the same results as a new one', () => {
    matchups.slice(0, 10).forEach(({ encounter, seed }, index) => {
      const batchOf = (first, seriesId) => {
        const { curves, milliseconds, ...rest } = playBatch({
          encounter,
          seed,
          first,
          count: 4,
          curves: true,
          seriesId,
        });
        // A reused game's histograms may have grown wider.
        const nonZeroCells = (count, cell) =>
          count ? [[Math.floor(cell / curves.width), cell % curves.width, count]] : [];
        return { ...rest, counts: [...(curves?.counts ?? [])].flatMap(nonZeroCells), excess: curves?.excess };
      };
      const series = `${play} ${index}`;
      expect([batchOf(1, series), batchOf(5, series)]).toEqual([batchOf(1), batchOf(5)]);
    });
  });

  test('run writes the same bytes with 1, 2 and 3 workers', { tags: 'long' }, async () => {
    const workspace = createWorkspace();
    workspace.copyScenarios();
    // A high round limit makes the first batch small, so the remaining fights are shared among the workers.
    const changes = [`sides.party.tactics.play=${play}`, `sides.foes.tactics.play=${play}`, 'max_rounds=10000'];
    for (const workers of ['1', '2', '3']) {
      const flags = ['--variant', 'base', '--runs', '1001', '--formats', 'csv', '--workers', workers, '--out', workers];
      const sets = changes.flatMap((change) => ['--set', change]);
      expect((await workspace.run('run', 'scenarios/necromancer.yaml', ...sets, ...flags)).code).toBe(0);
    }
    expect(Object.keys(workspace.files('1')).length).toBeGreaterThan(2);
    expect(workspace.files('2')).toEqual(workspace.files('1'));
    expect(workspace.files('3')).toEqual(workspace.files('1'));
  });
});
