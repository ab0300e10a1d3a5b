/** Collects what a printable bestiary says about its creatures, in one chapter for each system. */

import type { FileSystem } from '../../scenario/files/file-system.js';
import { InputError } from '../../scenario/input-error.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import { Scenario, type ScenarioOptions } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { mapSequentially, sumOf } from '../../stats/lists.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import { type Arena, requestedSystems, splitByStats } from '../arena/arena.js';
import { type PartyAndFoes, runsPerMatchup } from '../arena/party-and-foes.js';
import { BOOK_EFFORT, type Ranking, rankArena } from '../rank/analyse.js';
import { type CreatureTips, measureTips } from './creature-tips.js';

/** This many fights give each rate to about two percentage points. The book marks any count that stays uncertain. */
const DEFAULT_RUNS = 2_000;
/** Progress reports assume that a creature costs this many matchups' runs for each tier, and for its tips. */
const TIER_COST = 1.5;
const TIPS_COST = 5;

/** The creatures of a book under one system. */
export interface BookChapter extends Pick<Arena, 'system' | 'creatures' | 'leftOut' | 'bestiary'> {
  /** There is one ranking for each tier of the party, and none if there is no party. */
  rankings: Ranking[];
  tips: ReadonlyMap<string, CreatureTips | undefined>;
}

/** Ranks each system's creatures against every tier of the party, and measures their tips. */
export function analyseBook(simulator: Simulator, inputs: PartyAndFoes): Promise<BookChapter[]> {
  const { arenas, partyScenario } = inputs;
  const costOf = (variant: string): number => TIER_COST + (variant === arenas[0].variant ? TIPS_COST : 0);
  const totalCost = sumOf(arenas, ({ creatures, variant }) => creatures.length * costOf(variant));
  simulator.expectFights(totalCost * runsPerMatchup(inputs, DEFAULT_RUNS));
  const options = { maxRuns: partyScenario.maxRuns(DEFAULT_RUNS), effort: BOOK_EFFORT };
  return mapSequentially([...new Set(arenas.map(({ system }) => system))], async (system) => {
    const tiers = arenas.filter((arena) => arena.system === system);
    const rankings = await mapSequentially(tiers, (arena) => rankArena(simulator, arena, options));
    const [{ creatures, leftOut, bestiary }] = tiers;
    const tips = await simulator.map(creatures, (name) => measureTips(simulator, tiers, rankings, name));
    const tipsByName = new Map(creatures.map((name, index) => [name, tips[index]]));
    return { system, creatures, leftOut, bestiary, rankings, tips: tipsByName };
  });
}

/** Builds the chapters of a book that has no party, so nothing is simulated. */
export function unmeasuredChapters(fileSystem: FileSystem, files: readonly string[], selection: ScenarioOptions) {
  const [file, ...include] = files;
  const { variants = [BASE_VARIANT] } = selection;
  if (variants.length > 1) throw new InputError('--variant: with no --party, a book is of one variant');
  const firstFile = new Scenario(fileSystem, file, { ...selection, variants, systems: [], include, companions: files });
  const bestiary = firstFile.bestiary(firstFile.variantsToEdit[0]);
  const allChapters = (requestedSystems(bestiary, selection) ?? SYSTEM_NAMES).map(
    (system): BookChapter => ({
      ...splitByStats(bestiary, bestiary.customNames, system),
      rankings: [],
      tips: new Map(),
    }),
  );
  const chapters = allChapters.filter(({ creatures }) => creatures.length > 0);
  if (chapters.length > 0) return { firstFile, chapters };
  const titles = allChapters.map(({ system }) => READERS[system].title).join(' or ');
  throw new InputError(`There is nothing to print: no creature of ${files.join(', ')} has stats for ${titles}.`);
}
