/** What a search for line-ups aims at: a range of the rate at which the fight goes badly for the party. */

import { type GradeScale, type RateRange, riskRangeOf } from '../../scenario/grade-scale.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { EVEN_RANGE, gradedRatesIn } from '../metrics/grades.js';
import type { Difficulty } from '../metrics/result.js';

export interface LineUpGoal extends RateRange {
  /** For a grade this is the party's risk. For an even fight it is how often the party does not win. */
  dangerOf(tallies: Tallies): number;
}

export const goalOf = (difficulty: Difficulty, scale: GradeScale): LineUpGoal =>
  difficulty === 'even'
    ? { ...EVEN_RANGE, dangerOf: ({ winRate }) => 1 - winRate }
    : { ...riskRangeOf(difficulty, scale), dangerOf: (tallies) => gradedRatesIn(tallies).risk };
