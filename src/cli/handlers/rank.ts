import { rankArena } from '../../analysis/rank/rank.js';
import { rankJson } from '../../report/rank/json.js';
import { rankReport } from '../../report/rank/rank.js';
import { sumOf } from '../../stats/lists.js';
import type { ParsedArgs } from '../args/flags.js';
import type { flags } from '../commands/rank.js';
import { loadPartyAndBestiary } from '../input/party-and-bestiary.js';
import type { Session } from '../session.js';

/** This many fights give each rate to one percentage point, which is enough to choose a number of monsters. */
const DEFAULT_RUNS = 10_000;
/** For the progress bar: roughly how many different counts of each creature are simulated in full. */
const COUNTS_PER_CREATURE = 6;

export async function handle(session: Session, args: ParsedArgs<typeof flags>): Promise<void> {
  const inputs = loadPartyAndBestiary(session, args.party, { everyTier: true });
  const publish = session.publisherFor([inputs.host], inputs);
  const maxRuns = session.maxRuns(DEFAULT_RUNS);
  const runs = Math.min(maxRuns, inputs.host.bestiary().parsed.document.runs);
  const fights = sumOf(inputs.arenas, ({ creatures }) => creatures.length) * COUNTS_PER_CREATURE * runs;
  const rankings = await session.mapWithProgress(fights, inputs.arenas, (arena) =>
    rankArena(session.pool, arena, args.metric, maxRuns),
  );
  await publish(rankReport(inputs.first.name, rankings), rankJson(rankings));
}
