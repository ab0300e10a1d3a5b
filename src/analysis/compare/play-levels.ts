import { PLAY_LEVELS, type PlayLevel } from '../../engine/setup/fight-setup.js';
import { withPlayLevel } from '../../scenario/encounters/play-levels.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { LARGE_WIN_RATE_GAP, type PartyOdds, partyOddsOf } from '../metrics/party-odds.js';
import { type ExplainedPlan, explainPlans } from '../run/expert-plans.js';

export interface PlayPairing extends PartyOdds {
  party: PlayLevel;
  foes: PlayLevel;
  timeoutRate: number;
  /** The experts' plans. Empty unless an expert faces sensible play. */
  plans: ExplainedPlan[];
}

export interface PlayComparison {
  matchup: Matchup;
  pairings: PlayPairing[];
  /** The pairings with the party's lowest and highest win rates. */
  worst: PlayPairing;
  best: PlayPairing;
  decidedBy: 'stats' | 'play';
}

/** Simulates every play level of the party against every play level of its foes. Explicit orders still apply. */
export async function comparePlayLevels(simulator: Simulator, matchup: Matchup): Promise<PlayComparison> {
  const pairs = PLAY_LEVELS.flatMap((party) => PLAY_LEVELS.map((foes) => ({ party, foes })));
  const pairings = await simulator.map(pairs, async ({ party, foes }): Promise<PlayPairing> => {
    const encounter = withPlayLevel(withPlayLevel(matchup.encounter, 0, party), 1, foes);
    const tallies = await simulator.simulate({ ...matchup, encounter }, matchup.runs, { counters: false });
    const plans = party === 'sensible' || foes === 'sensible' ? await explainPlans(simulator, tallies) : [];
    return { party, foes, ...partyOddsOf(tallies), timeoutRate: tallies.timeoutRate, plans };
  });
  const [worst, best] = [1, -1].map((sign) => pairings.toSorted((a, b) => sign * (a.wins.value - b.wins.value))[0]);
  const decidedBy = best.wins.value - worst.wins.value >= LARGE_WIN_RATE_GAP ? 'play' : 'stats';
  return { matchup, pairings, worst, best, decidedBy };
}
