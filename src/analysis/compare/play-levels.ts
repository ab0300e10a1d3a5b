/** The analysis behind `compare --play`, which measures how much the result depends on how well each side plays. */

import { PLAY_LEVELS, type PlayLevel } from '../../engine/setup/fight-setup.js';
import { withPlayLevel } from '../../scenario/encounters/play-levels.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { mapSequentially, minOfNonEmpty } from '../../stats/lists.js';
import { LARGE_WIN_RATE_GAP } from '../metrics/grades.js';
import { labelOf } from '../metrics/result.js';
import { type PartyRates, partyRatesOf } from '../metrics/summary.js';
import { describePlan, type ExplainedPlan, explainPlans } from '../run/expert-plans.js';
import { allMatchups } from './all-matchups.js';

/** The nine pairings of play levels differ far more than sampling error, so few runs suffice. */
const RUNS_PER_PAIRING = 10_000;

export interface PlayPairing extends PartyRates {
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
    return { party, foes, ...partyRatesOf(tallies), timeoutRate: tallies.timeoutRate, plans };
  });
  const worst = minOfNonEmpty(pairings, ({ win_rate }) => win_rate.value);
  const best = minOfNonEmpty(pairings, ({ win_rate }) => -win_rate.value);
  const decidedBy = best.win_rate.value - worst.win_rate.value >= LARGE_WIN_RATE_GAP ? 'play' : 'stats';
  return { matchup, pairings, worst, best, decidedBy };
}

/** Returns what `compare --play --json` prints for one matchup. Its keys are public. */
const playLevelsJson = ({ matchup, pairings, decidedBy }: PlayComparison) => ({
  ...labelOf(matchup),
  runs: matchup.runs,
  decided_by: decidedBy,
  pairings: pairings.map(({ party, foes, win_rate, death_or_wipe_rate }) => ({
    party,
    foes,
    win_rate,
    death_or_wipe_rate,
  })),
  plans: pairings.flatMap(({ plans }) => plans.map((plan) => describePlan(matchup.encounter, plan))),
});

export async function analysePlayLevels(simulator: Simulator, scenarios: readonly Scenario[]) {
  const focused = allMatchups(scenarios).filter(({ scenario, matchup }) => scenario.isInFocus(matchup));
  const comparisons = await mapSequentially(focused, async ({ scenario, matchup }) => {
    const runs = Math.min(matchup.runs, scenario.maxRuns(RUNS_PER_PAIRING));
    return { scenario, ...(await comparePlayLevels(simulator, { ...matchup, runs })) };
  });
  return { result: comparisons.map(playLevelsJson), comparisons };
}
