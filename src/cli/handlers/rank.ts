import { analyseRank } from '../../analysis/rank/analyse.js';
import { rankReport } from '../../report/rank/rank.js';
import type { ArgsOf } from '../args/flags.js';
import type { rank } from '../commands.js';
import { loadPartyAndBestiary } from '../input/party-and-bestiary.js';
import type { Session } from '../session.js';

export async function handle(session: Session, args: ArgsOf<typeof rank>): Promise<void> {
  const inputs = loadPartyAndBestiary(session, args.party, { everyTier: true });
  const publish = session.publisherFor([inputs.partyScenario], inputs);
  const options = { metric: args.metric, maxFoes: args['max-foes'] };
  const { result, rankings } = await session.simulate((simulator) => analyseRank(simulator, inputs, options));
  await publish(rankReport(inputs.firstFile.name, rankings), result);
}
