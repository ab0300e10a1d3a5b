import type { Tallies } from '../../simulate/tally/tallies.js';
import type { Estimate } from '../../stats/intervals.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { sideRatio } from './ratios.js';

/** The party's two headline rates. */
export interface PartyOdds {
  wins: Estimate;
  deathOrWipe: Estimate;
}

/** Win rates that differ by at least this much are reported as materially different fights. */
export const LARGE_WIN_RATE_GAP = 0.15;

export const partyOddsOf = (tallies: Tallies): PartyOdds => ({
  wins: ratioInterval(sideRatio(tallies, 0, 'win_rate')),
  deathOrWipe: ratioInterval(sideRatio(tallies, 0, 'death_or_wipe_rate')),
});
