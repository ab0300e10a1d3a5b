import { sideName } from '../scenario/encounter.js';
import type { Tallies } from '../simulate/tallies.js';
import { intervalOf } from '../stats/estimates.js';
import type { Estimate } from '../stats/intervals.js';
import { chooseMetric } from './chosen-metric.js';
import { ratioOf } from './ratios.js';

/** What a fight comes to for the party. */
export interface Stakes {
  wins: Estimate;
  deathOrWipe: Estimate;
}

/** Win rates that lie this far apart make another fight of it. */
export const FAR_APART = 0.15;

export function stakesOf(tallies: Tallies): Stakes {
  const { encounter } = tallies;
  const figure = (metric: string): Estimate =>
    intervalOf(ratioOf(tallies, chooseMetric(encounter, `${sideName(encounter, 0)}.${metric}`)));
  return { wins: figure('win_rate'), deathOrWipe: figure('death_or_wipe_rate') };
}
