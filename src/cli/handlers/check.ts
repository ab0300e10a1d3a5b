import { dirname } from 'node:path';
import { formatBaseline, isOfBestiary, parseBaseline } from '../../analysis/check/baseline.js';
import { planBestiary } from '../../analysis/check/bestiary.js';
import { type CheckedCase, runCheck, wasCompared } from '../../analysis/check/check.js';
import { OPENING_FIGHTS } from '../../analysis/check/opening.js';
import { planCheck, refuseUnplayable } from '../../analysis/check/plan.js';
import { unusedCreatures } from '../../analysis/check/unused.js';
import { checkBlocks, checkJson, hasPassed } from '../../report/check/check.js';
import { toJunit } from '../../report/check/junit.js';
import { toMarkdown } from '../../report/formats/markdown.js';
import { unlessRefused } from '../../scenario/input-error.js';
import { isWhole } from '../../scenario/scenario.js';
import { sumOf } from '../../stats/sum-of.js';
import type { flags } from '../commands/check.js';
import { disk } from '../disk.js';
import { Exit } from '../exit.js';
import type { Given } from '../flags.js';
import { withFolderLock } from '../folder-lock.js';
import { combined, contentAt, replacing, type WritePlan } from '../keep-edits.js';
import { playableOf } from '../load.js';
import { muster } from '../muster.js';
import { planOutput } from '../output-folder.js';
import type { Session } from '../session.js';
import { strayBaselineWarnings } from '../stray-baselines.js';
import { changeFiles, proveWritable } from '../write-files.js';

/** `check` writes straight into `--out`, where a scenario's results may lie too, so it has a manifest of its own. */
const MANIFEST = '.fairfight.check.json';

/** Plans a new baseline. A file in its place is replaced only if it is a sound baseline of the same kind. */
function newBaseline(
  file: string,
  results: readonly CheckedCase[],
  unplayable: string[],
): WritePlan & { news: string } {
  const snapshots = results.filter((each) => each.baselineFile === file).map(({ snapshot }) => snapshot);
  const [text, old, name] = [formatBaseline({ snapshots, unplayable }), contentAt(file), disk.publicName(file)];
  if (old?.toString() === text) return { changes: [], notices: [], news: `${name} was up to date.` };
  const isReplaceable = (bytes: Buffer): boolean => {
    const earlier = unlessRefused(() => parseBaseline(bytes, file));
    return earlier !== undefined && isOfBestiary(earlier.snapshots) === isOfBestiary(snapshots);
  };
  return { ...replacing(file, text, isReplaceable), news: `${name} is ${old === undefined ? 'new' : 'updated'}.` };
}

/** What is to be checked, and the creatures that this leaves unguarded. */
async function planFor(session: Session, { party, update = false }: Given<typeof flags>, out: string) {
  const proveFolders = (baselines: readonly string[]) => {
    for (const folder of new Set([out, ...(update ? baselines.map(dirname) : [])])) proveWritable(folder);
  };
  if (party === undefined) {
    const loaded = session.loadAll();
    for (const { scenario } of loaded) refuseUnplayable(scenario);
    const plan = planCheck(playableOf(loaded), update);
    if (isWhole(session.selection)) plan.warnings.push(...strayBaselineWarnings(session.flags.files, plan));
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

  const fights = sumOf(plan.cases, ({ runs, before, bounds }) =>
    before?.opening && bounds.length === 0 ? OPENING_FIGHTS : runs,
  );
  const results = await session.during(fights, () => runCheck(session.pool, plan));
  const updated = new Set(plan.updating ? plan.cases.map(({ baselineFile }) => baselineFile) : []);
  const baselines = [...updated].map((file) => newBaseline(file, results, plan.roll?.unplayable ?? []));
  const saved = baselines.map(({ news }) => ({ text: news }));
  const run = {
    plan,
    results: results.filter(wasCompared),
    strict: given.strict ?? false,
    unused,
  };
  const { reviews, verdict } = checkBlocks(run);
  const cautions = [...new Set(plan.warnings)].slice(0, 20).map((warning) => ({ text: `Warning: ${warning}` }));
  const files = new Map([
    ['check.md', toMarkdown([...saved, ...verdict, ...cautions, ...reviews])],
    ['check.junit.xml', toJunit(run)],
  ]);
  const notices = withFolderLock(out, () => {
    const { changes, notices } = combined([...baselines, planOutput(out, MANIFEST, files)]);
    changeFiles(changes);
    return notices;
  });
  session.warn(notices);
  const answer = [...reviews, ...(reviews.length > 0 ? [{ text: '' }] : []), ...saved, ...verdict];
  if (hasPassed(run)) session.print(answer);
  else session.tell(answer);
  session.printJson(checkJson(run));
  if (!hasPassed(run)) process.exitCode = Exit.Missed;
}
