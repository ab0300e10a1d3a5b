import type { Simulator } from '../../simulate/simulator.js';
import { mapInTurn, sumOf } from '../../stats/lists.js';
import { type PartyAndFoes, runsPerMatchup } from '../arena/party-and-foes.js';
import { rankArena } from './rank.js';
import { rankResults } from './result.js';

/** This many fights give each rate to one percentage point, which is enough to choose a number of monsters. */
const DEFAULT_RUNS = 10_000;
/** For progress reports: roughly how many different counts of each creature are simulated in full. */
const COUNTS_PER_CREATURE = 6;

/** Ranks the creatures against each party. Load `inputs` with `everyTier`. */
export async function analyseRank(simulator: Simulator, inputs: PartyAndFoes, { metric }: { metric?: string }) {
  const { arenas, host } = inputs;
  const creatureCount = sumOf(arenas, ({ creatures }) => creatures.length);
  simulator.expectFights(creatureCount * COUNTS_PER_CREATURE * runsPerMatchup(inputs, DEFAULT_RUNS));
  const rankings = await mapInTurn(arenas, (arena) => rankArena(simulator, arena, metric, host.maxRuns(DEFAULT_RUNS)));
  return { result: rankResults(rankings), rankings };
}
