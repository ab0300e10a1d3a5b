import { describe, expect, it } from 'vitest';
import { gridOf } from '../../src/analysis/grid.js';
import { searchForExpectations, searchForTarget } from '../../src/analysis/tune/searches.js';
import { spans, tune } from '../../src/analysis/tune/tune.js';
import { readAxes } from '../../src/scenario/ranges.js';
import { load, localPool, measure } from '../support/scenarios.js';

const duel = (more = '') => `
runs: 16000
system: smart
creatures: { hero: { smart: 3 0 1 8 0 }, brute: { smart: 2 0 0 5 0 } }
sides: { party: { members: hero }, foes: { members: brute } }
${more}`;
const PATH = 'creatures.brute.smart.resilience';

async function tuned(values, target, yaml = duel()) {
  const [scenario, axes] = [load(yaml), readAxes([`${PATH}=${values}`])];
  const search = target
    ? searchForTarget(gridOf(scenario, scenario.cases[0], axes), target)
    : searchForExpectations(scenario, axes);
  return { ...(await tune(localPool, axes, search)), search };
}

describe('tune', () => {
  it('finds the value that playing them all finds, in any order, for a fraction of the runs', async () => {
    const { best, tried, met, search } = await tuned('30,3,14,9,1,22,12,6,18,13,11,40', 'party.win_rate=70%');
    const misses = search.candidates.map(({ cases }) => Math.abs(measure(cases[0], 16000)['party.win_rate'] - 0.7));
    expect(best.values).toEqual(search.candidates[misses.indexOf(Math.min(...misses))].values);
    expect(met).toBe(true);
    expect(tried.filter(({ runs }) => runs === 1000).length).toBeGreaterThan(6);
  });

  it('reports the winner and its neighbours from fresh fights', async () => {
    const { best, neighbours } = await tuned('5..20', '70%');
    const value = Number(best.values[0]);
    expect(neighbours.map(({ values, confirmed }) => [Number(values[0]), confirmed])).toEqual(
      [-1, 0, 1].map((step) => [value + step, true]),
    );
    expect(best.figures[0].value).not.toBe(measure(best.cases[0], 16000)['party.win_rate']);
  });

  it('calls best what is nearest on the fresh fights, among rivals that are no neighbours too', async () => {
    // 11 and 12 are about as near, and lie apart. So few runs that luck often picks the winner of the search.
    const rate = (value) => measure(load(duel().replace('2 0 0 5', `2 0 0 ${value}`)).cases[0])['party.win_rate'];
    const target = `${(50 * (rate(11) + rate(12))).toFixed(1)}%`;
    for (let seed = 1; seed <= 10; seed++) {
      const { best, tried } = await tuned('11,1,40,12', target, duel(`seed: ${seed}`).replace('16000', '300'));
      expect([tried[0].confirmed, tried[3].confirmed]).toEqual([true, true]);
      expect(best.miss).toBe(Math.min(tried[0].miss, tried[3].miss));
    }
  });

  it('calls a target outside the span unreachable, and shows the nearest', async () => {
    expect(await tuned('1..6', '20%')).toMatchObject({ met: false, best: { values: ['6'] } });
    expect(await tuned('30..60:10', '99%')).toMatchObject({ met: false, best: { values: ['30'] } });
  });

  it('calls a target reachable that a neighbour of the best may be on', () => {
    const near = (value, confirmed) => ({ figures: [{ value, low: value - 0.003, high: value + 0.003 }], confirmed });
    expect(spans(0.7, [near(0.696, true), near(0.702, true)])).toBe(true);
    expect(spans(0.7, [near(0.696, true), near(0.702, false)])).toBe(false);
    expect(spans(0.7, [near(0.696, true), near(0.69, true)])).toBe(false);
  });

  it('never says that nothing meets expect beside a neighbour that does', async () => {
    // So few runs that the winner of the search often misses on fresh fights.
    const lines = 'expect: { party.win_rate: { min: 68%, max: 72% } }';
    for (let seed = 1; seed <= 20; seed++) {
      const yaml = duel(`${lines}\nseed: ${seed}`).replace('16000', '60');
      const { met, neighbours } = await tuned('8..16', undefined, yaml);
      expect(met).toBe(neighbours.some(({ miss }) => miss <= 0));
    }
  });

  it('heeds a line about a member of whom the file as written has none', async () => {
    const yaml = duel('expect: { party.win_rate: { min: 1% }, foes.brute.down_rate: { max: 0% } }');
    const scenario = load(yaml.replace('members: brute', 'members: { brute: 0, orc: 1 }').replace('16000', '500'));
    const axes = readAxes(['sides.foes.members.brute=1..2']);
    const { goals, met } = await tune(localPool, axes, searchForExpectations(scenario, axes));
    expect([goals.length, met]).toEqual([2, false]);
  });

  it('aims at a mean as well', async () => {
    const { best } = await tuned('1..12', 'fight.rounds_mean=2');
    expect(best.values).toEqual(['1']);
  });

  it('meets every line of every variant, where a variant keeps a value that it sets itself', async () => {
    const yaml = duel(`
expect: { party.win_rate: { min: 60% } }
variants:
  pair: { set: { sides.foes.members.brute: 2 }, expect: { party.win_rate: { min: 20%, max: 40% } } }
  giant: { set: { ${PATH}: 60 }, expect: { party.win_rate: { max: 5% } } }`);
    const { best, met } = await tuned('1..20', undefined, yaml);
    const [alone, pair, giant] = best.cases.map((played) => measure(played, 16000)['party.win_rate']);
    expect(met).toBe(true);
    expect([alone > 0.6, pair > 0.2, pair < 0.4, giant < 0.05]).toEqual([true, true, true, true]);
  });

  it('says so when no value meets them all', async () => {
    const yaml = duel('expect: { party.win_rate: { min: 90% }, foes.win_rate: { min: 30% } }');
    expect((await tuned('1..20', undefined, yaml)).met).toBe(false);
  });

  it('asks what a bare 70 means, and for something to aim at', async () => {
    await expect(tuned('1..3', 'party.win_rate=70')).rejects.toThrow('70%');
    await expect(tuned('1..3')).rejects.toThrow('no min or max');
  });
});
