import { analyseCompare } from '../../analysis/compare/analyse.js';
import { compareReport } from '../../report/compare/compare.js';
import { pairingsReport } from '../../report/compare/pairings.js';
import { sensitivityReport } from '../../report/compare/sensitivity.js';
import type { ArgsOf } from '../args/flags.js';
import type { compare } from '../commands/compare.js';
import type { Session } from '../session.js';

export async function handle(session: Session, args: ArgsOf<typeof compare>): Promise<void> {
  const scenarios = session.load();
  const publish = session.publisherFor(scenarios);
  const analysis = await session.simulate(async (simulator) => analyseCompare(simulator, scenarios, args));
  switch (analysis.kind) {
    case 'side_by_side':
      return publish(compareReport(analysis.comparison), analysis.result);
    case 'assumptions':
      return publish(sensitivityReport(analysis.sensitivities, analysis.refusals), analysis.result);
    case 'play': {
      const report = pairingsReport(analysis.comparisons, (matchup, fight, extraArgs) => {
        const [{ scenario }] = analysis.comparisons.filter((comparison) => comparison.matchup === matchup);
        return session.replayCommand(scenario, matchup, fight, extraArgs);
      });
      return publish(report, analysis.result);
    }
  }
}
