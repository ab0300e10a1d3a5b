import type { Scenario } from '../../scenario/scenario.js';
import { LIMITS } from '../../schema/fields.js';
import type { Simulator } from '../../simulate/simulator.js';
import { sumOf } from '../../stats/lists.js';
import { sampledResults } from './result.js';
import { runMatchup } from './run.js';

/** Samples every matchup. With `precision`, each plays until its win rates are within that margin. */
export async function analyseRun(simulator: Simulator, scenario: Scenario, { precision }: { precision?: number }) {
  const { matchups, options } = scenario;
  simulator.expectFights(precision ? 0 : sumOf(matchups, ({ runs }) => runs), matchups.length === 1);
  const details = await simulator.map(matchups, (matchup) => {
    const maxRuns = options.hasExplicitRuns ? matchup.runs : LIMITS.runs;
    return runMatchup(simulator, matchup, precision ? { wanted: precision, maxRuns } : undefined);
  });
  return { result: sampledResults(details), details };
}
