/** Helpers for the sections of the benchmark. Machines are noisy, so contestants take turns and the median counts. */
import { execFileSync, execSync, fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const RELEASE = 'fdfa6cf';
const SLICES = 41;
const PROCESSES = 3;
const PRINT_PEAK_MEMORY =
  'import{isMainThread}from"node:worker_threads";if(isMainThread)process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), 'fairfight-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

export const report = (measure, figure, goal = '') =>
  console.log(`${measure.padEnd(57)} ${figure.padEnd(42)} ${goal}`.trimEnd());

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Formats the median of the ratios of figures that were taken side by side. */
export const times = (these, those) => `${median(these.map((value, index) => value / those[index])).toPrecision(3)} x`;

export const duration = (these, those) =>
  `${times(these, those)} (${median(these).toFixed(2)} to ${median(those).toFixed(2)} s)`;

const builds = new Map();

/** Returns a folder in which a commit is built. `ready` may name one that has it built already. */
function built(commit, ready) {
  if (ready !== undefined) return resolve(ready);
  if (!builds.has(commit)) {
    const folder = mkdtempSync(join(scratch, 'build-'));
    const archive = `${folder}.tar`;
    execFileSync('git', ['archive', '--output', archive, commit], { cwd: ROOT });
    execFileSync('tar', ['-xf', archive], { cwd: folder });
    execSync('npm ci --prefer-offline --no-audit --ignore-scripts && npm run build', { cwd: folder });
    builds.set(commit, folder);
  }
  return builds.get(commit);
}

export const release = () => built(RELEASE, process.env.FAIRFIGHT_RELEASE);

/** The arena compares the working tree's player with that of the last commit, or of `FAIRFIGHT_PREVIOUS`. */
export const previousPlayer = () => built(process.env.FAIRFIGHT_PREVIOUS ?? 'HEAD');

export const emptyCache = () => mkdtempSync(join(scratch, 'cache-'));

/** Runs the command that is built in `root`, from start to exit. */
export function command(words, root = ROOT, cache = emptyCache()) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', `data:text/javascript,${PRINT_PEAK_MEMORY}`, join(root, 'dist/bundle/main.js'), ...words],
    { cwd: scratch, env: { ...process.env, FAIRFIGHT_CACHE_DIR: cache }, encoding: 'utf8', maxBuffer: 2 ** 28 },
  );
  if (status !== 0) throw new Error(`${words.join(' ')} exited with ${status}:\n${stderr}`);
  const megabytes = Number(stderr.trim().split('\n').at(-1)) / 1024;
  return { stdout, seconds: (performance.now() - started) / 1000, megabytes };
}

async function start(contestant) {
  const child = fork(fileURLToPath(new URL('measure.js', import.meta.url)), [JSON.stringify(contestant)]);
  child.on('exit', (status) => {
    if (status) throw new Error(`${JSON.stringify(contestant)} exited with ${status}`);
  });
  const [{ turns }] = await once(child, 'message');
  return { child, turns, fights: 0, wins: 0, perSecond: [], perTurn: [] };
}

/**
 * Times contestants of `measure.js` in turn. Returns each one's wins, and its fights a second and nanoseconds a turn by
 * slice.
 */
export async function contest(contestants) {
  const all = [];
  for (const contestant of contestants) all.push(await start(contestant));
  for (let slice = 0; slice < SLICES; slice++) {
    for (const each of all) {
      each.child.send('play');
      const [{ fights, wins, seconds }] = await once(each.child, 'message');
      each.fights += fights;
      each.wins += wins;
      each.perSecond.push(fights / seconds);
      each.perTurn.push((1e9 * seconds) / fights / each.turns);
    }
  }
  for (const { child } of all) child.kill();
  return all;
}

/** Like `contest`, but pools several processes of each contestant, because V8 compiles each one a little differently. */
export async function repeatedContest(contestants) {
  const rounds = [];
  for (let round = 0; round < PROCESSES; round++) rounds.push(await contest(contestants));
  return contestants.map((_, place) => {
    const all = (key) => rounds.flatMap((round) => round[place][key]);
    const total = (key) => all(key).reduce((sum, count) => sum + count);
    return { fights: total('fights'), wins: total('wins'), perSecond: all('perSecond'), perTurn: all('perTurn') };
  });
}
