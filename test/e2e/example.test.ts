import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { desk, ROOT } from '../support/command.js';

const EXAMPLE = 'reports/example/duel';

it('keeps the example report as "npm run example" writes it', async () => {
  const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const here = desk();
  here.copyScenarios();
  cpSync(join(ROOT, EXAMPLE), here.path('committed'), { recursive: true });
  const { code } = await here.run(...scripts.example.split(' ').slice(2));
  expect(code).toBe(0);
  expect(here.files('committed')).toEqual(here.files(EXAMPLE));
  expect(Object.keys(here.files(EXAMPLE))).toEqual(
    expect.arrayContaining(['summary.csv', 'win_rates.vl.json', 'win_rates.svg']),
  );
});

it('has git ignore every result but the example', () => {
  const here = desk({ '.gitignore': readFileSync(join(ROOT, '.gitignore'), 'utf8') });
  const own = [
    'reports/check.md',
    'reports/duel/summary.csv',
    'reports/example/summary.csv',
    'scenarios/reports/a.csv',
  ];
  for (const file of [...own, `${EXAMPLE}/summary.csv`]) here.write(file, '');
  const git = (...words) => execFileSync('git', words, { cwd: here.folder, encoding: 'utf8' });
  git('init', '--quiet');
  expect(git('ls-files', '--others', '--exclude-standard')).toBe(`.gitignore\n${EXAMPLE}/summary.csv\n`);
});
