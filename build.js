/** What the build does after `tsc`: bundles the command, the worker and what pages embed, and writes the JSON Schema. */
import { execFileSync } from 'node:child_process';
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

/** The folders of all packages that any bundle holds. */
const bundled = [];

const recordPackages = {
  name: 'record-packages',
  generateBundle() {
    bundled.push(...packagesOf(this.getModuleIds()));
  },
};

/** A page's script carries its own notices, and nothing in it may look like a tag that ends it. */
function embeddable(code, packages) {
  bundled.push(...packages);
  const notices = noticesOf(packages).replaceAll('*/', '* /');
  return `${code.replace(/^\/\/# sourceMappingURL=.*$/m, '')}\n/*\n${notices}*/`.replace(
    /<(?=\/?script|!--)/gi,
    '\\x3c',
  );
}

const licencesWithin = {
  name: 'licences-within',
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle)) chunk.code = embeddable(chunk.code, packagesOf(this.getModuleIds()));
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

/** A workbook's charts are never unpacked, so a page need not carry the code that reads them. */
const withoutChartReader = {
  name: 'without-chart-reader',
  load: (id) => (/hucre.*chart-reader\.mjs$/.test(id) ? 'export const parseChart = () => undefined;' : null),
};

/** cfb exports nothing unless `require` exists, and in a browser it does not. */
const cfbWithoutRequire = {
  name: 'cfb-without-require',
  transform: (code, id) => (id.endsWith('cfb.js') ? `${code}\nmodule.exports = CFB;` : null),
};

/** One script for a page. */
const forPage = (name, input) => ({
  input,
  platform: 'browser',
  plugins: [systemsUpFront, withoutChartReader, cfbWithoutRequire, licencesWithin],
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
    plugins: [recordPackages],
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
  writeFileSync(
    `dist/parts/${library}.js`,
    embeddable(readFileSync(file, 'utf8'), withDependencies(packagesOf([file]))),
  );
}

const CLASSICS = 'scenarios/library/classics.yaml';
const { parsed, customNames } = openScenario(CLASSICS).bestiary();
const credits = creditsOf(parsed.document, customNames).map(formatCredit);
writeFileSync('dist/NOTICES.txt', `== ${CLASSICS} ==\n\n${credits.join('\n\n')}\n\n${noticesOf(bundled)}`);

writeFileSync(SCHEMA_FILE, `${JSON.stringify(scenarioJsonSchema())}\n`);

// A page that anyone can put on a static host.
const scratch = mkdtempSync(join(tmpdir(), 'fairfight-'));
const fairfight = (...words) =>
  execFileSync(process.execPath, [resolve('dist/bundle/main.js'), ...words], { cwd: scratch });
fairfight('init', 'starter.yaml');
fairfight('run', 'starter.yaml', '--runs', '10000', '--formats', 'html', '--workers', '1');
cpSync(join(scratch, 'reports/starter/report.html'), 'dist/fairfight.html');
rmSync(scratch, { recursive: true });
