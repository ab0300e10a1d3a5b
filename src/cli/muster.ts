import { partyAndFoes } from '../analysis/party-and-foes.js';
import { disk } from './disk.js';
import { interruptibly } from './exit.js';
import { findFiles } from './find-files.js';
import type { Session } from './session.js';

/** How every command that sets a party against a bestiary begins. `files` are the bestiaries, for `publish`. */
export function muster(session: Session, party: string | undefined) {
  const files = findFiles(session.flags.files).map(({ file }) => file);
  const { warnings, ...mustered } = interruptibly(() => partyAndFoes(disk, files, party, session.selection));
  session.warn(warnings);
  return { ...mustered, files, folder: session.folderFor(mustered.first) };
}
