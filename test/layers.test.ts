import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';

// `index` is the library's entry.
const LAYERS = [
  'dice',
  'stats',
  'schema',
  'engine',
  'abilities',
  'systems',
  'play',
  'scenario',
  'simulate',
  'analysis',
  'report',
  'page',
  'cli',
  'index',
];

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
const FILES = new Map(
  globSync('**/*.{ts,tsx}', { cwd: new URL('../src', import.meta.url) }).map((file) => [
    file.replace(/\.tsx?$/, ''),
    file,
  ]),
);
const SOURCES = [...FILES.keys()];
const sourceOf = (module) => read(`src/${FILES.get(module)}`);

/** Our own modules as `folder/name`, and packages as they are named. */
const importsIn = (text, module) =>
  [...text.matchAll(/(?:\bfrom |\bimport[ (])'([^']+)'/g)].map(([, name]) =>
    name.startsWith('.') ? posix.join(posix.dirname(module), name).replace(/\.js$/, '') : name,
  );

/** Imports of types too. */
const EDGES = SOURCES.flatMap((from) => importsIn(sourceOf(from), from).map((to) => ({ from, to })));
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

test('rules know no player, and players know no system', () => {
  const imports = (one, other) => OWN.filter(({ from, to }) => from.startsWith(one) && to.startsWith(other));
  expect(imports('systems/', 'play/')).toEqual([]);
  expect(imports('play/', 'systems/')).toEqual([]);
});

test('no import goes round in a circle', () => {
  const cleared = new Set();
  const circles = [];
  const visit = (module, way) => {
    if (way.includes(module)) circles.push([...way.slice(way.indexOf(module)), module].join(' → '));
    else if (!cleared.has(module)) {
      for (const { from, to } of OWN) if (from === module) visit(to, [...way, module]);
      cleared.add(module);
    }
  };
  for (const module of SOURCES) visit(module, []);
  expect(circles).toEqual([]);
});

test("only the command line, the library's entry and the pool need Node", () => {
  const globals = /\b(process\.\w|Buffer\b|setImmediate\b|NodeJS\.|import\.meta\.resolve)/;
  const users = [
    ...EDGES.filter(({ to }) => isBuiltin(to) || to === 'simulate/pool').map(({ from }) => from),
    ...SOURCES.filter((module) => globals.test(sourceOf(module))),
  ];
  const places = users.map((module) => module.replace(/^cli\/.*/, 'cli'));
  expect(new Set(places)).toEqual(new Set(['cli', 'index', 'simulate/pool']));
});

test('only the command line prints, writes files or sets exit codes', () => {
  const effects = /\bconsole\.|process\.(stdout|stderr|exit)|write-file-atomic|\b(writeFile|mkdir|rm)(Sync)?\(/;
  const folders = SOURCES.filter((module) => effects.test(sourceOf(module))).map((module) => module.split('/')[0]);
  expect(new Set(folders)).toEqual(new Set(['cli']));
});

test('a worker loads no package at all: neither yaml, zod nor vega', () => {
  const loaded = new Set(['simulate/worker']);
  for (const module of loaded) {
    if (!SOURCES.includes(module)) continue;
    // The registry names both halves of each system, and a worker asks only for the half that plays.
    const imports = importsIn(read(`dist/${module}.js`), module);
    for (const next of imports) if (module !== 'systems/registry' || next.endsWith('/rules')) loaded.add(next);
  }
  expect([...loaded]).toContain('systems/arse/fight');
  expect([...loaded].filter((name) => !SOURCES.includes(name) && !name.startsWith('node:'))).toEqual([]);
});
