/**
 * Runs the examples in the documentation.
 * A `yaml` block is a whole file, and is saved if its first line is `# NAME.yaml`. A fragment is marked `yml`.
 * The commands in a `sh` block are run. If a `text` block follows, each of its lines must appear in their output.
 * A chart on the page must be one that those commands draw.
 */

import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openScenario } from '../../src/cli/input/disk.js';
import { createWorkspace, ROOT } from '../support/command.js';

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
/** The pages whose examples simulate the most fights. */
const SLOW_PAGES = [
  'README.md',
  'docs/bestiaries.md',
  'docs/ci.md',
  'docs/commands.md',
  'docs/deadlier.md',
  'docs/play.md',
  'docs/skills.md',
  'docs/spreadsheets.md',
  'docs/tutorial.md',
];
const readRepoFile = (page) => readFileSync(join(ROOT, page), 'utf8');

function codeBlocksOf(page) {
  const found = [...readRepoFile(page).matchAll(/^```(\w*)\n([\s\S]*?)^```\n(?=(?:\n```text\n([\s\S]*?)^```)?)/gm)];
  return found.map(([, language, code, output]) => ({ language, code, output }));
}

const splitArgs = (line) =>
  [...line.replace(/ +#.*/, '').matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g)].map(
    (match) => match[1] ?? match[2] ?? match[3],
  );

const anchorsOf = (page) =>
  [...readRepoFile(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

/** Makes a command quick. When the page shows no output, a few fights are enough to show that it works. */
function withFewRuns([name, ...args]) {
  if (name === 'check' && args.includes('--party')) return [name, ...args, '--runs', '1000'];
  if (['init', 'validate', 'replay', 'check'].includes(name) || args.includes('--exact')) return [name, ...args];
  return [name, ...args, '--runs', '200', '--formats', name === 'book' ? 'md' : 'csv'];
}

it('docs/library.md has an example whose tests pass', { tags: ['long'] }, async () => {
  const [{ code }] = codeBlocksOf('docs/library.md');
  const project = createWorkspace({ 'test/balance.test.ts': code }, join(ROOT, 'node_modules/vitest/vitest.mjs'));
  project.copyScenarios();
  mkdirSync(project.path('node_modules'));
  symlinkSync(ROOT, project.path('node_modules/fairfight'), 'junction');
  symlinkSync(join(ROOT, 'node_modules/vitest'), project.path('node_modules/vitest'), 'junction');
  const { code: exitCode, stdout, stderr } = await project.run('run');
  expect(exitCode, stdout + stderr).toBe(0);
});

describe.each(PAGES)('%s', (page) => {
  it('has examples that run and print the output shown', {
    tags: SLOW_PAGES.includes(page) ? ['long'] : [],
  }, async () => {
    const project = createWorkspace();
    const drawnCharts = new Set();
    project.copyScenarios();
    for (const { language, code, output } of codeBlocksOf(page)) {
      const name = language === 'yaml' && /^# (\S+\.yaml)\n/.exec(code)?.[1];
      if (name) project.write(name, code);
      if (language === 'yaml')
        expect(() => openScenario(project.path(name || 'scenarios/example.yaml'), { draft: code })).not.toThrow();
      if (language !== 'sh') continue;
      let printed = '';
      for (const line of code.split('\n').filter((text) => text.startsWith('fairfight '))) {
        const args = splitArgs(line).slice(1);
        const { code: exitCode, stdout, stderr } = await project.run(...(output ? args : withFewRuns(args)));
        expect(exitCode, `${line}\n${stderr}`).toBeLessThan(2);
        printed += stdout;
        for (const [file, text] of Object.entries(output ? project.files('.') : {}))
          if (file.endsWith('.svg')) drawnCharts.add(text);
      }
      for (const line of output?.split('\n').filter((text) => text.trim() !== '…') ?? [])
        expect(printed.split('\n')).toContain(line);
    }
    for (const [, chart] of readRepoFile(page).matchAll(/!\[.*?\]\((.*?\.svg)\)/g))
      expect(drawnCharts.has(readRepoFile(join(dirname(page), chart))), `${chart} is out of date`).toBe(true);
  });

  it('links only to what exists', () => {
    for (const [, file, anchor] of readRepoFile(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = file === '' ? page : join(dirname(page), file);
      expect(existsSync(join(ROOT, target)), target).toBe(true);
      if (anchor) expect(anchorsOf(target)).toContain(anchor);
    }
  });
});
