/** The grades of a fight. Neither book has any: these lines are ours. */

export const GRADES = ['easy', 'tense', 'even', 'deadly'] as const;
export type Grade = (typeof GRADES)[number];

/** The party's win rates that each grade spans. */
export const WIN_RATES: Readonly<Record<Grade, { low: number; high: number }>> = {
  easy: { low: 0.9, high: 1 },
  tense: { low: 0.7, high: 0.9 },
  even: { low: 0.3, high: 0.7 },
  deadly: { low: 0, high: 0.3 },
};

/** A rate that was worked out as 1 - 0.7 is still on the line of 30%. */
const ROUNDING = 1e-12;

export function gradeOf(winRate: number): Grade {
  if (winRate >= WIN_RATES.easy.low - ROUNDING) return 'easy';
  if (winRate > WIN_RATES.tense.low + ROUNDING) return 'tense';
  return winRate > WIN_RATES.even.low + ROUNDING ? 'even' : 'deadly';
}
