import { convert, convertible } from '../../analysis/convert/convert.js';
import { partyAndFoes } from '../../analysis/party-and-foes.js';
import { convertReport } from '../../report/convert/convert.js';
import { InputError } from '../../scenario/input-error.js';
import type { Override } from '../../scenario/overrides.js';
import { readChoice } from '../../schema/fields.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { flags } from '../commands/convert.js';
import { disk } from '../disk.js';
import type { Given } from '../flags.js';
import { muster } from '../muster.js';
import { readFlag } from '../read-flags.js';
import type { Session } from '../session.js';

/** About how many fights it takes to match one creature. */
const FIGHTS_EACH = 13_000;

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  const to = readFlag('to', given.to, (typed) => readChoice(typed, SYSTEM_NAMES));
  convertible(to);
  const { systems = [], overrides = [] } = session.selection;
  if (systems.includes(to)) throw new InputError(`--system names the system to convert from, and so cannot be ${to}`);
  const from = systems.length > 0 ? systems : SYSTEM_NAMES.filter((each) => each !== to);
  const { host, first, sources, arenas, files, credits } = muster(session, given.party, { systems: from });
  const folder = session.folderFor(first);
  const [source] = arenas;
  if (arenas.some(({ variant }) => variant !== source.variant))
    throw new InputError('--variant: a creature is matched against one party, so name one variant');
  const target = (changes: readonly Override[]) =>
    partyAndFoes(disk, files, given.party, {
      variants: [source.variant],
      systems: [to],
      overrides: [...overrides, ...changes],
    }).arenas[0];
  const runs = given.runs ? source.bestiary.parsed.document.runs : undefined;
  const conversion = await session.during(source.creatures.length * (FIGHTS_EACH + 2 * (runs ?? 0)), () =>
    convert(session.pool, { name: first.name, sources, source, to, target, runs }),
  );
  const report = convertReport(first.name, conversion);
  await session.answer({ ...report, credits }, folder, [host], files);
}
