import { describe, expect, test } from 'vitest';
import { rankArena } from '../../../src/analysis/rank/analyse.js';
import { findGradeCounts } from '../../../src/analysis/rank/grade-counts.js';
import { threatsOf } from '../../../src/analysis/rank/threat.js';
import { loadFixture } from '../../support/bestiaries.js';
import { load, localPool, measure } from '../../support/scenarios.js';

const around = (value, margin = 0.001) => ({ value, low: value - margin, high: value + margin });
const counts = ({ easy, even, deadly }) => [easy.count, even.count, deadly.count];
const gradeCountsOf = (dangers, margin) =>
  findGradeCounts(dangers.length, async (count) => around(dangers[count - 1], margin));

describe('grades', () => {
  test.each([
    [[0.01, 0.08, 0.2, 0.45, 0.65, 0.8], [2, 4, 6], 4.25],
    [[0.05, 0.95], [1, null, 2], 1.5],
    [[0.7, 1], [null, null, 1], 0],
    [[0.9, 1], [null, null, 1], 0],
    [[0, 0, 0.02], [3, null, null], Number.POSITIVE_INFINITY],
  ])('of %j', async (dangers, expected, breakEven) => {
    const grading = await gradeCountsOf(dangers);
    expect(counts(grading)).toEqual(expected);
    expect(grading.breakEven.value).toBeCloseTo(breakEven, 9);
  });

  test.each([
    [[0.149, 0.8], 1],
    [[0.05, 0.12, 0.21, 0.29, 0.5], 3],
    [[0.05, 0.35], null],
  ])('of %j have %s as tense', async (dangers, count) => {
    expect((await gradeCountsOf(dangers)).tense.count).toBe(count);
  });

  test('are on the line when an interval includes a threshold', async () => {
    const { easy, even, deadly, breakEven } = await gradeCountsOf([0.095, 0.52, 0.9], 0.01);
    expect([easy, even, deadly].map(({ onTheLine }) => onTheLine)).toEqual([true, false, false]);
    expect([breakEven.low, breakEven.high]).toEqual([0.395, 0.415].map((gap) => expect.closeTo(1 + gap / 0.425, 9)));
  });

  test('do not depend on the rough guess, but need fewer measurements with a good one', async () => {
    async function search(rough, scale = 83) {
      const asked = [];
      const dangerAt = async (count) => around(asked.push(count) && Math.min(1, count / scale));
      return { grading: await findGradeCounts(100, dangerAt, rough), asked };
    }
    const unguided = await search();
    expect(counts(unguided.grading)).toEqual([8, expect.toBeOneOf([41, 42]), 59]);
    expect(new Set(unguided.asked).size).toBe(unguided.asked.length);
    expect((await search(unguided.grading)).asked).toHaveLength(8);
    for (const scale of [3, 500])
      expect((await search((await search(undefined, scale)).grading)).grading).toEqual(unguided.grading);
  });
});

describe('threat', () => {
  const priced = (value, breakEven) => ({ price: { value }, breakEven: around(breakEven, 0), maxCount: 100 });

  test('is the price at which an even fight would give the median reward', () => {
    const threats = threatsOf([priced(1, 4), priced(4, 5), priced(10, 2), priced(5, 4), priced(25, 4)]);
    expect(threats.map(({ value }) => value)).toEqual([5, 4, 10, 5, 5]);
    expect(threats.map(({ outlier }) => outlier)).toEqual(['underpriced', null, null, null, 'overpriced']);
  });

  test('has only a bound when one creature is too many, or a hundred are too few', () => {
    const typical = [priced(4, 5), priced(10, 2), priced(5, 4)];
    const [strong, expensive, harmless] = threatsOf([
      priced(9, 0),
      priced(81, 0),
      priced(1, Number.POSITIVE_INFINITY),
      ...typical,
    ]);
    expect(strong).toEqual({ value: undefined, low: 20, high: Number.POSITIVE_INFINITY, outlier: 'underpriced' });
    expect(expensive.outlier).toBeNull();
    expect(harmless).toEqual({ value: undefined, low: 0, high: 0.2, outlier: 'overpriced' });
  });

  test('needs others to compare with', () => {
    expect(threatsOf([priced(4, 5), priced(10, 2)])).toBeUndefined();
  });
});

describe('a ranking', () => {
  const rankBy = (metric) =>
    rankArena(localPool, loadFixture(['beasts.yaml'], 'heroes.yaml').arenas[0], { metric, maxRuns: 2000 });

  test('agrees with simulating every count', async () => {
    const { creatures } = await rankBy();
    const wins = Array.from({ length: 12 }, (_, index) => {
      const yaml = `creatures: { vet: { smart: 3 0 1 3 0 }, wolf: { smart: 2 0 0 2 0 } }
sides: { party: { members: { vet: 3 } }, foes: { members: { wolf: ${index + 1} } } }`;
      return measure(load(yaml).matchups[0], 2000)['party.win_rate'];
    });
    const gapsFromEven = wins.map((win) => Math.abs(win - 0.5));
    expect(counts(creatures.find(({ creature }) => creature === 'wolf'))).toEqual([
      wins.findLastIndex((win) => win >= 0.9) + 1,
      gapsFromEven.indexOf(Math.min(...gapsFromEven)) + 1,
      wins.findIndex((win) => win <= 0.3) + 1,
    ]);
    expect(creatures.map(({ creature }) => creature).slice(-2)).toEqual(['wolf', 'rat']);
  });

  test('accepts a metric of harm to the party, and rejects metrics that do not measure danger', async () => {
    const [byWins, byFalls] = await Promise.all([undefined, 'any_down_rate'].map(rankBy));
    expect(byFalls.creatures.at(-1).deadly.count).toBeLessThan(byWins.creatures.at(-1).deadly.count);
    for (const metric of ['fight.rounds_mean', 'party.deaths_mean', 'foes.wipe_rate'])
      await expect(rankBy(metric)).rejects.toThrow('cannot tell an easy fight from a deadly one');
  });

  test('spends few fights on a crowd that is far from every threshold, even one with death triggers', async () => {
    const { creatures } = await rankArena(localPool, loadFixture(['pests.yaml'], 'giant.yaml').arenas[0], {
      maxRuns: 3000,
    });
    const largest = Object.fromEntries(creatures.map(({ creature, fights }) => [creature, fights.at(-1)]));
    expect(largest).toMatchObject({ mite: { count: 100 }, puffball: { count: 100 } });
    for (const { runs, danger } of Object.values(largest))
      expect([runs < 300, danger.high < 0.1]).toEqual([true, true]);
  });
});
