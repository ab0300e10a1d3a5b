import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { propose } from '../../src/analysis/encounters/encounters.js';
import { areAlike, candidatesOf } from '../../src/analysis/encounters/line-ups.js';
import { gradeOf } from '../../src/analysis/grades.js';
import { partyAndFoes } from '../../src/analysis/party-and-foes.js';
import { disk } from '../../src/cli/disk.js';
import { desk } from '../support/command.js';
import { onDisk } from '../support/files.js';
import { localPool } from '../support/scenarios.js';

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
const ASK = ['encounters', 'beasts.yaml', '--party', 'fight.yaml', '--runs', '1500'];

test('a win rate on a line has the grade that the line is quoted for', () => {
  const rates = [1, 0.9, 0.899, 0.701, 0.7, 0.301, 1 - 0.7, 0];
  expect(rates.map(gradeOf).join(' ')).toBe('easy easy tense tense even even deadly deadly');
});

describe('the line-ups that are thought of', () => {
  const foesOf = (size) =>
    Array.from({ length: size }, (_, at) => 0.05 * 20 ** (at / size)).map((each, at) => ({
      creature: `c${at}`,
      alone: each,
      each,
      bodies: 1,
      most: 100,
    }));
  const limits = { required: [], mostFoes: 8, mostBodies: 1000, mostPressure: 3 };

  test('grow in step with the bestiary', () => {
    expect(candidatesOf(foesOf(120), limits).length / candidatesOf(foesOf(60), limits).length).toBeLessThan(2.5);
  });

  test('have who is required, and no more foes than are allowed', () => {
    const all = candidatesOf(foesOf(12), { ...limits, required: ['c3'] });
    expect(new Set(all.map(({ kind }) => kind)).size).toBe(6);
    expect(all.every(({ lineUp }) => new Map(lineUp).has('c3'))).toBe(true);
    expect(Math.max(...all.map(({ lineUp }) => lineUp.reduce((sum, [, count]) => sum + count, 0)))).toBe(8);
  });
});

describe('encounters', () => {
  test('proposes unlike line-ups that run gives the same grade on another seed', async () => {
    const here = desk(FILES);
    const { code, stdout } = await here.run(...ASK, '--grade', 'tense', '--json', '--formats', 'csv,svg');
    const [{ encounters, stalemates }] = JSON.parse(stdout);
    expect([code, stalemates]).toEqual([0, ['statue']]);
    expect(encounters.length).toBeGreaterThan(2);
    for (const [at, { members }] of encounters.entries())
      for (const other of encounters.slice(at + 1))
        expect(areAlike(Object.entries(members), Object.entries(other.members))).toBe(false);

    const each = encounters.map(({ lineUp }) => lineUp).join(', ');
    here.write('again.yaml', `${FILES['fight.yaml']}\nfor_each: { sides.foes.members: [${each}] }`);
    const again = await here.run('run', 'again.yaml', '--seed', '77', '--runs', '3000', '--json', '--formats', 'csv');
    const grades = JSON.parse(again.stdout).map(({ summary }) => gradeOf(summary[0].value));
    expect(grades.slice(1)).toEqual(encounters.map(() => 'tense'));
    expect(here.files('reports')['beasts/encounters/encounters.csv']).toMatch(
      /^\W?scenario,variant,system,subject,metric,value,low,high,runs,grade,line_up\r?\n.*,party,win_rate,.*,1500,tense,/,
    );
  });

  test('gives the same with any number of workers, and the very figures of run', async () => {
    const here = desk(FILES);
    const [one, three] = await Promise.all(
      ['1', '3'].map((workers) =>
        here.run(
          ...ASK,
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
    const [{ lineUp, summary }] = JSON.parse(one.stdout)[0].encounters;
    expect(lineUp).toContain('"St. Ogre, Jr": ');
    const { stdout } = await here.run(
      'run',
      'fight.yaml',
      '--set',
      `sides.foes.members=${lineUp}`,
      '--runs',
      '1500',
      '--json',
      '--formats',
      'csv',
    );
    expect(JSON.parse(stdout)[0].summary).toEqual(summary);
  });

  test('says what came nearest, and fails, if there is none', async () => {
    const here = desk({ ...FILES, 'beasts.yaml': 'creatures: { rat: { smart: 1 0 0 1 0 } }' });
    const { code, stdout } = await here.run(...ASK, '--grade', 'deadly', '--max-foes', '4', '--formats', 'csv');
    expect(code).toBe(1);
    expect(stdout).toMatch(/^No line-up was found that surely makes a deadly fight. The nearest is 4 × rat/);
    expect(stdout).toContain('That is an easy fight. Raise --max-foes');
  });

  test('has experts practise only what it confirms', async () => {
    const folder = dirname(
      onDisk({
        ...FILES,
        'fight.yaml': FILES['fight.yaml'].replace('{ vet: 3 }', '{ vet: 3 }, tactics: { play: expert }'),
      }),
    );
    const [arena] = partyAndFoes(disk, [join(folder, 'beasts.yaml')], join(folder, 'fight.yaml'), {}).arenas;
    const practised = [];
    const pool = Object.assign(Object.create(localPool), {
      practice: async (encounter) => practised.push(encounter) && { plans: [] },
    });
    const { found } = await propose(pool, arena, { grade: 'even', required: [], mostFoes: 6, mostRuns: 400 });
    expect(found.length).toBeGreaterThan(1);
    for (const { played } of found) expect(practised).toContain(played.encounter);
    expect(practised.length).toBeLessThanOrEqual(found.length + 3);
  });

  test.each([
    [['--with', 'wolff'], 'Did you mean "wolf"?'],
    [['--grade', 'hard'], '--grade: '],
    [['--with', 'rat', '--with', 'wolf', '--max-foes', '1'], '--max-foes allows 1'],
  ])('refuses %j', async (words, message) => {
    expect(await desk(FILES).run(...ASK, ...words)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
