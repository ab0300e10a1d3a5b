import { analyseEncounters } from '../../analysis/encounters/analyse.js';
import { encountersReport } from '../../report/encounters/encounters.js';
import type { ArgsOf } from '../args/flags.js';
import type { encounters } from '../commands.js';
import { ExitCode } from '../exit.js';
import { loadPartyAndBestiary } from '../input/party-and-bestiary.js';
import type { Session } from '../session.js';

export async function handle(session: Session, args: ArgsOf<typeof encounters>): Promise<void> {
  const inputs = loadPartyAndBestiary(session, args.party);
  const publish = session.publisherFor([inputs.partyScenario], inputs);
  const options = { ...args, maxFoes: args['max-foes'] };
  const { result, proposals } = await session.simulate((simulator) => analyseEncounters(simulator, inputs, options));
  await publish(encountersReport(inputs.firstFile.name, proposals), result);
  if (result.some(({ encounters }) => encounters.length === 0)) process.exitCode = ExitCode.GoalNotMet;
}
