/** The words for grades. */

import { EVEN_RANGE } from '../../analysis/metrics/grades.js';
import type { Difficulty, GradeOrStalemate } from '../../analysis/metrics/result.js';
import { GRADES, type Grade, type GradeScale, riskRangeOf } from '../../scenario/grade-scale.js';
import type { Matchup } from '../../scenario/scenario.js';
import { type Content, terms } from '../model/build.js';
import { formatExactPercent, formatList } from './format.js';

/** Returns a phrase such as "an easy fight". */
export function describeGrade(grade: Difficulty | GradeOrStalemate, noun = 'fight'): string {
  if (grade === 'stalemate') return 'a stalemate';
  return `${grade === 'easy' || grade === 'even' ? 'an' : 'a'} ${grade} ${noun}`;
}

/** Returns the word or words that follow "is", as in "the fight is hard". */
export const gradeAsPredicate = (grade: GradeOrStalemate): string => (grade === 'stalemate' ? 'a stalemate' : grade);

/** Returns a grade's range of risk, such as "under 5%" or "20% to 50%". */
export function describeRiskRange(grade: Grade, scale: GradeScale): string {
  const { low, high } = riskRangeOf(grade, scale);
  if (low === 0) return `under ${formatExactPercent(high)}`;
  return `${formatExactPercent(low)} ${high === 1 ? 'or more' : `to ${formatExactPercent(high)}`}`;
}

export const RISK_MEANING = 'the chance of a death or of not winning';

export const EVEN_WINS = `${formatExactPercent(EVEN_RANGE.low)} to ${formatExactPercent(EVEN_RANGE.high)}`;

/** Returns the scale that all the matchups share, or undefined if their variants set different ones. */
export function sharedScale([{ grades }, ...others]: readonly Matchup[]): GradeScale | undefined {
  const isSame = (other: Matchup): boolean =>
    GRADES.every((grade) => riskRangeOf(grade, other.grades).low === riskRangeOf(grade, grades).low);
  return others.every(isSame) ? grades : undefined;
}

/** Says what each grade means in these matchups. */
export function gradeScaleNote(matchups: readonly Matchup[]): Content {
  const scale = sharedScale(matchups);
  const ranges = scale && formatList(GRADES.map((grade) => `${grade} is ${describeRiskRange(grade, scale)}`));
  return [
    `Grades go by the party's risk${ranges ? `: ${ranges}` : ', on the scale that each variant sets'}.`,
    terms('risk'),
  ];
}
