import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { solveCase } from '../../src/analysis/run/exact.js';
import { runCase } from '../../src/analysis/run/run.js';
import { membersOn } from '../../src/scenario/encounter.js';
import { withPlay } from '../../src/scenario/players.js';
import { linesToTry } from '../../src/simulate/expert/plan.js';
import { desk, ROOT } from '../support/command.js';
import { load, localPool, measure } from '../support/scenarios.js';

const read = (name) => readFileSync(`${ROOT}test/play/${name}`, 'utf8');
const asExpert = (played) => ({ ...played, encounter: withPlay(played.encounter, 0, 'expert') });

test('practice closes the gap that sensible play leaves to the best that can be done', async () => {
  const [, best] = /smart-no-rule.yaml,party,(.*)/.exec(read('best-play/expected.csv'));
  const played = asExpert(load(read('best-play/smart-no-rule.yaml')).cases[0]);
  const { summary } = await solveCase({ ...played, encounter: await localPool.practised(played.encounter) }, 'it');
  const shortfall = Number(best) - summary.find(({ metric }) => metric === 'win_rate').value;
  expect(shortfall).toBeLessThan(0.02);
  expect(shortfall).toBeGreaterThan(-1e-6);
});

test('no figure comes of an expert who has not practised', () => {
  expect(() => measure(asExpert(load(read('best-play/smart-decoy.yaml')).cases[0]), 1)).toThrow(/practised/);
});

test("an expert tries nothing against the designer's orders", () => {
  const aspectsOf = (orders) => {
    const { encounter } = load(read('exploits/slow-golem.yaml').replace('play: expert', orders)).cases[0];
    return linesToTry(encounter, 0).flatMap((line) => Object.keys(line.orders));
  };
  expect(aspectsOf('play: expert')).toContain('keepDistance');
  expect(aspectsOf('play: expert, keep_distance: 0')).not.toContain('keepDistance');
});

test("another player keeps the designer's orders", () => {
  const { encounter } = load('sides: { a: { members: orc, tactics: { charge: false } }, b: { members: orc } }')
    .cases[0];
  const [{ tactics }] = membersOn(withPlay(encounter, 0, 'careless'), 0);
  expect(tactics).toMatchObject({ play: 'careless', target: 'random', charge: false });
});

describe('an exploit', { tags: 'long' }, () => {
  test.each([
    ['slow-golem', 'Keep away'],
    ['stunning-palm', 'The monk should use palm'],
    ['frail-master', 'Kill the master first'],
  ])('is told for %s, with a fight that shows it', async (name, words) => {
    const here = desk({ 'a.yaml': read(`exploits/${name}.yaml`) });
    const { stdout } = await here.run('run', 'a.yaml', '--runs', '200', '--formats', 'html', '--workers', '1');
    const [, fight] = new RegExp(`^Exploit: "${words}.* Fight (\\d+) shows it`, 'm').exec(stdout) ?? [];
    expect(stdout).toContain(`--fight ${fight}`);
    expect(here.read('reports/a/report.html')).toContain('Winner: party');
  });

  test('is not found in a plain brawl, where ganging up is worth much', async () => {
    const yaml =
      'version: 2\nsystem: smart\nsides: { party: { members: { ogre: 4 } }, foes: { members: { ogre: 4 } } }';
    const { plans } = await runCase(localPool, asExpert({ ...load(yaml).cases[0], runs: 100 }));
    expect(plans).toMatchObject([{ exploit: null, advice: [{ line: { aspect: 'targets' } }] }]);
  });
});

test('experts give the same bytes on any number of workers, and replay the fight that was played', {
  tags: 'long',
}, async () => {
  const here = desk({ 'a.yaml': read('best-play/arse-crab.yaml') });
  const set = ['--set', 'sides.party.tactics.play=expert'];
  const run = (workers) =>
    here.run('run', 'a.yaml', ...set, '--runs', '300', '--formats', 'csv', '--json', '--workers', workers);
  const one = await run('1');
  expect((await run('2')).stdout).toBe(one.stdout);
  const [{ replays, summary }] = JSON.parse(one.stdout);
  const { stdout } = await here.run('replay', 'a.yaml', ...set, '--fight', String(replays.worst));
  expect(summary[0].value).toBeLessThan(1);
  expect(stdout).toContain('Winner: foes');
});

test('compare --play gives each pairing, and says what decides the fight', { tags: 'long' }, async () => {
  const duel = 'version: 2\nsystem: smart\nsides: { party: { members: orc }, foes: { members: orc } }';
  const here = desk({ 'duel.yaml': duel, 'crab.yaml': read('best-play/arse-crab.yaml') });
  const { stdout } = await here.run('compare', 'duel.yaml', 'crab.yaml', '--play', '--runs', '500', '--formats', 'csv');
  expect(stdout).toMatch(/The stats decide this: .* at about \d+%.*Play decides this/s);
  expect(here.read('reports/duel/compare/play.csv').match(/,win_rate,/g)).toHaveLength(18);
});

test('compare --tactics tries orders about ground too', async () => {
  const side = '{ members: { orc: 3 }, tactics: { target: weakest, charge: true, delay: false, keep_distance: 0 } }';
  const here = desk({
    'a.yaml': `system: arse\ndistance: 12\nsides: { party: ${side}, foes: ${side} }`,
  });
  const { stdout } = await here.run('compare', 'a.yaml', '--tactics', '--runs', '500', '--formats', 'csv');
  expect(stdout).toMatch(/, delay: true" moves it most/);
});

test('a side that stuns does not lose patience while a friend under a rule attacks', () => {
  const ordered = (tactics) =>
    measure(load(read('exploits/stunning-palm.yaml').replace('play: expert', tactics)).cases[0], 300);
  expect(ordered('target: random')['party.win_rate']).toBeGreaterThan(0.9);
});
