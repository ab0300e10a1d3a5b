/** `npm run bench [-- SECTION...]`. `FAIRFIGHT_RELEASE` may name a folder in which the release is already built. */
import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, join } from 'node:path';
import { ARENA_SECTIONS } from './arena/sections.js';
import { BESTIARY_SECTIONS } from './bestiary.js';
import {
  command,
  contest,
  duration,
  median,
  ROOT,
  release,
  repeatedContest,
  report,
  scratch,
  times,
} from './harness.js';
import { timeEdits } from './page.js';

const at = (...path) => join(ROOT, ...path);
const FIGHTS = { arse: at('test/conformance/arse-4v4.yaml'), smart: at('test/conformance/smart-4v4.yaml') };
const SKIRMISH = at('test/bench/skirmish.yaml');
const CROWD = at('test/bench/crowd.yaml');
const BEST_PLAY = at('test/ai/best-play');
const bothSides = (tactics) => ['party', 'foes'].map((side) => `sides.${side}.tactics=${tactics}`);
/** These orders give the play of the yardstick, so that a ratio compares the same work. */
const MECHANICAL = bothSides('{ play: careless, target: weakest }');

const ours = (file, more) => ({ root: ROOT, file, ...more });
const released = (contestant) => ({ ...contestant, root: release(), isRelease: true });
const sensibleTurns = (file, sets = []) => ours(file, { sets, tracksCurrentTurn: true });

const perSecond = (each) => Math.round(median(each.perSecond)).toLocaleString('en');
const speed = (one, other) =>
  `${times(one.perSecond, other.perSecond)} (${perSecond(one)} to ${perSecond(other)} a second)`;
const cost = (one, other) =>
  `${times(one.perTurn, other.perTurn)} (${median(one.perTurn).toFixed(0)} to ${median(other.perTurn).toFixed(0)} ns)`;
const secondsOf = (runs) => runs.map(({ seconds }) => seconds);

/** The release has no walls, so they are moved out of the way for both to play the same fights. */
const againstRelease = ({ sets = [], ...contestant }) =>
  repeatedContest([{ ...contestant, sets: [...sets, 'room=1000'] }, released({ ...contestant, sets })]);

/** A ratio means nothing unless both did the same work. */
function assertSameOdds(one, other) {
  const [p, q] = [one, other].map(({ wins, fights }) => wins / fights);
  const error = Math.sqrt((p * (1 - p)) / one.fights + (q * (1 - q)) / other.fights);
  if (Math.abs(p - q) > 4.5 * error) throw new Error(`win rates differ: ${p} and ${q}`);
}

/** Runs the commands in turn, `rounds` times over. Returns the runs of each command. */
function inTurns(rounds, ...commands) {
  const all = Array.from({ length: rounds }, () => commands.map((each) => command(...each)));
  return commands.map((_, place) => all.map((round) => round[place]));
}

const SECTIONS = {
  async fights() {
    for (const [system, file] of Object.entries(FIGHTS)) {
      const [wired, plain, sensible, short] = await contest([
        { hardWired: system },
        ours(file, { sets: MECHANICAL }),
        ours(file),
        ours(file, { sets: MECHANICAL, isShort: true }),
      ]);
      for (const each of [plain, sensible, short]) assertSameOdds(each, wired);
      report(`The ${system} 4v4 against the yardstick`, speed(plain, wired), 'at least 0.7 x');
      report('  with sensible play on both sides', speed(sensible, wired), 'at least 0.6 x');
      report('  compiled as for a short run', speed(short, wired));
    }
  },

  async release() {
    const cases = Object.entries(FIGHTS).flatMap(([system, file]) => [
      [`The ${system} 4v4`, file, MECHANICAL],
      ['  with sensible play', file],
      ['  with sensible play, in a short run', file, [], true],
    ]);
    for (const [name, file, sets, isShort] of cases) {
      const [now, old] = await againstRelease(ours(file, { sets, isShort }));
      // The sensible player is not the release's, so only mechanical play must give the same odds.
      if (sets === MECHANICAL) assertSameOdds(now, old);
      report(`${name}, against the release`, speed(now, old), 'at least 0.95 x');
    }
  },

  /** The players differ, and so do the lengths of their fights, so this compares the cost of a turn. */
  async turns() {
    const sample = (name, system) => [`${name} under ${system}`, at(`scenarios/${name}.yaml`), [`system=${system}`]];
    for (const [name, file, sets] of [
      ['the skirmish', SKIRMISH],
      ...['dragon', 'necromancer', 'bomb-beetles'].flatMap((name) => [sample(name, 'arse'), sample(name, 'smart')]),
    ]) {
      const [now, old] = await againstRelease(sensibleTurns(file, sets));
      report(`A turn of ${name}, against the release`, cost(now, old), 'at most 1 x');
    }
  },

  /** These are whole scenarios as they are shipped, so the fights differ as the two players do. */
  async rich() {
    for (const name of ['dragon', 'necromancer']) {
      const contestant = ours(at(`scenarios/${name}.yaml`), { sets: ['system=arse'] });
      const [now, old] = await repeatedContest([contestant, released(contestant)]);
      report(`${name} under arse, against the release`, speed(now, old), 'at least 1.3 x');
    }
    const run = ['run', at('scenarios/necromancer.yaml')];
    const [before, old, after] = inTurns(1, [run], [run, release()], [run]).flatMap(secondsOf);
    report('run on necromancer, with default settings', duration([(before + after) / 2], [old]), 'at most 0.125 x');
  },

  async skirmish() {
    const [rich, plain] = await contest([sensibleTurns(SKIRMISH), sensibleTurns(FIGHTS.arse)]);
    report('A sensible turn of the skirmish against a plain one', cost(rich, plain), 'at most 4 x');
  },

  async battles() {
    for (const [name, file, sides] of [
      ['plain arse', FIGHTS.arse, { party: { guard: 10 }, foes: { raider: 10 } }],
      ['plain smart', FIGHTS.smart, { party: { veteran: 10 }, foes: { ogre: 10 } }],
      ['skirmish', SKIRMISH, { party: { guard: 6, archer: 2, healer: 2 }, foes: { raider: 6, troll: 2, shaman: 2 } }],
    ]) {
      const scaled = (factor) =>
        Object.entries(sides).flatMap(([side, members]) =>
          Object.entries(members).map(([member, count]) => `sides.${side}.members.${member}=${factor * count}`),
        );
      const [ten, hundred] = await contest([1, 10].map((factor) => sensibleTurns(file, scaled(factor))));
      report(`A sensible turn at 100v100 against 10v10, ${name}`, cost(hundred, ten), 'at most 3 x');
    }
  },

  crowds() {
    const flags = ['--runs', '4', '--workers', '1', '--formats', 'csv'];
    const run = (ability) => [['run', CROWD, ...flags, '--set', `creatures.soldier.abilities=[${ability}]`]];
    const [plain, aura, push] = inTurns(3, run(''), run('banner'), run('shove')).map(secondsOf);
    report('200v200 with an aura, against the same without', duration(aura, plain), 'at most 3 x');
    report('  with a push', duration(push, plain), 'at most 3 x');
  },

  commands() {
    for (const [system, file] of Object.entries(FIGHTS)) {
      // The release plays more fights by default.
      const run = ['run', file, '--runs', '100000'];
      const [now, old] = inTurns(15, [run], [run, release()]);
      report(`run on the ${system} 4v4 against the release`, duration(secondsOf(now), secondsOf(old)), 'at most 1 x');
      report('  peak memory', `${Math.max(...now.map(({ megabytes }) => megabytes)).toFixed(0)} MB`, 'under 300 MB');
    }
    const { megabytes } = command(['run', FIGHTS.arse, '--runs', '2000000']);
    report('Peak memory at 2,000,000 runs', `${megabytes.toFixed(0)} MB`, 'under 300 MB');
    const [, first] = /fairfight -- run (\S+)/.exec(readFileSync(at('README.md'), 'utf8'));
    const [readme, usual] = inTurns(1, [['run', at(first)]], [['run', FIGHTS.arse, '--runs', '100000']]).map(secondsOf);
    report("The README's first command against run on the arse 4v4", duration(readme, usual), 'at most 3 x');
  },

  play() {
    const rows = readFileSync(join(BEST_PLAY, 'expected.csv'), 'utf8').trim().split('\n');
    const solved = rows.map((row) => row.split(',')).filter(([, side]) => side === 'party');
    for (const play of ['careless', 'sensible', 'expert']) {
      const flags = ['--exact', '--json', '--set', `sides.party.tactics.play=${play}`, '--formats', 'csv'];
      const results = JSON.parse(command(['run', ...solved.map(([file]) => join(BEST_PLAY, file)), ...flags]).stdout);
      const gaps = solved.map(([, , best], place) => 100 * (best - results[place].summary[0].value));
      const mean = gaps.reduce((sum, gap) => sum + gap) / gaps.length;
      report(
        `Short of the best play, as ${play}`,
        `${mean.toFixed(1)} points; at worst ${Math.max(...gaps).toFixed(1)}`,
      );
    }
  },

  ...ARENA_SECTIONS,

  training() {
    for (const [name, folder, goal] of [
      ['small fights', BEST_PLAY, 'at most 5 s'],
      ['shipped scenarios', at('scenarios'), 'at most 15 s'],
    ]) {
      const [longest] = readdirSync(folder)
        .filter((file) => file.endsWith('.yaml'))
        .map((file) => ({
          file,
          ...command(['replay', join(folder, file), '--play', 'expert,sensible', '--fight', '1']),
        }))
        .sort((one, other) => other.seconds - one.seconds);
      report(`The longest training among the ${name}`, `${longest.seconds.toFixed(1)} s (${longest.file})`, goal);
    }
  },

  ...BESTIARY_SECTIONS,

  encounters() {
    const library = (name) => at('scenarios/library', name);
    const timed = (...bestiaries) =>
      command(['encounters', ...bestiaries.map(library), '--party', library('party.yaml')]).seconds;
    const [thirty, more] = [timed('bestiary.csv'), timed('bestiary.csv', 'classics.yaml')];
    report('encounters from 30 creatures, both systems', `${thirty.toFixed(1)} s`, 'at most 30 s');
    report('  with the 40 classics too', `${(more / thirty).toFixed(2)} x`, 'about 2.3 x');
  },

  async page() {
    for (const [file, path] of [
      [FIGHTS.arse, 'creatures.raider.arse.hp'],
      [at('scenarios/ogre-bridge.yaml'), 'creatures.ogre.arse.hp'],
    ]) {
      const name = basename(file, '.yaml');
      command(['run', file, '--variant', 'base', '--system', 'arse', '--formats', 'html']);
      const edits = await timeEdits(join(scratch, 'reports', name, 'report.html'), path, ['21', '22', '23']);
      const [first, full] = ['first', 'full'].map((key) => median(edits.map((each) => each[key])).toFixed(2));
      report(`On the page of ${name}, a first and a full answer`, `${first} s and ${full} s`, 'first in about 0.5 s');
    }
  },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
const unknown = wanted.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) throw new Error(`There is no section ${unknown}. There are: ${Object.keys(SECTIONS).join(', ')}.`);
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}\n`);
for (const name of wanted) await SECTIONS[name]();
