import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runMatchup } from '../../../src/analysis/run/analyse.js';
import { solveMatchup } from '../../../src/analysis/run/exact.js';
import { membersOfSide } from '../../../src/scenario/encounter.js';
import { withPlayLevel } from '../../../src/scenario/encounters/play-levels.js';
import { candidateDirectives } from '../../../src/simulate/training/plan.js';
import { createWorkspace, ROOT } from '../../support/command.js';
import { load, localPool, measure } from '../../support/scenarios.js';

const read = (name) => readFileSync(`${ROOT}test/ai/${name}`, 'utf8');
const asExpert = (matchup) => ({ ...matchup, encounter: withPlayLevel(matchup.encounter, 0, 'expert') });

test('training closes the gap between sensible and optimal play', async () => {
  const [, best] = /smart-no-rule.yaml,party,(.*)/.exec(read('best-play/expected.csv'));
  const matchup = asExpert(load(read('best-play/smart-no-rule.yaml')).matchups[0]);
  const { summary } = await solveMatchup({ ...matchup, encounter: await localPool.trained(matchup.encounter) }, 'it');
  const shortfall = Number(best) - summary.find(({ metric }) => metric === 'win_rate').value;
  expect(shortfall).toBeLessThan(0.02);
  expect(shortfall).toBeGreaterThan(-1e-6);
});

test('an untrained expert cannot be simulated', () => {
  expect(() => measure(asExpert(load(read('best-play/smart-decoy.yaml')).matchups[0]), 1)).toThrow(/trained/);
});

test("an expert tries nothing against the designer's orders", () => {
  const aspectsOf = (orders) => {
    const { encounter } = load(read('exploits/slow-golem.yaml').replace('play: expert', orders)).matchups[0];
    return candidateDirectives(encounter, 0).flatMap((directive) => Object.keys(directive.orders));
  };
  expect(aspectsOf('play: expert')).toContain('keepDistance');
  expect(aspectsOf('play: expert, keep_distance: 0')).not.toContain('keepDistance');
});

test("changing the play level keeps the designer's orders", () => {
  const { encounter } = load('sides: { a: { members: orc, tactics: { charge: false } }, b: { members: orc } }')
    .matchups[0];
  const [{ tactics }] = membersOfSide(withPlayLevel(encounter, 0, 'careless'), 0);
  expect(tactics).toMatchObject({ play: 'careless', target: 'random', charge: false });
});

describe('an exploit', { tags: 'long' }, () => {
  test.each([
    ['slow-golem', 'Keep away'],
    ['stunning-palm', 'The monk should use palm'],
    ['frail-master', 'Kill the master first'],
  ])('is reported for %s, with a fight that shows it', async (name, tip) => {
    const workspace = createWorkspace({ 'a.yaml': read(`exploits/${name}.yaml`) });
    const { stdout } = await workspace.run('run', 'a.yaml', '--runs', '200', '--formats', 'html', '--workers', '1');
    const [, fight] = new RegExp(`^Exploit: "${tip}.* Fight (\\d+) shows it`, 'm').exec(stdout) ?? [];
    expect(stdout).toContain(`--fight ${fight}`);
    expect(workspace.read('reports/a/report.html')).toContain('Winner: party');
  });

  test('is not reported in a plain brawl, although focusing fire helps a lot', async () => {
    const yaml =
      'version: 2\nsystem: smart\nsides: { party: { members: { ogre: 4 } }, foes: { members: { ogre: 4 } } }';
    const { plans } = await runMatchup(localPool, asExpert({ ...load(yaml).matchups[0], runs: 100 }));
    expect(plans).toMatchObject([{ exploit: null, advice: [{ directive: { aspect: 'targets' } }] }]);
  });
});

test('experts give identical output on any number of workers, and a replay matches the simulated fight', {
  tags: 'long',
}, async () => {
  const workspace = createWorkspace({ 'a.yaml': read('best-play/arse-crab.yaml') });
  const set = ['--set', 'sides.party.tactics.play=expert'];
  const run = (workers) =>
    workspace.run('run', 'a.yaml', ...set, '--runs', '300', '--formats', 'csv', '--json', '--workers', workers);
  const oneWorker = await run('1');
  expect((await run('2')).stdout).toBe(oneWorker.stdout);
  const [{ replays, summary }] = JSON.parse(oneWorker.stdout);
  const { stdout } = await workspace.run('replay', 'a.yaml', ...set, '--fight', String(replays.worst));
  expect(summary[0].value).toBeLessThan(1);
  expect(stdout).toContain('Winner: foes');
});

test('compare --play gives each pairing, and says what decides the fight', { tags: 'long' }, async () => {
  const duel = 'version: 2\nsystem: smart\nsides: { party: { members: orc }, foes: { members: orc } }';
  const workspace = createWorkspace({ 'duel.yaml': duel, 'crab.yaml': read('best-play/arse-crab.yaml') });
  const { stdout } = await workspace.run(
    'compare',
    'duel.yaml',
    'crab.yaml',
    '--play',
    '--runs',
    '500',
    '--formats',
    'csv',
  );
  expect(stdout).toMatch(/The stats decide this: .* at about \d+%.*Play decides this/s);
  expect(workspace.read('reports/duel/compare/play.csv').match(/,win_rate,/g)).toHaveLength(18);
});

test('compare --tactics also tries movement orders', async () => {
  const side = '{ members: { orc: 3 }, tactics: { target: weakest, charge: true, delay: false, keep_distance: 0 } }';
  const workspace = createWorkspace({
    'a.yaml': `system: arse\ndistance: 12\nsides: { party: ${side}, foes: ${side} }`,
  });
  const { stdout } = await workspace.run('compare', 'a.yaml', '--tactics', '--runs', '500', '--formats', 'csv');
  expect(stdout).toMatch(/, delay: true" moves it most/);
});

test('a side that stuns is not forced to engage while a friend attacks by a targeting rule', () => {
  const measureWith = (tactics) =>
    measure(load(read('exploits/stunning-palm.yaml').replace('play: expert', tactics)).matchups[0], 300);
  expect(measureWith('target: random')['party.win_rate']).toBeGreaterThan(0.9);
});
