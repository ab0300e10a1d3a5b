import { describe, expect, it } from 'vitest';
import { buildGrid } from '../../../src/analysis/sweep/grid.js';
import { bracketsTarget, tune } from '../../../src/analysis/tune/tune.js';
import { expectationsProblem, readTarget } from '../../../src/analysis/tune/tuning-problem.js';
import { parseAxes } from '../../../src/scenario/resolve/ranges.js';
import { load, localPool, measure } from '../../support/scenarios.js';

const duel = (more = '') => `
runs: 16000
system: smart
creatures: { hero: { smart: 3 0 1 8 0 }, brute: { smart: 2 0 0 5 0 } }
sides: { party: { members: hero }, foes: { members: brute } }
${more}`;
const PATH = 'creatures.brute.smart.resilience';

async function runTune(values, target, yaml = duel()) {
  const [scenario, axes] = [load(yaml), parseAxes([`${PATH}=${values}`])];
  const problem = target
    ? readTarget(buildGrid(scenario, scenario.matchups[0], axes), target)
    : expectationsProblem(scenario, axes);
  return { ...(await tune(localPool, axes, problem)), problem };
}

describe('tune', () => {
  it('finds the same value as an exhaustive search, in any order, with a fraction of the runs', async () => {
    const { best, tried, met, problem } = await runTune('30,3,14,9,1,22,12,6,18,13,11,40', 'party.win_rate=70%');
    const misses = problem.candidates.map(({ matchups }) =>
      Math.abs(measure(matchups[0], 16000)['party.win_rate'] - 0.7),
    );
    expect(best.values).toEqual(problem.candidates[misses.indexOf(Math.min(...misses))].values);
    expect(met).toBe(true);
    expect(tried.filter(({ runs }) => runs === 1000).length).toBeGreaterThan(6);
  });

  it('reports the winner and its neighbours from fresh fights', async () => {
    const { best, neighbours } = await runTune('5..20', '70%');
    const value = Number(best.values[0]);
    expect(neighbours.map(({ values, confirmed }) => [Number(values[0]), confirmed])).toEqual(
      [-1, 0, 1].map((step) => [value + step, true]),
    );
    expect(best.figures[0].value).not.toBe(measure(best.matchups[0], 16000)['party.win_rate']);
  });

  it('picks the best on fresh fights, including rivals that are not neighbours', async () => {
    // 11 and 12 are about equally near the target, but not adjacent in the list. With so few runs, luck decides the
    // race.
    const rate = (value) => measure(load(duel().replace('2 0 0 5', `2 0 0 ${value}`)).matchups[0])['party.win_rate'];
    const target = `${(50 * (rate(11) + rate(12))).toFixed(1)}%`;
    for (let seed = 1; seed <= 10; seed++) {
      const { best, tried } = await runTune('11,1,40,12', target, duel(`seed: ${seed}`).replace('16000', '300'));
      expect([tried[0].confirmed, tried[3].confirmed]).toEqual([true, true]);
      expect(best.miss).toBe(Math.min(tried[0].miss, tried[3].miss));
    }
  });

  it('reports a target outside the range of the candidates as unreachable, and shows the nearest', async () => {
    expect(await runTune('1..6', '20%')).toMatchObject({ met: false, best: { values: ['6'] } });
    expect(await runTune('30..60:10', '99%')).toMatchObject({ met: false, best: { values: ['30'] } });
  });

  it('treats a target as reachable if a confirmed interval includes it', () => {
    const near = (value, confirmed) => ({ figures: [{ value, low: value - 0.003, high: value + 0.003 }], confirmed });
    expect(bracketsTarget(0.7, [near(0.696, true), near(0.702, true)])).toBe(true);
    expect(bracketsTarget(0.7, [near(0.696, true), near(0.702, false)])).toBe(false);
    expect(bracketsTarget(0.7, [near(0.696, true), near(0.69, true)])).toBe(false);
  });

  it('never reports failure when a neighbour of the best meets expect', async () => {
    // With so few runs, the winner of the race often misses on fresh fights.
    const expectations = 'expect: { party.win_rate: { min: 68%, max: 72% } }';
    for (let seed = 1; seed <= 20; seed++) {
      const yaml = duel(`${expectations}\nseed: ${seed}`).replace('16000', '60');
      const { met, neighbours } = await runTune('8..16', undefined, yaml);
      expect(met).toBe(neighbours.some(({ miss }) => miss <= 0));
    }
  });

  it('applies an expectation about a member whose written count is 0', async () => {
    const yaml = duel('expect: { party.win_rate: { min: 1% }, foes.brute.down_rate: { max: 0% } }');
    const scenario = load(yaml.replace('members: brute', 'members: { brute: 0, orc: 1 }').replace('16000', '500'));
    const axes = parseAxes(['sides.foes.members.brute=1..2']);
    const { goals, met } = await tune(localPool, axes, expectationsProblem(scenario, axes));
    expect([goals.length, met]).toEqual([2, false]);
  });

  it('can target a mean', async () => {
    const { best } = await runTune('1..12', 'fight.rounds_mean=2');
    expect(best.values).toEqual(['1']);
  });

  it('meets every expectation of every variant, and lets a variant keep a value that it sets', async () => {
    const yaml = duel(`
expect: { party.win_rate: { min: 60% } }
variants:
  pair: { set: { sides.foes.members.brute: 2 }, expect: { party.win_rate: { min: 20%, max: 40% } } }
  giant: { set: { ${PATH}: 60 }, expect: { party.win_rate: { max: 5% } } }`);
    const { best, met } = await runTune('1..20', undefined, yaml);
    const [alone, pair, giant] = best.matchups.map((matchup) => measure(matchup, 16000)['party.win_rate']);
    expect(met).toBe(true);
    expect([alone > 0.6, pair > 0.2, pair < 0.4, giant < 0.05]).toEqual([true, true, true, true]);
  });

  it('says so when no value meets them all', async () => {
    const yaml = duel('expect: { party.win_rate: { min: 90% }, foes.win_rate: { min: 30% } }');
    expect((await runTune('1..20', undefined, yaml)).met).toBe(false);
  });

  it('rejects a bare 70 as a rate, and a search with no goal', async () => {
    await expect(runTune('1..3', 'party.win_rate=70')).rejects.toThrow('70%');
    await expect(runTune('1..3')).rejects.toThrow('no min or max');
  });
});
