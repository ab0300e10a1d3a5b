/** Says when crowding or the ground changed a result, and which key sets the limit. */

import type { SpaceLimitKey } from '../../engine/rules/space-limits.js';
import type { Content } from '../model/build.js';
import { EXPANDED, pageSection } from '../model/build.js';

const WHAT_HAPPENED: Readonly<Record<SpaceLimitKey, string>> = {
  frontage: 'Attackers found no space around a target',
  room: 'Someone had no more room to give ground',
  area_targets: 'A blast had more in its area than it could catch',
};

interface HeldBack {
  limit: SpaceLimitKey;
  /** The fraction of runs in which the limit held somebody back, if that was measured. */
  value?: number;
}

export const describeLimits = (heldBack: readonly HeldBack[], runs = 'fights'): string[] =>
  heldBack.map(({ limit, value }) => {
    const howOften = value === undefined ? 'some' : describeShare(value);
    return `${WHAT_HAPPENED[limit]} in ${howOften} of the ${runs}. The key "${limit}" sets this limit.`;
  });

function describeShare(fraction: number): string {
  if (fraction === 1) return 'all';
  if (fraction < 0.01) return 'under 1%';
  return fraction > 0.99 ? 'over 99%' : `${Math.round(100 * fraction)}%`;
}

export const heldBackSection = (heldBack: readonly HeldBack[], runs: string): Content =>
  pageSection('Crowds and ground', describeLimits(heldBack, runs), EXPANDED);

/** Ends a report on many matchups, such as a search, with the limits that held somebody back in any of them. */
export const limitsSection = (limits: readonly SpaceLimitKey[]): Content =>
  heldBackSection(
    limits.map((limit) => ({ limit })),
    'fights played',
  );
