/**
 * Prints hashes of what every command outputs for the shipped scenarios. A refactoring must leave them unchanged.
 *
 *   npm run signature -- [--keep FOLDER] [--root BUILT_CHECKOUT] [JOB_PREFIX...]
 *
 * The first hash of a job covers its results: the exit code, the JSON, the CSV files and the YAML. The second covers
 * their presentation: the terminal, charts, Markdown and pages. `--keep` saves the outputs, for use with `diff -r`.
 */
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { globSync } from 'tinyglobby';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const { values: options, positionals: prefixes } = parseArgs({
  options: { keep: { type: 'string' }, root: { type: 'string', default: ROOT } },
  allowPositionals: true,
});

const SCENARIOS = readdirSync(join(ROOT, 'scenarios')).filter((name) => name.endsWith('.yaml'));
const forEachScenario = (command, flags) =>
  Object.fromEntries(SCENARIOS.map((file) => [`${command}-${basename(file, '.yaml')}`, `${command} ${file} ${flags}`]));
const BESTIARY = 'library/monsters.yaml --party library/party.yaml --variant novices';
const OGRE_HP = '--vary creatures.ogre.arse.hp=10..40:2';

/** The slowest jobs come first, so that the cores finish together. */
const JOBS = {
  'rank-classics': 'rank library/classics.yaml --party library/party.yaml --variant novices --runs 4',
  rank: `rank ${BESTIARY} --runs 200`,
  encounters: `encounters ${BESTIARY} --runs 200`,
  convert: `convert ${BESTIARY} --to smart --runs 200`,
  book: `book ${BESTIARY} --runs 100`,
  'book-stat-blocks': 'book library/classics.yaml library/bestiary.csv',
  'skills-list': 'skills sunken-vault.yaml --list --runs 100',
  'skills-best': 'skills duel.yaml --best --runs 500',
  'skills-character': 'skills sunken-vault.yaml --character wren --runs 300',
  'compare-play': 'compare duel.yaml --play --runs 1000',
  'compare-orders': 'compare ogre-bridge.yaml --rulings --tactics --runs 100',
  'compare-systems': 'compare deadlier.yaml --runs 500',
  'run-expert': 'run cleric.yaml --system smart --variant base --set sides.party.tactics.play=expert --runs 500',
  'run-exact': 'run duel.yaml --exact',
  'run-precision': 'run duel.yaml --precision 0.5%',
  ...forEachScenario('run', '--runs 300'),
  'sweep-curve': `sweep duel.yaml ${OGRE_HP} --runs 2000`,
  'sweep-grid': `sweep duel.yaml --system arse ${OGRE_HP} --vary rules.arse.damage=rolled,static --runs 1000`,
  'tune-target': `tune duel.yaml --system arse ${OGRE_HP} --target ogre.win_rate=50% --runs 5000`,
  'tune-expect': `tune duel.yaml --system arse ${OGRE_HP} --runs 5000`,
  check: 'check duel.yaml',
  'check-changed': 'check duel.yaml --set creatures.ogre.arse.hp=40',
  'check-update': 'check duel.yaml --update --runs 20000',
  'check-bestiary': 'check library/monsters.yaml --party duel.yaml --update --runs 200',
  ...forEachScenario('replay', '--fight 3 --why'),
  validate: 'validate . library',
  init: 'init monsters.csv',
};

const isResult = (name) => /(\.csv|\.yaml|\.baseline\.json|^result\.json|^exit-codes)$/.test(name);

/** A page's scripts change with any change to the code, so only its markup counts. */
const withoutScripts = (html) => html.replace(/<(script|style)\b.*?<\/\1>/gs, '').replaceAll('><', '>\n<');

function fairfight(words, cwd) {
  const main = resolve(options.root, 'dist/bundle/main.js');
  return new Promise((done) =>
    execFile(
      process.execPath,
      [main, ...words],
      { cwd, env: { ...process.env, FAIRFIGHT_CACHE_DIR: join(cwd, '.cache') }, maxBuffer: 2 ** 28 },
      (error, stdout, stderr) => done({ exitCode: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

/** Runs a command in a fresh copy of the scenarios, and adds the files that it wrote or changed. */
async function runInCopy(words) {
  const folder = mkdtempSync(join(tmpdir(), 'fairfight-signature-'));
  cpSync(join(ROOT, 'scenarios'), folder, { recursive: true });
  const read = () =>
    globSync('**', { cwd: folder, absolute: true }).map((path) => [relative(folder, path), readFileSync(path, 'utf8')]);
  const before = new Map(read());
  const output = await fairfight(words, folder);
  const files = read()
    .filter(([name, text]) => before.get(name) !== text)
    .map(([name, text]) => [name, name.endsWith('.html') ? withoutScripts(text) : text]);
  rmSync(folder, { recursive: true });
  return { ...output, files };
}

/** Returns the outputs of a job as sorted pairs of name and text. */
async function runJob(line) {
  const words = line.split(' ');
  const [command] = words;
  const writesReport = !['init', 'validate', 'replay', 'check', 'book'].includes(command);
  const printed = await runInCopy([...words, ...(writesReport ? ['--formats', 'csv,vega,html'] : [])]);
  const json = await runInCopy([...words, '--json', ...(writesReport ? ['--formats', 'csv'] : [])]);
  return [
    ['exit-codes', `${printed.exitCode} ${json.exitCode}\n`],
    ['result.json', json.stdout],
    ['terminal.txt', printed.stdout + printed.stderr],
    ...printed.files.sort(([one], [other]) => (one < other ? -1 : 1)),
  ];
}

const hash = (value) => createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);

function keep(job, outputs) {
  rmSync(join(options.keep, job), { recursive: true, force: true });
  for (const [name, text] of outputs) {
    const path = join(options.keep, job, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}

const jobs = Object.keys(JOBS).filter((job) => prefixes.length === 0 || prefixes.some((each) => job.startsWith(each)));
const hashes = new Map();
const queue = jobs.values();

async function work() {
  for (const job of queue) {
    const outputs = await runJob(JOBS[job]);
    if (options.keep) keep(job, outputs);
    const results = outputs.filter(([name]) => isResult(name));
    hashes.set(job, [hash(results), hash(outputs.filter(([name]) => !isResult(name)))]);
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
const totals = [0, 1].map((column) => hash(jobs.map((job) => hashes.get(job)[column])));
console.log(`${'job'.padEnd(24)} results      presentation`);
for (const [job, pair] of [...jobs.map((job) => [job, hashes.get(job)]), ['all', totals]])
  console.log(`${job.padEnd(24)} ${pair.join(' ')}`);
