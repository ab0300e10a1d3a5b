import type { CreatureTips } from '../../analysis/book/creature-tips.js';
import type { RankedCreature } from '../../analysis/rank/rank.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import type { Matchup } from '../../scenario/scenario.js';
import { BASE_VARIANT } from '../../scenario/tree/variants.js';
import { displayTitle } from '../creatures/grammar.js';
import { formatThreat } from '../rank/format.js';
import { describeAdvice } from '../sections/expert-plan.js';

export const tierName = ({ variant }: Matchup): string =>
  variant === BASE_VARIANT ? 'the party' : displayName(variant);

/** Formats a threat to two significant digits, without its interval. The book's legend states the margin. */
export function formatRoundedThreat({ threat }: RankedCreature): string {
  if (threat === undefined) return '–';
  const { value, low, high } = threat;
  if (value !== undefined && low > 0 && Number.isFinite(high))
    return value.toLocaleString('en-US', { maximumSignificantDigits: 2 });
  if (low >= 10) return `over ${Math.floor(low)}`;
  return low > 0 || Number.isFinite(high) ? formatThreat(threat) : '–';
}

export function describeHabits({ matchup, count, advice }: CreatureTips): string {
  const lines = advice.map((tip) => {
    const directive = {
      ...tip.directive,
      member: undefined,
      ability: tip.directive.ability && displayTitle(tip.directive.ability),
    };
    return `${displayName(describeAdvice(matchup.encounter, 1, { ...tip, directive }))} (+${Math.round(tip.gain * 100)}).`;
  });
  return `${lines.join(' ') || 'No rule of thumb clearly helped.'} Tried as ${count} v. ${tierName(matchup)}.`;
}
