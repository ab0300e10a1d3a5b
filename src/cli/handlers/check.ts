import { dirname } from 'node:path';
import { formatBaseline, isBestiaryBaseline, parseBaseline } from '../../analysis/check/baseline.js';
import { type CheckedMatchup, runCheck, wasCompared } from '../../analysis/check/check.js';
import { DIGEST_FIGHTS } from '../../analysis/check/fight-sequence.js';
import { assertSkippable, planCheck } from '../../analysis/check/plan.js';
import { planBestiaryCheck } from '../../analysis/check/plan-bestiary.js';
import { unusedCreatures } from '../../analysis/check/unused.js';
import { checkBlocks } from '../../report/check/check.js';
import { checkJson, hasPassed } from '../../report/check/json.js';
import { toJunit } from '../../report/check/junit.js';
import { toMarkdown } from '../../report/exporters/markdown.js';
import { GAP } from '../../report/model/build.js';
import { ignoringInputError } from '../../scenario/input-error.js';
import { isUnmodified } from '../../scenario/scenario.js';
import { sumOf } from '../../stats/lists.js';
import type { ParsedArgs } from '../args/flags.js';
import type { flags } from '../commands/check.js';
import { ExitCode } from '../exit.js';
import { disk } from '../input/disk.js';
import { playableScenarios } from '../input/load-scenarios.js';
import { loadPartyAndBestiary } from '../input/party-and-bestiary.js';
import { strayBaselineWarnings } from '../input/stray-baselines.js';
import { withFolderLock } from '../output/folder-lock.js';
import { mergePlans, planReplace, readIfExists, type WritePlan } from '../output/keep-edits.js';
import { planOutput } from '../output/output-folder.js';
import { assertWritable, changeFiles } from '../output/write-files.js';
import { MAX_WARNINGS, type Session } from '../session.js';

/** `check` writes directly into `--out`, which may also hold a scenario's results, so it has its own manifest. */
const CHECK_MANIFEST = '.fairfight.check.json';

/** Plans to write a baseline. An existing file is set aside, unless it is a valid baseline of the same kind. */
function planBaselineWrite(
  file: string,
  results: readonly CheckedMatchup[],
  unplayable: string[],
): WritePlan & { message: string } {
  const snapshots = results.filter((result) => result.baselineFile === file).map(({ snapshot }) => snapshot);
  const [text, old, name] = [formatBaseline({ snapshots, unplayable }), readIfExists(file), disk.publicName(file)];
  if (old?.toString() === text) return { changes: [], notices: [], message: `${name} was up to date.` };
  const isReplaceable = (bytes: Buffer): boolean => {
    const previous = ignoringInputError(() => parseBaseline(bytes, file));
    return previous !== undefined && isBestiaryBaseline(previous.snapshots) === isBestiaryBaseline(snapshots);
  };
  return { ...planReplace(file, text, isReplaceable), message: `${name} is ${old === undefined ? 'new' : 'updated'}.` };
}

/** Returns the plan of what to check, and the creatures that no checked matchup uses. */
async function prepareCheck(session: Session, { party, update = false }: ParsedArgs<typeof flags>, outDir: string) {
  const assertFoldersWritable = (baselines: readonly string[]) => {
    for (const folder of new Set([outDir, ...(update ? baselines.map(dirname) : [])])) assertWritable(folder);
  };
  if (party === undefined) {
    const loaded = session.loadAll();
    for (const { scenario } of loaded) assertSkippable(scenario);
    const plan = planCheck(playableScenarios(loaded), update);
    if (isUnmodified(session.selection)) plan.warnings.push(...strayBaselineWarnings(session.flags.files, plan));
    assertFoldersWritable(plan.matchups.map(({ baselineFile }) => baselineFile));
    return { plan, unused: unusedCreatures(loaded.map(({ scenario }) => scenario)) };
  }
  const inputs = loadPartyAndBestiary(session, party);
  assertFoldersWritable([inputs.first.file]);
  const plan = await session.withProgress(0, () => planBestiaryCheck(session.pool, inputs, session.selection, update));
  return { plan, unused: [] };
}

export async function handle(session: Session, args: ParsedArgs<typeof flags>): Promise<void> {
  const outDir = session.outDir;
  const { plan, unused } = await prepareCheck(session, args, outDir);
  session.warn(plan.warnings);

  const fights = sumOf(plan.matchups, ({ runs, before, bounds }) =>
    before?.opening && bounds.length === 0 ? DIGEST_FIGHTS : runs,
  );
  const results = await session.withProgress(fights, () => runCheck(session.pool, plan));
  const updated = new Set(plan.updating ? plan.matchups.map(({ baselineFile }) => baselineFile) : []);
  const baselines = [...updated].map((file) => planBaselineWrite(file, results, plan.roster?.unplayable ?? []));
  const baselineMessages = baselines.map(({ message }) => message);
  const run = { plan, results: results.filter(wasCompared), strict: args.strict ?? false, unused };
  const { reviews, verdict } = checkBlocks(run);
  const warnings = [...new Set(plan.warnings)].slice(0, MAX_WARNINGS).map((warning) => `Warning: ${warning}`);
  const files = new Map([
    ['check.md', toMarkdown([baselineMessages, verdict, warnings, reviews])],
    ['check.junit.xml', toJunit(run)],
  ]);
  const notices = withFolderLock(outDir, () => {
    const { changes, notices } = mergePlans([...baselines, planOutput(outDir, CHECK_MANIFEST, files)]);
    changeFiles(changes);
    return notices;
  });
  session.warn(notices);
  const blocks = [reviews, reviews.length > 0 && GAP, baselineMessages, verdict];
  if (hasPassed(run)) session.print(blocks);
  else session.printImportant(blocks);
  session.printJson(checkJson(run));
  if (!hasPassed(run)) process.exitCode = ExitCode.GoalNotMet;
}
