import type { Habits } from '../../analysis/book/habits.js';
import type { Ranked } from '../../analysis/rank/rank.js';
import { spoken } from '../../engine/portrait.js';
import type { Case } from '../../scenario/scenario.js';
import { BASE } from '../../scenario/variants.js';
import { nameOf } from '../creatures/grammar.js';
import { adviceWords } from '../plans.js';
import { threatWords } from '../rank/words.js';

export const tierName = ({ variant }: Case): string => (variant === BASE ? 'the party' : spoken(variant));

/** To two figures. The key gives the margin. */
export function roundThreat({ threat }: Ranked): string {
  if (threat === undefined) return '–';
  const { value, low, high } = threat;
  if (value !== undefined && low > 0 && Number.isFinite(high))
    return value.toLocaleString('en-US', { maximumSignificantDigits: 2 });
  if (low >= 10) return `over ${Math.floor(low)}`;
  return low > 0 || Number.isFinite(high) ? threatWords(threat) : '–';
}

export function playWords({ played, count, advice }: Habits): string {
  const lines = advice.map((each) => {
    const line = { ...each.line, member: undefined, ability: each.line.ability && nameOf(each.line.ability) };
    return `${spoken(adviceWords(played.encounter, 1, { ...each, line }))} (+${Math.round(each.worth * 100)}).`;
  });
  return `${lines.join(' ') || 'No rule of thumb clearly helped.'} Tried as ${count} v. ${tierName(played)}.`;
}
