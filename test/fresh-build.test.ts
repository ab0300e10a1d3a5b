import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isBuildStale } from './support/fresh-build.js';

function builtProject() {
  const root = mkdtempSync(join(tmpdir(), 'fairfight-build-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const path of ['src/dice/roll.ts', 'dist/index.js', 'dist/fairfight.html']) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), '');
  }
  for (const path of ['src', 'src/dice', 'src/dice/roll.ts']) utimesSync(join(root, path), 1000, 1000);
  for (const path of ['dist/index.js', 'dist/fairfight.html']) utimesSync(join(root, path), 2000, 2000);
  return root;
}

test.each([
  ['a source file is edited', (root) => writeFileSync(join(root, 'src/dice/roll.ts'), 'edited')],
  ['a source file is deleted', (root) => rmSync(join(root, 'src/dice/roll.ts'))],
  ['the build script is edited', (root) => writeFileSync(join(root, 'build.js'), 'edited')],
  ['the last build did not finish', (root) => rmSync(join(root, 'dist/fairfight.html'))],
])('the build is stale when %s', (_, change) => {
  const root = builtProject();
  expect(isBuildStale(root)).toBe(false);
  change(root);
  expect(isBuildStale(root)).toBe(true);
});
