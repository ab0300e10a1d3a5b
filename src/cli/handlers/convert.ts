import { loadPartyAndFoes } from '../../analysis/arena/party-and-foes.js';
import { convert, convertibleSystem } from '../../analysis/convert/convert.js';
import { convertReport } from '../../report/convert/convert.js';
import { convertJson } from '../../report/convert/json.js';
import { InputError } from '../../scenario/input-error.js';
import type { Override } from '../../scenario/resolve/overrides.js';
import { readChoice } from '../../schema/fields.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { ParsedArgs } from '../args/flags.js';
import { readFlag } from '../args/read-flags.js';
import type { flags } from '../commands/convert.js';
import { disk } from '../input/disk.js';
import { loadPartyAndBestiary } from '../input/party-and-bestiary.js';
import type { Session } from '../session.js';

/** For the progress bar: roughly how many fights it takes to convert one creature. */
const FIGHTS_PER_CREATURE = 13_000;

export async function handle(session: Session, args: ParsedArgs<typeof flags>): Promise<void> {
  const to = readFlag('to', args.to, (text) => readChoice(text, SYSTEM_NAMES));
  convertibleSystem(to);
  const { systems = [], overrides = [] } = session.selection;
  if (systems.includes(to)) throw new InputError(`--system names the system to convert from, and so cannot be ${to}`);
  const from = systems.length > 0 ? systems : SYSTEM_NAMES.filter((system) => system !== to);
  const inputs = loadPartyAndBestiary(session, args.party, { systems: from });
  const { first, sources, arenas, files } = inputs;
  const publish = session.publisherFor([inputs.host], inputs);
  const [source] = arenas;
  if (arenas.some(({ variant }) => variant !== source.variant))
    throw new InputError('--variant: a creature is matched against one party, so name one variant');
  /** Loads the party and bestiary under the target system, with `changes` applied. */
  const targetWith = (changes: readonly Override[]) =>
    loadPartyAndFoes(disk, files, args.party, {
      variants: [source.variant],
      systems: [to],
      overrides: [...overrides, ...changes],
    }).arenas[0];
  const runs = args.runs ? source.bestiary.parsed.document.runs : undefined;
  const conversion = await session.withProgress(source.creatures.length * (FIGHTS_PER_CREATURE + 2 * (runs ?? 0)), () =>
    convert(session.pool, { name: first.name, sources, source, to, target: targetWith, runs }),
  );
  await publish(convertReport(first.name, conversion), convertJson(conversion));
}
