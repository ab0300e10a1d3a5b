/** What the build does after `tsc`: bundles the command, the worker and what pages embed, and writes the JSON Schema. */
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { SCHEMA_FILE } from './dist/cli/package-files.js';
import { scenarioJsonSchema } from './dist/scenario/json-schema.js';
import { REGISTRY } from './dist/systems/registry.js';

/** Bundled libraries ask that their licences travel with them. */
function noticesOf(modules) {
  const packages = [...modules].flatMap((id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []);
  const notices = [...new Set(packages)].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `${folder.replace(/^.*node_modules./, '')}\n\n${readFileSync(`${folder}/${name}`, 'utf8')}`),
  );
  return notices.join('\n\n');
}

const licencesBeside = {
  name: 'licences-beside',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'LICENCES.txt', source: noticesOf(this.getModuleIds()) });
  },
};

/** Nothing in a script that a page embeds may look like a tag that ends it. */
const embeddable = (code, modules) =>
  `${code.replace(/^\/\/# sourceMappingURL=.*$/m, '')}\n/*\n${noticesOf(modules)}*/`.replace(
    /<(?=\/?script|!--)/gi,
    '\\x3c',
  );

const licencesWithin = {
  name: 'licences-within',
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle)) chunk.code = embeddable(chunk.code, this.getModuleIds());
  },
};

const HALVES = [
  ['all-rules.js', 'rules', 'RULES'],
  ['all-readers.js', 'reader', 'READERS'],
];

/** The registry loads systems on demand, which in a bundle would turn all of their constants into variables. */
const systemsUpFront = {
  name: 'systems-up-front',
  load(id) {
    const [, half, all] = HALVES.find(([ending]) => id.endsWith(ending)) ?? [];
    if (half === undefined) return null;
    const names = Object.keys(REGISTRY);
    const imports = names.map((name) => `import { ${half} as ${name} } from './${name}/${half}.js';`);
    return `${imports.join('')} export const ${all} = { ${names.join()} }; export const SYSTEM_NAMES = Object.keys(${all});`;
  },
};

/** One script for a page. */
const forPage = (name, input) => ({
  input,
  platform: 'browser',
  plugins: [systemsUpFront, licencesWithin],
  resolve: { alias: { 'csv-stringify/sync': 'csv-stringify/browser/esm/sync' } },
  output: { file: `dist/parts/${name}`, format: 'iife', minify: true, codeSplitting: false },
});

// Finding and reading some 700 small modules takes Node longer than playing 100,000 fights.
await build([
  {
    input: 'dist/cli/main.js',
    platform: 'node',
    // These look for files of their own.
    external: ['piscina', '@resvg/resvg-js'],
    plugins: [licencesBeside],
    output: { dir: 'dist/bundle', cleanDir: true },
  },
  // In one file, V8 knows which function a name means, and need not check at each call.
  {
    input: 'dist/simulate/worker.js',
    plugins: [systemsUpFront],
    platform: 'node',
    output: { file: 'dist/simulate/worker.bundle.js' },
  },
  forPage('viewer.js', 'dist/page/main.js'),
  forPage('live.js', 'dist/page/live/main.js'),
  forPage('worker.js', 'dist/page/live/worker.js'),
]);

for (const name of readdirSync('src/page').filter((each) => each.endsWith('.css')))
  cpSync(`src/page/${name}`, `dist/parts/${name}`);
for (const library of ['vega', 'vega-lite']) {
  const file = fileURLToPath(new URL(`${library}.min.js`, import.meta.resolve(library)));
  writeFileSync(`dist/parts/${library}.js`, embeddable(readFileSync(file, 'utf8'), [file]));
}

writeFileSync(SCHEMA_FILE, `${JSON.stringify(scenarioJsonSchema())}\n`);

// A page that anyone can put on a static host.
const scratch = mkdtempSync(join(tmpdir(), 'fairfight-'));
const fairfight = (...words) =>
  execFileSync(process.execPath, [resolve('dist/bundle/main.js'), ...words], { cwd: scratch });
fairfight('init', 'starter.yaml');
fairfight('run', 'starter.yaml', '--runs', '10000', '--formats', 'html', '--workers', '1');
cpSync(join(scratch, 'reports/starter/report.html'), 'dist/fairfight.html');
rmSync(scratch, { recursive: true });
