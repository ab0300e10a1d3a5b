import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { formatBaseline } from '../../analysis/check/baseline.js';
import { planBestiary } from '../../analysis/check/bestiary.js';
import { type CheckedCase, runCheck, wasCompared } from '../../analysis/check/check.js';
import { OPENING_FIGHTS } from '../../analysis/check/opening.js';
import { planCheck } from '../../analysis/check/plan.js';
import { unusedCreatures } from '../../analysis/check/unused.js';
import { checkBlocks, checkJson, hasPassed } from '../../report/check/check.js';
import { toJunit } from '../../report/check/junit.js';
import { toMarkdown } from '../../report/formats/markdown.js';
import { sumOf } from '../../stats/sum-of.js';
import type { flags } from '../commands/check.js';
import { Exit } from '../exit.js';
import type { Given } from '../flags.js';
import { playableOf } from '../load.js';
import { muster } from '../muster.js';
import type { Session } from '../session.js';
import { type Change, changeFiles, proveWritable, writingTo } from '../write-files.js';

/** What a new baseline changes, and the same in words. */
function newBaseline(file: string, results: readonly CheckedCase[]): { changes: Change[]; news: string } {
  const text = formatBaseline(results.filter((each) => each.baselineFile === file).map(({ snapshot }) => snapshot));
  const old = existsSync(file) ? writingTo(file, () => readFileSync(file, 'utf8')) : undefined;
  if (old === text) return { changes: [], news: `${file} was up to date.` };
  return { changes: [[file, text]], news: `${file} is ${old === undefined ? 'new' : 'updated'}.` };
}

/** What is to be checked, and the creatures that this leaves unguarded. */
async function planFor(session: Session, { party, update = false }: Given<typeof flags>, out: string) {
  const proveFolders = (baselines: readonly string[]) => {
    for (const folder of new Set([out, ...(update ? baselines.map(dirname) : [])])) proveWritable(folder);
  };
  if (party === undefined) {
    const loaded = session.loadAll();
    const plan = planCheck(playableOf(loaded), update);
    proveFolders(plan.cases.map(({ baselineFile }) => baselineFile));
    return { plan, unused: unusedCreatures(loaded.map(({ scenario }) => scenario)) };
  }
  const met = muster(session, party);
  proveFolders([met.first.file]);
  const plan = await session.during(0, () => planBestiary(session.pool, met, session.selection, update));
  return { plan, unused: [] };
}

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  const out = session.out;
  const { plan, unused } = await planFor(session, given, out);
  session.warn(plan.warnings);

  const fights = sumOf(plan.cases, ({ runs, before }) => (before?.opening ? OPENING_FIGHTS : runs));
  const results = await session.during(fights, () => runCheck(session.pool, plan));
  const updated = new Set(plan.updating ? plan.cases.map(({ baselineFile }) => baselineFile) : []);
  const baselines = [...updated].map((file) => newBaseline(file, results));
  const saved = baselines.map(({ news }) => ({ text: news }));
  const run = {
    plan,
    results: results.filter(wasCompared),
    strict: given.strict ?? false,
    unused,
  };
  const { reviews, verdict } = checkBlocks(run);
  const cautions = [...new Set(plan.warnings)].slice(0, 20).map((warning) => ({ text: `Warning: ${warning}` }));
  changeFiles([
    ...baselines.flatMap(({ changes }) => changes),
    [join(out, 'check.md'), toMarkdown([...saved, ...verdict, ...cautions, ...reviews])],
    [join(out, 'check.junit.xml'), toJunit(run)],
  ]);
  const answer = [...reviews, ...(reviews.length > 0 ? [{ text: '' }] : []), ...saved, ...verdict];
  if (hasPassed(run)) session.print(answer);
  else session.tell(answer);
  session.printJson(checkJson(run));
  if (!hasPassed(run)) process.exitCode = Exit.Missed;
}
