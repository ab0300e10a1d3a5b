import { expect, test } from 'vitest';
import { SeededDice } from '../../src/dice/seeded.js';
import { RACE_Z, race } from '../../src/search/race.js';
import { binomialInterval } from '../../src/stats/intervals.js';
import { localPool } from '../support/scenarios.js';

const OPTIONS = { firstRuns: 100, maxRuns: 6400, finalists: 1, indifference: 0 };

/** Races scores that are measured without bias, to within 1 / √runs. Returns each score with its runs. */
async function raceScores(scores, options) {
  const standings = await race(localPool, scores, { ...OPTIONS, ...options }, async (value, runs) => ({
    score: { value, low: value - runs ** -0.5, high: value + runs ** -0.5 },
  }));
  return standings.map(({ candidate, runs }) => `${candidate}: ${runs}`);
}

test('drops each candidate as soon as it cannot win, and ranks them all', async () => {
  expect(await raceScores([0.9, 0.25, 0.1, 0.17])).toEqual(['0.1: 1600', '0.17: 1600', '0.25: 400', '0.9: 100']);
});

test('ends at the most runs, or sooner if the leaders are too close to matter', async () => {
  expect(await raceScores([0.101, 0.1], { maxRuns: 1000 })).toEqual(['0.1: 1000', '0.101: 1000']);
  expect(await raceScores([0.101, 0.1], { indifference: 0.1 })).toEqual(['0.1: 400', '0.101: 400']);
});

test('keeps its finalists, and no more others than the budget allows', async () => {
  expect(await raceScores([0.1, 0.5, 0.9], { finalists: 2 })).toEqual(['0.1: 100', '0.5: 100', '0.9: 100']);
  expect(await raceScores([0.1, 0.11, 0.12], { roundBudget: 800 })).toEqual(['0.1: 400', '0.11: 400', '0.12: 100']);
});

test('finds the lowest of several noisy rates on every seed', async () => {
  for (let seed = 1; seed <= 20; seed++) {
    const [best] = await race(localPool, [500, 340, 300, 700, 360], OPTIONS, async (perThousand, runs) => {
      const dice = new SeededDice(seed);
      dice.startFight(perThousand);
      const events = Array.from({ length: runs }).filter(() => dice.pick(1000) < perThousand);
      return { score: binomialInterval(events.length / runs, runs, RACE_Z) };
    });
    expect(best.candidate).toBe(300);
  }
});
