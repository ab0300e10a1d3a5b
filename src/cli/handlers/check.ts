import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { baselineFile, formatBaseline } from '../../analysis/check/baseline.js';
import { type CheckedCase, runCheck, wasCompared } from '../../analysis/check/check.js';
import { planCheck } from '../../analysis/check/plan.js';
import { unusedCreatures } from '../../analysis/check/unused.js';
import { checkBlocks, checkJson, hasPassed } from '../../report/check/check.js';
import { toJunit } from '../../report/check/junit.js';
import { toMarkdown } from '../../report/formats/markdown.js';
import type { Scenario } from '../../scenario/scenario.js';
import type { flags } from '../commands/check.js';
import { Exit } from '../exit.js';
import type { Given } from '../flags.js';
import { playableOf } from '../load.js';
import type { Session } from '../session.js';
import { type Change, changeFiles, proveWritable, writingTo } from '../write-files.js';

/** What a new baseline changes, and the same in words. */
function newBaseline(scenario: Scenario, results: readonly CheckedCase[]): { changes: Change[]; news: string } {
  const file = baselineFile(scenario);
  const text = formatBaseline(results.filter((each) => each.scenario === scenario).map(({ snapshot }) => snapshot));
  const old = existsSync(file) ? writingTo(file, () => readFileSync(file, 'utf8')) : undefined;
  if (old === text) return { changes: [], news: `${file} was up to date.` };
  return { changes: [[file, text]], news: `${file} is ${old === undefined ? 'new' : 'updated'}.` };
}

export async function handle(session: Session, { update = false, strict = false }: Given<typeof flags>): Promise<void> {
  const loaded = session.loadAll();
  const plan = planCheck(playableOf(loaded), update);
  const updated = update ? [...new Set(plan.cases.map(({ scenario }) => scenario))] : [];
  const out = session.flags.out ?? 'reports';
  for (const folder of [out, ...updated.map(({ file }) => dirname(file))]) proveWritable(folder);
  session.warn(plan.warnings);

  const fights = plan.cases.reduce((sum, { runs }) => sum + runs, 0);
  const results = await session.during(fights, () => runCheck(session.pool, plan));
  const baselines = updated.map((scenario) => newBaseline(scenario, results));
  const saved = baselines.map(({ news }) => ({ text: news }));
  const run = {
    plan,
    results: results.filter(wasCompared),
    strict,
    unused: unusedCreatures(loaded.map(({ scenario }) => scenario)),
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
