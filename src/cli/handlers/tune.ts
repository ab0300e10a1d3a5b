import { analyseTune } from '../../analysis/tune/analyse.js';
import type { CompletedSearch } from '../../analysis/tune/tune.js';
import { code } from '../../report/model/build.js';
import { formatSettings } from '../../report/text/paths.js';
import { tuneReport } from '../../report/tune/tune.js';
import { writeOverrides } from '../../scenario/editing/rewrite.js';
import { encodeLike } from '../../scenario/files/read-text.js';
import { overridesFor, parseAxes, type SweepAxis } from '../../scenario/resolve/ranges.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import type { Scenario } from '../../scenario/scenario.js';
import { quote } from '../../schema/spelling.js';
import type { ArgsOf } from '../args/flags.js';
import type { tune } from '../commands.js';
import { ExitCode } from '../exit.js';
import { changeFiles } from '../output/write-files.js';
import type { Session } from '../session.js';

/** Writes the best values into the scenario file or, if that is not possible, prints the change to make by hand. */
function writeBestValues(
  session: Session,
  scenario: Scenario,
  axes: readonly SweepAxis[],
  search: CompletedSearch,
): void {
  const { kind, best } = search;
  const { file } = scenario;
  const variants = kind === 'target' ? [best.matchups[0].variant] : scenario.variantsToEdit;
  const edit = writeOverrides(scenario, variants, overridesFor(axes, best.values));
  if ('lines' in edit) {
    // `cells` are the changes to make in a spreadsheet, and `lines` are the YAML to add.
    const advice = 'Add this to the file, merged with any keys that it has already:';
    const { reason, lines, cells } = edit;
    session.printImportant([
      `${file} is unchanged: ${reason}. ${cells ? 'Make this change yourself:' : advice}`,
      cells && code(cells),
      lines.length > 0 && [cells && advice, code(lines)],
    ]);
    return;
  }
  if (!edit.unchanged) changeFiles([[file, encodeLike(scenario.fileSystem.read(file), edit.text)]]);
  if (session.flags.set) session.warn([`The answer was found with --set, whose values are not written into ${file}.`]);
  const variantNames = variants.map((name) => `the variant ${quote(name)}`).join(' and ');
  const where = variants.includes(BASE_VARIANT) ? '' : ` in ${variantNames}`;
  const verb = edit.unchanged ? 'already has' : 'now has';
  session.print(`${file} ${verb} ${formatSettings(axes, best.values)}${where}.`);
}

export async function handle(session: Session, args: ArgsOf<typeof tune>): Promise<void> {
  const axes = parseAxes(args.vary);
  const scenario = session.loadOne();
  const publish = session.publisherFor([scenario]);
  const { result, searches, unaffected } = await session.simulate((simulator) =>
    analyseTune(simulator, scenario, { ...args, axes }),
  );
  await publish(tuneReport(axes, searches, unaffected));
  const met = result.every((search) => search.met);
  // With `--write` there is only one search, because `analyseTune` refuses more.
  if (args.write && met) writeBestValues(session, scenario, axes, searches[0]);
  else if (args.write) session.warn([`${scenario.file} is unchanged, since no value does what was asked.`]);
  session.printJson(result);
  if (!met) process.exitCode = ExitCode.GoalNotMet;
}
