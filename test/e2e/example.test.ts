import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createWorkspace, ROOT } from '../support/command.js';

const EXAMPLE = 'reports/example/duel';

it('the committed example report matches what "npm run example" writes', async () => {
  const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const project = createWorkspace();
  project.copyScenarios();
  cpSync(join(ROOT, EXAMPLE), project.path('committed'), { recursive: true });
  const { code } = await project.run(...scripts.example.split(' ').slice(2));
  expect(code).toBe(0);
  expect(project.files('committed')).toEqual(project.files(EXAMPLE));
  expect(Object.keys(project.files(EXAMPLE))).toEqual(
    expect.arrayContaining(['summary.csv', 'win_rates.vl.json', 'win_rates.svg']),
  );
});

it('git ignores every result except the example', () => {
  const project = createWorkspace({ '.gitignore': readFileSync(join(ROOT, '.gitignore'), 'utf8') });
  const ignored = [
    'reports/check.md',
    'reports/duel/summary.csv',
    'reports/example/summary.csv',
    'scenarios/reports/a.csv',
  ];
  for (const file of [...ignored, `${EXAMPLE}/summary.csv`]) project.write(file, '');
  const git = (...args) => execFileSync('git', args, { cwd: project.folder, encoding: 'utf8' });
  git('init', '--quiet');
  expect(git('ls-files', '--others', '--exclude-standard')).toBe(`.gitignore\n${EXAMPLE}/summary.csv\n`);
});
