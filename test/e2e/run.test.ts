import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { BRAWL, createWorkspace } from '../support/command.js';

const CHARTS = ['win_rates', 'cumulative_damage', 'hp_left', 'fight_length', 'fates'];

describe('run', () => {
  it('takes a newcomer from init to tables, charts and a replay', async () => {
    const project = createWorkspace();
    expect((await project.run('init')).code).toBe(0);
    const { code, stdout, stderr } = await project.run('run', 'encounter.yaml', '--runs', '2,000');
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/Wins: party \d+\.\d% \(\d+\.\d–\d+\.\d%\)/);
    const files = project.files('reports/encounter');
    const tables = ['summary.csv', 'combatants.csv', 'damage_curve.csv', 'rounds.csv'];
    const charts = CHARTS.flatMap((name) => [`${name}.svg`, `${name}.vl.json`]);
    expect(Object.keys(files).sort()).toEqual(['.fairfight.json', 'report.html', ...tables, ...charts].sort());
    for (const table of tables) expect(files[table]).toMatch(/^scenario,variant,system,/);
    expect(files['summary.csv'].split('\n')[0]).toBe('scenario,variant,system,subject,metric,value,low,high,runs');
    expect(files['hp_left.svg']).toContain('role-legend');
    const [, args] = /fairfight (replay .*)/.exec(stdout);
    expect((await project.run(...args.split(' '))).stdout).toMatch(/Round 1[\s\S]*Winner: party/);
  });

  it('writes the same bytes with 1, 2 and 3 workers', { tags: 'long' }, async () => {
    const project = createWorkspace();
    project.copyScenarios();
    const files = ['scenarios/ogre-bridge.yaml', 'scenarios/barrow-raid.yaml'];
    for (const workers of ['1', '2', '3'])
      await project.run('run', ...files, '--variant', 'base', '--runs', '7001', '--workers', workers, '--out', workers);
    expect(Object.keys(project.files('1')).length).toBeGreaterThan(30);
    expect(project.files('2')).toEqual(project.files('1'));
    expect(project.files('3')).toEqual(project.files('1'));
  });

  it('plays to a precision in multiples of 10,000 fights, and says why it stopped', async () => {
    const project = createWorkspace({ 'a.yaml': BRAWL });
    const flags = ['run', 'a.yaml', '--system', 'smart', '--formats', 'csv', '--precision', '0.5%'];
    const [result] = JSON.parse((await project.run(...flags, '--json')).stdout);
    const { value, low, high } = result.summary[0];
    expect(result.runs).toBe(Math.ceil((1.96 ** 2 * value * (1 - value)) / 0.005 ** 2 / 10_000) * 10_000);
    expect(Math.max(value - low, high - value)).toBeLessThanOrEqual(0.005);
    expect((await project.run(...flags, '--runs', '500')).stdout).toContain('Ended by the limit on runs');
  });

  it('never calls an unseen event impossible, and names max_rounds when fights time out', async () => {
    const project = createWorkspace({
      'a.yaml': `${BRAWL.replace('ogre: 2', 'dragon: 2').replace('orc: 3', 'orc: 90')}max_rounds: 1`,
    });
    const { stdout, stderr } = await project.run('run', 'a.yaml', '--formats', 'csv', '--system', 'smart');
    expect(stdout).toContain('Wins: party under 0.2%');
    expect(stderr).toContain('max_rounds');
  });

  it('reruns on each save of an include, and keeps watching after a broken one', async () => {
    const beast = (resilience) => `creatures: { beast: { smart: 3 0 0 ${resilience} 0 } }`;
    const project = createWorkspace({
      'a.yaml': `${BRAWL.replace('ogre', 'beast')}include: [b.yaml]`,
      'b.yaml': beast(2),
    });
    const watcher = project.start('run', 'a.yaml', '--watch', '--formats', 'csv');
    await watcher.until('stderr', 'Watching');
    project.write('b.yaml', beast('many'));
    await watcher.until('stderr', 'Watching', 2);
    expect(watcher.output.stderr).toMatch(/b\.yaml:1:\d+: /);
    project.write('b.yaml', beast(9));
    await watcher.until('stdout', /party\.win_rate +\+\d+\.\d points/);
    watcher.child.kill('SIGINT');
    expect((await watcher.ended).code).toBe(130);
  });

  it.each(['b.yaml', 'loop'])('goes on watching when %s becomes a link that loops', async (link) => {
    const project = createWorkspace({ 'a.yaml': BRAWL });
    const watcher = project.start('run', '.', '--watch', '--formats', 'csv', '--runs', '100');
    await watcher.until('stderr', 'Watching');
    symlinkSync(link, project.path(link));
    await watcher.until('stderr', 'Watching', 2);
    expect(watcher.output.stderr).toContain(`${link}: it is a link`);
    rmSync(project.path(link));
    await watcher.until('stdout', 'Files are in', 2);
  });

  it('goes on watching when an include is a link that loops', async () => {
    const project = createWorkspace({ 'a.yaml': `${BRAWL}include: [b.yaml]` });
    symlinkSync('b.yaml', project.path('b.yaml'));
    const watcher = project.start('run', 'a.yaml', '--watch', '--formats', 'csv', '--runs', '100');
    await Promise.race([watcher.until('stderr', 'cannot be watched'), watcher.ended]);
    project.write('a.yaml', BRAWL);
    await Promise.race([watcher.until('stdout', 'Files are in'), watcher.ended]);
    expect(watcher.output.stdout).toContain('Files are in');
  });

  it.each(['.', '**/*.yaml'])('plays a file that is added to %s, and then watches it', async (input) => {
    const project = createWorkspace({ 'a.yaml': BRAWL });
    const watcher = project.start('run', input, '--watch', '--formats', 'csv', '--runs', '100');
    await watcher.until('stderr', 'Watching');
    project.write('new/b.yaml', BRAWL.replace('Brawl', 'Added'));
    await watcher.until('stderr', 'Watching', 2);
    expect(watcher.output.stdout).toContain('Added');
    project.write('new/b.yaml', BRAWL.replace('Brawl', 'Saved'));
    await watcher.until('stdout', 'Saved');
  });
});

describe('compare, sweep and tune', () => {
  it.each([
    [['compare'], ['compare.csv', 'differences.csv', 'survival.csv', 'survival.svg']],
    [
      ['compare', '--rulings', '--tactics'],
      ['assumptions.csv', 'tornado.svg'],
    ],
    [
      ['sweep', '--vary', 'sides.party.members.ogre=1..3'],
      ['sweep.csv', 'cliffs.csv', 'sweep.svg'],
    ],
    [
      ['tune', '--vary', 'sides.party.members.ogre=0..20:5', '--target', '100%'],
      ['tune.csv', 'tune.svg'],
    ],
  ])('%j answers for a fight and for an adventure', { tags: 'long' }, async ([name, ...flags], expected) => {
    const steps = 'steps: [{ name: one, fight: { members: { orc: 2 } } }, { name: two, fight: { members: werewolf } }]';
    const project = createWorkspace({
      'fight.yaml': BRAWL,
      'trek.yaml': `sides: { party: { members: { ogre: 2 } } }\n${steps}`,
    });
    for (const stem of ['fight', 'trek']) {
      const { code, stdout, stderr } = await project.run(name, `${stem}.yaml`, ...flags, '--runs', '500', '--json');
      expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
      expect(Object.keys(JSON.parse(stdout))).not.toEqual([]);
      expect(Object.keys(project.files(`reports/${stem}/${name}`))).toEqual(
        expect.arrayContaining([...expected, 'report.html']),
      );
    }
  });

  it('tune --write leaves a UTF-16 file in UTF-16', async () => {
    const inUtf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
    const project = createWorkspace({ 'a.yaml': inUtf16(BRAWL) });
    await project.run(
      ...'tune a.yaml --system smart --formats csv --write --target 99% --vary sides.party.members.ogre=1,9'.split(' '),
    );
    expect(readFileSync(project.path('a.yaml'))).toEqual(inUtf16(BRAWL.replace('ogre: 2', 'ogre: 9')));
  });

  it('tune --write saves the answer, but exits with 1 and saves nothing for an unreachable target', async () => {
    const project = createWorkspace({ 'a.yaml': BRAWL });
    const flags = ['tune', 'a.yaml', '--system', 'smart', '--formats', 'csv', '--write', '--target', '95%', '--vary'];
    const missed = await project.run(...flags, 'sides.party.members.ogre=1..2');
    expect(missed).toMatchObject({ code: 1, stdout: expect.stringContaining('unreachable') });
    expect(project.read('a.yaml')).toBe(BRAWL);
    const { code, stdout } = await project.run(...flags, 'sides.party.members.ogre=1..9');
    expect(code).toBe(0);
    expect(project.read('a.yaml')).toBe(BRAWL.replace('ogre: 2', `ogre: ${/ogre=([3-9]),/.exec(stdout)[1]}`));
  });
});
