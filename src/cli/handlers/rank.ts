import { type Ranking, rankArena } from '../../analysis/rank/rank.js';
import { rankReport } from '../../report/rank/rank.js';
import { sumOf } from '../../stats/sum-of.js';
import type { ParsedArgs } from '../args/flags.js';
import type { flags } from '../commands/rank.js';
import { loadPartyAndBestiary } from '../input/party-and-bestiary.js';
import type { Session } from '../session.js';

/** This many fights give each rate to one percentage point, which is enough to choose a number of monsters. */
const DEFAULT_RUNS = 10_000;
/** For the progress bar: roughly how many different counts of each creature are simulated in full. */
const COUNTS_PER_CREATURE = 6;

export async function handle(session: Session, args: ParsedArgs<typeof flags>): Promise<void> {
  const { host, first, arenas, files, credits } = loadPartyAndBestiary(session, args.party, { everyTier: true });
  const folder = session.folderFor(first);
  const rankings: Ranking[] = [];
  const maxRuns = session.maxRuns(DEFAULT_RUNS);
  await session.withProgress(0, async () => {
    session.pool.optimiseFor(sumOf(arenas, ({ creatures }) => creatures.length) * COUNTS_PER_CREATURE * DEFAULT_RUNS);
    for (const arena of arenas) rankings.push(await rankArena(session.pool, arena, args.metric, maxRuns));
  });
  const report = rankReport(first.name, rankings);
  await session.publishWithJson({ ...report, credits }, folder, [host], files);
}
