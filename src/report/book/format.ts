import type { CreatureTips } from '../../analysis/book/creature-tips.js';
import type { RankedCreature } from '../../analysis/rank/rank.js';
import { describeAdvice } from '../../analysis/run/describe-advice.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import type { Matchup } from '../../scenario/scenario.js';
import { displayTitle } from '../creatures/grammar.js';
import { formatThreat, isMeasured } from '../rank/format.js';

export const tierName = ({ variant }: Matchup): string =>
  variant === BASE_VARIANT ? 'the party' : displayName(variant);

/** Formats a threat to two significant digits, without its interval. The book's legend states the margin. */
export function formatRoundedThreat({ threat }: RankedCreature): string {
  if (threat && isMeasured(threat)) return threat.value.toLocaleString('en-US', { maximumSignificantDigits: 2 });
  if (threat === undefined || !(threat.low > 0 || Number.isFinite(threat.high))) return '–';
  return threat.low >= 10 ? `over ${Math.floor(threat.low)}` : formatThreat(threat);
}

export function formatRoundedBreakEven({ breakEven: { value }, maxCount, stalemate }: RankedCreature): string {
  if (value === 0) return 'under 1';
  if (!Number.isFinite(value)) return stalemate === undefined ? `over ${maxCount}` : 'stalemate';
  return value.toFixed(value < 9.95 ? 1 : 0);
}

export function describeTips({ matchup, count, advice }: CreatureTips): string {
  const lines = advice.map((tip) => {
    const ability = tip.directive.ability && displayTitle(tip.directive.ability);
    const directive = { ...tip.directive, member: undefined, ability };
    return `${displayName(describeAdvice(matchup.encounter, 1, { ...tip, directive }))} (+${Math.round(tip.gain * 100)}).`;
  });
  return `${lines.join(' ') || 'No rule of thumb clearly helped.'} Tried as ${count} v. ${tierName(matchup)}.`;
}
