import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { WorkerPool } from '../../src/simulate/pool.js';
import { AWKWARD_NAMES, BRAWL, createWorkspace, ROOT } from '../support/command.js';
import { load, tally } from '../support/scenarios.js';

const QUICK = ['--formats', 'csv', '--runs', '200'];
const ENDLESS = ['--runs', '1000000000'];

describe('bad input', () => {
  it.each([
    [['run', 'bad.yaml'], /bad\.yaml:4:23: .*"ogre"[\s\S]*bad\.yaml:6:1: .*"seed"/],
    [['run', 'missing.yaml'], /no such file/],
    [['run', 'a.yaml', '--rnus', '5'], /rnus/],
    [['run', 'a.yaml', '--workers', '0'], /--workers/],
    [['run', 'a.yaml', '--formats', 'pdf'], /--formats/],
    [['sweep', 'a.yaml'], /vary/],
    [['compare', 'a.yaml', '--metric', 'party.winrat'], /party\.win_rate/],
    [['compare', 'a.yaml', '--system', 'arse'], /only one thing/],
    [['sweep', 'a.yaml', '--vary', 'distance=1,2', '--metric', 'x'], /--metric/],
    [['rnu', 'a.yaml'], /run/],
  ])('%j exits with 2, names the cause and touches nothing', async (args, cause) => {
    const project = createWorkspace({ 'a.yaml': BRAWL, 'bad.yaml': `${BRAWL.replace('ogre', 'orge')}sed: 3` });
    const { code, stdout, stderr } = await project.run(...args);
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(existsSync(project.path('reports'))).toBe(false);
  });

  it('refuses an unwritable --out before it plays', async () => {
    const { code, stderr } = await createWorkspace({ 'a.yaml': BRAWL }).run(
      'run',
      'a.yaml',
      ...ENDLESS,
      '--out',
      'a.yaml/in',
    );
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('cannot write') });
  });
});

describe('nothing is lost', () => {
  it('stops at Ctrl-C with 130, and leaves the earlier report whole', async () => {
    const project = createWorkspace({ 'a.yaml': BRAWL, 'endless.yaml': BRAWL });
    await project.run('run', 'endless.yaml', ...QUICK);
    const before = project.files('reports/endless');
    project.write('endless.yaml', BRAWL.replace('3000', ENDLESS[1]));
    const running = project.start('run', 'a.yaml', 'endless.yaml', '--formats', 'csv');
    await running.until('stdout', 'Files are in');
    await setTimeout(100);
    running.child.kill('SIGINT');
    expect((await running.ended).code).toBe(130);
    expect(project.files('reports/endless')).toEqual(before);
  });

  it('responds to Ctrl-C during long work on the main thread', async () => {
    const project = createWorkspace({
      'a.yaml': `max_rounds: 10000
creatures: { wall: { smart: 1 0 0 1000000 0 } }
sides: { party: { members: { wall: 500 }, tactics: { target: deadliest } }, foes: { members: { wall: 500 } } }`,
    });
    const running = project.start('replay', 'a.yaml', '--fight', '1');
    await running.until('stdout', 'Round 1');
    running.child.kill('SIGINT');
    expect(await running.ended).toMatchObject({ code: 130, stderr: '' });
  });

  it('keeps two scenarios of the same file name apart, in one run or in two', async () => {
    const project = createWorkspace({
      'x/a.yaml': BRAWL.replace('Brawl', 'X'),
      'y/a.yaml': BRAWL.replace('Brawl', 'Y'),
    });
    await project.run('run', 'x', 'y', ...QUICK);
    await project.run('run', 'y/a.yaml', ...QUICK);
    expect(project.read('reports/a/summary.csv')).toContain('\nX,');
    expect(project.read('reports/a-2/summary.csv')).toContain('\nY,');
  });

  it('clears its own stale files, and no others', async () => {
    const project = createWorkspace({ 'a.yaml': BRAWL, 'reports/a/notes.csv': 'mine' });
    await project.run('run', 'a.yaml', '--runs', '200', '--formats', 'csv,vega');
    project.write('reports/a/fates.vl.json', 'edited by hand');
    await project.run('run', 'a.yaml', '--runs', '200', '--formats', 'html');
    expect(Object.keys(project.files('reports/a')).sort()).toEqual([
      '.fairfight.json',
      'fates.vl.json',
      'notes.csv',
      'report.html',
    ]);
  });

  it('still succeeds and writes its files when stdout is closed', async () => {
    const project = createWorkspace({ 'a.yaml': BRAWL });
    const running = project.start('run', 'a.yaml', ...QUICK);
    running.child.stdout.destroy();
    expect(await running.ended).toMatchObject({ code: 0, stderr: '' });
    expect(existsSync(project.path('reports/a/summary.csv'))).toBe(true);
  });

  it.each([
    ['dies', 'export default ({ request }) => (request.first > 1 ? process.exit(1) : playBatch(request));', /exited/],
    ['cannot load', 'throw new Error("broken");', /broken/],
  ])('fails the run when a worker %s', async (_, body, cause) => {
    const batch = pathToFileURL(`${ROOT}dist/simulate/batch.js`);
    const project = createWorkspace({ 'worker.mjs': `import { playBatch } from '${batch}';\n${body}` });
    const pool = new WorkerPool(2, { filename: pathToFileURL(project.path('worker.mjs')).href });
    await expect(pool.simulate(load(BRAWL).matchups[0], 50_000)).rejects.toThrow(cause);
    await pool.close();
  });

  it('gives exactly the same tallies on a pool as on one thread', async () => {
    const [matchup] = load(BRAWL).matchups;
    const pool = new WorkerPool(2);
    const tallies = await pool.simulate(matchup, 20_001);
    await pool.close();
    expect(tallies.lengths).toEqual(tally(matchup, 20_001).lengths);
  });
});

describe('text from the user', { tags: 'long' }, () => {
  it.each([
    [['run']],
    [['compare']],
    [['sweep', '--vary', 'sides.@us.[0].members.constructor=1..2']],
    [['sweep', '--vary', 'sides.@us.[0].members.constructor=1..2', '--vary', 'distance=0,9']],
    [['tune', '--vary', 'sides.@us.[0].members.constructor=0..9', '--target', '90%', '--system', 'smart']],
  ])('is escaped in everything that %j writes', async ([name, ...flags]) => {
    const project = createWorkspace({ 'in/a.yaml': AWKWARD_NAMES });
    const { code, stdout, stderr } = await project.run(name, 'in/a.yaml', ...flags, '--formats', 'csv,svg,html,png');
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    for (const [file, text] of Object.entries(project.files('.'))) {
      expect(file).toMatch(/^(in\/a\.yaml|reports\/a\/)/);
      if (file.endsWith('.csv')) expect(text).not.toMatch(/(^|,)"?[=@]/m);
      if (/\.(svg|html)$/.test(file))
        expect(text.replace(/aria-label="[^"]*"/g, '')).not.toMatch(/<b>&|<\/script><b>|<img src=x/);
    }
  });
});
