import { describe, expect, it } from 'vitest';
import { analyseSweep } from '../../../src/analysis/sweep/analyse.js';
import { toCsv } from '../../../src/report/exporters/csv.js';
import { sweepReport } from '../../../src/report/sweep/sweep.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { parseAxes } from '../../../src/scenario/resolve/ranges.js';
import { savedTables } from '../../support/reports.js';
import { load, localPool, measure } from '../../support/scenarios.js';

const YAML = `
runs: 2000
creatures: { hero: { extends: ogre } }
sides: { party: { members: { hero: 1 } }, foes: { members: { ogre: 1 } } }`;

async function runSweep(vary, metric = undefined) {
  const axes = parseAxes(vary);
  return { axes, ...(await analyseSweep(localPool, load(YAML), { axes, metric })) };
}

describe('sweep', () => {
  it('gives each cell the result that run gives with those values set', async () => {
    const { sweeps } = await runSweep(['sides.foes.members.ogre=1..2', 'creatures.hero.arse.def=3,5,7']);
    const overrides = [parseOverride('sides.foes.members.ogre', '2'), parseOverride('creatures.hero.arse.def', '5')];
    expect(sweeps[0].cells[4].values).toEqual(['2', '5']);
    expect(sweeps[0].cells[4].figure.value).toBe(
      measure(load(YAML, { overrides }).matchups[0], 2000)['party.win_rate'],
    );
    expect(sweeps[0].steps).toHaveLength(3 + 2 * 2);
  });

  it('distinguishes a cliff from a slope, and detects a system that the path does not affect', async () => {
    const [arse, smart] = (await runSweep(['creatures.hero.arse.hp=18,19,60'])).sweeps;
    expect(arse.steps.map(({ isCliff }) => isCliff)).toEqual([false, true]);
    expect([arse.varies, smart.varies, smart.steps]).toEqual([true, false, []]);
  });

  it('gives no value for a member whose count is 0', async () => {
    const [{ cells }] = (await runSweep(['sides.foes.members.ogre=0..1'], 'foes.ogre.death_rate')).sweeps;
    expect(cells.map(({ figure }) => figure !== undefined)).toEqual([false, true]);
  });

  it("writes the summary's columns and one for each path, with numbers as numbers", async () => {
    const { axes, sweeps } = await runSweep(['creatures.hero.smart.bonus=-1..0']);
    const [head, first] = toCsv(savedTables(sweepReport(axes, sweeps))[0]).split('\n');
    expect(head).toBe('scenario,variant,system,subject,metric,value,low,high,runs,creatures.hero.smart.bonus');
    expect(first).toMatch(/,2000,-1$/);
  });

  it('rejects an unknown path before simulating', () =>
    expect(runSweep(['creatures.hero.arse.deff=1..2'])).rejects.toThrow(/--vary .*"def"/));
});
