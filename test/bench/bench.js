/** `npm run bench [-- SECTION...]`. Contestants take turns and keep their best of several, since machines are noisy. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const FIGHTS = { arse: here('../conformance/arse-4v4.yaml'), smart: here('../conformance/smart-4v4.yaml') };
const MEMBERS = { arse: ['guard', 'raider'], smart: ['veteran', 'ogre'] };
const out = mkdtempSync(join(tmpdir(), 'fairfight-bench-'));

function node(words, env = {}) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, words, {
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
  if (status !== 0) throw new Error(`${words.join(' ')} exited with ${status}:\n${stderr}`);
  return { stdout, stderr, seconds: (performance.now() - started) / 1000 };
}

/** For each contestant, its fastest result. */
function contest(contestants, { rounds = 5, slices = 1 } = {}) {
  const results = Array.from({ length: rounds }, () =>
    contestants.map((words) => JSON.parse(node([here('measure.js'), ...words], { SLICES: slices }).stdout)),
  );
  return contestants.map((_, at) => results.map((round) => round[at]).sort((a, b) => b.perSecond - a.perSecond)[0]);
}

const command = (words, nodeFlags = []) => node([...nodeFlags, here('../../dist/bundle/main.js'), ...words]);
const quickest = (rounds, words) => Math.min(...Array.from({ length: rounds }, () => command(words).seconds));
const thousands = ({ perSecond }) => `${Math.round(perSecond / 1000)}k`;
const perTurn = ({ perSecond, turns }) => 1e9 / perSecond / turns;
const report = (measure, figure, goal = '') => console.log(`${measure.padEnd(50)}${figure.padEnd(44)}${goal}`);

/** A ratio means nothing unless both did the same work. */
function assertSameOdds(one, other) {
  const [p, q] = [one, other].map(({ wins, fights }) => wins / fights);
  const error = Math.sqrt((p * (1 - p)) / one.fights + (q * (1 - q)) / other.fights);
  if (Math.abs(p - q) > 4.5 * error) throw new Error(`win rates differ: ${p} and ${q}`);
}

const SECTIONS = {
  fights() {
    for (const [system, file] of Object.entries(FIGHTS)) {
      const [ours, plain, wired] = contest([
        ['fairfight', file, '1'],
        ['plain', system],
        ['hard-wired', system],
      ]);
      report(
        `${system} 4v4, fights a second on one worker`,
        `${thousands(ours)}; the party wins ${((100 * ours.wins) / ours.fights).toFixed(1)}%`,
      );
      for (const [name, other, goal] of [
        ['plain code', plain],
        ['a hard-wired loop', wired, 'at least 0.5 x'],
      ]) {
        assertSameOdds(ours, other);
        report(
          `  against ${name}`,
          `${(ours.perSecond / other.perSecond).toFixed(2)} x its ${thousands(other)}, same win rate`,
          goal,
        );
      }
    }
  },

  workers() {
    const [one, two] = contest(
      ['1', '2'].map((workers) => ['fairfight', FIGHTS.arse, workers]),
      { rounds: 3, slices: 6 },
    );
    report('Two workers against one', `${(two.perSecond / one.perSecond).toFixed(2)} x`, 'at least 1.8 x');
  },

  abilities() {
    const [plain, rich] = contest([FIGHTS.arse, here('skirmish.yaml')].map((file) => ['fairfight', file, '1'])).map(
      perTurn,
    );
    report(
      'A turn with movement and abilities',
      `${(rich / plain).toFixed(2)} x (${rich.toFixed(0)} ns against ${plain.toFixed(0)})`,
      'at most 3 x',
    );
  },

  battles() {
    for (const [system, file] of Object.entries(FIGHTS)) {
      const sized = (size) =>
        ['party', 'foes'].map((side, at) => `sides.${side}.members.${MEMBERS[system][at]}=${size}`);
      const [ten, hundred, huge] = contest(
        [10, 100, 500].map((size) => ['fairfight', file, '1', ...sized(size)]),
        { rounds: 3 },
      ).map(perTurn);
      report(
        `${system} turn, 100v100 against 10v10`,
        `${(hundred / ten).toFixed(2)} x (${hundred.toFixed(0)} ns against ${ten.toFixed(0)})`,
        'at most 2 x',
      );
      report('  500v500', `${(huge / ten).toFixed(2)} x`);
    }
  },

  play() {
    const rows = readFileSync(here('../play/best-play/expected.csv'), 'utf8').trim().split('\n');
    const solved = rows.map((row) => row.split(',')).filter(([, side]) => side === 'party');
    for (const play of ['careless', 'sensible', 'expert']) {
      const gaps = solved.map(([file, , best]) => {
        const words = ['--exact', '--json', '--set', `sides.party.tactics.play=${play}`, '--formats', 'csv'];
        const [{ summary }] = JSON.parse(
          command(['run', here(`../play/best-play/${file}`), ...words, '--out', out]).stdout,
        );
        return 100 * (best - summary[0].value);
      });
      const mean = gaps.reduce((sum, gap) => sum + gap) / gaps.length;
      report(
        `Short of the best play, as ${play}`,
        `${mean.toFixed(1)} points; at worst ${Math.max(...gaps).toFixed(1)}`,
      );
    }
  },

  practice() {
    for (const [name, folder, goal] of [
      ['small fights', '../play/best-play/', 'at most 5 s'],
      ['shipped scenarios', '../../scenarios/', 'at most 60 s'],
    ]) {
      const times = readdirSync(here(folder))
        .filter((file) => file.endsWith('.yaml'))
        .map((file) => ({
          file,
          ...command(['replay', here(folder + file), '--play', 'expert,sensible', '--fight', '1']),
        }))
        .sort((one, other) => other.seconds - one.seconds);
      report(`The longest practice among the ${name}`, `${times[0].seconds.toFixed(1)} s (${times[0].file})`, goal);
    }
  },

  encounters() {
    const library = (name) => here(`../../scenarios/library/${name}`);
    const timed = (...bestiaries) =>
      quickest(2, ['encounters', ...bestiaries.map(library), '--party', library('party.yaml'), '--out', out]);
    const [thirty, more] = [timed('bestiary.csv'), timed('bestiary.csv', 'classics.yaml')];
    report('encounters from 30 creatures, both systems', `${thirty.toFixed(1)} s`, 'at most 30 s');
    report('  with the 40 classics too', `${(more / thirty).toFixed(2)} x`, 'about 2.3 x');
  },

  memory() {
    const probe =
      'import{isMainThread}from"node:worker_threads";if(isMainThread)process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
    const [few, many] = ['100000', '10000000'].map(
      (runs) =>
        Number(
          command(['run', FIGHTS.arse, '--runs', runs, '--out', out], ['--import', `data:text/javascript,${probe}`])
            .stderr,
        ) / 1024,
    );
    report(
      'Peak memory at 100,000 and 10,000,000 runs',
      `${few.toFixed(0)} MB and ${many.toFixed(0)} MB`,
      'within 20%, under 300 MB',
    );
  },

  commands() {
    const hp = 'creatures.raider.arse.hp';
    const timings = [
      ['--version', 5, ['--version']],
      ['--help', 5, ['--help']],
      ['run, arse 4v4, with charts', 5, ['run', FIGHTS.arse], 'at most 1.5 s'],
      ['run, smart 4v4, with charts', 5, ['run', FIGHTS.smart], 'at most 1.5 s'],
      [
        'sweep, 10 x 10 at 10,000 runs',
        2,
        ['sweep', FIGHTS.arse, '--runs', '10000', '--vary', `${hp}=11..20`, '--vary', 'creatures.raider.arse.def=0..9'],
        'about 5 s',
      ],
      ['tune over 50 values', 2, ['tune', FIGHTS.arse, '--vary', `${hp}=1..50`, '--target', '70%'], 'about 3 s'],
      ['skills --best', 1, ['skills', FIGHTS.arse, '--character', 'guard', '--best'], 'about 60 s'],
    ];
    report('node doing nothing', `${Math.min(...[1, 2, 3].map(() => node(['-e', '0']).seconds)).toFixed(2)} s`);
    for (const [name, rounds, words, goal] of timings)
      report(name, `${quickest(rounds, words.length > 1 ? [...words, '--out', out] : words).toFixed(2)} s`, goal);
  },
};

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}\n`);
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS)) SECTIONS[name]();
} finally {
  rmSync(out, { recursive: true });
}
