/** Times one contestant in a process of its own, so that none warms or spoils the compiler for another. */

const [contestant, subject, ...rest] = process.argv.slice(2);
const SLICE_MILLISECONDS = 700;

/** `play(fights)` returns how many of them the party won. The first slice only warms up. */
async function timed(play) {
  let fights = 20;
  let pace = 0;
  for (let warmed = 0; warmed < SLICE_MILLISECONDS; ) {
    const started = performance.now();
    await play(fights);
    const took = performance.now() - started;
    warmed += took;
    pace = fights / took;
    fights *= 2;
  }
  fights = Math.ceil(pace * SLICE_MILLISECONDS * Number(process.env.SLICES ?? 1));
  const started = performance.now();
  const wins = await play(fights);
  return { fights, wins, perSecond: (1000 * fights) / (performance.now() - started) };
}

async function reference() {
  const fight = (await import(`./${contestant}.js`))[subject];
  return timed((fights) => {
    let wins = 0;
    for (let played = 0; played < fights; played++) if (fight()) wins++;
    return wins;
  });
}

/** On the worker pool, as in a long run, with every statistic that `run` keeps. */
async function fairfight() {
  const { override } = await import('../../dist/scenario/overrides.js');
  const { openScenario } = await import('../../dist/cli/disk.js');
  const { Pool } = await import('../../dist/simulate/pool.js');
  const { Sum } = await import('../../dist/simulate/sums.js');
  const { total } = await import('../../dist/stats/blocks.js');
  const [workers, ...sets] = rest;
  const [played] = openScenario(subject, { overrides: sets.map((each) => override(...each.split('='))) }).cases;
  const pool = new Pool(Number(workers));
  pool.expect(Number.POSITIVE_INFINITY);
  const result = await timed(async (fights) => {
    const tallies = await pool.simulate(played, fights, { curves: true });
    return total(tallies.blocks(Sum.Outcomes));
  });
  await pool.close();
  return { ...result, turns: await turnsOf(played) };
}

/** The mean number of turns in a fight, counted apart from the timing. */
async function turnsOf({ encounter, seed }) {
  const { SeededDice } = await import('../../dist/dice/seeded.js');
  const { createGame } = await import('../../dist/simulate/game.js');
  const { sumsWidth } = await import('../../dist/simulate/sums.js');
  const dice = new SeededDice(seed);
  const game = createGame(encounter, { dice, sums: new Float64Array(sumsWidth(encounter)) });
  const fight = game.ending;
  const { takeTurn } = fight;
  let turns = 0;
  fight.takeTurn = (who) => {
    if (fight.isStanding(who)) turns++;
    takeTurn.call(fight, who);
  };
  const fights = Math.ceil(16_000 / fight.size);
  for (let number = 1; number <= fights; number++) {
    dice.startFight(number);
    game.play();
  }
  return turns / fights;
}

console.log(JSON.stringify(await (contestant === 'fairfight' ? fairfight() : reference())));
