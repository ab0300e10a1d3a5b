import { spawn } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { filesUnder } from './files.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const MAIN = join(ROOT, 'dist/bundle/main.js');

/**
 * Creates a temporary folder that holds `files`, with helpers to run the built command in it. It lasts for one test.
 */
export function createWorkspace(files = {}, main = MAIN) {
  const folder = mkdtempSync(join(tmpdir(), 'fairfight-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  const cacheFolder = mkdtempSync(join(tmpdir(), 'fairfight-cache-'));
  onTestFinished(() => rmSync(cacheFolder, { recursive: true, force: true, maxRetries: 3 }));
  const options = { cwd: folder, env: { ...process.env, FAIRFIGHT_CACHE_DIR: cacheFolder } };
  const start = (...args) => captureOutput(spawn(process.execPath, [main, ...args], options));
  return {
    folder,
    cacheFolder,
    path,
    write,
    start,
    run: (...args) => start(...args).ended,
    /** Runs a line of `sh`, in which `fairfight` is the built command. */
    shell: (line) =>
      captureOutput(spawn('sh', ['-c', `fairfight() { "${process.execPath}" "${main}" "$@"; }; ${line}`], options))
        .ended,
    read: (name) => readFileSync(path(name), 'utf8'),
    copyScenarios: () => cpSync(join(ROOT, 'scenarios'), path('scenarios'), { recursive: true }),
    /** Returns the contents of every file under the folder `name`, keyed by relative path. */
    files: (name) =>
      Object.fromEntries(
        filesUnder(path(name)).map((file) => [relative(path(name), file), readFileSync(file, 'utf8')]),
      ),
  };
}

function captureOutput(child) {
  const output = { stdout: '', stderr: '' };
  let listener = () => {};
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
      listener();
    });
  }
  onTestFinished(() => {
    child.kill('SIGKILL');
  });
  return {
    child,
    output,
    ended: new Promise((resolve) => child.on('close', (code) => resolve({ code, ...output }))),
    /** Waits until `stream` has matched `pattern` the given number of times. */
    until: (stream, pattern, times = 1) =>
      new Promise<void>((resolve) => {
        listener = () => output[stream].split(pattern).length > times && resolve();
        listener();
      }),
  };
}

export const BRAWL = `name: Brawl
runs: 3000
sides:
  party: { members: { ogre: 2 } }
  foes: { members: { orc: 3, werewolf: 1 } }
`;

/** A scenario whose names have special meaning to a spreadsheet, a browser, Markdown, a terminal or a file system. */
export const AWKWARD_NAMES = `name: "../../</script><b>&"
runs: 300
creatures:
  "=1+1": { extends: ogre }
  "</script><b>": { extends: orc }
  "a|b \\"c\\\\": { extends: orc }
  "bell\\a\\e[31m": { extends: zombie }
  constructor: { extends: zombie }
sides:
  "@us.[0]": { members: { "=1+1": 1, constructor: 1 } }
  "<img src=x onerror=alert(1)>": { members: { "</script><b>": 1, "a|b \\"c\\\\": 1, "bell\\a\\e[31m": 1 } }
variants:
  "../up": { set: { distance: 5 } }
expect:
  fight.rounds_mean: { max: 0.5 }
`;
