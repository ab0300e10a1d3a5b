/**
 * One contestant, in a process of its own so that none warms or spoils the compiler for another. It warms up, and then
 * plays a slice whenever it is told to. Time is the processor's, which other programs disturb less than the clock's.
 */
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';

const { hardWired, root, file, sets = [], isShort = false, countsTurns = false } = JSON.parse(process.argv[2]);
/** Warming up ends once so many slices in a row have left the compiler nothing to do. */
const QUIET_SLICES = 3;
const MOST_WARM_UP_SLICES = 30;
const SLICE_SECONDS = 0.25;

const load = (path) => import(pathToFileURL(join(root, 'dist', path)));

/** These two give `play(fights)`, which returns how many of them the party won. */
async function yardstick() {
  const fight = (await import('./hard-wired.js'))[hardWired];
  const play = (fights) => {
    let wins = 0;
    for (let played = 0; played < fights; played++) if (fight()) wins++;
    return wins;
  };
  return { play };
}

/** One run on one worker, with every statistic that `run` keeps. Unless it `isShort`, it is compiled as a long one. */
async function fairfight() {
  const { override } = await load('scenario/overrides.js');
  const { Scenario } = await load('scenario/scenario.js');
  const { Pool } = await load('simulate/pool.js');
  const { Sum } = await load('simulate/sums.js');
  const { total } = await load('stats/blocks.js');
  // The first release has no such module: its scenarios read the disk themselves.
  const { openScenario = (...given) => new Scenario(...given) } = await load('cli/disk.js').catch(() => ({}));
  const [played] = openScenario(file, { overrides: sets.map((each) => override(...each.split('='))) }).cases;
  const pool = new Pool(1);
  if (!isShort) pool.expect(Number.POSITIVE_INFINITY, true);
  const tallies = await pool.simulate(played, 1, { curves: true });
  const wins = () => total(tallies.blocks(Sum.Outcomes));
  const play = async (fights) => {
    const before = wins();
    await pool.extend(tallies, tallies.runs + fights);
    return wins() - before;
  };
  return { play, turns: countsTurns ? await turnsOf(played) : undefined };
}

/** The mean number of turns in a fight, counted apart from the timing. */
async function turnsOf({ encounter, seed }) {
  const { SeededDice } = await load('dice/seeded.js');
  const { createGame } = await load('simulate/game.js');
  const { sumsWidth } = await load('simulate/sums.js');
  const dice = new SeededDice(seed);
  const game = createGame(encounter, { dice, sums: new Float64Array(sumsWidth(encounter)) });
  const fight = game.ending;
  const { takeTurn } = fight;
  let turns = 0;
  fight.takeTurn = (who) => {
    if (fight.isStanding(who)) turns++;
    takeTurn.call(fight, who);
  };
  const fights = Math.ceil(4000 / fight.size);
  for (let number = 1; number <= fights; number++) {
    dice.startFight(number);
    game.play();
  }
  return turns / fights;
}

const { play, turns } = await (hardWired ? yardstick() : fairfight());
let fights = 1;

/** Each is sized by the pace of the last. */
async function slice() {
  const before = process.cpuUsage();
  const wins = await play(fights);
  const { user, system } = process.cpuUsage(before);
  const result = { fights, wins, seconds: (user + system) / 1e6 };
  fights = Math.ceil(fights * Math.min(4, SLICE_SECONDS / result.seconds));
  return result;
}

/** Waits for the compiler's threads, and returns whether they had work. */
async function wasCompiling() {
  for (let waits = 0; ; waits++) {
    const before = process.cpuUsage();
    await setTimeout(60);
    const { user, system } = process.cpuUsage(before);
    if (user + system < 1500) return waits > 0;
  }
}

for (let slices = 0, quiet = 0; quiet < QUIET_SLICES && slices < MOST_WARM_UP_SLICES; slices++) {
  const { seconds } = await slice();
  if (await wasCompiling()) quiet = 0;
  else if (seconds > SLICE_SECONDS / 2) quiet++;
}
process.on('message', async () => process.send(await slice()));
process.on('disconnect', () => process.exit());
process.send({ turns });
