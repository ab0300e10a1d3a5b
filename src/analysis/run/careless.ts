import { membersOn } from '../../scenario/encounter.js';
import { withPlay } from '../../scenario/players.js';
import type { Case } from '../../scenario/scenario.js';
import { isUnpractised, NO_PLAN, withPlans } from '../../simulate/expert/plan.js';
import type { Simulator } from '../../simulate/simulator.js';
import { type Stakes, stakesOf } from '../stakes.js';

/** One fight is played carelessly for so many of the run's, up to `MOST_RUNS`. */
const ONE_IN = 12;
const MOST_RUNS = 10_000;

export interface Careless extends Stakes {
  runs: number;
}

/** What a careless party would get. Nothing, if it is one already. Expert foes keep the plan that they have. */
export async function playCarelessly(pool: Simulator, played: Case, runs: number): Promise<Careless | undefined> {
  if (membersOn(played.encounter, 0).every(({ tactics }) => tactics.play === 'careless')) return undefined;
  const careless = withPlay(played.encounter, 0, 'careless');
  const encounter = isUnpractised(careless)
    ? withPlans(careless, [NO_PLAN, (await pool.practice(played.encounter)).plans[1]])
    : careless;
  const tallies = await pool.simulate({ ...played, encounter }, Math.min(MOST_RUNS, Math.ceil(runs / ONE_IN)), {
    ledger: false,
  });
  return { ...stakesOf(tallies), runs: tallies.runs };
}
