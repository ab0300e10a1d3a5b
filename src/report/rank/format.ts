/** Formatting shared by the text and charts of `rank`, and by the book. */

import type { RankedCreature, Ranking } from '../../analysis/rank/analyse.js';
import type { MeasuredCount } from '../../analysis/rank/measure-count.js';
import type { Threat } from '../../analysis/rank/threat.js';
import { plural } from '../../engine/narrator.js';
import { GRADES, type Grade, middleOf, riskRangeOf } from '../../scenario/grade-scale.js';
import { marginAt } from '../../search/sequential.js';
import { TIMEOUT_WARNING_RATE } from '../../search/timeouts.js';
import type { Estimate } from '../../stats/intervals.js';
import { groupBy } from '../../stats/lists.js';
import type { BookCell } from '../book/book.js';
import {
  formatCoarse,
  formatFigure,
  formatList,
  formatMean,
  formatRoughRate,
  formatValue,
  present,
} from '../text/format.js';
import { RISK_MEANING } from '../text/grades.js';
import { metricLabel } from '../text/metrics.js';

/** Returns the simulated fight against this many of the creature, if there was one. */
export const fightAt = ({ fights }: RankedCreature, count: number | null): MeasuredCount | undefined =>
  fights.find((fight) => fight.count === count);

export const isByDeaths = ({ metric }: Ranking['metric']): boolean => metric === 'any_death_rate';

/** Returns a phrase such as "risk for party 12% (9–16%), and a hero dies in 11%". */
export function describeResult({ metric }: Ranking, fight: MeasuredCount): string {
  const deaths = isByDeaths(metric) ? '' : `, and a hero dies in ${formatRoughRate(fight.deathRate)}`;
  return `${metricLabel(metric)} ${formatFigure(metric.metric, fight)}${deaths}`;
}

/** Gives the chance of a death in a grade's fight, as a whole percentage, or undefined if no count has the grade. */
export function deathChance(ranked: RankedCreature, grade: Grade): string | undefined {
  const fight = fightAt(ranked, ranked[grade].count);
  return fight && formatCoarse('any_death_rate', fight.deathRate);
}

function explainScale({ metric, direction, matchup: { grades } }: Ranking): string {
  const format = (danger: number): string => formatValue(metric.metric, direction < 0 ? danger : 1 - danger);
  const [safer, worse] = direction < 0 ? ['under', 'more'] : ['over', 'less'];
  const nearestToMiddle = (grade: Grade): string => {
    const range = riskRangeOf(grade, grades);
    const ends = direction < 0 ? [range.low, range.high] : [range.high, range.low];
    return `the nearest to ${format(middleOf(range))}, within ${ends.map(format).join(' to ')}`;
  };
  const judge = metric.metric === 'risk_rate' ? `risk, ${RISK_MEANING}` : metricLabel(metric);
  return [
    `Judged by ${judge}.`,
    `Easy: the most that keep it ${safer} ${format(grades.tense)}.`,
    `Tense: ${nearestToMiddle('tense')}.`,
    `Hard: ${nearestToMiddle('hard')}.`,
    `Deadly: the fewest that bring it to ${format(grades.deadly)} or ${worse}.`,
  ].join(' ');
}

/** Says what the grades mean. If the tiers set different scales, it does so for each. */
export function explainGrades(...rankings: readonly Ranking[]): string {
  const groups = groupBy(rankings, explainScale);
  if (groups.length === 1) return explainScale(rankings[0]);
  const tiersOf = (group: readonly Ranking[]) => formatList([...new Set(group.map(({ matchup }) => matchup.variant))]);
  return groups.map((group) => `For ${tiersOf(group)}: ${explainScale(group[0])}`).join(' ');
}

/** States the margin of indifference within which grades are settled. */
export function explainMargin({ matchup: { grades } }: Ranking): string {
  const points = Number((100 * Math.max(...Object.values(grades).map(marginAt))).toPrecision(2));
  return `A fight within ${plural(points, 'point')} of a grade's edge may be counted on either side of it.`;
}

/** Returns true if the search found the value and both ends of its interval. Otherwise only a bound is known. */
export const isMeasured = <Bounded extends Omit<Threat, 'outlier'>>(
  estimate: Bounded,
): estimate is Bounded & Estimate => estimate.value !== undefined && estimate.low > 0 && Number.isFinite(estimate.high);

/** Formats an estimate of which only one bound may be known. `floor` is its lower bound, rounded down. */
function formatBounded(estimate: Omit<Threat, 'outlier'>, floor: number): string {
  if (isMeasured(estimate)) return formatMean(estimate);
  if (estimate.low > 0) return `over ${floor}`;
  return Number.isFinite(estimate.high) ? `under ${Math.ceil(estimate.high * 100) / 100}` : 'too few runs to bound';
}

export const formatBreakEven = ({ breakEven, maxCount }: RankedCreature): string =>
  breakEven.high === 0
    ? 'under 1'
    : formatBounded(breakEven, Number.isFinite(breakEven.low) ? Math.floor(breakEven.low) : maxCount);

export const formatThreat = (threat: Threat): string => formatBounded(threat, Math.floor(threat.low * 10) / 10);

/** Returns true if the grade's fight ran out of rounds often enough to affect the grade. */
export const timesOut = (ranked: RankedCreature, grade: Grade): boolean =>
  (fightAt(ranked, ranked[grade].count)?.timeouts.value ?? 0) >= TIMEOUT_WARNING_RATE;

const FOOTNOTES = [
  {
    mark: '*',
    applies: (ranked: RankedCreature, grade: Grade) => ranked[grade].isNearEdge && !ranked[grade].tooFewRuns,
    text: 'On the line: this fight is so near the edge of its grade that it may lie just outside.',
  },
  {
    mark: '?',
    applies: (ranked: RankedCreature, grade: Grade) => ranked[grade].tooFewRuns,
    text: 'Not settled: the limit on runs allowed too few fights.',
  },
  { mark: '†', applies: timesOut, text: "Some of these fights ran out of rounds, and count as nobody's win." },
];

export const footnoteMarks = (ranked: RankedCreature, grade: Grade): string =>
  FOOTNOTES.map(({ mark, applies }) => (applies(ranked, grade) ? mark : '')).join('');

/** Explains each mark that a table of these rankings has. */
export const footnotesFor = (rankings: readonly Ranking[]): string[] =>
  present(...FOOTNOTES.map(({ mark, applies, text }) => anyCell(rankings, applies) && `${mark} ${text}`));

/** Returns true if the grade's count is the largest that was tried, so that a larger one might fit too. */
export const isAtLimit = (ranked: RankedCreature, grade: Grade): boolean =>
  grade === 'easy' && ranked.easy.count === ranked.maxCount;

/** Gives the count for a grade, and its footnote marks. "+" means that no larger count could be tried. */
export const gradeCount = (ranked: RankedCreature, grade: Grade): BookCell => ({
  figure: `${ranked[grade].count ?? (ranked[grade].isStalemate ? 'stalemate' : '–')}${isAtLimit(ranked, grade) ? '+' : ''}`,
  marks: footnoteMarks(ranked, grade),
  deathChance: deathChance(ranked, grade),
});

/** Returns true if any creature passes the test at any grade, so that a table of these rankings needs a footnote. */
export const anyCell = (rankings: readonly Ranking[], test: (ranked: RankedCreature, grade: Grade) => boolean) =>
  rankings.some(({ creatures }) => creatures.some((ranked) => GRADES.some((grade) => test(ranked, grade))));
