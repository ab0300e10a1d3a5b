import { partyAndFoes } from '../analysis/party-and-foes.js';
import { creditsOf } from '../scenario/credits.js';
import { disk } from './disk.js';
import { interruptibly } from './exit.js';
import { findFiles } from './find-files.js';
import { variantsMeant } from './load.js';
import type { Session } from './session.js';

/** How every command that sets a party against a bestiary begins. `files` are the bestiaries, for `publish`. */
export function muster(
  session: Session,
  party: string | undefined,
  options: { everyTier?: boolean; systems?: readonly string[] } = {},
) {
  const files = findFiles(session.flags.files).map(({ file }) => file);
  const { variants, systems } = session.selection;
  const selection = {
    ...session.selection,
    systems: options.systems ?? systems,
    variants: variants && party ? variantsMeant(variants, [party]) : variants,
  };
  const { warnings, ...mustered } = interruptibly(() => partyAndFoes(disk, files, party, selection, options));
  session.warn(warnings);
  const credits = mustered.arenas.flatMap(({ bestiary, creatures }) => {
    const [party] = bestiary.parsed.document.sides.values();
    const heroes = [...party.members].flatMap(([name, { creature }]) => bestiary.find(creature ?? name) ?? []);
    return creditsOf(bestiary.parsed.document, [...heroes, ...creatures]);
  });
  return { ...mustered, files, credits };
}
