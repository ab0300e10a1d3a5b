import { describe, expect, test } from 'vitest';
import { rankArenas } from '../../../src/analysis/rank/analyse.js';
import { threatsOf } from '../../../src/analysis/rank/threat.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { loadFixture } from '../../support/bestiaries.js';
import { load, localPool, measure } from '../../support/scenarios.js';

const around = (value, margin = 0.001) => ({ value, low: value - margin, high: value + margin });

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
  const rankBy = async (options, overrides = []) =>
    (await rankArenas(localPool, loadFixture(['beasts.yaml'], 'heroes.yaml', { overrides }).arenas, options))[0];
  const wolvesIn = ({ creatures }) => creatures.find(({ creature }) => creature === 'wolf');

  test('agrees with simulating every count', async () => {
    const ranking = await rankBy();
    const summaries = Array.from({ length: 12 }, (_, index) => {
      const yaml = `creatures: { vet: { smart: 3 0 1 3 0 }, wolf: { smart: 2 0 0 2 0 } }
sides: { party: { members: { vet: 3 } }, foes: { members: { wolf: ${index + 1} } } }`;
      return measure(load(yaml).matchups[0]);
    });
    const risks = summaries.map((summary) => summary['party.risk_rate']);
    const gapsFromEven = summaries.map((summary) => Math.abs(summary['party.win_rate'] - 0.5));
    const { easy, deadly, even } = wolvesIn(ranking);
    expect([easy.count, deadly.count, even.count]).toEqual([
      risks.findLastIndex((risk) => risk < 0.05) + 1,
      risks.findIndex((risk) => risk >= 0.5) + 1,
      gapsFromEven.indexOf(Math.min(...gapsFromEven)) + 1,
    ]);
    expect(ranking.creatures.at(-1).creature).toBe('rat');
  });

  test("follows the scenario's own grades", async () => {
    const lenient = await rankBy({}, [parseOverride('grades', '{ tense: 40%, hard: 60%, deadly: 90% }')]);
    const { easy, fights } = wolvesIn(lenient);
    const riskAt = (count) => fights.find((fight) => fight.count === count).value;
    expect([riskAt(easy.count) > 0.05, riskAt(easy.count) < 0.4, riskAt(easy.count + 1) >= 0.4]).toEqual([
      true,
      true,
      true,
    ]);
  });

  test('takes no timeouts off a rate of harm', async () => {
    const { fights } = wolvesIn(await rankBy({ metric: 'any_down_rate' }, [parseOverride('max_rounds', '2')]));
    expect(fights.some(({ timeouts }) => timeouts.value > 0.05)).toBe(true);
    expect(fights.filter(({ riskFromTimeouts }) => riskFromTimeouts > 0)).toEqual([]);
  });

  test('accepts a metric of harm to the party, and rejects metrics that do not measure danger', async () => {
    const [byWins, byFalls] = await Promise.all(['win_rate', 'any_down_rate'].map((metric) => rankBy({ metric })));
    expect(wolvesIn(byFalls).deadly.count).toBeLessThan(wolvesIn(byWins).deadly.count);
    for (const metric of ['fight.rounds_mean', 'party.deaths_mean', 'foes.wipe_rate'])
      await expect(rankBy({ metric })).rejects.toThrow('cannot tell an easy fight from a deadly one');
  });

  test.each([
    [undefined, 30],
    [100, 100],
  ])(
    'with a maxFoes of %s stops at %i, and spends few fights on a crowd that is far from every edge',
    async (maxFoes, count) => {
      const [{ creatures }] = await rankArenas(localPool, loadFixture(['pests.yaml'], 'giant.yaml').arenas, {
        maxFoes,
      });
      expect(creatures).toHaveLength(2);
      for (const { easy, fights } of creatures) {
        expect(easy.count).toBe(count);
        expect(fights.reduce((sum, { runs }) => sum + runs, 0)).toBeLessThan(1500);
      }
    },
  );
});
