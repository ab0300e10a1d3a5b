/** Finds whether a matchup's grade has changed since its baseline. */

import { sideName } from '../../scenario/encounter.js';
import { FIGHT_SUBJECT } from '../../scenario/metric-names.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { binomialInterval, type Estimate } from '../../stats/intervals.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { gradedRatesIn, gradedRatesOf, gradeOf } from '../metrics/grades.js';
import { sideRatio } from '../metrics/ratios.js';
import type { GradeOrStalemate } from '../metrics/result.js';
import type { BaselineSnapshot } from './baseline.js';

const STORED_RATES = ['win_rate', 'any_death_rate', 'death_or_wipe_rate', 'risk_rate'];

/** Both grades are on today's scale. `deathRate` is the chance that someone in the party dies. */
export type GradeChange = Record<'before' | 'now', { grade: GradeOrStalemate; deathRate: Estimate }>;

/** Returns undefined if the grade is the same, or if luck alone could have moved it across an edge. */
export function findGradeChange(
  matchup: Matchup,
  baseline: BaselineSnapshot,
  tallies: Tallies,
): GradeChange | undefined {
  const party = sideName(matchup.encounter, 0);
  const stored = (name: string) => baseline.metrics.get(name)?.value;
  const [wins, deaths, deathsOrWipes, risk] = STORED_RATES.map((name) => stored(`${party}.${name}`));
  const timeouts = stored(`${FIGHT_SUBJECT}.timeout_rate`);
  if (wins === undefined || deaths === undefined || timeouts === undefined) return undefined;
  // A baseline need not have the risk, but it lies between the larger of its two parts and their sum.
  const harm = deathsOrWipes ?? deaths;
  const bounds = risk === undefined ? [Math.max(1 - wins, harm), Math.min(1, 1 - wins + deaths)] : [risk, risk];
  const [lowest, highest] = bounds.map((bound) =>
    gradeOf(
      gradedRatesOf((metric) => (metric === 'risk_rate' ? bound : harm), timeouts),
      matchup.grades,
    ),
  );
  const riskNow = ratioInterval(sideRatio(tallies, 0, 'risk_rate'));
  const grade = gradeOf(gradedRatesIn(tallies), matchup.grades);
  const isApart = (now: Estimate, [low, high]: number[]): boolean =>
    now.high < binomialInterval(low, baseline.runs).low || now.low > binomialInterval(high, baseline.runs).high;
  const hasMoved =
    isApart(riskNow, bounds) || isApart(binomialInterval(tallies.timeoutRate, tallies.runs), [timeouts, timeouts]);
  if (lowest !== highest || grade === lowest || !hasMoved) return undefined;
  return {
    before: { grade: lowest, deathRate: binomialInterval(deaths, baseline.runs) },
    now: { grade, deathRate: ratioInterval(sideRatio(tallies, 0, 'any_death_rate')) },
  };
}
