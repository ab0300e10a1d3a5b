import { gridOf } from '../../analysis/grid.js';
import { nothingVaries, searchForExpectations, searchForTarget } from '../../analysis/tune/searches.js';
import { type Tuning, tune } from '../../analysis/tune/tune.js';
import { tuneReport } from '../../report/tune/tune.js';
import { settingsOf } from '../../report/words.js';
import { InputError } from '../../scenario/input-error.js';
import { type Axis, overridesFor, readAxes } from '../../scenario/ranges.js';
import { encodeLike } from '../../scenario/read-text.js';
import { rewrite } from '../../scenario/rewrite.js';
import type { Scenario } from '../../scenario/scenario.js';
import { BASE } from '../../scenario/variants.js';
import { quote } from '../../schema/spelling.js';
import type { flags } from '../commands/tune.js';
import { Exit, interruptibly } from '../exit.js';
import type { Given } from '../flags.js';
import type { Session } from '../session.js';
import { replaceFile } from '../write-files.js';

function plan(session: Session, scenario: Scenario, axes: readonly Axis[], { target, metric }: Given<typeof flags>) {
  if (target === undefined) {
    if (metric !== undefined) throw new InputError('--metric needs a --target to aim at, such as --target 70%');
    return { searches: [searchForExpectations(scenario, axes)], idle: [] };
  }
  const grids = session.chosenCases(scenario).map((played) => gridOf(scenario, played, axes));
  const searches = grids.filter(({ varies }) => varies).map((grid) => searchForTarget(grid, target, metric));
  if (searches.length === 0) throw nothingVaries();
  return { searches, idle: grids.filter(({ varies }) => !varies).map(({ played }) => played) };
}

function write(session: Session, scenario: Scenario, axes: readonly Axis[], { kind, best }: Tuning): void {
  const { file } = scenario;
  const homes = kind === 'target' ? [best.cases[0].variant] : scenario.homes;
  const result = rewrite(scenario, homes, overridesFor(axes, best.values));
  if ('lines' in result) {
    const advice = 'Add this to the file, merged with any keys that it has already:';
    const { reason, lines, cells } = result;
    session.tell([
      { text: `${file} is unchanged: ${reason}. ${cells ? 'Make this change yourself:' : advice}` },
      ...(cells ? [{ preformatted: cells }] : []),
      ...(cells && lines.length > 0 ? [{ text: advice }] : []),
      ...(lines.length > 0 ? [{ preformatted: lines }] : []),
    ]);
    return;
  }
  if (!result.unchanged) replaceFile(file, encodeLike(scenario.fileSystem.read(file), result.text));
  if (session.flags.set) session.warn([`The answer was found with --set, whose values are not written into ${file}.`]);
  const where = homes.includes(BASE) ? '' : ` in ${homes.map((name) => `the variant ${quote(name)}`).join(' and ')}`;
  session.print([
    { text: `${file} ${result.unchanged ? 'already has' : 'now has'} ${settingsOf(axes, best.values)}${where}.` },
  ]);
}

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  const axes = readAxes(given.vary);
  const scenario = session.loadOne();
  const { searches, idle } = interruptibly(() => plan(session, scenario, axes, given));
  if (given.write && searches.length > 1) {
    throw new InputError(
      '--write takes one answer, and each system or variant would have its own. Choose with --system or --variant.',
    );
  }
  const folder = session.folderFor(scenario);
  const tunings = await session.during(0, () =>
    session.pool.map(searches, (search) => tune(session.pool, axes, search)),
  );
  const report = tuneReport(axes, tunings, idle);
  await session.publish(report, folder, [scenario]);
  const met = tunings.every((tuning) => tuning.met);
  if (given.write && met) write(session, scenario, axes, tunings[0]);
  else if (given.write) session.warn([`${scenario.file} is unchanged, since no value does what was asked.`]);
  session.printJson(report.json);
  if (!met) process.exitCode = Exit.Missed;
}
