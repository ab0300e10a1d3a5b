/** The sections of the benchmark that grade the sample bestiary. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadPartyAndFoes } from '../../dist/analysis/arena/party-and-foes.js';
import { sideRatio } from '../../dist/analysis/metrics/ratios.js';
import { disk } from '../../dist/cli/input/disk.js';
import { GRADES, riskRangeOf } from '../../dist/scenario/grade-scale.js';
import { Sample } from '../../dist/search/sample.js';
import { sampleUntil } from '../../dist/search/sequential.js';
import { WorkerPool } from '../../dist/simulate/pool.js';
import { ratioInterval } from '../../dist/stats/ratio-intervals.js';
import { command, duration, emptyCache, median, ROOT, release, report, scratch } from './harness.js';

const TOLERANCE = 0.03;
/** A count is played again until its risk is this many standard errors from the tolerance, or for the last of these. */
const CHECK_Z = 3.5;
const CHECK_RUNS = [250, 1000, 4000, 16_000];

const LIBRARY = join(scratch, 'library');
const [BESTIARY, PARTY] = ['bestiary.csv', 'party.yaml'].map((name) => join(LIBRARY, name));
const RANK = ['rank', BESTIARY, '--party', PARTY];

const copyLibrary = () => cpSync(join(ROOT, 'scenarios/library'), LIBRARY, { recursive: true });
const secondsText = (seconds) => `${seconds.toFixed(1)} s`;

/** Returns how far the risk of each graded count lies outside its grade, on fights that `rank` did not play. */
async function missesOf(rankings) {
  const { arenas } = loadPartyAndFoes(disk, [BESTIARY], PARTY, {}, { everyTier: true });
  const counts = rankings.flatMap(({ creatures }, index) =>
    creatures.flatMap((ranked) =>
      GRADES.filter((grade) => ranked[grade].count !== null).map((grade) => ({ arena: arenas[index], ranked, grade })),
    ),
  );
  const pool = new WorkerPool();
  const misses = await pool.map(counts, async ({ arena, ranked, grade }) => {
    const matchup = arena.matchupAgainst([[ranked.creature, ranked[grade].count]]);
    const { low, high } = riskRangeOf(grade, matchup.grades);
    const sample = new Sample(pool, matchup, { range: 'confirming', counters: false });
    const { value } = await sampleUntil(
      CHECK_RUNS,
      async (runs) => ratioInterval(sideRatio(await sample.growTo(runs), 0, 'risk_rate'), CHECK_Z),
      (risk) => risk.low >= low - TOLERANCE && risk.high <= high + TOLERANCE,
    );
    return Math.max(0, low - value, value - high);
  });
  await pool.close();
  return misses;
}

/** Writes ten copies of each creature, which differ in a tag, so that each costs as much and none shares another's fights. */
function writeLargeBestiary() {
  const [title, header, ...rows] = readFileSync(BESTIARY, 'utf8').trim().split('\n');
  const columns = header.split(',');
  const copies = Array.from({ length: 10 }, (_, copy) =>
    rows.map((row) => {
      const cells = row.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/);
      cells[0] += ` ${copy}`;
      cells[columns.indexOf('Tags')] = `"${cells[columns.indexOf('Tags')].replaceAll('"', '')}, batch ${copy}"`;
      return cells.join();
    }),
  );
  const file = join(LIBRARY, 'large.csv');
  writeFileSync(file, [title, header, ...copies.flat()].join('\n'));
  return file;
}

export const BESTIARY_SECTIONS = {
  async rank() {
    copyLibrary();
    const cache = emptyCache();
    const run = (words) => command(words, ROOT, cache);
    const old = command([...RANK, '--runs', '200', '--out', 'release'], release());
    const cold = run([...RANK, '--json']);
    report('rank, against the release with --runs 200', duration([cold.seconds], [old.seconds]), 'at most 1.5 x');
    report('  again', secondsText(median([0, 1, 2].map(() => run(RANK).seconds))), 'at most 3 s');
    const book = run(['book', BESTIARY, '--party', PARTY]);
    report('book after it, against rank', duration([book.seconds], [cold.seconds]), 'at most 0.5 x');

    const misses = await missesOf(JSON.parse(cold.stdout));
    const within = (tolerance) =>
      `${((100 * misses.filter((miss) => miss <= tolerance).length) / misses.length).toFixed(1)}%`;
    report(`Of its ${misses.length} counts, within 3 points of their grades`, within(TOLERANCE), 'at least 95%');
    report(
      '  inside their grades, and the worst miss',
      `${within(0)}; ${(100 * Math.max(...misses)).toFixed(1)} points`,
    );

    // The weaker a creature is, the larger and slower its fights are.
    for (const name of ['Dyke Hound', 'Peat Boar']) {
      // A new tag changes the creature under both systems.
      writeFileSync(BESTIARY, readFileSync(BESTIARY, 'utf8').replace(`${name},beast,`, `${name},edited,`));
      report(
        `rank after editing ${name}`,
        secondsText(run(RANK).seconds),
        `at most ${secondsText(cold.seconds / 10 + 3)}`,
      );
    }
  },

  /** This section takes about a quarter of an hour. */
  scale() {
    copyLibrary();
    const rank = (file) => command(['rank', file, '--party', PARTY]);
    const [few, many] = [BESTIARY, writeLargeBestiary()].map(rank);
    report('rank of 300 creatures, against 30', duration([many.seconds], [few.seconds]), 'at most 12 x');
    report('  peak memory', `${many.megabytes.toFixed(0)} MB`, 'under 600 MB');
  },
};
