import { buildGrid } from '../../analysis/sweep/grid.js';
import { type TuningResult, tune } from '../../analysis/tune/tune.js';
import { expectationsProblem, nothingVariesError, targetProblem } from '../../analysis/tune/tuning-problem.js';
import { code } from '../../report/model/build.js';
import { formatSettings } from '../../report/text/paths.js';
import { tuneJson } from '../../report/tune/json.js';
import { tuneReport } from '../../report/tune/tune.js';
import { writeOverrides } from '../../scenario/editing/rewrite.js';
import { encodeLike } from '../../scenario/files/read-text.js';
import { InputError } from '../../scenario/input-error.js';
import { overridesFor, parseAxes, type SweepAxis } from '../../scenario/resolve/ranges.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import type { Scenario } from '../../scenario/scenario.js';
import { quote } from '../../schema/spelling.js';
import type { ParsedArgs } from '../args/flags.js';
import type { flags } from '../commands/tune.js';
import { ExitCode, interruptibly } from '../exit.js';
import { replaceFile } from '../output/write-files.js';
import type { Session } from '../session.js';

/** Returns the searches to run, and the matchups that `--vary` does not affect. */
function planSearches(
  session: Session,
  scenario: Scenario,
  axes: readonly SweepAxis[],
  { target, metric }: ParsedArgs<typeof flags>,
) {
  if (target === undefined) {
    if (metric !== undefined) throw new InputError('--metric needs a --target to aim at, such as --target 70%');
    return { searches: [expectationsProblem(scenario, axes)], unaffected: [] };
  }
  const grids = session.selectedMatchups(scenario).map((matchup) => buildGrid(scenario, matchup, axes));
  const searches = grids.filter(({ varies }) => varies).map((grid) => targetProblem(grid, target, metric));
  if (searches.length === 0) throw nothingVariesError();
  return { searches, unaffected: grids.filter(({ varies }) => !varies).map(({ matchup }) => matchup) };
}

/** Writes the best values into the scenario file or, if that is not possible, prints the change to make by hand. */
function writeBestValues(
  session: Session,
  scenario: Scenario,
  axes: readonly SweepAxis[],
  { kind, best }: TuningResult,
): void {
  const { file } = scenario;
  const variants = kind === 'target' ? [best.matchups[0].variant] : scenario.variantsToEdit;
  const result = writeOverrides(scenario, variants, overridesFor(axes, best.values));
  if ('lines' in result) {
    const advice = 'Add this to the file, merged with any keys that it has already:';
    const { reason, lines, cells } = result;
    session.printImportant([
      `${file} is unchanged: ${reason}. ${cells ? 'Make this change yourself:' : advice}`,
      cells && code(cells),
      lines.length > 0 && [cells && advice, code(lines)],
    ]);
    return;
  }
  if (!result.unchanged) replaceFile(file, encodeLike(scenario.fileSystem.read(file), result.text));
  if (session.flags.set) session.warn([`The answer was found with --set, whose values are not written into ${file}.`]);
  const where = variants.includes(BASE_VARIANT)
    ? ''
    : ` in ${variants.map((name) => `the variant ${quote(name)}`).join(' and ')}`;
  session.print(
    `${file} ${result.unchanged ? 'already has' : 'now has'} ${formatSettings(axes, best.values)}${where}.`,
  );
}

export async function handle(session: Session, args: ParsedArgs<typeof flags>): Promise<void> {
  const axes = parseAxes(args.vary);
  const scenario = session.loadOne();
  const { searches, unaffected } = interruptibly(() => planSearches(session, scenario, axes, args));
  if (args.write && searches.length > 1) {
    throw new InputError(
      '--write takes one answer, and each system or variant would have its own. Choose with --system or --variant.',
    );
  }
  const publish = session.publisherFor([scenario]);
  const tunings = await session.withProgress(0, () =>
    session.pool.map(searches, (search) => tune(session.pool, axes, search)),
  );
  await publish(tuneReport(axes, tunings, unaffected));
  const met = tunings.every((tuning) => tuning.met);
  if (args.write && met) writeBestValues(session, scenario, axes, tunings[0]);
  else if (args.write) session.warn([`${scenario.file} is unchanged, since no value does what was asked.`]);
  session.printJson(tuneJson(axes, tunings));
  if (!met) process.exitCode = ExitCode.GoalNotMet;
}
