/** What the build does after `tsc`: bundles the command and the worker, and writes the JSON Schema. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';
import { SCHEMA_FILE } from './dist/cli/package-files.js';
import { scenarioJsonSchema } from './dist/scenario/json-schema.js';
import { REGISTRY } from './dist/systems/registry.js';

/** Bundled libraries ask that their licences travel with them. */
const licences = {
  name: 'licences',
  generateBundle() {
    const packages = [...this.getModuleIds()].flatMap(
      (id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? [],
    );
    const notices = [...new Set(packages)].sort().flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => /^licen[cs]e/i.test(name))
        .map((name) => `${folder.replace(/^.*node_modules./, '')}\n\n${readFileSync(`${folder}/${name}`, 'utf8')}`),
    );
    this.emitFile({ type: 'asset', fileName: 'LICENCES.txt', source: notices.join('\n\n') });
  },
};

/** The registry loads systems on demand, which in a bundle would turn all of their constants into variables. */
const systemsUpFront = {
  name: 'systems-up-front',
  load(id) {
    if (!id.endsWith('all-rules.js')) return null;
    const names = Object.keys(REGISTRY);
    const imports = names.map((name) => `import { rules as ${name} } from './${name}/rules.js';`);
    return `${imports.join('')} export const RULES = { ${names.join()} };`;
  },
};

// Finding and reading some 700 small modules takes Node longer than playing 100,000 fights.
await build([
  {
    input: 'dist/cli/main.js',
    platform: 'node',
    // These look for files of their own.
    external: ['piscina', '@resvg/resvg-js'],
    plugins: [licences],
    output: { dir: 'dist/bundle', cleanDir: true },
  },
  // In one file, V8 knows which function a name means, and need not check at each call.
  {
    input: 'dist/simulate/worker.js',
    plugins: [systemsUpFront],
    platform: 'node',
    output: { file: 'dist/simulate/worker.bundle.js' },
  },
]);

writeFileSync(SCHEMA_FILE, `${JSON.stringify(scenarioJsonSchema())}\n`);
