import { analyseConvert, sourceSystems } from '../../analysis/convert/analyse.js';
import { convertReport } from '../../report/convert/convert.js';
import { readFlag } from '../../scenario/read-flag.js';
import { readChoice } from '../../schema/fields.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { ArgsOf } from '../args/flags.js';
import type { convert } from '../commands.js';
import { loadPartyAndBestiary } from '../input/party-and-bestiary.js';
import type { Session } from '../session.js';

export async function handle(session: Session, args: ArgsOf<typeof convert>): Promise<void> {
  const to = readFlag('to', args.to, (text) => readChoice(text, SYSTEM_NAMES));
  const inputs = loadPartyAndBestiary(session, args.party, { systems: sourceSystems(to, session.selection) });
  const publish = session.publisherFor([inputs.partyScenario], inputs);
  const { result, conversion } = await session.simulate((simulator) => analyseConvert(simulator, inputs, { to }));
  await publish(convertReport(inputs.firstFile.name, conversion), result);
}
