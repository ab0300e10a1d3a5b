import type { Bestiary } from '../../scenario/bestiary.js';
import type { FileSystem } from '../../scenario/file-system.js';
import { InputError } from '../../scenario/input-error.js';
import { Scenario, type Selection } from '../../scenario/scenario.js';
import { BASE } from '../../scenario/variants.js';
import type { Simulator } from '../../simulate/simulator.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Arena } from '../arena.js';
import { type Ranking, rankArena } from '../rank/rank.js';
import { EFFORT } from './effort.js';
import { type Habits, habitsOf } from './habits.js';

/** The creatures of a book under one system. */
export interface Chapter extends Pick<Arena, 'system' | 'creatures' | 'leftOut' | 'bestiary'> {
  /** By tier of the party, if there is one. */
  rankings: Ranking[];
  habits: ReadonlyMap<string, Habits | undefined>;
}

/** A book with no party, in which nothing is played. */
export function plainChapters(fileSystem: FileSystem, files: readonly string[], selection: Selection) {
  const [file, ...include] = files;
  const { variants = [BASE], systems = [] } = selection;
  if (variants.length > 1) throw new InputError('--variant: with no --party, a book is of one variant');
  const first = new Scenario(fileSystem, file, { ...selection, variants, systems: [], include, beside: files });
  const bestiary: Bestiary = first.bestiary(first.homes[0]);
  const own = bestiary.ownNames;
  const asked = systems.length > 0 ? systems : (bestiary.parsed.document.system ?? []);
  const all = (asked.length > 0 ? [...new Set(asked)] : SYSTEM_NAMES).map(
    (system): Chapter => ({
      system,
      creatures: own.filter((name) => bestiary.hasBlock(name, system)),
      leftOut: own.filter((name) => !bestiary.hasBlock(name, system)),
      bestiary,
      rankings: [],
      habits: new Map(),
    }),
  );
  const chapters = all.filter(({ creatures }) => creatures.length > 0);
  if (chapters.length > 0) return { first, chapters };
  const titles = all.map(({ system }) => READERS[system].title).join(' or ');
  throw new InputError(`There is nothing to print: no creature of ${files.join(', ')} has stats for ${titles}.`);
}

/** `mostRuns` caps the scenario's. */
export async function measuredChapters(pool: Simulator, arenas: readonly Arena[], mostRuns: number) {
  const chapters: Chapter[] = [];
  for (const system of new Set(arenas.map((arena) => arena.system))) {
    const tiers = arenas.filter((arena) => arena.system === system);
    const rankings: Ranking[] = [];
    for (const arena of tiers) rankings.push(await rankArena(pool, arena, undefined, mostRuns, EFFORT));
    const [{ creatures, leftOut, bestiary }] = tiers;
    const habits = await pool.map(
      creatures,
      async (name) => [name, await habitsOf(pool, tiers, rankings, name)] as const,
    );
    chapters.push({ system, creatures, leftOut, bestiary, rankings, habits: new Map(habits) });
  }
  return chapters;
}
