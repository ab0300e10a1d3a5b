import { membersOfSide } from '../../scenario/encounter.js';
import { withPlayLevel } from '../../scenario/encounters/play-levels.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { EMPTY_PLAN, needsTraining, withPlans } from '../../simulate/training/plan.js';
import { type PartyOdds, partyOddsOf } from '../metrics/party-odds.js';

/** The careless sample is the main run's size divided by this, up to `MAX_RUNS`. */
const RUNS_DIVISOR = 12;
const MAX_RUNS = 10_000;

export interface CarelessResult extends PartyOdds {
  runs: number;
}

/** Returns undefined if the party is already careless. Expert foes keep the plan that they trained for the main run. */
export async function simulateCarelessParty(
  simulator: Simulator,
  matchup: Matchup,
  runs: number,
): Promise<CarelessResult | undefined> {
  if (membersOfSide(matchup.encounter, 0).every(({ tactics }) => tactics.play === 'careless')) return undefined;
  const careless = withPlayLevel(matchup.encounter, 0, 'careless');
  const encounter = needsTraining(careless)
    ? withPlans(careless, [EMPTY_PLAN, (await simulator.train(matchup.encounter)).plans[1]])
    : careless;
  const carelessRuns = Math.min(MAX_RUNS, Math.ceil(runs / RUNS_DIVISOR));
  const tallies = await simulator.simulate({ ...matchup, encounter }, carelessRuns, { counters: false });
  return { ...partyOddsOf(tallies), runs: tallies.runs };
}
