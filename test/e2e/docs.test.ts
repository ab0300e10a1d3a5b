import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openScenario } from '../../src/cli/disk.js';
import { desk, ROOT } from '../support/command.js';

/**
 * A `yaml` block is a whole file, and is saved if its first line is `# NAME.yaml`; a fragment is marked `yml`.
 * The commands of a `sh` block are run. If a `text` block comes next, its lines must be among what they print,
 * and a chart on the page must be one that they draw.
 */

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
/** The pages whose examples play most fights. */
const LONG = [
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
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');

function blocksOf(page) {
  const found = [...textOf(page).matchAll(/^```(\w*)\n([\s\S]*?)^```\n(?=(?:\n```text\n([\s\S]*?)^```)?)/gm)];
  return found.map(([, language, code, output]) => ({ language, code, output }));
}

const wordsOf = (line) =>
  [...line.replace(/ +#.*/, '').matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g)].map(
    (match) => match[1] ?? match[2] ?? match[3],
  );

const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

/** Where no output is shown, a few fights prove a command. */
function hurried([name, ...words]) {
  if (name === 'check' && words.includes('--party')) return [name, ...words, '--runs', '1000'];
  if (['init', 'validate', 'replay', 'check'].includes(name) || words.includes('--exact')) return [name, ...words];
  return [name, ...words, '--runs', '200', '--formats', name === 'book' ? 'md' : 'csv'];
}

describe.each(PAGES)('%s', (page) => {
  it('has examples that work, and prints what it shows', { tags: LONG.includes(page) ? ['long'] : [] }, async () => {
    const here = desk();
    const drawn = new Set();
    here.copyScenarios();
    for (const { language, code, output } of blocksOf(page)) {
      const name = language === 'yaml' && /^# (\S+\.yaml)\n/.exec(code)?.[1];
      if (name) here.write(name, code);
      if (language === 'yaml')
        expect(() => openScenario(here.path(name || 'scenarios/example.yaml'), { draft: code })).not.toThrow();
      if (language !== 'sh') continue;
      let printed = '';
      for (const line of code.split('\n').filter((each) => each.startsWith('fairfight '))) {
        const words = wordsOf(line).slice(1);
        const { code: exit, stdout, stderr } = await here.run(...(output ? words : hurried(words)));
        expect(exit, `${line}\n${stderr}`).toBeLessThan(2);
        printed += stdout;
        for (const [file, text] of Object.entries(output ? here.files('.') : {}))
          if (file.endsWith('.svg')) drawn.add(text);
      }
      for (const line of output?.split('\n').filter((each) => each.trim() !== '…') ?? [])
        expect(printed.split('\n')).toContain(line);
    }
    for (const [, chart] of textOf(page).matchAll(/!\[.*?\]\((.*?\.svg)\)/g))
      expect(drawn.has(textOf(join(dirname(page), chart))), `${chart} is out of date`).toBe(true);
  });

  it('links only to what exists', () => {
    for (const [, file, anchor] of textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = file === '' ? page : join(dirname(page), file);
      expect(existsSync(join(ROOT, target)), target).toBe(true);
      if (anchor) expect(anchorsOf(target)).toContain(anchor);
    }
  });
});
