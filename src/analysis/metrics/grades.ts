/** Grades a fight by the party's risk: how often it fails to win, or one of its members dies. */

import { sideName } from '../../scenario/encounter.js';
import { GRADES, type Grade, type GradeScale, type RateRange, riskRangeOf } from '../../scenario/grade-scale.js';
import { FIGHT_SUBJECT } from '../../scenario/metric-names.js';
import type { Matchup } from '../../scenario/scenario.js';
import { hasManyTimeouts, isStalemate } from '../../search/timeouts.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { ratioValue } from '../../stats/block-ratios.js';
import { sideRatio } from './ratios.js';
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

/** What a fight is graded by. */
export interface GradedRates {
  risk: number;
  timeoutRate: number;
  /** The part of `risk` that only timeouts account for. */
  riskFromTimeouts: number;
}

/** Reads the rates of a party, given a way to look up its metrics. A timeout in which a hero dies is a real risk. */
export function gradedRatesOf(
  rateOf: (metric: 'risk_rate' | 'death_or_wipe_rate') => number,
  timeoutRate: number,
): GradedRates {
  const risk = rateOf('risk_rate');
  return { risk, timeoutRate, riskFromTimeouts: Math.min(timeoutRate, risk - rateOf('death_or_wipe_rate')) };
}

export const gradedRatesIn = (tallies: Tallies): GradedRates =>
  gradedRatesOf((metric) => ratioValue(sideRatio(tallies, 0, metric)), tallies.timeoutRate);

/** Returns the part of the risk that does not count towards deadly. A few timeouts are too little to matter. */
export const discountedRisk = ({ riskFromTimeouts }: Pick<GradedRates, 'riskFromTimeouts'>): number =>
  hasManyTimeouts(riskFromTimeouts) ? riskFromTimeouts : 0;

/** A fight that often times out is a stalemate, and so is one that only its timeouts would make deadly. */
export function gradeOf(rates: GradedRates, scale: GradeScale): GradeOrStalemate {
  const grade = gradeOfRisk(rates.risk, scale);
  const isDeadlyByTimeouts = grade === 'deadly' && !reaches(rates.risk - discountedRisk(rates), scale.deadly);
  return isStalemate(rates.timeoutRate) || isDeadlyByTimeouts ? 'stalemate' : grade;
}

/** Grades a matchup from its summary, whether that was sampled or solved exactly. */
export function gradeOfSummary({ matchup, summary }: { matchup: Matchup; summary: readonly SummaryRow[] }) {
  const rateOf = (subject: string, metric: string) => (findSummaryRow(summary, subject, metric) as SummaryRow).value;
  const party = sideName(matchup.encounter, 0);
  return gradeOf(
    gradedRatesOf((metric) => rateOf(party, metric), rateOf(FIGHT_SUBJECT, 'timeout_rate')),
    matchup.grades,
  );
}
