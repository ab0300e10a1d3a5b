import { sideName } from '../../scenario/encounter.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import type { Estimate } from '../../stats/intervals.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { chooseMetric } from './choose-metric.js';
import { metricRatio } from './ratios.js';

/** The party's two headline rates. */
export interface PartyOdds {
  wins: Estimate;
  deathOrWipe: Estimate;
}

/** Win rates that differ by at least this much are reported as materially different fights. */
export const LARGE_WIN_RATE_GAP = 0.15;

export function partyOddsOf(tallies: Tallies): PartyOdds {
  const { encounter } = tallies;
  const partyMetric = (metric: string): Estimate =>
    ratioInterval(metricRatio(tallies, chooseMetric(encounter, `${sideName(encounter, 0)}.${metric}`)));
  return { wins: partyMetric('win_rate'), deathOrWipe: partyMetric('death_or_wipe_rate') };
}
