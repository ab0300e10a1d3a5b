import type { CreatureTips } from '../../analysis/book/creature-tips.js';
import type { Grade } from '../../analysis/metrics/grades.js';
import type { RankedCreature } from '../../analysis/rank/rank.js';
import { describeAdvice } from '../../analysis/run/describe-advice.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import type { Matchup } from '../../scenario/scenario.js';
import { displayTitle } from '../creatures/grammar.js';
import { footnoteMarks, formatThreat } from '../rank/format.js';
import type { BookCell } from './book.js';

export const tierName = ({ variant }: Matchup): string =>
  variant === BASE_VARIANT ? 'the party' : displayName(variant);

/** Returns true if the grade's count is the largest that was tried, so that a larger one might fit too. */
export const isAtLimit = (ranked: RankedCreature, grade: Grade): boolean =>
  grade === 'easy' && ranked.easy.count === ranked.maxCount;

export const gradeCell = (ranked: RankedCreature, grade: Grade): BookCell => ({
  figure: `${ranked[grade].count ?? '–'}${isAtLimit(ranked, grade) ? '+' : ''}`,
  marks: footnoteMarks(ranked, grade),
});

/** Returns the threat if its interval is bounded at both ends. Only then does the book print it as a plain number. */
export const boundedThreat = ({ threat }: RankedCreature) =>
  threat?.value !== undefined && threat.low > 0 && Number.isFinite(threat.high)
    ? { ...threat, value: threat.value }
    : undefined;

/** Formats a threat to two significant digits, without its interval. The book's legend states the margin. */
export function formatRoundedThreat(ranked: RankedCreature): string {
  const bounded = boundedThreat(ranked);
  if (bounded) return bounded.value.toLocaleString('en-US', { maximumSignificantDigits: 2 });
  const { threat } = ranked;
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
    const directive = {
      ...tip.directive,
      member: undefined,
      ability: tip.directive.ability && displayTitle(tip.directive.ability),
    };
    return `${displayName(describeAdvice(matchup.encounter, 1, { ...tip, directive }))} (+${Math.round(tip.gain * 100)}).`;
  });
  return `${lines.join(' ') || 'No rule of thumb clearly helped.'} Tried as ${count} v. ${tierName(matchup)}.`;
}
