import { heroesOf } from '../../analysis/arena/arena.js';
import { loadPartyAndFoes } from '../../analysis/arena/party-and-foes.js';
import { creditsOf } from '../../scenario/resolve/credits.js';
import { interruptibly } from '../exit.js';
import type { Session } from '../session.js';
import { disk } from './disk.js';
import { findFiles } from './find-files.js';
import { splitVariantNames } from './load-scenarios.js';

/** Loads the inputs of a command that pits a party against a bestiary. The returned `files` are the bestiaries. */
export function loadPartyAndBestiary(
  session: Session,
  party: string | undefined,
  options: { everyTier?: boolean; systems?: readonly string[] } = {},
) {
  const files = findFiles(session.flags.files).map(({ file }) => file);
  const { variants, systems } = session.selection;
  const selection = {
    ...session.selection,
    systems: options.systems ?? systems,
    // The variants are the party's, so its file decides whether `a,b` is one name or two.
    variants: variants && party ? splitVariantNames(variants, [party]) : variants,
  };
  const loaded = interruptibly(() => loadPartyAndFoes(disk, files, party, selection, options));
  session.warn(loaded.warnings);
  const credits = loaded.arenas.flatMap(({ bestiary, creatures }) => {
    const heroes = heroesOf(bestiary).map(({ creature }) => creature);
    return creditsOf(bestiary.parsed.document, [...heroes, ...creatures]);
  });
  return { ...loaded, files, credits };
}
