import { describe, expect, it } from 'vitest';
import { measureSensitivity, planSensitivity } from '../../src/analysis/compare/sensitivity.js';
import { runMatchup } from '../../src/analysis/run/analyse.js';
import { analyseSweep } from '../../src/analysis/sweep/analyse.js';
import { buildGrid } from '../../src/analysis/sweep/grid.js';
import { tune } from '../../src/analysis/tune/tune.js';
import { readTarget } from '../../src/analysis/tune/tuning-problem.js';
import { sensitivityReport } from '../../src/report/compare/sensitivity.js';
import { runReport } from '../../src/report/run/run.js';
import { sweepReport } from '../../src/report/sweep/sweep.js';
import { describeMargin, formatMean } from '../../src/report/text/format.js';
import { tuneReport } from '../../src/report/tune/tune.js';
import { parseAxes } from '../../src/scenario/resolve/ranges.js';
import { declaredTerms, pageBlocks, savedCharts, terminalBlocks, terminalText } from '../support/reports.js';
import { load, localPool } from '../support/scenarios.js';

const duel = (extraYaml = '') => `
runs: 200
system: smart
sides: { party: { members: { ogre: 1 } }, foes: { members: { werewolf: 1 } } }
${extraYaml}`;

async function reportFor(yaml) {
  return runReport(await localPool.map(load(yaml).matchups, (matchup) => runMatchup(localPool, matchup)), () => '');
}

describe('run', () => {
  it("lists a creature's abilities separately for each side that it fights on", async () => {
    const report = await reportFor(`
runs: 200
system: arse
creatures:
  troll: { extends: ogre, arse: { abilities: { mend: { when: turn_start, effects: [{ heal: 1 }] } } } }
sides: { party: { members: { troll: 3 } }, foes: { members: { troll: 1 } } }`);
    const tableIn = (blocks) => blocks.find(({ head }) => head?.includes('Ability'));
    expect(tableIn(pageBlocks(report)).rows.map(([side]) => side)).toEqual(['party', 'foes']);
    const [party, foes] = tableIn(terminalBlocks(report)).rows;
    expect(party).toEqual(['party: troll', 'mend', expect.any(String), expect.stringMatching(/^healing \d/)]);
    expect(foes[2]).not.toBe(party[2]);
  });

  it('shows a score only for an adventure that awards one', async () => {
    const adventure = (extraKeys) => `
runs: 200
system: smart
sides: { party: { members: { ogre: 1 } } }
steps: [{ name: lair, fight: { members: { orc: 1 } }${extraKeys} }]`;
    expect(terminalText(await reportFor(adventure('')))).not.toContain('Score');
    expect(terminalText(await reportFor(adventure(', on_success: [{ score: 5 }]')))).toContain('Score: ');
  });

  it('declares risk as a term for the page to define', async () => {
    expect(declaredTerms(await reportFor(duel()))).toContain('risk');
  });

  it('counts the seeds when the results use several', async () => {
    expect(terminalText(await reportFor(duel('for_each: { seed: 2..6 }')))).toContain('6 seeds.');
  });
});

describe('a high timeout rate is reported', () => {
  const scenario = load(duel('max_rounds: 1'));
  const [matchup] = scenario.matchups;

  it('by tune', async () => {
    const axes = parseAxes(['creatures.ogre.smart.skill=1..3']);
    const search = await tune(localPool, axes, readTarget(buildGrid(scenario, matchup, axes), '10%'));
    expect(tuneReport(axes, [search], []).warnings).toEqual([expect.stringContaining('max_rounds')]);
  });

  it('by compare --tactics', async () => {
    const results = await measureSensitivity(localPool, [planSensitivity(scenario, matchup, { tactics: true })]);
    expect(sensitivityReport(results).warnings).toEqual([expect.stringContaining('max_rounds')]);
  });
});

it('a sweep grid with one run per cell never prints Infinity or 1 runs', async () => {
  const scenario = load(duel().replace('200', '1'));
  const axes = parseAxes(['sides.party.members.ogre=1..2', 'sides.foes.members.werewolf=1..2']);
  const { sweeps } = await analyseSweep(localPool, scenario, { axes, metric: 'fight.rounds_mean' });
  const report = sweepReport(axes, sweeps);
  expect(terminalText(report) + savedCharts(report)[0].spec.description).not.toMatch(/Infinity|1 runs/);
});

it('margins and bounds are rounded up', () => {
  expect(describeMargin('rounds_mean', [{ value: 3, low: 2.9, high: 3.1234 }, undefined])).toContain('±0.13.');
  expect(formatMean({ value: 0, low: 0, high: 0.00003841 })).toBe('under 0.000039');
});

it('shows hazard damage in its own column for an adventure', async () => {
  const report = await reportFor(`
runs: 50
system: arse
sides: { party: { members: ogre } }
steps: [{ name: trap, check: { skill: stealth, difficulty: hard }, on_success: { damage: 2 }, on_failure: { damage: 2 } }]`);
  const { head, rows } = pageBlocks(report).find((block) => block.head?.includes('Damage dealt'));
  expect(rows[0][head.indexOf('From mishaps')]).toMatch(/^2\b/);
});

it("says which of a sweep's two paths has no effect", async () => {
  const scenario = load(duel());
  const axes = parseAxes(['creatures.ogre.arse.hp=5,9', 'sides.party.members.ogre=1,2']);
  const { sweeps } = await analyseSweep(localPool, scenario, { axes });
  expect(terminalText(sweepReport(axes, sweeps)).match(/.* changes nothing.*/g)).toEqual([
    'creatures.ogre.arse.hp changes nothing here.',
  ]);
});
