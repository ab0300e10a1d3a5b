import type { Simulator } from '../../simulate/simulator.js';
import { mapInTurn, sumOf } from '../../stats/lists.js';
import { type PartyAndFoes, runsPerMatchup } from '../arena/party-and-foes.js';
import { BOOK_EFFORT, rankArena } from '../rank/rank.js';
import type { BookChapter } from './chapters.js';
import { measureTips } from './creature-tips.js';

/** This many fights give each rate to about two percentage points. The book marks any count that stays uncertain. */
const DEFAULT_RUNS = 2_000;
/** For progress reports: the rough cost of one creature's tier and of its advice, in multiples of `runs` fights. */
const TIER_COST = 1.5;
const ADVICE_COST = 5;

/** Ranks each system's creatures against every tier, and measures their tips. Load `inputs` with `everyTier`. */
export function analyseBook(simulator: Simulator, inputs: PartyAndFoes): Promise<BookChapter[]> {
  const { arenas, host } = inputs;
  const costOf = (variant: string): number => TIER_COST + (variant === arenas[0].variant ? ADVICE_COST : 0);
  const totalCost = sumOf(arenas, ({ creatures, variant }) => creatures.length * costOf(variant));
  simulator.expectFights(totalCost * runsPerMatchup(inputs, DEFAULT_RUNS));
  const maxRuns = host.maxRuns(DEFAULT_RUNS);
  return mapInTurn([...new Set(arenas.map(({ system }) => system))], async (system) => {
    const tiers = arenas.filter((arena) => arena.system === system);
    const rankings = await mapInTurn(tiers, (arena) => rankArena(simulator, arena, undefined, maxRuns, BOOK_EFFORT));
    const [{ creatures, leftOut, bestiary }] = tiers;
    const tips = await simulator.map(creatures, (name) => measureTips(simulator, tiers, rankings, name));
    const tipsByName = new Map(creatures.map((name, index) => [name, tips[index]]));
    return { system, creatures, leftOut, bestiary, rankings, tips: tipsByName };
  });
}
