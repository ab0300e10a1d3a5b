/**
 * The second half of the build, which runs on the output of `tsc`. It writes these into dist:
 * - bundle/ and simulate/worker.bundle.js: the command and its worker threads
 * - parts/: the scripts and style sheets that HTML reports embed
 * - NOTICES.txt, build-id.txt, the scenario format's JSON Schema, and fairfight.html
 */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { openScenario } from './dist/cli/input/disk.js';
import { SCHEMA_FILE } from './dist/cli/package-files.js';
import { formatCredit } from './dist/report/text/credits.js';
import { creditsOf } from './dist/scenario/resolve/credits.js';
import { scenarioJsonSchema } from './dist/scenario/schema/json-schema.js';
import { REGISTRY } from './dist/systems/registry.js';
import { noticesOf, packagesOf, withDependencies } from './scripts/notices.js';

const PAGE_PARTS = 'dist/parts';

/** The folder of every package that is in some bundle, for NOTICES.txt. */
const bundledPackages = [];

/** Prepares a script for a `<script>` element: appends its licences, and escapes text that could end the element. */
function toInlineScript(code, packages) {
  const notices = noticesOf(packages).replaceAll('*/', '* /');
  const withoutSourceMap = code.replace(/^\/\/# sourceMappingURL=.*$/m, '');
  return `${withoutSourceMap}\n/*\n${notices}*/`.replace(/<(?=\/?script|!--)/gi, '\\x3c');
}

const recordPackages = {
  name: 'record-packages',
  generateBundle() {
    bundledPackages.push(...packagesOf(this.getModuleIds()));
  },
};

const inlineScripts = {
  name: 'inline-scripts',
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle)) chunk.code = toInlineScript(chunk.code, packagesOf(chunk.moduleIds));
  },
};

/** These modules each load one part of every game system with `import()`, and export the parts as one table. */
const SYSTEM_TABLES = [
  { file: 'all-rules.js', part: 'rules', table: 'RULES' },
  { file: 'all-readers.js', part: 'reader', table: 'READERS' },
];

/** Rewrites those modules with static imports. A bundler turns the constants of a lazy module into slower variables. */
const importSystemsStatically = {
  name: 'import-systems-statically',
  load(id) {
    const match = SYSTEM_TABLES.find(({ file }) => id.endsWith(file));
    if (match === undefined) return null;
    const { part, table } = match;
    const systems = Object.keys(REGISTRY);
    return [
      ...systems.map((system) => `import { ${part} as ${system} } from './${system}/${part}.js';`),
      `export const ${table} = { ${systems.join()} };`,
      `export const SYSTEM_NAMES = Object.keys(${table});`,
    ].join('\n');
  },
};

/** A workbook's charts are never unpacked, so a page need not carry the code that reads them. */
const omitChartReader = {
  name: 'omit-chart-reader',
  load: (id) => (/hucre.*chart-reader\.mjs$/.test(id) ? 'export const parseChart = () => undefined;' : null),
};

/** cfb exports nothing unless `require` exists, and in a browser it does not. */
const exportCfb = {
  name: 'export-cfb',
  transform: (code, id) => (id.endsWith('cfb.js') ? `${code}\nmodule.exports = CFB;` : null),
};

/** The command is bundled because Node takes longer to load some 700 small modules than to play 100,000 fights. */
const commandBundle = {
  input: 'dist/cli/main.js',
  platform: 'node',
  // These packages load files from their own folders, so they cannot be bundled.
  external: ['piscina', '@resvg/resvg-js'],
  plugins: [recordPackages],
  output: { dir: 'dist/bundle', cleanDir: true },
};

/** The worker is one function scope, where V8 need not check at each call which function a name means. */
const workerBundle = {
  input: 'dist/simulate/worker.js',
  platform: 'node',
  plugins: [importSystemsStatically],
  output: {
    file: 'dist/simulate/worker.bundle.js',
    format: 'iife',
    name: 'runJob',
    postFooter: 'export default runJob;',
  },
};

const pageBundle = (input, name) => ({
  input,
  platform: 'browser',
  plugins: [importSystemsStatically, omitChartReader, exportCfb, recordPackages, inlineScripts],
  resolve: { alias: { 'csv-stringify/sync': 'csv-stringify/browser/esm/sync' } },
  // None of our modules is imported for its side effects, so one whose exports are unused can be left out whole.
  treeshake: { moduleSideEffects: [{ test: /^(?!.*node_modules)/, sideEffects: false }] },
  output: { file: `${PAGE_PARTS}/${name}`, format: 'iife', minify: true, codeSplitting: false },
});

function copyStyleSheets() {
  for (const name of readdirSync('src/page').filter((file) => file.endsWith('.css')))
    cpSync(`src/page/${name}`, `${PAGE_PARTS}/${name}`);
}

/** Pages embed each chart library's own minified build. */
function copyChartLibraries() {
  for (const library of ['vega', 'vega-lite']) {
    const file = fileURLToPath(new URL(`${library}.min.js`, import.meta.resolve(library)));
    const packages = withDependencies(packagesOf([file]));
    bundledPackages.push(...packages);
    writeFileSync(`${PAGE_PARTS}/${library}.js`, toInlineScript(readFileSync(file, 'utf8'), packages));
  }
}

/** Writes the credits of the built-in creatures, and the licences of all that has been bundled. */
function writeNotices() {
  const library = 'scenarios/library/classics.yaml';
  const { parsed, customNames } = openScenario(library).bestiary();
  const credits = creditsOf(parsed.document, customNames).map(formatCredit);
  writeFileSync('dist/NOTICES.txt', `== ${library} ==\n\n${credits.join('\n\n')}\n\n${noticesOf(bundledPackages)}`);
}

/** The result cache is keyed by this hash, so that it never serves what other code has worked out. */
function writeBuildId() {
  const hash = createHash('sha256');
  for (const name of readdirSync('dist/bundle').sort()) hash.update(readFileSync(`dist/bundle/${name}`));
  writeFileSync('dist/build-id.txt', `${hash.digest('hex')}\n`);
}

/** Runs the new command on the starter scenario, to make an editable page that anyone can put on a static host. */
function writeStarterPage() {
  const folder = mkdtempSync(join(tmpdir(), 'fairfight-'));
  const fairfight = (...args) =>
    execFileSync(process.execPath, [resolve('dist/bundle/main.js'), ...args], { cwd: folder });
  fairfight('init', 'starter.yaml');
  fairfight('run', 'starter.yaml', '--formats', 'html', '--workers', '1', '--no-cache');
  cpSync(join(folder, 'reports/starter/report.html'), 'dist/fairfight.html');
  rmSync(folder, { recursive: true });
}

await build([
  commandBundle,
  workerBundle,
  pageBundle('dist/page/main.js', 'viewer.js'),
  pageBundle('dist/page/live/main.js', 'live.js'),
]);
copyStyleSheets();
copyChartLibraries();
writeNotices();
writeBuildId();
writeFileSync(SCHEMA_FILE, `${JSON.stringify(scenarioJsonSchema())}\n`);
writeStarterPage();
