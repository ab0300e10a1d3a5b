import type { FileSystem } from '../../scenario/files/file-system.js';
import { InputError } from '../../scenario/input-error.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import { Scenario, type ScenarioOptions } from '../../scenario/scenario.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import { type Arena, splitByStats } from '../arena/arena.js';
import type { Ranking } from '../rank/rank.js';
import type { CreatureTips } from './creature-tips.js';

/** The creatures of a book under one system. */
export interface BookChapter extends Pick<Arena, 'system' | 'creatures' | 'leftOut' | 'bestiary'> {
  /** One ranking for each tier of the party. Empty if there is no party. */
  rankings: Ranking[];
  tips: ReadonlyMap<string, CreatureTips | undefined>;
}

/** Builds the chapters of a book that has no party, so nothing is simulated. */
export function unmeasuredChapters(fileSystem: FileSystem, files: readonly string[], selection: ScenarioOptions) {
  const [file, ...include] = files;
  const { variants = [BASE_VARIANT], systems = [] } = selection;
  if (variants.length > 1) throw new InputError('--variant: with no --party, a book is of one variant');
  const first = new Scenario(fileSystem, file, { ...selection, variants, systems: [], include, companions: files });
  const bestiary = first.bestiary(first.variantsToEdit[0]);
  const askedSystems = systems.length > 0 ? systems : (bestiary.parsed.document.system ?? []);
  const printedSystems = askedSystems.length > 0 ? [...new Set(askedSystems)] : SYSTEM_NAMES;
  const allChapters = printedSystems
    .map((system) => splitByStats(bestiary, bestiary.customNames, system))
    .map((roster): BookChapter => ({ ...roster, rankings: [], tips: new Map() }));
  const chapters = allChapters.filter(({ creatures }) => creatures.length > 0);
  if (chapters.length > 0) return { first, chapters };
  const titles = allChapters.map(({ system }) => READERS[system].title).join(' or ');
  throw new InputError(`There is nothing to print: no creature of ${files.join(', ')} has stats for ${titles}.`);
}
