import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { BRAWL, desk } from '../support/command.js';

const CHARTS = ['win_rates', 'cumulative_damage', 'hp_left', 'fight_length', 'fates'];

describe('run', () => {
  it('takes a newcomer from init to tables, charts and a replay', async () => {
    const here = desk();
    expect((await here.run('init')).code).toBe(0);
    const { code, stdout, stderr } = await here.run('run', 'encounter.yaml', '--runs', '2,000');
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/Wins: party \d+\.\d% \(\d+\.\d–\d+\.\d%\)/);
    const files = here.files('reports/encounter');
    const tables = ['summary.csv', 'combatants.csv', 'damage_curve.csv', 'rounds.csv'];
    const charts = CHARTS.flatMap((name) => [`${name}.svg`, `${name}.vl.json`]);
    expect(Object.keys(files).sort()).toEqual(['.fairfight.json', 'report.html', ...tables, ...charts].sort());
    for (const table of tables) expect(files[table]).toMatch(/^scenario,variant,system,/);
    expect(files['summary.csv'].split('\n')[0]).toBe('scenario,variant,system,subject,metric,value,low,high,runs');
    expect(files['hp_left.svg']).toContain('role-legend');
    const [, words] = /fairfight (replay .*)/.exec(stdout);
    expect((await here.run(...words.split(' '))).stdout).toMatch(/Round 1[\s\S]*Winner: party/);
  });

  it('writes the same bytes with 1, 2 and 3 workers', { tags: 'long' }, async () => {
    const here = desk();
    here.copyScenarios();
    const files = ['scenarios/ogre-bridge.yaml', 'scenarios/barrow-raid.yaml'];
    for (const workers of ['1', '2', '3'])
      await here.run('run', ...files, '--variant', 'base', '--runs', '7001', '--workers', workers, '--out', workers);
    expect(Object.keys(here.files('1')).length).toBeGreaterThan(30);
    expect(here.files('2')).toEqual(here.files('1'));
    expect(here.files('3')).toEqual(here.files('1'));
  });

  it('plays to a precision in whole ten thousands, and says what ended it', async () => {
    const here = desk({ 'a.yaml': BRAWL });
    const flags = ['run', 'a.yaml', '--system', 'smart', '--formats', 'csv', '--precision', '0.5%'];
    const [result] = JSON.parse((await here.run(...flags, '--json')).stdout);
    const { value, low, high } = result.summary[0];
    expect(result.runs).toBe(Math.ceil((1.96 ** 2 * value * (1 - value)) / 0.005 ** 2 / 10_000) * 10_000);
    expect(Math.max(value - low, high - value)).toBeLessThanOrEqual(0.005);
    expect((await here.run(...flags, '--runs', '500')).stdout).toContain('Ended by the limit on runs');
  });

  it('never calls an unseen event impossible, and names max_rounds when fights time out', async () => {
    const here = desk({
      'a.yaml': `${BRAWL.replace('ogre: 2', 'dragon: 2').replace('orc: 3', 'orc: 90')}max_rounds: 1`,
    });
    const { stdout, stderr } = await here.run('run', 'a.yaml', '--formats', 'csv', '--system', 'smart');
    expect(stdout).toContain('Wins: party under 0.2%');
    expect(stderr).toContain('max_rounds');
  });

  it('reruns on each save of an include, and outlives a broken one', async () => {
    const beast = (resilience) => `creatures: { beast: { smart: 3 0 0 ${resilience} 0 } }`;
    const here = desk({ 'a.yaml': `${BRAWL.replace('ogre', 'beast')}include: [b.yaml]`, 'b.yaml': beast(2) });
    const watcher = here.start('run', 'a.yaml', '--watch', '--formats', 'csv');
    await watcher.until('stderr', 'Watching');
    here.write('b.yaml', beast('many'));
    await watcher.until('stderr', 'Watching', 2);
    expect(watcher.heard.stderr).toMatch(/b\.yaml:1:\d+: /);
    here.write('b.yaml', beast(9));
    await watcher.until('stdout', /party\.win_rate +\+\d+\.\d points/);
    watcher.child.kill('SIGINT');
    expect((await watcher.ended).code).toBe(130);
  });

  it.each(['b.yaml', 'loop'])('goes on watching when %s becomes a link that loops', async (link) => {
    const here = desk({ 'a.yaml': BRAWL });
    const watcher = here.start('run', '.', '--watch', '--formats', 'csv', '--runs', '100');
    await watcher.until('stderr', 'Watching');
    symlinkSync(link, here.path(link));
    await watcher.until('stderr', 'Watching', 2);
    expect(watcher.heard.stderr).toContain(`${link}: it is a link`);
    rmSync(here.path(link));
    await watcher.until('stdout', 'Files are in', 2);
  });

  it('goes on watching when an include is a link that loops', async () => {
    const here = desk({ 'a.yaml': `${BRAWL}include: [b.yaml]` });
    symlinkSync('b.yaml', here.path('b.yaml'));
    const watcher = here.start('run', 'a.yaml', '--watch', '--formats', 'csv', '--runs', '100');
    await Promise.race([watcher.until('stderr', 'cannot be watched'), watcher.ended]);
    here.write('a.yaml', BRAWL);
    await Promise.race([watcher.until('stdout', 'Files are in'), watcher.ended]);
    expect(watcher.heard.stdout).toContain('Files are in');
  });

  it.each(['.', '**/*.yaml'])('plays a file that is added to %s, and then watches it', async (typed) => {
    const here = desk({ 'a.yaml': BRAWL });
    const watcher = here.start('run', typed, '--watch', '--formats', 'csv', '--runs', '100');
    await watcher.until('stderr', 'Watching');
    here.write('new/b.yaml', BRAWL.replace('Brawl', 'Added'));
    await watcher.until('stderr', 'Watching', 2);
    expect(watcher.heard.stdout).toContain('Added');
    here.write('new/b.yaml', BRAWL.replace('Brawl', 'Saved'));
    await watcher.until('stdout', 'Saved');
  });
});

describe('the questions', () => {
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
    const here = desk({ 'fight.yaml': BRAWL, 'trek.yaml': `sides: { party: { members: { ogre: 2 } } }\n${steps}` });
    for (const stem of ['fight', 'trek']) {
      const { code, stdout, stderr } = await here.run(name, `${stem}.yaml`, ...flags, '--runs', '500', '--json');
      expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
      expect(Object.keys(JSON.parse(stdout))).not.toEqual([]);
      expect(Object.keys(here.files(`reports/${stem}/${name}`))).toEqual(
        expect.arrayContaining([...expected, 'report.html']),
      );
    }
  });

  it('tune --write leaves a UTF-16 file in UTF-16', async () => {
    const inUtf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
    const here = desk({ 'a.yaml': inUtf16(BRAWL) });
    await here.run(
      ...'tune a.yaml --system smart --formats csv --write --target 99% --vary sides.party.members.ogre=1,9'.split(' '),
    );
    expect(readFileSync(here.path('a.yaml'))).toEqual(inUtf16(BRAWL.replace('ogre: 2', 'ogre: 9')));
  });

  it('tune --write saves the answer, but exits with 1 and saves nothing for an unreachable target', async () => {
    const here = desk({ 'a.yaml': BRAWL });
    const flags = ['tune', 'a.yaml', '--system', 'smart', '--formats', 'csv', '--write', '--target', '95%', '--vary'];
    const missed = await here.run(...flags, 'sides.party.members.ogre=1..2');
    expect(missed).toMatchObject({ code: 1, stdout: expect.stringContaining('unreachable') });
    expect(here.read('a.yaml')).toBe(BRAWL);
    const { code, stdout } = await here.run(...flags, 'sides.party.members.ogre=1..9');
    expect(code).toBe(0);
    expect(here.read('a.yaml')).toBe(BRAWL.replace('ogre: 2', `ogre: ${/ogre=([3-9]),/.exec(stdout)[1]}`));
  });
});
