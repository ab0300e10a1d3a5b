import type { Matchup, Scenario } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { mapInTurn } from '../../stats/lists.js';
import { solveMatchup } from './exact.js';
import { exactResults } from './result.js';

/** Solves every matchup with no sampling. `nameOf` names a matchup in errors. */
export async function analyseExact(simulator: Simulator, scenario: Scenario, nameOf: (matchup: Matchup) => string) {
  const { file, matchups } = scenario;
  const hint = matchups.length > 1 ? ' To solve the others, choose them with --system or --variant.' : '';
  const details = await mapInTurn(matchups, async (matchup) => {
    const encounter = await simulator.trained(matchup.encounter);
    return { ...(await solveMatchup({ ...matchup, encounter }, `${file}: ${nameOf(matchup)}`, hint)), matchup };
  });
  return { result: exactResults(details), details };
}
