import { spawn } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const MAIN = join(ROOT, 'dist/bundle/main.js');

/** A folder of the running test's own, holding `files`, in which to use the built command. */
export function desk(files = {}, main = MAIN) {
  const folder = mkdtempSync(join(tmpdir(), 'fairfight-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  const start = (...words) => watched(spawn(process.execPath, [main, ...words], { cwd: folder }));
  return {
    folder,
    path,
    write,
    start,
    run: (...words) => start(...words).ended,
    /** Runs a line of `sh`, in which `fairfight` is the built command. */
    shell: (line) =>
      watched(spawn('sh', ['-c', `fairfight() { "${process.execPath}" "${main}" "$@"; }; ${line}`], { cwd: folder }))
        .ended,
    read: (name) => readFileSync(path(name), 'utf8'),
    copyScenarios: () => cpSync(join(ROOT, 'scenarios'), path('scenarios'), { recursive: true }),
    /** Every file below `name`, by its path from there. */
    files: (name) =>
      Object.fromEntries(
        readdirSync(path(name), { recursive: true, withFileTypes: true })
          .filter((entry) => entry.isFile())
          .map((entry) => join(entry.parentPath, entry.name))
          .map((file) => [relative(path(name), file), readFileSync(file, 'utf8')]),
      ),
  };
}

function watched(child) {
  const heard = { stdout: '', stderr: '' };
  let listener = () => {};
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      heard[stream] += text;
      listener();
    });
  }
  onTestFinished(() => {
    child.kill('SIGKILL');
  });
  return {
    child,
    heard,
    ended: new Promise((resolve) => child.on('close', (code) => resolve({ code, ...heard }))),
    /** Waits until `stream` has matched `pattern` so many times. */
    until: (stream, pattern, times = 1) =>
      new Promise<void>((resolve) => {
        listener = () => heard[stream].split(pattern).length > times && resolve();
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

/** Names that mean something to a spreadsheet, a browser, Markdown, a terminal or a file system. */
export const AWKWARD = `name: "../../</script><b>&"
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
