/** Vitest's global setup. Tests run the code in `dist`, so this rebuilds it whenever the source is newer. */
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const BUILD_FILES = ['build.js', 'scripts/notices.js', 'tsconfig.json', 'package-lock.json'];
const FIRST_OUTPUT = 'dist/index.js';
const LAST_OUTPUT = 'dist/fairfight.html';

/** Folders count as inputs too, because deleting a file changes only its folder's time. */
export function isBuildStale(root: string): boolean {
  const modified = (path: string) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' }).map((path) => `src/${path}`);
  const builtAt = Math.min(modified(FIRST_OUTPUT), modified(LAST_OUTPUT));
  return ['src', ...sources, ...BUILD_FILES].some((path) => modified(path) > builtAt);
}

export default function setup(project) {
  const { root } = project.config;
  const buildIfStale = () => {
    if (isBuildStale(root)) execSync('npm run build', { cwd: root, stdio: 'inherit' });
  };
  buildIfStale();
  project.onTestsRerun(buildIfStale);
}
