import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => ({
  // Tests run the built code, as Node loads it: fights are many times slower through Vite's module runner.
  resolve: { alias: [{ find: /^(\.\.\/)+src\//, replacement: fileURLToPath(new URL('dist/', import.meta.url)) }] },
  test: {
    globalSetup: 'test/support/fresh-build.ts',
    server: { deps: { external: [/\/dist\//] } },
    // The browser and installation tests have commands of their own.
    include: [mode === 'test' ? 'test/**/*.test.ts' : `test/e2e/*.${mode}.ts`],
    tags: [{ name: 'long', description: 'Takes long, and is left to `npm run test:long`.', timeout: 600_000 }],
    // A test that starts the command by itself must not touch the user's own cache.
    env: { FAIRFIGHT_CACHE_DIR: fileURLToPath(new URL('node_modules/.cache/fairfight', import.meta.url)) },
    maxWorkers: '100%',
    // Loading and warming the code anew for each file would take a quarter of the time. Each browser test file closes its own browser.
    isolate: mode !== 'test',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
