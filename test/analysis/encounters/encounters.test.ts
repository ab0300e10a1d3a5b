import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadPartyAndFoes } from '../../../src/analysis/arena/party-and-foes.js';
import { proposeEncounters } from '../../../src/analysis/encounters/analyse.js';
import { areNearlySame, candidateLineUps } from '../../../src/analysis/encounters/line-ups.js';
import { disk } from '../../../src/cli/input/disk.js';
import { createWorkspace } from '../../support/command.js';
import { writeTempFiles } from '../../support/files.js';
import { localPool } from '../../support/scenarios.js';

const FILES = {
  'beasts.yaml': `creatures:
  rat: { smart: 1 0 0 1 0 }
  wolf: { smart: 2 0 0 2 0 }
  bear: { smart: 3 0 0 4 0 }
  "St. Ogre, Jr": { smart: 4 0 1 7 0 }
  statue: { smart: 0 0 0 500 0 }`,
  'fight.yaml': `version: 2
include: [beasts.yaml]
creatures: { vet: { smart: 3 0 1 3 0 } }
sides: { party: { members: { vet: 3 } }, foes: { members: rat } }`,
};
const COMMAND = ['encounters', 'beasts.yaml', '--party', 'fight.yaml', '--runs', '1500'];

describe('candidate line-ups', () => {
  const foesOf = (size) =>
    Array.from({ length: size }, (_, index) => 0.05 * 20 ** (index / size)).map((pressure, index) => ({
      creature: `c${index}`,
      pressureAlone: pressure,
      pressureEach: pressure,
      combatants: 1,
      maxCount: 100,
    }));
  const limits = { required: [], maxFoes: 8, maxCombatants: 1000, maxPressure: 3 };

  test('grow linearly with the bestiary', () => {
    expect(candidateLineUps(foesOf(120), limits).length / candidateLineUps(foesOf(60), limits).length).toBeLessThan(
      2.5,
    );
  });

  test('include the required creatures, and respect the limit on foes', () => {
    const all = candidateLineUps(foesOf(12), { ...limits, required: ['c3'] });
    expect(new Set(all.map(({ kind }) => kind)).size).toBe(6);
    expect(all.every(({ lineUp }) => new Map(lineUp).has('c3'))).toBe(true);
    expect(Math.max(...all.map(({ lineUp }) => lineUp.reduce((sum, [, count]) => sum + count, 0)))).toBe(8);
  });
});

describe('encounters', () => {
  test('proposes distinct line-ups that keep their grade when run on another seed', async () => {
    const here = createWorkspace(FILES);
    const { code, stdout } = await here.run(...COMMAND, '--json', '--formats', 'csv,svg');
    const [{ encounters, stalemates }] = JSON.parse(stdout);
    expect([code, stalemates]).toEqual([0, ['statue']]);
    expect(encounters.length).toBeGreaterThan(2);
    for (const [index, { members }] of encounters.entries())
      for (const other of encounters.slice(index + 1))
        expect(areNearlySame(Object.entries(members), Object.entries(other.members))).toBe(false);

    const lineUps = encounters.map(({ lineUp }) => lineUp).join(', ');
    here.write('again.yaml', `${FILES['fight.yaml']}\nfor_each: { sides.foes.members: [${lineUps}] }`);
    const again = await here.run('run', 'again.yaml', '--seed', '77', '--runs', '3000', '--json', '--formats', 'csv');
    const grades = JSON.parse(again.stdout).map(({ grade }) => grade);
    expect(grades.slice(1)).toEqual(encounters.map(() => 'tense'));
    expect(here.files('reports')['beasts/encounters/encounters.csv']).toMatch(
      /^\W?scenario,variant,system,subject,metric,value,low,high,runs,grade,line_up\r?\n.*,party,win_rate,.*,\d+,tense,/,
    );
  });

  test('gives the same output with any number of workers, and the same figures as run', async () => {
    const here = createWorkspace(FILES);
    const [one, three] = await Promise.all(
      ['1', '3'].map((workers) =>
        here.run(
          ...COMMAND,
          '--grade',
          'even',
          '--with',
          'st. ogre, jr',
          '--json',
          '--formats',
          'csv',
          '--workers',
          workers,
          '--out',
          workers,
        ),
      ),
    );
    expect(three.stdout).toBe(one.stdout);
    const [{ lineUp, summary, runs, grade }] = JSON.parse(one.stdout)[0].encounters;
    expect([grade, Math.abs(summary[0].value - 0.5) < 0.2]).toEqual(['even', true]);
    expect(lineUp).toContain('"St. Ogre, Jr": ');
    const { stdout } = await here.run(
      'run',
      'fight.yaml',
      '--set',
      `sides.foes.members=${lineUp}`,
      '--runs',
      String(runs),
      '--json',
      '--formats',
      'csv',
    );
    expect(JSON.parse(stdout)[0].summary).toEqual(summary);
  });

  test('reports the nearest line-up and exits with 1 if none has the grade', async () => {
    const here = createWorkspace({ ...FILES, 'beasts.yaml': 'creatures: { rat: { smart: 1 0 0 1 0 } }' });
    const { code, stdout } = await here.run(...COMMAND, '--grade', 'deadly', '--max-foes', '4', '--formats', 'csv');
    expect(code).toBe(1);
    expect(stdout).toMatch(/^No line-up was found that surely makes a deadly fight. The nearest is 4 × rat/);
    expect(stdout).toContain('That is an easy fight. Raise --max-foes');
  });

  test('says when the runs were too few, and not that there is no line-up', async () => {
    const { code, stdout } = await createWorkspace(FILES).run(...COMMAND, '--runs', '40', '--formats', 'csv');
    expect(code).toBe(1);
    expect(stdout).toMatch(/^A limit of 40 runs is too few to confirm that a line-up makes a tense fight/);
  });

  test('trains experts only for the line-ups that it confirms', async () => {
    const folder = dirname(
      writeTempFiles({
        ...FILES,
        'fight.yaml': FILES['fight.yaml'].replace('{ vet: 3 }', '{ vet: 3 }, tactics: { play: expert }'),
      }),
    );
    const [arena] = loadPartyAndFoes(disk, [join(folder, 'beasts.yaml')], join(folder, 'fight.yaml'), {}).arenas;
    const trained = [];
    const pool = Object.assign(Object.create(localPool), {
      train: async (encounter) => trained.push(encounter) && { plans: [] },
    });
    const { found } = await proposeEncounters(pool, arena, { grade: 'even', required: [], maxFoes: 6, maxRuns: 400 });
    expect(found.length).toBeGreaterThan(1);
    for (const { matchup } of found) expect(trained).toContain(matchup.encounter);
    expect(trained.length).toBeLessThanOrEqual(found.length + 3);
  });

  test.each([
    [['--with', 'wolff'], 'Did you mean "wolf"?'],
    [['--grade', 'lethal'], '--grade: '],
    [['--with', 'rat', '--with', 'wolf', '--max-foes', '1'], '--max-foes allows 1'],
  ])('refuses %j', async (args, message) => {
    expect(await createWorkspace(FILES).run(...COMMAND, ...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
