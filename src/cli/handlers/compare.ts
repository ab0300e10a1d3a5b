import { analysePlayLevels } from '../../analysis/compare/play-levels.js';
import { analyseSensitivity } from '../../analysis/compare/sensitivity.js';
import { compareSideBySide } from '../../analysis/compare/side-by-side.js';
import { compareReport } from '../../report/compare/compare.js';
import { playLevelsReport } from '../../report/compare/play-levels.js';
import { sensitivityReport } from '../../report/compare/sensitivity.js';
import { InputError } from '../../scenario/input-error.js';
import type { ArgsOf } from '../args/flags.js';
import type { compare } from '../commands.js';
import type { Session } from '../session.js';

/** Compares play levels, or rulings and orders, or by default the matchups with each other. */
export async function handle(session: Session, args: ArgsOf<typeof compare>): Promise<void> {
  const scenarios = session.load();
  const publish = session.publisherFor(scenarios);
  if (args.play) {
    if (args.rulings || args.tactics || args.metric !== undefined)
      throw new InputError('--play has a table of its own: give it without --rulings, --tactics and --metric');
    const { result, comparisons } = await session.simulate((simulator) => analysePlayLevels(simulator, scenarios));
    const report = playLevelsReport(comparisons, ({ scenario, matchup }, fight, extraArgs) =>
      session.replayCommand(scenario, matchup, fight, extraArgs),
    );
    await publish(report, result);
  } else if (args.rulings || args.tactics) {
    const { result, sensitivities } = await session.simulate((simulator) =>
      analyseSensitivity(simulator, scenarios, args),
    );
    await publish(sensitivityReport(sensitivities), result);
  } else {
    const { result, comparison } = await session.simulate((simulator) => compareSideBySide(simulator, scenarios, args));
    await publish(compareReport(comparison), result);
  }
}
