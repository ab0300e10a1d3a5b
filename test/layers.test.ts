import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';

// `index` is the library's entry, which `cli` may build on.
const LAYERS = [
  'dice',
  'stats',
  'engine',
  'abilities',
  'systems',
  'scenario',
  'simulate',
  'analysis',
  'report',
  'index',
  'cli',
];

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
const SOURCES = globSync('**/*.ts', { cwd: new URL('../src', import.meta.url) }).map((file) => file.slice(0, -3));

/** Our own modules as `folder/name`, and packages as they are named. */
const importsIn = (text, module) =>
  [...text.matchAll(/(?:\bfrom |\bimport[ (])'([^']+)'/g)].map(([, name]) =>
    name.startsWith('.') ? posix.join(posix.dirname(module), name).replace(/\.js$/, '') : name,
  );

/** Imports of types too. */
const EDGES = SOURCES.flatMap((from) => importsIn(read(`src/${from}.ts`), from).map((to) => ({ from, to })));
const OWN = EDGES.filter(({ to }) => SOURCES.includes(to));
const layerOf = (module) => LAYERS.indexOf(module.split('/')[0]);
const systemOf = (module) => /^systems\/(\w+)\//.exec(module)?.[1];

test('a folder imports only from those above it', () => {
  expect(OWN.length).toBeGreaterThan(SOURCES.length);
  expect(SOURCES.filter((module) => layerOf(module) < 0)).toEqual([]);
  expect(OWN.filter(({ from, to }) => layerOf(to) > layerOf(from))).toEqual([]);
});

test('only the registry reaches into a rule system', () => {
  const outsiders = OWN.filter(({ from, to }) => systemOf(to) && systemOf(to) !== systemOf(from));
  expect(new Set(outsiders.map(({ from }) => from))).toEqual(new Set(['systems/registry']));
});

test('rules never import tactics: play.ts alone joins the two', () => {
  const choosers = /^(systems\/\w+\/tactics|abilities\/planner)$/;
  const importers = OWN.filter(({ from, to }) => choosers.test(to) && !choosers.test(from));
  expect(new Set(importers.map(({ from }) => posix.basename(from)))).toEqual(new Set(['play']));
});

test('only the command line prints, writes files or sets exit codes', () => {
  const effects = /\bconsole\.|process\.(stdout|stderr|exit)|write-file-atomic|\b(writeFile|mkdir|rm)(Sync)?\(/;
  const folders = SOURCES.filter((module) => effects.test(read(`src/${module}.ts`))).map(
    (module) => module.split('/')[0],
  );
  expect(new Set(folders)).toEqual(new Set(['cli']));
});

test('a worker loads no package at all: neither yaml, zod nor vega', () => {
  const loaded = new Set(['simulate/worker']);
  for (const module of loaded) {
    if (!SOURCES.includes(module)) continue;
    // The registry names both halves of each system, and a worker asks only for the half that plays.
    const imports = importsIn(read(`dist/${module}.js`), module);
    for (const next of imports) if (module !== 'systems/registry' || next.endsWith('/play')) loaded.add(next);
  }
  expect([...loaded]).toContain('systems/arse/fight');
  expect([...loaded].filter((name) => !SOURCES.includes(name) && !name.startsWith('node:'))).toEqual([]);
});
