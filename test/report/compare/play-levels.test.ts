import { expect, it } from 'vitest';
import { comparePlayLevels } from '../../../src/analysis/compare/play-levels.js';
import { playLevelsReport } from '../../../src/report/compare/play-levels.js';
import { savedCharts } from '../../support/reports.js';
import { load, localPool } from '../../support/scenarios.js';

it("does not label one scenario's bars with the sides of another", async () => {
  const compare = (party) => {
    const yaml = `{ name: ${party}, runs: 20, system: smart, sides: { ${party}: { members: orc }, wolves: { members: orc } } }`;
    return comparePlayLevels(localPool, load(yaml).matchups[0]);
  };
  const [chart] = savedCharts(playLevelsReport([await compare('heroes'), await compare('guards')], () => ''));
  expect(chart.spec.data.values.at(-1)).toMatchObject({ label: 'expert party', group: 'against expert wolves' });
});
