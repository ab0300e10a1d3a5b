import { type Ranking, rankArena } from '../../analysis/rank/rank.js';
import { rankReport } from '../../report/rank/rank.js';
import { sumOf } from '../../stats/sum-of.js';
import type { flags } from '../commands/rank.js';
import type { Given } from '../flags.js';
import { muster } from '../muster.js';
import type { Session } from '../session.js';

/** Gives each rate to a point, which is plenty for counting monsters. */
const USUAL_RUNS = 10_000;
/** About how many numbers of a creature are played in full. */
const NUMBERS_EACH = 6;

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  const { host, first, arenas, files, credits } = muster(session, given.party, { everyTier: true });
  const folder = session.folderFor(first);
  const rankings: Ranking[] = [];
  const mostRuns = session.mostRuns(USUAL_RUNS);
  await session.during(0, async () => {
    session.pool.expect(sumOf(arenas, ({ creatures }) => creatures.length) * NUMBERS_EACH * USUAL_RUNS);
    for (const arena of arenas) rankings.push(await rankArena(session.pool, arena, given.metric, mostRuns));
  });
  const report = rankReport(first.name, rankings);
  await session.answer({ ...report, credits }, folder, [host], files);
}
