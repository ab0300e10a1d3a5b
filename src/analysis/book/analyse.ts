/** Collects what a printable bestiary says about its creatures, in one chapter for each system. */

import type { FileSystem } from '../../scenario/files/file-system.js';
import { InputError } from '../../scenario/input-error.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import { Scenario, type ScenarioOptions } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { groupBy } from '../../stats/lists.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import { type Arena, requestedSystems, splitByStats } from '../arena/arena.js';
import type { PartyAndFoes } from '../arena/party-and-foes.js';
import { type Ranking, type RankOptions, rankArenas } from '../rank/analyse.js';
import { type CreatureTips, measureTips } from './creature-tips.js';

/** Progress reports assume at first that it takes this many fights to find one creature's tips. */
const FIGHTS_FOR_TIPS = 2000;

/** The creatures of a book under one system. */
export interface BookChapter extends Pick<Arena, 'system' | 'creatures' | 'leftOut' | 'bestiary'> {
  /** There is one ranking for each tier of the party, and none if there is no party. */
  rankings: Ranking[];
  tips: ReadonlyMap<string, CreatureTips | undefined>;
}

/** Ranks the creatures exactly as `rank` does, so that the two share their cached fights, and measures their tips. */
export async function analyseBook(
  simulator: Simulator,
  { arenas }: PartyAndFoes,
  options: Pick<RankOptions, 'maxFoes'> = {},
) {
  const allRankings = await rankArenas(simulator, arenas, options);
  const chapters = groupBy(arenas, ({ system }) => system).map((tiers) => ({
    ...tiers[0],
    tiers,
    rankings: tiers.map((tier) => allRankings[arenas.indexOf(tier)]),
    tips: new Map<string, CreatureTips | undefined>(),
  }));
  const entries = chapters.flatMap((chapter) => chapter.creatures.map((name) => ({ ...chapter, name })));
  simulator.expectFights(entries.length * FIGHTS_FOR_TIPS);
  await simulator.mapJob(entries, async ({ tiers, rankings, tips, name }) => {
    tips.set(name, await measureTips(simulator, tiers, rankings, name));
  });
  return chapters satisfies BookChapter[];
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
