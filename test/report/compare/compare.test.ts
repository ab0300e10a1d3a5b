import { describe, expect, it } from 'vitest';
import { compareSideBySide } from '../../../src/analysis/compare/side-by-side.js';
import { compareReport } from '../../../src/report/compare/compare.js';
import { pageBlocks, savedCharts } from '../../support/reports.js';
import { load, localPool } from '../../support/scenarios.js';

const duel = (more = '') => `
runs: 4000
sides: { party: { members: { ogre: 1 } }, foes: { members: { werewolf: 1 } } }
${more}`;

const reportFor = async (scenario) => compareReport((await compareSideBySide(localPool, [scenario])).comparison);

describe('the report of compare', () => {
  it("charts the second side's own figure, whatever each file calls that side", async () => {
    const renamed = duel('system: smart').replace('foes', 'wolves').replace('werewolf: 1', 'werewolf: 3');
    const scenarios = [load(duel('system: smart')), load(renamed)];
    const { comparison } = await compareSideBySide(localPool, scenarios, { metric: 'foes.win_rate' });
    const [{ before, after }] = comparison.pairs[0].gaps;
    const bars = savedCharts(compareReport(comparison))[0].spec.data.values;
    expect(after.value).toBeGreaterThan(0.95);
    expect(bars.map(({ value }) => value)).toEqual([before.value, after.value]);
  });

  it('says which variant its verdict on the systems is about, if there are several', async () => {
    const headline = async (more) => (await reportFor(load(duel(more)))).headline;
    expect(await headline('variants: { far: { set: { distance: 9 } } }')).toBe(`As written: ${await headline('')}`);
  });

  it('says so when it leaves results out of a chart, or pairs off the page', async () => {
    const scenario = load(duel('system: smart\nfor_each: { distance: 1..23 }').replace('4000', '20'));
    const report = await reportFor(scenario);
    expect(savedCharts(report)[1].spec.description).toContain(`It shows 2 of ${scenario.matchups.length} results.`);
    expect(pageBlocks(report)).toContainEqual({ kind: 'paragraph', text: 'These figures are in differences.csv.' });
  });
});
