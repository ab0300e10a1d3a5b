/**
 * Checks matchups against their `expect` bounds and their baselines. If no scenario value has changed and the
 * baseline's first fights replay identically, the baseline comparison passes at once. All else is decided by a group
 * sequential test: the sample grows at each look until every comparison passes, one fails, or the looks run out.
 */

import { metricsOf } from '../../scenario/metrics.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import { LIMITS } from '../../schema/fields.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { type Ratio, sampleStatsOf, totalOf } from '../../stats/block-ratios.js';
import type { Estimate, SampleStats } from '../../stats/intervals.js';
import { ratioInterval, storedSampleInterval } from '../../stats/ratio-intervals.js';
import { metricRatio } from '../metrics/ratios.js';
import { type BaselineSnapshot, hasSameMetrics } from './baseline.js';
import { DIGEST_FIGHTS, FightSequence } from './fight-sequence.js';
import type { CheckPlan, PlannedMatchup } from './plan.js';
import { changesBetween, scenarioValues, type ValueChange, withLocation } from './scenario-values.js';
import {
  type CheckVerdict,
  detectableMove,
  isTooImprecise,
  judgeBound,
  judgeDrift,
  LOOKS,
  riskPerTest,
  worstVerdict,
} from './verdicts.js';

/** One comparison. `now` and `before` have 95% intervals for display; the verdict uses much wider ones. */
export interface CheckFinding {
  metric: string;
  against: 'min' | 'max' | 'baseline';
  /** The bound or, in a comparison with the baseline, the tolerance. */
  limit: number;
  now: Estimate;
  before?: Estimate;
  /** In a comparison with the baseline, the smallest change beyond the tolerance that a pass rules out. */
  detectable?: number;
  verdict: CheckVerdict;
}

export interface CheckedMatchup {
  scenario: Scenario;
  baselineFile: string;
  matchup: Matchup;
  /** The number of runs at the last look. */
  runs: number;
  /** True if no scenario value has changed and the baseline's fights replayed identically. */
  isUnchanged: boolean;
  /** Names the sample that was too small to decide a drift or a seemingly missed bound. If set, the matchup fails. */
  tooFewRuns?: 'baseline' | 'check';
  /** The variant or members that the baseline lacks. If there are any, the matchup fails. */
  unknown: readonly string[];
  verdict: CheckVerdict;
  findings: CheckFinding[];
  /** The scenario values that have changed since the baseline, or null if there is no baseline. */
  changes: ValueChange[] | null;
  /** The entry that `--update` would store. */
  snapshot: BaselineSnapshot;
}

const ratiosOf = (tallies: Tallies): [metric: string, ratio: Ratio][] =>
  metricsOf(tallies.encounter)
    .map((metric): [string, Ratio] => [metric.name, metricRatio(tallies, metric)])
    .filter(([, { bottom }]) => totalOf(bottom) > 0);

const samplesOf = (tallies: Tallies): Map<string, SampleStats> =>
  new Map(ratiosOf(tallies).map(([metric, ratio]) => [metric, sampleStatsOf(ratio)]));

const toleranceOf = ({ expectations }: Matchup, metric: string): number =>
  expectations.find((expectation) => expectation.metric === metric)?.tolerance ?? 0;

/** Tests each bound and, if `comparesDrift`, each metric's drift from the baseline. */
function findingsOf(planned: PlannedMatchup, tallies: Tallies, risk: number, comparesDrift: boolean): CheckFinding[] {
  const { matchup, bounds, before, resolution } = planned;
  return ratiosOf(tallies).flatMap(([metric, ratio]) => {
    const old = before?.metrics.get(metric);
    const now = { ...sampleStatsOf(ratio), runs: tallies.runs };
    const oldInterval = before && old && storedSampleInterval(ratio, old, before.runs);
    const common = { metric, now: ratioInterval(ratio), before: oldInterval || undefined };
    const findings = bounds
      .filter((bound) => bound.metric === metric)
      .map(
        ({ end, limit }): CheckFinding => ({
          ...common,
          against: end,
          limit,
          verdict: judgeBound(metric, now, end, limit, risk),
        }),
      );
    if (!before || !old || !comparesDrift) return findings;
    const [limit, measured] = [toleranceOf(matchup, metric), { ...old, runs: before.runs }];
    const verdict = judgeDrift(metric, measured, now, limit, risk, resolution.move);
    const detectable = detectableMove(metric, measured, resolution.move);
    return [...findings, { ...common, against: 'baseline', limit, detectable, verdict }];
  });
}

const unchangedFindings = (before: BaselineSnapshot, tallies: Tallies): CheckFinding[] =>
  ratiosOf(tallies).flatMap(([metric, ratio]): CheckFinding[] => {
    const old = before.metrics.get(metric);
    const oldInterval = old && storedSampleInterval(ratio, old, before.runs);
    return oldInterval
      ? [{ metric, against: 'baseline', limit: 0, now: ratioInterval(ratio), before: oldInterval, verdict: 'passed' }]
      : [];
  });

/** Replays the baseline's fights: only the first ones if it has their digest, and otherwise all of them. */
async function reproducesBaseline(fights: FightSequence, before: BaselineSnapshot): Promise<boolean> {
  const tallies = await fights.playUpTo(before.opening === undefined ? before.runs : DIGEST_FIGHTS);
  return before.opening === undefined ? hasSameMetrics(before, samplesOf(tallies)) : before.opening === fights.digest;
}

/** Returns true if the baseline has fewer runs than the default, and some metric could never pass against it. */
function isBaselineTooSmall({ matchup, before, resolution }: PlannedMatchup, risk: number): boolean {
  if (before === undefined || before.runs >= resolution.runs) return false;
  return [...before.metrics].some(([metric, old]) =>
    isTooImprecise(metric, { ...old, runs: before.runs }, toleranceOf(matchup, metric), risk, resolution.move),
  );
}

/** Goes on to the next look while the verdict is too close to call and more fights could decide it. */
async function testSequentially(
  planned: PlannedMatchup,
  fights: FightSequence,
  risk: number,
  comparesDrift: boolean,
): Promise<CheckFinding[]> {
  const looks = comparesDrift && isBaselineTooSmall(planned, risk) ? LOOKS.slice(0, 1) : LOOKS;
  let findings: CheckFinding[] = [];
  for (const multiple of looks) {
    findings = findingsOf(
      planned,
      await fights.playUpTo(Math.min(LIMITS.runs, planned.runs * multiple)),
      risk,
      comparesDrift,
    );
    if (verdictOf(findings) !== 'too_close') break;
  }
  // A failure stops the test early, so comparisons that were still undecided are not reported.
  return findings.filter(({ verdict }) => verdict !== 'too_close' || verdictOf(findings) !== 'failed');
}

const verdictOf = (findings: readonly CheckFinding[]): CheckVerdict =>
  worstVerdict(findings.map(({ verdict }) => verdict));

const seemsMissed = ({ against, limit, now }: CheckFinding): boolean =>
  against === 'min' ? now.high < limit : now.low > limit;

/**
 * Returns which of the baseline and the check had fewer runs than the default, and too few to decide. Any undecided
 * drift counts, but an undecided bound counts only if the metric's 95% interval misses it.
 */
function whichLacksRuns(
  { before, resolution }: PlannedMatchup,
  findings: readonly CheckFinding[],
  runs: number,
): CheckedMatchup['tooFewRuns'] {
  const undecided = findings.filter(({ verdict }) => verdict === 'too_close');
  const hasDrift = undecided.some(({ against }) => against === 'baseline');
  if (hasDrift && before !== undefined && before.runs < resolution.runs) return 'baseline';
  return (hasDrift || undecided.some(seemsMissed)) && runs < resolution.runs * LOOKS[LOOKS.length - 1]
    ? 'check'
    : undefined;
}

async function checkMatchup(
  pool: Simulator,
  planned: PlannedMatchup,
  risk: number,
  updating: boolean,
): Promise<CheckedMatchup> {
  const { scenario, baselineFile, bestiary, matchup, held, runs, bounds, before, unknown } = planned;
  const { variant, system, seed } = matchup;
  const values = scenarioValues(bestiary, matchup);
  const changes = before
    ? changesBetween(before.values, values).map((change) =>
        held ? withLocation(change, bestiary, scenario.fileSystem) : change,
      )
    : null;
  const common = { scenario, baselineFile, matchup, changes, unknown };
  const mayBeUnchanged =
    before && changes?.length === 0 && (!updating || (before.runs === runs && before.seed === seed));
  const replay = new FightSequence(pool, { ...matchup, seed: before?.seed ?? seed });
  const isUnchanged = mayBeUnchanged === true && (await reproducesBaseline(replay, before));
  const unchanged = isUnchanged && !updating ? unchangedFindings(before, await replay.playUpTo(0)) : [];
  const kept = isUnchanged ? { ...before, opening: replay.digest } : undefined;
  if (kept && bounds.length === 0 && unknown.length === 0)
    return { ...common, runs: replay.runs, isUnchanged, verdict: 'passed', findings: unchanged, snapshot: kept };

  const fights = before?.seed === seed && replay.runs <= runs ? replay : new FightSequence(pool, matchup);
  // The snapshot is taken at the first look, because a sample size that depends on the results would bias it.
  const metrics = samplesOf(await fights.playUpTo(runs));
  const snapshot = kept ?? { variant, system, held, runs, seed, opening: fights.digest, metrics, values };
  const findings = [...(await testSequentially(planned, fights, risk, !updating && !isUnchanged)), ...unchanged];
  const tooFewRuns = whichLacksRuns(planned, findings, fights.runs);
  const verdict = tooFewRuns !== undefined || unknown.length > 0 ? 'failed' : verdictOf(findings);
  return { ...common, runs: fights.runs, isUnchanged, tooFewRuns, verdict, findings, snapshot };
}

/** When baselines are being updated, only the `expect` bounds are checked. */
export function runCheck(pool: Simulator, { matchups, comparisons, updating }: CheckPlan): Promise<CheckedMatchup[]> {
  return pool.map(matchups, (planned) => checkMatchup(pool, planned, riskPerTest(comparisons), updating));
}

/** A matchup that was compared with nothing must not be reported as passed. */
export const wasCompared = ({ findings, unknown }: CheckedMatchup): boolean => findings.length + unknown.length > 0;

export const fails = (verdict: CheckVerdict, strict: boolean): boolean =>
  verdict === 'failed' || (strict && verdict === 'too_close');
