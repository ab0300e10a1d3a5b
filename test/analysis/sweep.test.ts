import { describe, expect, it } from 'vitest';
import { gridOf } from '../../src/analysis/grid.js';
import { sweep } from '../../src/analysis/sweep/sweep.js';
import { toCsv } from '../../src/report/formats/csv.js';
import { sweepReport } from '../../src/report/sweep/sweep.js';
import { override } from '../../src/scenario/overrides.js';
import { readAxes } from '../../src/scenario/ranges.js';
import { load, localPool, measure } from '../support/scenarios.js';

const YAML = `
runs: 2000
creatures: { hero: { extends: ogre } }
sides: { party: { members: { hero: 1 } }, foes: { members: { ogre: 1 } } }`;

async function swept(vary, metric = undefined) {
  const [scenario, axes] = [load(YAML), readAxes(vary)];
  const grids = scenario.cases.map((played) => gridOf(scenario, played, axes));
  return { axes, sweeps: await sweep(localPool, axes, grids, metric) };
}

describe('sweep', () => {
  it('gives in each cell what run gives with those values set', async () => {
    const { sweeps } = await swept(['sides.foes.members.ogre=1..2', 'creatures.hero.arse.def=3,5,7']);
    const overrides = [override('sides.foes.members.ogre', '2'), override('creatures.hero.arse.def', '5')];
    expect(sweeps[0].cells[4].values).toEqual(['2', '5']);
    expect(sweeps[0].cells[4].figure.value).toBe(measure(load(YAML, { overrides }).cases[0], 2000)['party.win_rate']);
    expect(sweeps[0].steps).toHaveLength(3 + 2 * 2);
  });

  it('tells a cliff from a slope, and a system that the path does not touch', async () => {
    const [arse, smart] = (await swept(['creatures.hero.arse.hp=18,19,60'])).sweeps;
    expect(arse.steps.map(({ isCliff }) => isCliff)).toEqual([false, true]);
    expect([arse.varies, smart.varies, smart.steps]).toEqual([true, false, []]);
  });

  it('leaves a member with a count of 0 without a figure', async () => {
    const [{ cells }] = (await swept(['sides.foes.members.ogre=0..1'], 'foes.ogre.death_rate')).sweeps;
    expect(cells.map(({ figure }) => figure !== undefined)).toEqual([false, true]);
  });

  it("writes the summary's columns and one for each path, with numbers as numbers", async () => {
    const { axes, sweeps } = await swept(['creatures.hero.smart.bonus=-1..0']);
    const [head, first] = toCsv(sweepReport(axes, sweeps).tables[0]).split('\n');
    expect(head).toBe('scenario,variant,system,subject,metric,value,low,high,runs,creatures.hero.smart.bonus');
    expect(first).toMatch(/,2000,-1$/);
  });

  it('refuses a path that names nothing before it plays', () =>
    expect(swept(['creatures.hero.arse.deff=1..2'])).rejects.toThrow(/--vary .*"def"/));
});
