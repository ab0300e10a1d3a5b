/** Grades a fight by the party's risk: how often it fails to win, or one of its members dies. */

import { sideName } from '../../scenario/encounter.js';
import { GRADES, type Grade, type GradeScale, type RateRange, riskRangeOf } from '../../scenario/grade-scale.js';
import { FIGHT_SUBJECT } from '../../scenario/metric-names.js';
import type { Matchup } from '../../scenario/scenario.js';
import { hasManyTimeouts, isStalemate } from '../../search/timeouts.js';
import type { GradeOrStalemate, SummaryRow } from './result.js';
import { findSummaryRow } from './summary.js';

/** The party's win rates in an even fight. They are symmetrical, so they are its rates of defeat too. */
export const EVEN_RANGE: RateRange = { low: 0.3, high: 0.7 };

/** Win rates that differ by at least this much are reported as materially different fights. */
export const LARGE_WIN_RATE_GAP = 0.15;

/** Absorbs floating-point error, so that 1 - 0.8 counts as exactly 20%. */
const EPSILON = 1e-12;

export const reaches = (rate: number, threshold: number): boolean => rate >= threshold - EPSILON;

export const isEven = (winRate: number): boolean =>
  reaches(winRate, EVEN_RANGE.low) && reaches(EVEN_RANGE.high, winRate);

export const gradeOfRisk = (risk: number, scale: GradeScale): Grade =>
  GRADES.findLast((grade) => reaches(risk, riskRangeOf(grade, scale).low)) ?? 'easy';

/** Returns the part of the risk that must not count towards deadly. A few timeouts are too little to matter. */
export const riskFromTimeouts = (timeoutRate: number): number => (hasManyTimeouts(timeoutRate) ? timeoutRate : 0);

/** A fight that often times out is a stalemate, and so is one that only its timeouts would make deadly. */
export function gradeOf(risk: number, timeoutRate: number, scale: GradeScale): GradeOrStalemate {
  const grade = gradeOfRisk(risk, scale);
  const isDeadlyByTimeouts = grade === 'deadly' && !reaches(risk - riskFromTimeouts(timeoutRate), scale.deadly);
  return isStalemate(timeoutRate) || isDeadlyByTimeouts ? 'stalemate' : grade;
}

/** Grades a matchup from its summary, whether that was sampled or solved exactly. */
export function gradeOfSummary({ matchup, summary }: { matchup: Matchup; summary: readonly SummaryRow[] }) {
  const rateOf = (subject: string, metric: string) => (findSummaryRow(summary, subject, metric) as SummaryRow).value;
  const risk = rateOf(sideName(matchup.encounter, 0), 'risk_rate');
  return gradeOf(risk, rateOf(FIGHT_SUBJECT, 'timeout_rate'), matchup.grades);
}
