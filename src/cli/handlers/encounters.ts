import { type Proposals, propose, requiredIn, type Wish } from '../../analysis/encounters/encounters.js';
import { GRADES } from '../../analysis/grades.js';
import { encountersReport } from '../../report/encounters/encounters.js';
import { readChoice, readWhole } from '../../schema/fields.js';
import { sumOf } from '../../stats/sum-of.js';
import type { flags } from '../commands/encounters.js';
import { Exit } from '../exit.js';
import type { Given } from '../flags.js';
import { muster } from '../muster.js';
import { readFlag } from '../read-flags.js';
import type { Session } from '../session.js';

/** Gives each rate to two points, which is plenty for a grade. */
const USUAL_RUNS = 2500;
const USUAL_FOES = 20;
const MOST_FOES = 100;
/** About how many fights weigh a creature, and how many line-ups are confirmed. */
const FIGHTS_EACH = 150;
const CONFIRMED = 7;

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  const wish: Wish = {
    grade: readFlag('grade', given.grade ?? 'even', (typed) => readChoice(typed, GRADES)),
    required: given.with ?? [],
    mostFoes: readFlag('max-foes', given['max-foes'] ?? String(USUAL_FOES), (typed) => readWhole(typed, 1, MOST_FOES)),
    mostRuns: session.mostRuns(USUAL_RUNS),
  };
  const { host, first, arenas, files, credits } = muster(session, given.party);
  const folder = session.folderFor(first);
  for (const arena of arenas) requiredIn(arena, wish);
  const fights = sumOf(arenas, ({ creatures }) => creatures.length * FIGHTS_EACH + CONFIRMED * USUAL_RUNS);
  const all: Proposals[] = [];
  await session.during(fights, async () => {
    for (const arena of arenas) all.push(await propose(session.pool, arena, wish));
  });
  const report = encountersReport(first.name, wish, all);
  await session.answer({ ...report, credits }, folder, [host], files);
  if (all.some(({ found }) => found.length === 0)) process.exitCode = Exit.Missed;
}
