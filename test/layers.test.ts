import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';

// A layer may import only from those listed before it. `index` is the library's entry point.
const LAYERS = [
  'dice',
  'stats',
  'schema',
  'engine',
  'abilities',
  'systems',
  'ai',
  'scenario',
  'simulate',
  'search',
  'analysis',
  'report',
  'page',
  'cli',
  'library',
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

/** Lists a module's imports: our own modules as `folder/name`, and packages by their names. */
const importsIn = (text, module) =>
  [...text.matchAll(/(?:\bfrom |\bimport[ (])'([^']+)'/g)].map(([, name]) =>
    name.startsWith('.') ? posix.join(posix.dirname(module), name).replace(/\.js$/, '') : name,
  );

/** Every import in `src`, including type-only imports. */
const EDGES = SOURCES.flatMap((from) => importsIn(sourceOf(from), from).map((to) => ({ from, to })));
const INTERNAL_EDGES = EDGES.filter(({ to }) => SOURCES.includes(to));
const layerOf = (module) => LAYERS.indexOf(module.split('/')[0]);
const systemOf = (module) => /^systems\/(\w+)\//.exec(module)?.[1];

test('a folder imports only from those above it', () => {
  expect(INTERNAL_EDGES.length).toBeGreaterThan(SOURCES.length);
  expect(SOURCES.filter((module) => layerOf(module) < 0)).toEqual([]);
  expect(INTERNAL_EDGES.filter(({ from, to }) => layerOf(to) > layerOf(from))).toEqual([]);
});

test('only the registry reaches into a rule system', () => {
  const outsiders = INTERNAL_EDGES.filter(({ from, to }) => systemOf(to) && systemOf(to) !== systemOf(from));
  expect(new Set(outsiders.map(({ from }) => from))).toEqual(new Set(['systems/registry']));
});

test('rule systems and players do not import each other', () => {
  const imports = (importer, imported) =>
    INTERNAL_EDGES.filter(({ from, to }) => from.startsWith(importer) && to.startsWith(imported));
  expect(imports('systems/', 'ai/')).toEqual([]);
  expect(imports('ai/', 'systems/')).toEqual([]);
});

test('there are no import cycles', () => {
  const visited = new Set();
  const cycles = [];
  const visit = (module, path) => {
    if (path.includes(module)) cycles.push([...path.slice(path.indexOf(module)), module].join(' → '));
    else if (!visited.has(module)) {
      for (const { from, to } of INTERNAL_EDGES) if (from === module) visit(to, [...path, module]);
      visited.add(module);
    }
  };
  for (const module of SOURCES) visit(module, []);
  expect(cycles).toEqual([]);
});

test('only the command line, the library, the pool and the disk cache need Node', () => {
  const globals = /\b(process\.\w|Buffer\b|setImmediate\b|NodeJS\.|import\.meta\.resolve)/;
  const users = [
    ...EDGES.filter(({ to }) => isBuiltin(to) || to === 'simulate/pool').map(({ from }) => from),
    ...SOURCES.filter((module) => globals.test(sourceOf(module))),
  ];
  const places = users.map((module) => module.replace(/^(cli|library)\/.*/, '$1'));
  expect(new Set(places)).toEqual(new Set(['cli', 'library', 'simulate/pool', 'simulate/cache/disk-cache']));
});

test('only the command line prints, writes files or sets exit codes, apart from the disk cache', () => {
  const effects = /\bconsole\.|process\.(stdout|stderr|exit)|write-file-atomic|\b(writeFile|mkdir|rm)(Sync)?\(/;
  const places = SOURCES.filter((module) => effects.test(sourceOf(module))).map((module) =>
    module.replace(/^cli\/.*/, 'cli'),
  );
  expect(new Set(places)).toEqual(new Set(['cli', 'simulate/cache/disk-cache']));
});

test('a worker loads no packages, such as yaml, zod or vega', () => {
  const loaded = new Set(['simulate/worker']);
  for (const module of loaded) {
    if (!SOURCES.includes(module)) continue;
    // The registry imports both the reader and the rules of each system, but a worker loads only the rules.
    const imports = importsIn(read(`dist/${module}.js`), module);
    for (const next of imports) if (module !== 'systems/registry' || next.endsWith('/rules')) loaded.add(next);
  }
  expect([...loaded]).toContain('systems/arse/fight/ruleset');
  expect([...loaded].filter((name) => !SOURCES.includes(name) && !name.startsWith('node:'))).toEqual([]);
});

test('no class is more than three deep', () => {
  const declarations = SOURCES.flatMap((module) => [
    ...sourceOf(module).matchAll(/\bclass (\w+)(?:<[^{]*?>)? extends (\w+)/gs),
  ]);
  const parents = new Map(declarations.map(([, name, parent]) => [name, parent]));
  const depthOf = (name) => (parents.has(name) ? 1 + depthOf(parents.get(name)) : 1);
  expect(depthOf('ArseRuleset')).toBe(2);
  expect([...parents.keys()].filter((name) => depthOf(name) > 3)).toEqual([]);
});
