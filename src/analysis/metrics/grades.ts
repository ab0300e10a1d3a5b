/** Difficulty grades, by the party's win rate. Neither rulebook defines any, so the thresholds are fairfight's own. */

export const GRADES = ['easy', 'tense', 'even', 'deadly'] as const;
export type Grade = (typeof GRADES)[number];

export const GRADE_WIN_RATES: Readonly<Record<Grade, { low: number; high: number }>> = {
  easy: { low: 0.9, high: 1 },
  tense: { low: 0.7, high: 0.9 },
  even: { low: 0.3, high: 0.7 },
  deadly: { low: 0, high: 0.3 },
};

/** Win rates that differ by at least this much are reported as materially different fights. */
export const LARGE_WIN_RATE_GAP = 0.15;

/** Absorbs floating-point error, so that 1 - 0.7 counts as exactly 30%. */
const EPSILON = 1e-12;

export function gradeOf(winRate: number): Grade {
  if (winRate >= GRADE_WIN_RATES.easy.low - EPSILON) return 'easy';
  if (winRate > GRADE_WIN_RATES.tense.low + EPSILON) return 'tense';
  return winRate > GRADE_WIN_RATES.even.low + EPSILON ? 'even' : 'deadly';
}
