import { describe, expect, it } from 'vitest';
import { measureSensitivity, planTrial } from '../../src/analysis/compare/sensitivity.js';
import { gridOf } from '../../src/analysis/grid.js';
import { runCase } from '../../src/analysis/run/run.js';
import { sweep } from '../../src/analysis/sweep/sweep.js';
import { searchForTarget } from '../../src/analysis/tune/searches.js';
import { tune } from '../../src/analysis/tune/tune.js';
import { sensitivityReport } from '../../src/report/compare/sensitivity.js';
import { toTerminal } from '../../src/report/formats/terminal.js';
import { runReport } from '../../src/report/run/run.js';
import { sweepReport } from '../../src/report/sweep/sweep.js';
import { tuneReport } from '../../src/report/tune/tune.js';
import { marginWords, mean } from '../../src/report/words.js';
import { readAxes } from '../../src/scenario/ranges.js';
import { load, localPool } from '../support/scenarios.js';

const duel = (more = '') => `
runs: 200
system: smart
sides: { party: { members: { ogre: 1 } }, foes: { members: { werewolf: 1 } } }
${more}`;

const printed = ({ answer }) => toTerminal(answer, false);

async function ran(yaml) {
  return runReport(await localPool.map(load(yaml).cases, (played) => runCase(localPool, played)), () => '');
}

describe('run', () => {
  it('keeps apart the abilities of a creature that fights on both sides', async () => {
    const report = await ran(`
runs: 200
system: arse
creatures:
  troll: { extends: ogre, arse: { abilities: { mend: { when: turn_start, effects: [{ heal: 1 }] } } } }
sides: { party: { members: { troll: 3 } }, foes: { members: { troll: 1 } } }`);
    const tableIn = (blocks) => blocks.find(({ head }) => head?.includes('Ability'));
    expect(tableIn(report.details).rows.map(([side]) => side)).toEqual(['party', 'foes']);
    const [party, foes] = tableIn(report.answer).rows;
    expect(party).toEqual(['party: troll', 'mend', expect.any(String), expect.stringMatching(/^healing \d/)]);
    expect(foes[2]).not.toBe(party[2]);
  });

  it('gives a score only for an adventure that keeps one', async () => {
    const adventure = (sequel) => `
runs: 200
system: smart
sides: { party: { members: { ogre: 1 } } }
steps: [{ name: lair, fight: { members: { orc: 1 } }${sequel} }]`;
    expect(printed(await ran(adventure('')))).not.toContain('Score');
    expect(printed(await ran(adventure(', on_success: [{ score: 5 }]')))).toContain('Score: ');
  });

  it('does not name one seed for results that have several', async () => {
    expect(printed(await ran(duel('for_each: { seed: 2..6 }')))).toContain('6 seeds.');
  });
});

describe('many timeouts are told of', () => {
  const scenario = load(duel('max_rounds: 1'));
  const [played] = scenario.cases;

  it('by tune', async () => {
    const axes = readAxes(['creatures.ogre.smart.skill=1..3']);
    const tuning = await tune(localPool, axes, searchForTarget(gridOf(scenario, played, axes), '10%'));
    expect(tuneReport(axes, [tuning], []).warnings).toEqual([expect.stringContaining('max_rounds')]);
  });

  it('by compare --tactics', async () => {
    const results = await measureSensitivity(localPool, [planTrial(scenario, played, { tactics: true })]);
    expect(sensitivityReport(results, []).warnings).toEqual([expect.stringContaining('max_rounds')]);
  });
});

it('a grid of single runs says that its means are unbounded', async () => {
  const scenario = load(duel().replace('200', '1'));
  const axes = readAxes(['sides.party.members.ogre=1..2', 'sides.foes.members.werewolf=1..2']);
  const sweeps = await sweep(localPool, axes, [gridOf(scenario, scenario.cases[0], axes)], 'fight.rounds_mean');
  const report = sweepReport(axes, sweeps);
  expect(printed(report) + report.charts[0].spec.description).not.toMatch(/Infinity|1 runs/);
});

it('margins and bounds are rounded up', () => {
  expect(marginWords('rounds_mean', [{ value: 3, low: 2.9, high: 3.1234 }, undefined])).toContain('±0.13.');
  expect(mean({ value: 0, low: 0, high: 0.00003841 })).toBe('under 0.000039');
});

it("shows the damage of an adventure's hazards beside that of its foes", async () => {
  const { details } = await ran(`
runs: 50
system: arse
sides: { party: { members: ogre } }
steps: [{ name: trap, check: { skill: stealth, difficulty: hard }, on_success: { damage: 2 }, on_failure: { damage: 2 } }]`);
  const { head, rows } = details.find((block) => block.head?.includes('Damage dealt'));
  expect(rows[0][head.indexOf('From mishaps')]).toMatch(/^2\b/);
});

it("names the one of a sweep's two paths that changes nothing", async () => {
  const scenario = load(duel());
  const axes = readAxes(['creatures.ogre.arse.hp=5,9', 'sides.party.members.ogre=1,2']);
  const sweeps = await sweep(localPool, axes, [gridOf(scenario, scenario.cases[0], axes)]);
  expect(printed(sweepReport(axes, sweeps)).match(/.* changes nothing.*/g)).toEqual([
    'creatures.ogre.arse.hp changes nothing here.',
  ]);
});
