import { dirname } from 'node:path';
import { analyseCheck } from '../../analysis/check/analyse.js';
import { formatBaseline, isBestiaryBaseline, parseBaseline } from '../../analysis/check/baseline.js';
import type { CheckedMatchup } from '../../analysis/check/check.js';
import type { CheckPlan } from '../../analysis/check/plan.js';
import { checkBlocks } from '../../report/check/check.js';
import { toJunit } from '../../report/check/junit.js';
import { toMarkdown } from '../../report/exporters/markdown.js';
import { GAP } from '../../report/model/build.js';
import { ignoringInputError } from '../../scenario/input-error.js';
import { isUnmodified } from '../../scenario/scenario.js';
import type { ArgsOf } from '../args/flags.js';
import type { check } from '../commands.js';
import { ExitCode } from '../exit.js';
import { disk } from '../input/disk.js';
import { playableScenarios } from '../input/load-scenarios.js';
import { loadPartyAndBestiary } from '../input/party-and-bestiary.js';
import { strayBaselineWarnings } from '../input/stray-baselines.js';
import { withFolderLock } from '../output/folder-lock.js';
import { mergePlans, planReplace, readIfExists } from '../output/keep-edits.js';
import { planOutput } from '../output/output-folder.js';
import { assertWritable, changeFiles } from '../output/write-files.js';
import { MAX_WARNINGS, type Session } from '../session.js';

/** `check` writes directly into `--out`, which may also hold a scenario's results, so it has its own manifest. */
const CHECK_MANIFEST = '.fairfight.check.json';

/** Plans to write a baseline. An existing file is set aside, unless it is a valid baseline of the same kind. */
function planBaselineWrite(file: string, results: readonly CheckedMatchup[], unplayable: string[]) {
  const snapshots = results.filter((result) => result.baselineFile === file).map(({ snapshot }) => snapshot);
  const text = formatBaseline({ snapshots, unplayable });
  const old = readIfExists(file);
  const name = disk.publicName(file);
  if (old?.toString() === text) return { changes: [], notices: [], message: `${name} was up to date.` };
  const isReplaceable = (bytes: Buffer): boolean => {
    const previous = ignoringInputError(() => parseBaseline(bytes, file));
    return previous !== undefined && isBestiaryBaseline(previous.snapshots) === isBestiaryBaseline(snapshots);
  };
  return { ...planReplace(file, text, isReplaceable), message: `${name} is ${old === undefined ? 'new' : 'updated'}.` };
}

function loadScenarios(session: Session) {
  const loaded = session.loadAll();
  return { scenarios: playableScenarios(loaded), loaded: loaded.map(({ scenario }) => scenario) };
}

export async function handle(session: Session, args: ArgsOf<typeof check>): Promise<void> {
  const { outDir } = session;
  function assertFoldersWritable(baselines: readonly string[]): void {
    for (const folder of new Set([outDir, ...(args.update ? baselines.map(dirname) : [])])) assertWritable(folder);
  }
  function onPlan(plan: CheckPlan): void {
    // Only a full check of the scenarios shows that a baseline is unused.
    if (args.party === undefined && isUnmodified(session.selection))
      plan.warnings.push(...strayBaselineWarnings(session.flags.files, plan));
    assertFoldersWritable(plan.matchups.map(({ baselineFile }) => baselineFile));
    session.warn(plan.warnings);
  }
  const inputs = args.party === undefined ? loadScenarios(session) : loadPartyAndBestiary(session, args.party);
  // Planning a bestiary's check is slow, because it searches for counts, so its folders are tested first.
  if ('arenas' in inputs) assertFoldersWritable([inputs.firstFile.file]);
  const { result, run, played } = await session.simulate((simulator) =>
    analyseCheck(simulator, inputs, { ...args, onPlan }),
  );

  const { plan } = run;
  const updated = new Set(plan.updating ? plan.matchups.map(({ baselineFile }) => baselineFile) : []);
  const baselines = [...updated].map((file) => planBaselineWrite(file, played, plan.roster?.unplayable ?? []));
  const baselineMessages = baselines.map(({ message }) => message);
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
  if (result.passed) session.print(blocks);
  else session.printImportant(blocks);
  session.printJson(result);
  if (!result.passed) process.exitCode = ExitCode.GoalNotMet;
}
