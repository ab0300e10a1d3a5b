/**
 * Times one contestant, in a process of its own so that no other affects its compiled code. It warms up, and then plays
 * a slice of fights whenever it is told to. It measures CPU time, which other programs disturb less than clock time.
 */
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';

const { hardWired, root, isRelease, file, sets = [], isShort, tracksCurrentTurn } = JSON.parse(process.argv[2]);
/** Warming up ends once this many slices in a row have left the compiler nothing to do. */
const QUIET_SLICES = 3;
const MAX_WARM_UP_SLICES = 30;
const WARM_UP_SLICE_SECONDS = 0.25;
/** A shared machine's speed drifts within a second, so only short slices let two contestants meet the same speed. */
const SLICE_SECONDS = 0.04;

const load = (path) => import(pathToFileURL(join(root, 'dist', path)));

/** This function and the next return `play(fights)`, which returns how many of those fights the party won. */
async function yardstick() {
  const fight = (await import('./hard-wired.js'))[hardWired];
  const play = (fights) => {
    let wins = 0;
    for (let played = 0; played < fights; played++) if (fight()) wins++;
    return wins;
  };
  return { play };
}

/** Plays one run on one worker, with every statistic that `run` keeps. Unless `isShort`, it compiles as a long run does. */
async function fairfight() {
  const { matchup, pool, winsCell } = await (isRelease ? openRelease() : openCurrent());
  const tallies = await pool.simulate(matchup, 1, { curves: true });
  const wins = () => tallies.blocks(winsCell).reduce((sum, count) => sum + count);
  const play = async (fights) => {
    const before = wins();
    await pool.extend(tallies, tallies.runs + fights);
    return wins() - before;
  };
  return { play, turns: tracksCurrentTurn ? await turnsOf(matchup) : undefined };
}

async function openCurrent() {
  const { parseOverride } = await load('scenario/resolve/overrides.js');
  const { openScenario } = await load('cli/input/disk.js');
  const [matchup] = openScenario(file, { overrides: sets.map((set) => parseOverride(...set.split('='))) }).matchups;
  const pool = new (await load('simulate/pool.js')).WorkerPool(1);
  if (!isShort) pool.optimiseFor(Number.POSITIVE_INFINITY, matchup.encounter);
  return { matchup, pool, winsCell: (await load('simulate/tally/sum-layout.js')).Sum.Outcomes };
}

/** The release has the same parts under other names. */
async function openRelease() {
  const { override } = await load('scenario/overrides.js');
  const { openScenario } = await load('cli/disk.js');
  const [matchup] = openScenario(file, { overrides: sets.map((set) => override(...set.split('='))) }).cases;
  const pool = new (await load('simulate/pool.js')).Pool(1);
  if (!isShort) pool.expect(Number.POSITIVE_INFINITY, true);
  return { matchup, pool, winsCell: (await load('simulate/sums.js')).Sum.Outcomes };
}

/** Returns the mean number of turns in a fight, counted apart from the timing. */
async function turnsOf({ encounter, seed }) {
  const { SeededDice } = await load('dice/seeded.js');
  const { createGame } = await load(isRelease ? 'simulate/game.js' : 'simulate/game/create-game.js');
  const { sumsWidth } = await load(isRelease ? 'simulate/sums.js' : 'simulate/tally/sum-layout.js');
  const dice = new SeededDice(seed);
  const game = createGame(encounter, { dice, sums: new Float64Array(sumsWidth(encounter)) });
  const fight = isRelease ? game.ending : game.finalFight;
  const { takeTurn } = fight;
  const state = isRelease ? fight : fight.state;
  let turns = 0;
  fight.takeTurn = (who) => {
    if (state.isStanding(who)) turns++;
    takeTurn.call(fight, who);
  };
  const fights = Math.ceil(4000 / state.size);
  for (let number = 1; number <= fights; number++) {
    dice.startFight(number);
    game.play();
  }
  return turns / fights;
}

const { play, turns } = await (hardWired ? yardstick() : fairfight());
let last = { fights: 1, seconds: 1 };

/** Each slice is sized by the pace of the one before. */
async function slice(seconds) {
  const fights = Math.ceil(Math.min(4 * last.fights, (last.fights * seconds) / last.seconds));
  const before = process.cpuUsage();
  const wins = await play(fights);
  const { user, system } = process.cpuUsage(before);
  last = { fights, wins, seconds: (user + system) / 1e6 };
  return last;
}

/** Waits for the compiler's threads, and returns true if they had work. */
async function wasCompiling() {
  for (let waits = 0; ; waits++) {
    const before = process.cpuUsage();
    await setTimeout(60);
    const { user, system } = process.cpuUsage(before);
    if (user + system < 1500) return waits > 0;
  }
}

for (let slices = 0, quiet = 0; quiet < QUIET_SLICES && slices < MAX_WARM_UP_SLICES; slices++) {
  const { seconds } = await slice(WARM_UP_SLICE_SECONDS);
  if (await wasCompiling()) quiet = 0;
  else if (seconds > WARM_UP_SLICE_SECONDS / 2) quiet++;
}
process.on('message', async () => process.send(await slice(SLICE_SECONDS)));
process.on('disconnect', () => process.exit());
process.send({ turns });
